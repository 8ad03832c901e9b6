import { ensure } from "../rejection.js";
import {
  claimedSplit,
  type Directive,
  isWhole,
  sameDirective,
  sameSplit,
} from "../values/split.js";
import type { Instant } from "../values/time.js";
import { showsDefault } from "./arbiter-default.js";
import type { Call } from "./calls.js";
import type { Escrow, Tranche } from "./escrow.js";
import { payOut } from "./payout.js";
import { Transition } from "./transition.js";

export function approveSettlement(escrow: Escrow, call: Call<"escrow.approve_settlement">): void {
  ensure(escrow.isParty(call.sender), "escrow/bound-account");
  const milestone = call.outcome.milestone ?? null;
  ensure(milestone === null || escrow.find(milestone), "tranche/exists");
  const assents = escrow.assents.get(milestone) ?? new Map<string, Directive>();
  escrow.assents.set(milestone, assents.set(call.sender, call.outcome));
}

export function settleEscrow(escrow: Escrow, call: Call<"escrow.settle">, time: Instant): void {
  const { outcome: directive, sender } = call;
  ensure(escrow.funded, "escrow/funded");
  ensure(isWhole(directive), "directive/whole");
  const tranches =
    directive.basis === "mutual_settlement"
      ? escrow.allUnpaid(directive.milestone)
      : [escrow.open(directive.milestone)];
  for (const tranche of tranches) {
    // Nothing times a challenge out, so the parties may end one by settling.
    const { pending } = tranche;
    ensure(!pending || pending.transition.challenger !== undefined, "tranche/pays-once");
    checkBasis(escrow, tranche, call, time);
  }

  escrow.assents.delete(directive.milestone ?? null);
  const window = escrow.statusWindow;
  for (const tranche of tranches) {
    tranche.arbiterDefaulted = showsDefault(escrow, tranche, call, time);
    if (window === undefined) payOut(escrow, tranche, directive, sender);
    else tranche.pending = { directive, transition: new Transition(sender, time, window) };
  }
}

/** The four paths of §6.2.1. */
function checkBasis(
  escrow: Escrow,
  { assert, dispute }: Tranche,
  { outcome: directive, sender }: Call<"escrow.settle">,
  time: Instant,
): void {
  const formula = escrow.conditions.split;
  switch (directive.basis) {
    case "uncontested_assertion":
      ensure(assert?.hash === directive.basis_anchor, "enforce/basis");
      ensure(!dispute?.inWindow, "enforce/undisputed");
      ensure(time >= assert.closes, "enforce/window-elapsed");
      ensure(sameSplit(directive, claimedSplit(assert.claim)), "enforce/matches");
      ensure(sender === assert.sender, "enforce/signer");
      return;
    case "ruling":
      ensure(dispute && !formula, "enforce/basis");
      ensure(dispute.transition.isFinal(time), "optimistic/final");
      ensure(escrow.isArbiter(sender), "enforce/signer");
      return;
    case "mutual_settlement":
      ensure(escrow.isParty(sender), "enforce/signer");
      for (const account of escrow.accounts) {
        const assent = escrow.assents.get(directive.milestone ?? null)?.get(account);
        ensure(assent, "mutual/all-assent");
        ensure(sameDirective(assent, directive), "mutual/same-directive");
      }
      return;
    case "formula_split":
      ensure(formula, "formula/small-claims-only");
      ensure(dispute, "formula/needs-dispute");
      ensure(dispute.transition.isFinal(time), "optimistic/final");
      ensure(dispute.hash === directive.basis_anchor, "enforce/basis");
      ensure(sameSplit(directive, formula), "enforce/matches");
      ensure(escrow.isParty(sender), "enforce/signer");
  }
}
