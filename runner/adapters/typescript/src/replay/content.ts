import type { Terms } from "../contracting/terms.js";
import type { Quorum } from "../notarization/criteria.js";
import type { Money } from "../values/money.js";
import type { Claim, Directive, Split } from "../values/split.js";
import type { JsonObject } from "../wire/json.js";

type OnTranche = { milestone?: string | null };

/** What the rules read of each body-<type>.json. A receipt is never anchored, so it is not here. */
type Bodies = {
  offer: { terms: Terms };
  counter_offer: { terms: Terms };
  memorandum: { terms: Terms };
  amend: { terms: Terms };
  accept: { accepts_hash: string };
  approve: { approves_hash: string };
  terminate: { reason_hash?: string };
  execute: { escrow_id: string };
  rescind: { outcome?: Split };
  attest: {
    witnessing: "observed" | "relayed";
    statement: JsonObject;
    validity?: { not_before?: string; expires?: string };
    status_list?: string;
    quorum?: Quorum;
    fee?: Money;
    revoker?: string;
  };
  witness: { attestation_hash: string; verdict: "concur" | "dissent" };
  revoke: { revokes: string };
  assert: OnTranche & { claim: Claim; evidence?: string[] };
  settle: OnTranche & { outcome: Split & OnTranche };
  dispute: OnTranche;
  evidence: { dispute_hash: string };
  rule: { outcome: Split & OnTranche };
  appeal: OnTranche;
  enforce: { outcome: Directive };
};

export type ActType = keyof Bodies;

/** A valid Object's type together with its body, so that testing the one narrows the other. */
export type Content<T extends ActType = ActType> = { [K in T]: { type: K; body: Bodies[K] } }[T];

/** The terms that an Object itself carries. */
export function ownTerms({ type, body }: Content): Terms | undefined {
  const carries =
    type === "offer" || type === "counter_offer" || type === "memorandum" || type === "amend";
  return carries ? body.terms : undefined;
}
