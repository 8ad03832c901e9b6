import Big from "big.js";
import { type Clause, checkClause } from "../disputes/clause.js";
import type { Criterion } from "../notarization/criteria.js";
import { ensure } from "../rejection.js";
import type { Money } from "../values/money.js";
import { isDistinct } from "../values/sets.js";
import { duration, type Instant, instant } from "../values/time.js";

// These types restate terms.json.

export type Milestone = {
  id: string;
  amount: string;
  deadline?: string;
  challenge_window?: string;
  acceptance_criteria?: Criterion[];
};

type EscrowTerms = Money & { funding_deadline?: string; payer?: string; provider?: string };

export type Terms = {
  parties: string[];
  price?: Money;
  deadline?: string;
  grace?: string;
  acceptance_criteria?: Criterion[];
  penalty?: Record<string, string>;
  escrow?: { required: false } | ({ required: true } & EscrowTerms);
  performance_bond?: Money;
  milestones?: Milestone[];
  dispute?: Clause;
};

/** The escrow with its defaults filled in, if the terms require one. */
export function escrowOf({ escrow, parties }: Terms): Required<EscrowTerms> | undefined {
  if (!escrow?.required) return undefined;
  const [payer = "", provider = ""] = parties;
  return { funding_deadline: "PT1H", payer, provider, ...escrow };
}

/** From when non-performance can be claimed (§9.4), if there is a deadline. */
export function dueOf(terms: Terms, milestone?: Milestone): Instant | undefined {
  const deadline = milestone?.deadline ?? terms.deadline;
  return deadline === undefined ? undefined : instant(deadline) + duration(terms.grace ?? "PT0S");
}

/** Every acceptance criterion, the terms' own first. */
export function criteriaOf(terms: Terms): { milestone: string | null; criterion: Criterion }[] {
  const holders = [{ id: null, acceptance_criteria: terms.acceptance_criteria }];
  return [...holders, ...(terms.milestones ?? [])].flatMap(({ id, acceptance_criteria = [] }) =>
    acceptance_criteria.map((criterion) => ({ milestone: id, criterion })),
  );
}

/** Refuses terms for what their schema cannot see (§7.3). */
export function checkTerms(terms: Terms): void {
  const { parties, milestones, performance_bond: bond, dispute } = terms;
  const escrow = escrowOf(terms);
  if (escrow) {
    const { payer, provider } = escrow;
    const areParties = parties.includes(payer) && parties.includes(provider);
    ensure(areParties && payer !== provider, "terms/payer-provider");
    ensure(!bond || bond.currency === escrow.currency, "terms/one-asset");
  }
  if (milestones) {
    ensure(isDistinct(milestones.map(({ id }) => id)), "milestone/unique-id");
    const sum = milestones.reduce((before, { amount }) => before.plus(amount), Big(0));
    ensure(sum.eq(escrow?.amount ?? 0), "milestone/sum");
  }
  if (dispute) checkClause(dispute, escrow !== undefined);
}

/** Whether the terms promise a penalty that no enforce could collect (§7.3). */
export function lacksCollateral(terms: Terms): boolean {
  const { performance_bond: bond, penalty = {} } = terms;
  const escrow = escrowOf(terms);
  const base = escrow ?? terms.price;
  if (!base) return false;
  const collateral = Big(escrow?.amount ?? 0).plus(
    bond?.currency === base.currency ? bond.amount : 0,
  );
  return Object.values(penalty).some((percentage) =>
    Big(percentage.slice(0, -1)).times(base.amount).gt(collateral.times(100)),
  );
}
