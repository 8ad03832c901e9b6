import { ensure } from "../rejection.js";
import { total } from "../values/money.js";
import { requiredBond } from "../values/split.js";
import { type Instant, latest, longest } from "../values/time.js";
import type { Call } from "./calls.js";
import type { Escrow, Filing, Tranche } from "./escrow.js";
import { Transition } from "./transition.js";

// Asserts and disputes are state, since a contract cannot search a ledger for them (§6.2.1).

export function recordAssert(escrow: Escrow, call: Call<"record.assert">, time: Instant): void {
  const { claim, milestone, sender } = call;
  ensure(escrow.isParty(sender), "escrow/bound-account");
  ensure(escrow.funded, "escrow/funded");
  // A bond that penalties have drawn on still counts, or later milestones would be stranded.
  const bondIsDue = BigInt(escrow.conditions.performance_bond ?? 0) > 0n;
  ensure(!bondIsDue || escrow.performanceBond, "executed/bonded");

  const parts = escrow.allUnpaid(milestone);
  ensure(!parts.some(({ pending }) => pending), "tranche/pays-once");
  ensure(!parts.some(({ assert }) => assert), "assert/one-per-tranche");
  const named = escrow.find(milestone);
  const tranche = named ?? {
    ...escrow.newTranche(null, total(parts.map(({ amount }) => amount))),
    due: latest(parts.map(({ due }) => due)),
    window: longest(escrow.stages.map(({ window }) => window)),
  };
  const { window, due = time } = tranche;
  ensure(escrow.conditions.challenge_window && window !== undefined, "assert/needs-clause");
  ensure(claim === "completion" || time >= due, "assert/after-deadline");

  tranche.assert = { ...file(escrow, tranche, call), claim, closes: time + window };
  if (!named) escrow.tranches = [...escrow.tranches.filter(({ paid }) => paid), tranche];
}

export function recordDispute(escrow: Escrow, call: Call<"record.dispute">, time: Instant): void {
  ensure(escrow.isParty(call.sender), "escrow/bound-account");
  const tranche = escrow.open(call.milestone);
  ensure(tranche.assert && !tranche.dispute, "dispute/open-assert");
  ensure(call.sender !== tranche.assert.sender, "dispute/other-party");
  // The formula path of §6.2.1 sets no time limit.
  const inWindow = time < tranche.assert.closes;
  ensure(inWindow || escrow.conditions.split, "dispute/in-window");

  const transition = new Transition(call.sender, time, escrow.statusWindow);
  tranche.dispute = { ...file(escrow, tranche, call), time, inWindow, transition };
}

/** Stakes the bond, so it must be the last check of its call. */
function file(
  escrow: Escrow,
  tranche: Tranche,
  { method, sender, object_hash, bond_id }: Call<"record.assert" | "record.dispute">,
): Filing {
  const { bond_bps = 0, bond_floor = 0 } = escrow.conditions;
  const isAssert = method === "record.assert";
  const bond = escrow.stakeable(bond_id, sender, isAssert ? "asserter" : "challenger");
  ensure(
    (bond?.purse.units ?? 0n) >= requiredBond(tranche.amount, bond_bps, BigInt(bond_floor)),
    isAssert ? "assert/bonded" : "dispute/bonded",
  );
  if (bond) bond.stakedOn = tranche;
  return { hash: object_hash, sender, bond };
}
