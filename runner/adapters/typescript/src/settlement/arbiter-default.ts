import { duration, type Instant } from "../values/time.js";
import type { Call } from "./calls.js";
import type { Bond, Escrow, Tranche } from "./escrow.js";

// An arbiter that misses its deadline forfeits its bond (§9.4). The contract cannot read a
// ruling, so it goes by when one was anchored.

/** Whether a settlement shows that the first arbiter did not rule on a tranche in time. */
export function showsDefault(
  escrow: Escrow,
  { dispute }: Tranche,
  { outcome, sender }: Call<"escrow.settle">,
  time: Instant,
): boolean {
  const isRuling = outcome.basis === "ruling";
  if (!dispute || (isRuling && sender === firstArbiter(escrow))) return false;
  const rulings = escrow.rulings.filter((ruling) => ruling.time >= dispute.time);
  const window = escrow.conditions.ruling_window;
  if (window === undefined)
    return isRuling && rulings.every(({ hash }) => hash === outcome.basis_anchor);
  const closes = dispute.time + duration(window);
  return time >= closes && rulings.every((ruling) => ruling.time >= closes);
}

/** Whether a default keeps this sender from releasing a bond. */
export function isForfeit(escrow: Escrow, { owner, role }: Bond, sender: string): boolean {
  if (role !== "arbiter" || owner !== firstArbiter(escrow)) return false;
  // With no window the default is only inferred, so another arbiter may overrule it.
  const isWaived = !escrow.conditions.ruling_window && sender !== owner && escrow.isArbiter(sender);
  return !isWaived && escrow.tranches.some(({ arbiterDefaulted }) => arbiterDefaulted);
}

function firstArbiter({ conditions: { arbiters, drawn, split } }: Escrow): string | undefined {
  return drawn || split ? undefined : arbiters?.[0];
}
