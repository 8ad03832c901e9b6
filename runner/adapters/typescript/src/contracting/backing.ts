import type { Escrow } from "../settlement/escrow.js";
import { sameMembers } from "../values/sets.js";
import { sameSplit } from "../values/split.js";
import type { Deal, Stage } from "./deal.js";

// How a verifier holds an escrow against the terms that it should back (§7.4).

/** Whether the escrow holds all that the deal asks for, untouched. */
export function isFundedFor(escrow: Escrow, deal: Deal): boolean {
  return (
    escrow.funded &&
    escrow.opening.asset === deal.asset &&
    escrow.amount === deal.whole.amount &&
    !escrow.tranches.some(({ assert, pending, paid }) => assert || pending || paid) &&
    (escrow.performanceBond?.purse.units ?? 0n) >= deal.performanceBond
  );
}

/** Whether it has been adjusted to an amendment. Merged milestones show only in the sum. */
export function isAdjustedTo(escrow: Escrow, { whole, stages }: Deal): boolean {
  return (
    escrow.amount === whole.amount &&
    stages.every(({ id, amount }) => (escrow.find(id)?.amount ?? amount) === amount)
  );
}

/** Whether a fresh escrow would act as the terms say. EXECUTED does not depend on it. */
export function conditionsAgree(escrow: Escrow, deal: Deal): boolean {
  const { conditions, tranches } = escrow;
  const { parties } = escrow.opening;
  const didOf = (bound: string) => parties.find(({ account }) => account === bound)?.did;
  const dids = parties.map(({ did }) => did);
  const { split } = conditions;
  return (
    dids.length === deal.terms.parties.length &&
    sameMembers(dids, deal.terms.parties) &&
    didOf(conditions.payer) === deal.payer &&
    didOf(conditions.provider) === deal.provider &&
    sameStage(escrow.newTranche(null, escrow.amount), deal.whole) &&
    tranches.length === deal.stages.length &&
    tranches.every((tranche, index) => sameStage(tranche, deal.stages[index])) &&
    BigInt(conditions.performance_bond ?? 0) === deal.performanceBond &&
    (conditions.bond_bps ?? 0) === deal.bondBps &&
    BigInt(conditions.bond_floor ?? 0) === deal.bondFloor &&
    BigInt(conditions.arbiter_fee ?? 0) === deal.arbiterFee &&
    (split && deal.formula ? sameSplit(split, deal.formula) : split === deal.formula)
  );
}

function sameStage(a: Stage, b: Stage | undefined): boolean {
  return a.id === b?.id && a.amount === b.amount && a.due === b.due && a.window === b.window;
}
