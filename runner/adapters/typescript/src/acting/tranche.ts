import type { Performance } from "../disputes/performance.js";
import { isObject, type JsonObject } from "../wire/json.js";

/** The tranche that a body names, in either of its two places. */
export function milestoneOf({ milestone, outcome }: JsonObject): string | null {
  if (typeof milestone === "string") return milestone;
  return isObject(outcome) && typeof outcome.milestone === "string" ? outcome.milestone : null;
}

/** An assert that names no milestone has merged every unpaid one into the tranche with no name. */
export function trancheHolding(tranches: Performance, milestone: string | null): string | null {
  const isMerged = !tranches.phaseOf(milestone) && tranches.stageOf(milestone).id !== null;
  return isMerged ? null : milestone;
}
