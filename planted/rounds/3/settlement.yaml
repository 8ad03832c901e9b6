fee-owed-once-an-escrow:
  description: What has been paid of the arbiter's fee is kept for the escrow, so a second milestone's ruling earns nothing.
  breaks: convention
  edits:
    - file: settlement/escrow.ts
      within: ?? 0) - tranche.feePaid;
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
      - { rule: arbiter, milestone: draft, after: PT49H, split: 100/0 }
      - { enforce: arbiter, milestone: draft }
      - { rule: arbiter, milestone: final, split: 100/0 }
      - { enforce: arbiter, milestone: final }

payout-clears-all-assents:
  description: Paying one tranche clears the assents to every other.
  breaks: §6.2.1
  edits:
    - file: settlement/payout.ts
      find: tranche.paid = true;
      before: escrow.assents.clear();
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { assert: seller, milestone: final, after: PT25H }
      - { settle: [buyer, seller], milestone: final, split: 90/10 }
      - { escrow.approve_settlement: buyer, milestone: final }
      - { escrow.approve_settlement: seller, milestone: final }
      - { enforce: seller, milestone: draft }
      - { enforce: seller, milestone: final }

third-party-shortfall-from-refund:
  description: A loser that is not the provider is taken for the payer, so a third party's shortfall comes out of the refund.
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: loser.sender === payer
      wrong: loser.sender !== provider
  scenario:
    terms: { parties: [$buyer, $seller, $carrier], dispute: { arbiter_fee: "0.0003" } }
    steps:
      - play: executed
      - assert: carrier
      - dispute: buyer
      - { rule: arbiter, after: PT49H, split: 0/100 }
      - enforce: arbiter

forfeit-to-other-side:
  description: A forfeited bond goes to the other of payer and provider, although a third party may have won the dispute.
  breaks: §9.4
  edits:
    - file: settlement/payout.ts
      find: winner.sender
      wrong: "loser.sender === provider ? payer : loser.sender === payer ? provider : CLEAN"
  scenario:
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - play: asserted
      - dispute: carrier
      - { rule: arbiter, after: PT49H, split: 0/100 }
      - enforce: arbiter

adjust-from-opening-amount:
  description: An adjustment moves the difference from the opening amount, which is wrong the second time.
  breaks: §7.4
  edits:
    - file: settlement/funding.ts
      find: amount - tranche.amount
      wrong: |-
        ((first) => amount - (first.get(tranche) ?? first.set(tranche, tranche.amount).get(tranche)!))(MEMORY(() => new Map<unknown, bigint>()))
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: "0.002" } } }
      - { play: adjusted, amount: "0.002" }
      - { amend: [buyer, seller], terms: { escrow: { amount: "0.0015" } } }
      - { play: adjusted, amount: "0.0015" }

voided-settlement-drops-dispute:
  description: An upheld challenge of a settlement also clears the dispute beneath it, so the assert then pays as uncontested.
  breaks: convention
  edits:
    - file: settlement/status.ts
      find: if (tranche.pending) delete tranche.pending;
      before: delete tranche.dispute;
  scenario:
    deal: appealable
    profile: { status_enforcement: { mode: optimistic, window: PT1H } }
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 0/100 }
      - escrow.settle: arbiter
      - status.challenge: seller
      - { status.resolve: panellist-1, upheld: true }
      - { escrow.settle: seller, of: assert, counts: false }

last-listed-tranche-discharges:
  description: Standing bonds are discharged once the last milestone in the list is paid, although an earlier one may be open.
  breaks: §10.3
  edits:
    - file: settlement/bonds.ts
      find: escrow.tranches.every(({ paid }) => paid)
      wrong: escrow.tranches.at(-1)?.paid
  scenario:
    deal: [staged, guaranteed]
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { enforce: seller, milestone: final, after: PT7H }
      - { bond.release: seller, bond: performance, counts: false }
