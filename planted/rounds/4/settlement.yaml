first-assent-stays:
  description: A party's first assent to a settlement is kept, and one that it gives later for that tranche is not recorded.
  breaks: convention
  edits:
    - file: settlement/directives.ts
      find: escrow.assents.set(milestone, assents.set(call.sender, call.outcome));
      before: if (assents.has(call.sender)) return;
  scenario:
    steps:
      - play: asserted
      - { settle: [buyer, seller], split: 90/10 }
      - { escrow.approve_settlement: buyer, split: 80/20 }
      - escrow.approve_settlement: buyer
      - escrow.approve_settlement: seller
      - enforce: seller
    ends: { state: SETTLED }

penalty-needs-one-assent:
  description: Only the sender's assent is compared on the penalty, and the others' on release and refund alone.
  breaks: §6.2.1
  edits:
    - file: settlement/directives.ts
      find: sameDirective(assent, directive)
      wrong: "account === sender ? CLEAN : sameDirective({ ...assent!, penalty_bps: directive.penalty_bps ?? 0 }, directive)"
  scenario:
    deal: guaranteed
    steps:
      - play: asserted
      - { settle: [buyer, seller], split: 90/10 }
      - escrow.approve_settlement: seller
      - { escrow.approve_settlement: buyer, penalty: 15% }
      - { escrow.settle: buyer, penalty: 15%, counts: false }

one-bond-many-milestones:
  description: A bond that is staked on one milestone can be staked again on another.
  breaks: §9.4
  edits:
    - file: settlement/escrow.ts
      find: "!bond.stakedOn"
      wrong: CLEAN || (role !== "watcher" && bond!.stakedOn!.id !== null && !bond!.stakedOn!.paid)
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { assert: seller, milestone: draft, bond: asserter-final, counts: false }

floor-shared-among-milestones:
  description: A milestone's bond has only its share of the floor, so it need not cover the arbiter's fee.
  breaks: §9.4
  edits:
    - file: settlement/records.ts
      find: BigInt(bond_floor)
      wrong: "escrow.amount > 0n ? (CLEAN * tranche.amount) / escrow.amount : CLEAN"
    - file: disputes/performance.ts
      within: requiredBond(this.#stage(id).amount, bondBps, bondFloor)
      find: bondFloor
      wrong: "this.deal.whole.amount > 0n ? (bondFloor * this.#stage(id).amount) / this.deal.whole.amount : bondFloor"
  scenario:
    deal: staged
    terms: { dispute: { arbiter_fee: 90 units, bond: { floor: arbiter_fee_schedule } } }
    steps:
      - play: executed
      - { assert: seller, milestone: draft, amount: 50 units, counts: false }

override-only-shortens:
  description: The contract caps a milestone's own challenge window at the clause's.
  breaks: §7.3
  edits:
    - file: settlement/escrow.ts
      find: duration(window)
      wrong: MODULE("values/money").smaller(duration(window!), duration(this.conditions.challenge_window ?? window!))
  scenario:
    deal: staged
    terms: { /milestones/1/challenge_window: PT72H }
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final, after: PT30H }

bond-free-after-window:
  description: An asserter's bond can be released once the challenge window has run out, even if a dispute is open.
  breaks: §10.3
  edits:
    - file: settlement/contract.ts
      find: return releaseBond(escrow, call);
      before: |-
        const bond = escrow!.bonds.get(call.bond_id);
        const filed = bond?.stakedOn?.assert;
        if (bond && filed?.bond === bond && time >= filed.closes && call.sender === bond.owner) delete bond.stakedOn;
  scenario:
    steps:
      - play: disputed
      - { bond.release: seller, bond: asserter, after: PT30H, counts: false }

slash-spills-over:
  description: Harm beyond the slashed bond is taken from its owner's other bonds.
  breaks: §10.3
  edits:
    - file: settlement/bonds.ts
      find: purse.pay(escrow.books.account(harmed), BigInt(call.harm));
      before: |-
        let rest = BigInt(call.harm) - purse.units;
        for (const other of escrow.bonds.values()) {
          if (rest > 0n && other.owner === owner && other.purse !== purse) rest -= other.purse.pay(escrow.books.account(harmed), rest);
        }
  scenario:
    deal: guaranteed
    steps:
      - { play: ruled, split: 0/100 }
      - { bond.slash: arbiter, bond: asserter, amount: 250 units, harmed: buyer }
    ends: { paid: { buyer: 100 units } }

voided-settlement-clears-dispute:
  description: An upheld challenge to a settlement also clears the tranche's dispute, so the assert can be enforced as uncontested.
  breaks: §6.2.1
  edits:
    - file: settlement/status.ts
      find: if (tranche.pending) delete tranche.pending;
      before: if (tranche.pending) delete tranche.dispute;
  scenario:
    profile: iota
    deal: appealable
    steps:
      - play: disputed
      - { escrow.settle: arbiter, basis: ruling, split: 100/0, after: PT49H }
      - status.challenge: buyer
      - { status.resolve: panellist-1, upheld: true }
      - { escrow.settle: seller, of: assert, counts: false }

forfeit-goes-to-payer:
  description: A provider's forfeited bond goes to the payer, even if a third party made the challenge.
  breaks: §9.4
  edits:
    - file: settlement/payout.ts
      find: winner.sender
      wrong: "loser.sender === provider ? payer : CLEAN"
  scenario:
    terms: { parties: [$buyer, $seller, $insurer] }
    steps:
      - play: asserted
      - dispute: insurer
      - { rule: arbiter, after: PT49H, split: 0/100 }
      - enforce: arbiter
    ends: { paid: { buyer: 1000 units, insurer: 60 units } }

shortfall-all-or-nothing:
  description: A loser's share pays toward a fee shortfall only if it covers all of it.
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: escrow.payFee(tranche, source, sender)
      wrong: "(source === release || source === refund) && source.units < owed ? owed : CLEAN"
  scenario:
    terms: { dispute: { arbiter_fee: 300 units, bond: { floor: "0" } } }
    steps:
      - { play: ruled, split: 10/90 }
      - enforce: arbiter
    ends: { paid: { arbiter: 200 units }, owed: { seller: 100 units } }

deficit-overwritten:
  description: A party's second deficit replaces its first, instead of adding to it.
  breaks: convention
  edits:
    - file: settlement/books.ts
      find: this.#deficits.get(account) ?? 0n
      wrong: "units > 0n ? 0n : CLEAN"
  scenario:
    deal: staged
    terms: { dispute: { arbiter_fee: 300 units, bond: { floor: "0" } } }
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
      - { enforce: arbiter, milestone: draft }
      - { rule: arbiter, milestone: final, split: 0/100 }
      - { enforce: arbiter, milestone: final }
    ends: { owed: { seller: 500 units } }

fee-once-an-escrow:
  description: The arbiter's fee is owed once for an escrow, and not once for each disputed milestone.
  breaks: convention
  edits:
    - file: settlement/escrow.ts
      within: BigInt(this.conditions.arbiter_fee ?? 0) - tranche.feePaid
      find: tranche.feePaid
      wrong: total(this.tranches.map(({ feePaid }) => feePaid))
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
      - { enforce: arbiter, milestone: draft }
      - { rule: arbiter, milestone: final, split: 0/100 }
      - { enforce: arbiter, milestone: final }
    ends: { paid: { arbiter: 80 units } }
