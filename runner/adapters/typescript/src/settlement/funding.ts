import { ensure } from "../rejection.js";
import type { Call } from "./calls.js";
import type { Escrow } from "./escrow.js";

export function fund(escrow: Escrow, call: Call<"escrow.fund">): void {
  const amount = BigInt(call.amount);
  ensure(call.sender === escrow.conditions.payer, "fund/by-payer");
  ensure(amount <= escrow.missing, "fund/no-excess");
  escrow.books.deposit(escrow.purse, amount);
  escrow.missing -= amount;
}

export function approveAdjustment(escrow: Escrow, call: Call<"escrow.approve_adjustment">): void {
  ensure(call.sender === escrow.conditions.provider, "adjust/by-consent");
  const tranche = escrow.find(call.milestone);
  ensure(tranche, "tranche/exists");
  tranche.approvedAmount = BigInt(call.amount);
}

/** The contract sees no amend (§7.4), so it asks for the consent of both sides. */
export function adjust(escrow: Escrow, call: Call<"escrow.adjust">): void {
  const { payer } = escrow.conditions;
  const amount = BigInt(call.amount);
  ensure(escrow.funded, "escrow/funded");
  const tranche = escrow.open(call.milestone);
  ensure(call.sender === payer && tranche.approvedAmount === amount, "adjust/by-consent");
  const increase = amount - tranche.amount;
  if (increase < 0n) escrow.purse.pay(escrow.books.account(payer), -increase);
  else escrow.books.deposit(escrow.purse, increase);
  tranche.amount = amount;
  delete tranche.approvedAmount;
  // An assent is to shares of the amount as it was.
  for (const id of [tranche.id, null]) escrow.assents.delete(id);
}
