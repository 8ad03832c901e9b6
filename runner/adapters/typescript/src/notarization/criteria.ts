import type { Artifacts, Pin } from "../ledger/artifacts.js";
import { type Explanation, explain, Rejection, unlessRejected } from "../rejection.js";
import type { Json, JsonObject } from "../wire/json.js";
import { pinnedSchema } from "./pinned-schema.js";

export type Quorum = { witness_pool: Pin; n: number; m: number; witness_window: string } & (
  | { selection: "explicit"; witness_set: string[] }
  | { selection: "vrf" }
);

export type Criterion = {
  kind: string;
  schema?: Pin;
  issuer_trust_list?: Pin;
  witnessing?: "observed";
  quorum?: Quorum;
  /** The schema does not check it. Only a DID can match a signer. */
  revoker?: Json;
};

/** Who attests, and to what. */
type Attest = {
  body: { statement: JsonObject };
  signers: readonly string[];
  accreditors: readonly string[];
};

/** Says why nothing can meet a criterion, if that is so. */
export function faultOf(artifacts: Artifacts, criterion: Criterion): Explanation {
  const { kind, schema, issuer_trust_list, quorum } = criterion;
  try {
    if (kind !== "attestation") throw new Rejection("its kind is not attestation");
    if (schema) pinnedSchema(artifacts, schema);
    for (const pin of [issuer_trust_list, quorum?.witness_pool]) if (pin) artifacts.trustList(pin);
    return {};
  } catch (error) {
    return explain(error);
  }
}

export function asksFor(
  artifacts: Artifacts,
  { kind, schema, issuer_trust_list }: Criterion,
  { body, signers, accreditors }: Attest,
): boolean {
  const isTrusted = (did: string) => signers.includes(did) || accreditors.includes(did);
  return (
    kind === "attestation" &&
    (!issuer_trust_list || artifacts.members(issuer_trust_list).some(isTrusted)) &&
    (!schema || (unlessRejected(() => pinnedSchema(artifacts, schema)(body.statement)) ?? false))
  );
}
