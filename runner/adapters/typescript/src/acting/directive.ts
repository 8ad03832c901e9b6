import type { Outcome } from "../disputes/enforcement.js";
import { ensure } from "../rejection.js";
import type { Directive, Split } from "../values/split.js";
import type { Situation } from "./situation.js";

/** The directive that an enforce of a tranche must carry (§6.2.1). Refuses if none is final. */
export function directiveFor(
  situation: Situation,
  threadRef: string,
  milestone: string | null,
): Directive {
  const outcome = finalOutcome(situation, threadRef, milestone);
  ensure(outcome, "enforce/when-final");
  return directiveOf(situation.escrowId(threadRef), outcome, milestone);
}

export function directiveOf(
  escrowId: string,
  { basis, anchor, split }: Outcome,
  milestone: string | null,
): Directive {
  return { escrow_id: escrowId, basis, basis_anchor: anchor, ...outcomeOf(split, milestone) };
}

/** Copies only the shares, since a directive is closed and a clause's split is not. */
export function outcomeOf(
  { release_bps, refund_bps, penalty_bps }: Split,
  milestone: string | null,
): Split & { milestone?: string } {
  return {
    release_bps,
    refund_bps,
    ...(penalty_bps !== undefined && { penalty_bps }),
    ...(milestone !== null && { milestone }),
  };
}

function finalOutcome(
  situation: Situation,
  threadRef: string,
  milestone: string | null,
): Outcome | undefined {
  const rescission = situation.agreement(threadRef)?.rescission;
  if (rescission) return milestone === null ? rescission.outcome : undefined;
  const phase = situation.tranches(threadRef)?.phaseOf(milestone);
  // An assert has its outcome from the start, but stands only when its window has elapsed.
  if (!phase || phase.state === "ASSERTED") return undefined;
  return "outcome" in phase ? phase.outcome : undefined;
}
