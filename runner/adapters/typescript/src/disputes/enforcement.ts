import type { Terms } from "../contracting/terms.js";
import { ensure } from "../rejection.js";
import { type Act, partyOf } from "../replay/act.js";
import type { Escrow } from "../settlement/escrow.js";
import { type Basis, type Split, sameDirective, sameSplit } from "../values/split.js";

/** A final decision, which an enforce must repeat (§6.2.1). */
export interface Outcome {
  readonly basis: Basis;
  readonly anchor: string;
  readonly split: Split;
  /** More than half of these sign the enforce. Without them, any party does. */
  readonly enforcers?: readonly string[];
}

export function isSignedByMajority({ speaksFor }: Act, members: readonly string[]): boolean {
  return 2 * members.filter((did) => speaksFor.has(did)).length > members.length;
}

export function checkDirective(act: Act<"enforce">, outcome: Outcome, terms: Terms): void {
  const directive = act.body.outcome;
  if (outcome.enforcers) ensure(isSignedByMajority(act, outcome.enforcers), "enforce/signer");
  else partyOf(act, terms);
  ensure(directive.basis === outcome.basis, "enforce/basis");
  ensure(directive.basis_anchor === outcome.anchor, "enforce/basis");
  ensure(sameSplit(directive, outcome.split), "enforce/matches");
}

/** Whether the call that was accepted with an anchor told this escrow the same. */
export function recordedOn(
  escrow: Escrow,
  act: Act<"assert" | "dispute" | "enforce">,
  milestone: string | null = null,
): boolean {
  const { call } = act;
  if (call?.escrow_id !== escrow.opening.escrow_id) return false;
  if (act.type === "enforce") {
    return call.method === "escrow.settle" && sameDirective(call.outcome, act.body.outcome);
  }
  if (call.method !== "record.assert" && call.method !== "record.dispute") return false;
  if (call.object_hash !== act.hash || (call.milestone ?? null) !== milestone) return false;
  return call.method === "record.assert"
    ? act.type === "assert" && act.body.claim === call.claim
    : act.type === "dispute";
}
