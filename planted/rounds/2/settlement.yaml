fee-owed-once-per-escrow:
  description: What was paid of the arbiter's fee is tallied for the escrow, so a second milestone's dispute is free.
  breaks: convention
  edits:
    - file: settlement/escrow.ts
      find: BigInt(this.conditions.arbiter_fee ?? 0) - tranche.feePaid
      wrong: BigInt(this.conditions.arbiter_fee ?? 0) - total(this.tranches.map(({ feePaid }) => feePaid))
  scenario:
    deal: staged
    steps: &two-rulings
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
      - { enforce: arbiter, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: final, after: PT49H, split: 0/100 }
      - { enforce: arbiter, milestone: final }

deficit-overwritten:
  description: A loser's deficit replaces the one already recorded, and is not added to it.
  breaks: §10.3
  edits:
    - file: settlement/books.ts
      find: (this.#deficits.get(account) ?? 0n) + units
      wrong: units
  scenario:
    deal: staged
    terms: { dispute: { arbiter_fee: 100 units } }
    steps: *two-rulings

third-party-loses-providers-share:
  description: Any loser but the payer is taken for the provider, whose share then covers a third party's shortfall.
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: loser.sender === provider
      wrong: loser.sender !== payer
  scenario:
    terms: { parties: [$buyer, $seller, $carrier], dispute: { arbiter_fee: 150 units } }
    steps:
      - play: asserted
      - dispute: carrier
      - { rule: arbiter, after: PT49H, split: 100/0 }
      - enforce: arbiter

one-assent-per-account:
  description: An account has one assent in an escrow, so assenting for one milestone withdraws that for another.
  breaks: convention
  edits:
    - file: settlement/directives.ts
      find: escrow.assents.set(milestone, assents.set(call.sender, call.outcome));
      before: for (const each of escrow.assents.values()) each.delete(call.sender);
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { settle: [buyer, seller], milestone: draft, split: 90/10 }
      - { assert: seller, milestone: final }
      - { settle: [buyer, seller], milestone: final, split: 80/20 }
      - { escrow.approve_settlement: buyer, milestone: draft }
      - { escrow.approve_settlement: buyer, milestone: final }
      - { escrow.approve_settlement: seller, milestone: draft }
      - { enforce: seller, milestone: draft }

undone-settlement-lifts-dispute:
  description: Upholding a challenge of a settlement also voids the dispute beneath it, which opens the uncontested path.
  breaks: §6.5
  edits:
    - file: settlement/status.ts
      find: if (tranche.pending) delete tranche.pending;
      before: delete tranche.dispute;
  scenario:
    deal: appealable
    profile: { status_enforcement: { mode: optimistic, window: PT10M } }
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 100/0 }
      - escrow.settle: arbiter
      - status.challenge: buyer
      - { status.resolve: panellist-1, upheld: true }
      - { escrow.settle: seller, of: assert, counts: false }

waits-for-every-window:
  description: An uncontested milestone waits until every open window of the escrow has elapsed, and not only its own.
  breaks: §7.3
  edits:
    - file: settlement/directives.ts
      find: time >= assert.closes
      wrong: escrow.tranches.every((each) => each.paid || !each.assert || each.dispute || time >= each.assert.closes)
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { assert: seller, milestone: final }
      - { enforce: seller, milestone: final, after: PT7H }
