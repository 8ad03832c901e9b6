import { hasForum } from "../disputes/clause.js";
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

/** Whether the escrow would act as the terms say. EXECUTED does not depend on it. */
export function conditionsAgree(escrow: Escrow, deal: Deal): boolean {
  const { conditions, stages } = escrow;
  const { parties } = escrow.opening;
  const didOf = (bound: string) => parties.find(({ account }) => account === bound)?.did;
  const dids = parties.map(({ did }) => did);
  const { split, arbiters = [] } = conditions;
  const { dispute } = deal.terms;
  return (
    dids.length === deal.terms.parties.length &&
    sameMembers(dids, deal.terms.parties) &&
    didOf(conditions.payer) === deal.payer &&
    didOf(conditions.provider) === deal.provider &&
    isAdjustedTo(escrow, deal) &&
    // The escrow's own `due` matters only through the tranches that inherit it.
    escrow.newTranche(null, escrow.amount).window === deal.whole.window &&
    stages.length === deal.stages.length &&
    stages.every((stage) => deal.stages.some((agreed) => sameSchedule(stage, agreed))) &&
    !arbiters.some((account) => escrow.isParty(account)) &&
    (arbiters.length > 0 || !dispute || !hasForum(dispute)) &&
    BigInt(conditions.performance_bond ?? 0) === deal.performanceBond &&
    (conditions.bond_bps ?? 0) === deal.bondBps &&
    BigInt(conditions.bond_floor ?? 0) === deal.bondFloor &&
    BigInt(conditions.arbiter_fee ?? 0) === deal.arbiterFee &&
    (split && deal.formula ? sameSplit(split, deal.formula) : split === deal.formula)
  );
}

function sameSchedule(a: Stage, b: Stage): boolean {
  return a.id === b.id && a.due === b.due && a.window === b.window;
}
