import { ensure } from "../rejection.js";
import type { Instant } from "../values/time.js";
import { isForfeit } from "./arbiter-default.js";
import { Purse } from "./books.js";
import type { BondRole, Call } from "./calls.js";
import type { Bond, Escrow } from "./escrow.js";

/** These answer for the whole escrow. The others answer for nothing until they are staked. */
const STANDING_ROLES: readonly BondRole[] = ["performance", "arbiter", "notary"];

export function postBond(escrow: Escrow, call: Call<"bond.post">): void {
  const { bond_id, role, sender } = call;
  const amount = BigInt(call.amount);
  ensure(!escrow.bonds.has(bond_id), "bond/unique-id");
  ensure(call.asset === escrow.opening.asset, "bond/asset");
  if (role === "asserter" || role === "challenger") {
    ensure(escrow.isParty(sender), "escrow/bound-account");
  } else if (role === "performance") {
    const { provider, performance_bond: due = 0 } = escrow.conditions;
    ensure(sender === provider && amount >= BigInt(due), "bond/performance");
    ensure(!escrow.performanceBond, "bond/performance");
  }
  const purse = new Purse();
  escrow.books.deposit(purse, amount);
  escrow.bonds.set(bond_id, { owner: sender, role, purse });
}

/** Harm comes first, then the fee, then the burn (§10.3). The rest stays in the bond. */
export function slashBond(escrow: Escrow, call: Call<"bond.slash">, time: Instant): void {
  const { outcome, harmed, sender } = call;
  const { owner, role, purse, stakedOn } = posted(escrow, call.bond_id);
  ensure(escrow.isArbiter(sender), "slash/by-arbiter");
  const tranche = escrow.open(outcome.milestone);
  ensure(outcome.basis === "ruling" && tranche.dispute, "slash/by-ruling");
  ensure(tranche.dispute.transition.isFinal(time), "optimistic/final");
  ensure(stakedOn === tranche || STANDING_ROLES.includes(role), "slash/at-stake");
  ensure(escrow.isParty(harmed) && harmed !== owner, "slash/to-party");

  purse.pay(escrow.books.account(harmed), BigInt(call.harm));
  escrow.payFee(tranche, purse, sender);
  escrow.books.burn(purse);
}

export function releaseBond(escrow: Escrow, { bond_id, sender }: Call<"bond.release">): void {
  const bond = posted(escrow, bond_id);
  const { owner, role, purse, stakedOn } = bond;
  const withdrawn = sender === owner && !(STANDING_ROLES.includes(role) && escrow.funded);
  ensure(
    stakedOn ? stakedOn.paid : withdrawn || escrow.tranches.every(({ paid }) => paid),
    "bond/discharged",
  );
  ensure(!isForfeit(escrow, bond, sender), "bond/arbiter-default");
  purse.pay(escrow.books.account(owner));
  // It stays posted, and empty, so that its id cannot be used again.
  if (role === "performance" && escrow.funded) bond.isReleased = true;
  else escrow.bonds.delete(bond_id);
}

function posted(escrow: Escrow, id: string): Bond {
  const bond = escrow.bonds.get(id);
  ensure(bond && !bond.isReleased, "bond/exists");
  return bond;
}
