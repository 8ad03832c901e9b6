import { isSmallClaims } from "../disputes/clause.js";
import { ensure } from "../rejection.js";
import { baseUnits } from "../values/money.js";
import type { Profile } from "../values/profile.js";
import type { Split } from "../values/split.js";
import { type Duration, duration, type Instant } from "../values/time.js";
import { criteriaOf, dueOf, escrowOf, type Milestone, type Terms } from "./terms.js";

export interface Stage {
  /** Null for the escrow as a whole. */
  readonly id: string | null;
  readonly amount: bigint;
  readonly due: Instant | undefined;
  readonly window: Duration | undefined;
}

/** Terms to execute, in base units and instants. With no escrow, every amount is 0. */
export interface Deal {
  readonly terms: Terms;
  readonly asset: string | undefined;
  readonly payer: string | undefined;
  readonly provider: string | undefined;
  readonly fundingWindow: Duration;
  readonly whole: Stage;
  /** The milestones, or else the whole. */
  readonly stages: readonly Stage[];
  readonly performanceBond: bigint;
  readonly bondBps: number;
  readonly bondFloor: bigint;
  readonly arbiterFee: bigint;
  readonly formula: Split | undefined;
}

/** Refuses terms with nothing to execute (§7.2), or that no escrow on this ledger could back. */
export function dealOf(terms: Terms, profile: Profile): Deal {
  const escrow = escrowOf(terms);
  ensure(escrow || criteriaOf(terms).length > 0, "execute/needs-escrow");
  const units = (amount = "0") => {
    if (!escrow) return 0n;
    const decimals = profile.decimals(escrow.currency);
    const whole = decimals === undefined ? undefined : baseUnits(amount, decimals);
    ensure(whole !== undefined, "execute/whole-units");
    return whole;
  };
  const clause = terms.dispute;
  const stage = (milestone?: Milestone): Stage => {
    const window = milestone?.challenge_window ?? clause?.challenge_window;
    return {
      id: milestone?.id ?? null,
      amount: units((milestone ?? escrow)?.amount),
      due: dueOf(terms, milestone),
      window: window === undefined ? undefined : duration(window),
    };
  };
  // Small claims has no arbiter, so neither a fee nor a floor to fund one (§9.4).
  const forum = clause && !isSmallClaims(clause) ? clause : undefined;
  const floor = forum?.bond?.floor;
  return {
    terms,
    asset: escrow?.currency,
    payer: escrow?.payer,
    provider: escrow?.provider,
    fundingWindow: escrow ? duration(escrow.funding_deadline) : 0n,
    whole: stage(),
    stages: terms.milestones?.map(stage) ?? [stage()],
    performanceBond: units(terms.performance_bond?.amount),
    bondBps: clause?.bond?.bps_of_escrow ?? 0,
    bondFloor: units(floor === "arbiter_fee_schedule" ? forum?.arbiter_fee : floor),
    arbiterFee: units(forum?.arbiter_fee),
    formula: forum ? undefined : clause?.split,
  };
}
