import { Arbitration } from "../disputes/arbitration.js";
import type { Performance } from "../disputes/performance.js";
import { ensure } from "../rejection.js";
import { type Instant, latest } from "../values/time.js";
import type { Draft } from "./draft.js";
import type { Situation } from "./situation.js";
import { milestoneOf } from "./tranche.js";

// An act with a call needs both the Thread and the contract, whose conditions may depart from
// the terms. So it waits for the later of their two times.

/** Refuses an act that is early or late. Every window is half-open. */
export function checkTiming(situation: Situation, draft: Draft): void {
  const { now } = situation;
  const tranches = situation.tranches(draft.thread_ref);
  if (!tranches) return;
  const milestone = milestoneOf(draft.body);
  const phase = tranches.phaseOf(milestone);
  if (draft.type === "assert" && draft.body.claim === "non_performance") {
    ensure(now >= (overdueFrom(tranches, milestone) ?? now), "assert/after-deadline");
  }
  if (draft.type === "dispute" || draft.type === "settle") {
    const rule = draft.type === "dispute" ? "dispute/open-assert" : "settle/open-window";
    ensure(phase?.state === "ASSERTED" && now < phase.closes, rule);
  }
  if (draft.type === "rule" && phase instanceof Arbitration) {
    ensure(now >= phase.schedule.opens, "ruling/after-evidence");
  }
}

/** From when non-performance can be claimed: the deadline and its grace, if there is one. */
export function overdueFrom(tranches: Performance, milestone: string | null): Instant | undefined {
  return latest([tranches.stageOf(milestone).due, tranches.escrow?.find(milestone)?.due]);
}

/** From when an undisputed assert can be enforced. */
export function standsFrom(tranches: Performance, milestone: string | null): Instant | undefined {
  const phase = tranches.phaseOf(milestone);
  const inThread = phase?.state === "ASSERTED" ? phase.closes : undefined;
  return latest([inThread, tranches.escrow?.find(milestone)?.assert?.closes]);
}

/** When the contract will pay a ruling, if the dispute's status window still runs (§6.5). */
export function payableFrom(
  { escrow }: Performance,
  milestone: string | null,
  now: Instant,
): Instant | undefined {
  const dispute = escrow?.find(milestone)?.dispute;
  if (!dispute || dispute.transition.isFinal(now)) return undefined;
  return dispute.time + (escrow?.statusWindow ?? 0n);
}
