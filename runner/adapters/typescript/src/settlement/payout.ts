import { claimedSplit, type Directive, sameSplit, share } from "../values/split.js";
import { Purse } from "./books.js";
import type { Escrow, Tranche } from "./escrow.js";

/** Pays a tranche by a directive whose basis holds. Any fee goes to its sender. */
export function payOut(escrow: Escrow, tranche: Tranche, directive: Directive, sender: string) {
  const { books, performanceBond } = escrow;
  const { payer, provider } = escrow.conditions;
  const { amount, assert, dispute } = tranche;

  // The shares are set aside first, because a loser's may have to cover the fee.
  const [release, refund] = [new Purse(), new Purse()];
  escrow.purse.pay(release, share(amount, directive.release_bps));
  escrow.purse.pay(refund, amount - release.units);
  performanceBond?.purse.pay(books.account(payer), share(amount, directive.penalty_bps ?? 0));

  if (directive.basis === "ruling" && assert && dispute) {
    const assertStood = sameSplit(directive, claimedSplit(assert.claim));
    const [winner, loser] = assertStood ? [assert, dispute] : [dispute, assert];
    // In the order of §10.3.
    const sources = [loser.bond?.purse];
    if (loser.sender === payer) sources.push(refund);
    if (loser.sender === provider) sources.push(release, performanceBond?.purse);
    let owed = 0n;
    for (const source of sources) owed = escrow.payFee(tranche, source, sender);
    books.recordDeficit(loser.sender, owed);
    if (loser.bond) books.forfeit(loser.bond.purse, winner.sender);
  }

  release.pay(books.account(provider));
  refund.pay(books.account(payer));
  tranche.paid = true;
  delete tranche.pending;
}
