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

/** The contract sees no amend (§7.4), so it asks for the consent of whoever gives something up. */
export function adjust(escrow: Escrow, call: Call<"escrow.adjust">): void {
  const { payer, provider } = escrow.conditions;
  ensure(escrow.funded, "escrow/funded");
  const tranche = escrow.open(call.milestone);
  const increase = BigInt(call.amount) - tranche.amount;
  ensure(call.sender === (increase < 0n ? provider : payer), "adjust/by-giver");
  if (increase < 0n) escrow.purse.pay(escrow.books.account(payer), -increase);
  else escrow.books.deposit(escrow.purse, increase);
  tranche.amount += increase;
}
