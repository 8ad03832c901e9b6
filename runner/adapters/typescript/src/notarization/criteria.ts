import type { Artifacts, Pin } from "../ledger/artifacts.js";
import { type Instant, isWithin, period } from "../values/time.js";
import { canonicalize } from "../wire/json.js";
import type { Attestation, Quorum } from "./attestation.js";
import { schemaAccepts } from "./pinned-schema.js";

export type Criterion = {
  kind: string;
  schema?: Pin;
  issuer_trust_list?: Pin;
  witnessing?: "observed";
  quorum?: Quorum;
};

/** Whether an attestation is what an acceptance criterion asks for, at a time (§7.3). */
export function meets(
  artifacts: Artifacts,
  attestation: Attestation,
  { kind, schema, issuer_trust_list, witnessing, quorum }: Criterion,
  time: Instant,
): boolean {
  const { body, signers, accreditors } = attestation.act;
  const isTrusted = (did: string) => signers.includes(did) || accreditors.includes(did);
  const hasQuorum = (asked: Quorum) => canonicalize(asked) === canonicalize(body.quorum ?? null);
  return (
    kind === "attestation" &&
    isWithin(period(body.validity?.not_before, body.validity?.expires), time) &&
    attestation.standing(time).good &&
    (!witnessing || witnessing === body.witnessing) &&
    (!quorum || (attestation.isWitnessed && hasQuorum(quorum))) &&
    (!issuer_trust_list || artifacts.members(issuer_trust_list).some(isTrusted)) &&
    (!schema || schemaAccepts(artifacts, schema, body.statement))
  );
}
