import type { Artifacts, Pin } from "../ledger/artifacts.js";
import { type Explanation, explain, Rejection, unlessRejected } from "../rejection.js";
import type { Act } from "../replay/act.js";
import type { Sources } from "../replay/sources.js";
import { type Instant, isWithin, period } from "../values/time.js";
import { canonicalize, type Json } from "../wire/json.js";
import type { Attestation, Quorum } from "./attestation.js";
import { pinnedSchema } from "./pinned-schema.js";

export type Criterion = {
  kind: string;
  schema?: Pin;
  issuer_trust_list?: Pin;
  witnessing?: "observed";
  quorum?: Quorum;
  /** The schema does not check it. Only a DID can match a signer. */
  revoker?: Json;
};

/** Whether an attestation meets an acceptance criterion, at a time (§7.3). */
export function meets(
  artifacts: Artifacts,
  attestation: Attestation,
  criterion: Criterion,
  time: Instant,
): boolean {
  const { witnessing, quorum, revoker } = criterion;
  const { body } = attestation.act;
  const hasQuorum = (asked: Quorum) =>
    canonicalize(asked) === canonicalize(attestation.quorum ?? null);
  return (
    isWithin(period(body.validity?.not_before, body.validity?.expires), time) &&
    attestation.standing(time).good &&
    !attestation.isRevokedBy(revoker) &&
    (!witnessing || witnessing === body.witnessing) &&
    (!quorum || (attestation.hasConcurrences && hasQuorum(quorum))) &&
    asksFor(artifacts, criterion, attestation.act)
  );
}

/** The criteria of the agreements in force that ask for an attestation, the oldest first. */
export function criteriaAskingFor(
  { agreements, artifacts }: Sources,
  attest: Act<"attest">,
): Criterion[] {
  return [...agreements]
    .flatMap(([hash, agreement]) => agreement.criteriaInForce?.(hash) ?? [])
    .filter((criterion) => asksFor(artifacts, criterion, attest));
}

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

function asksFor(
  artifacts: Artifacts,
  { kind, schema, issuer_trust_list }: Criterion,
  { body, signers, accreditors }: Act<"attest">,
): boolean {
  const isTrusted = (did: string) => signers.includes(did) || accreditors.includes(did);
  return (
    kind === "attestation" &&
    (!issuer_trust_list || artifacts.members(issuer_trust_list).some(isTrusted)) &&
    (!schema || (unlessRejected(() => pinnedSchema(artifacts, schema)(body.statement)) ?? false))
  );
}
