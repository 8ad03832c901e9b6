import { ensure } from "../rejection.js";
import type { Instant } from "../values/time.js";
import { Purse } from "./books.js";
import type { Call } from "./calls.js";
import type { Escrow, Tranche } from "./escrow.js";
import { payOut } from "./payout.js";
import type { Transition } from "./transition.js";

// Optimistic status enforcement (§6.5), for contracts that cannot verify an Object's proofs.

export function challengeStatus(escrow: Escrow, call: Call<"status.challenge">, time: Instant) {
  const tranche = escrow.unpaid(call.milestone);
  const bond = escrow.stakeable(call.bond_id, call.sender, "watcher");
  ensure(escrow.isParty(call.sender) || (bond && bond.purse.units > 0n), "optimistic/challenger");
  const transition = lastTransition(tranche);
  const hasResolver = escrow.conditions.arbiters?.some((account) => account !== transition.maker);
  ensure(hasResolver, "optimistic/needs-forum");
  transition.challenge(call.sender, time);
  if (bond) bond.stakedOn = tranche;
}

export function resolveStatus(escrow: Escrow, call: Call<"status.resolve">, time: Instant): void {
  const tranche = escrow.unpaid(call.milestone);
  const transition = lastTransition(tranche);
  const { maker, challenger } = transition;
  ensure(challenger !== undefined, "optimistic/resolver");
  ensure(escrow.isArbiter(call.sender) && call.sender !== maker, "optimistic/resolver");
  if (!call.upheld) {
    transition.dismissChallenge(time);
    return;
  }

  const seized = new Purse();
  for (const filing of [tranche.assert, tranche.dispute]) {
    if (filing?.sender === maker) filing.bond?.purse.pay(seized);
  }
  for (const { owner, role, purse } of escrow.bonds.values()) {
    if (owner === maker && role === "arbiter") purse.pay(seized);
  }
  if (tranche.pending) delete tranche.pending;
  else delete tranche.dispute;
  escrow.books.forfeit(seized, challenger);
}

export function finalizeStatus(escrow: Escrow, call: Call<"status.finalize">, time: Instant): void {
  const tranche = escrow.unpaid(call.milestone);
  const { pending } = tranche;
  ensure(pending, "optimistic/final");
  ensure(pending.transition.isFinal(time), "optimistic/final");
  payOut(escrow, tranche, pending.directive, pending.transition.maker);
}

function lastTransition({ pending, dispute }: Tranche): Transition {
  const last = pending ?? dispute;
  ensure(last, "optimistic/in-window");
  return last.transition;
}
