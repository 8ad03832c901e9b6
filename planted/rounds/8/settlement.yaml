fee-owed-once-per-escrow:
  description: What was paid of the arbiter's fee is summed over the escrow, so a second disputed milestone is ruled for nothing.
  breaks: §9.4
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
      - { rule: arbiter, milestone: draft, after: PT49H, split: 100/0 }
      - { enforce: arbiter, milestone: draft }
      - { rule: arbiter, milestone: final, split: 100/0 }
      - { enforce: arbiter, milestone: final }
    ends: { paid: { arbiter: 80 units } }

third-party-loser-draws-on-provider:
  description: Any loser but the payer is taken for the provider, whose share then covers a third party's fee.
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: loser.sender === provider
      wrong: loser.sender !== payer
  scenario:
    terms:
      parties: [$buyer, $seller, $carrier]
      dispute: { arbiter_fee: 150 units, bond: { floor: "0" } }
    steps:
      - play: asserted
      - dispute: carrier
      - { rule: arbiter, after: PT49H, split: 100/0 }
      - enforce: arbiter
    ends: { owed: { carrier: 50 units } }

deficit-replaced:
  description: A loser's deficit is set by each ruling, and not added to, so a later one replaces it.
  breaks: §10.3
  edits:
    - file: settlement/books.ts
      find: (this.#deficits.get(account) ?? 0n) + units
      wrong: units
  scenario:
    deal: staged
    terms: { dispute: { arbiter_fee: 150 units, bond: { floor: "0" } } }
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 100/0 }
      - { enforce: arbiter, milestone: draft }
      - { rule: arbiter, milestone: final, split: 50/50 }
      - { enforce: arbiter, milestone: final }
      - { play: agreed, thread: 2 }
      - { play: funded, thread: 2 }
      - { assert: seller, milestone: draft, thread: 2 }
      - { dispute: buyer, milestone: draft, thread: 2 }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 100/0, thread: 2 }
      - { enforce: arbiter, milestone: draft, thread: 2 }
    ends: { owed: { buyer: 220 units } }

adjustment-keeps-unnamed-assents:
  description: Adjusting a milestone voids the assents that name it, but not those to a settlement of the whole escrow.
  breaks: convention
  edits:
    - file: settlement/funding.ts
      find: "[tranche.id, null]"
      wrong: "[tranche.id]"
  scenario:
    deal: staged
    steps:
      - play: executed
      - { rescind: [buyer, seller], split: 50/50 }
      - escrow.approve_settlement: buyer
      - escrow.approve_settlement: seller
      - { play: adjusted, milestone: draft, amount: 500 units }
      - { escrow.settle: seller, counts: false }

voided-settlement-drops-dispute:
  description: Voiding a pending settlement also removes the dispute beneath it, which unfreezes the tranche.
  breaks: §6.5
  edits:
    - file: settlement/status.ts
      find: if (tranche.pending) delete tranche.pending;
      before: if (tranche.pending) delete tranche.dispute;
  scenario:
    profile: iota
    deal: appealable
    steps:
      - { play: ruled, split: 0/100 }
      - { escrow.settle: arbiter }
      - status.challenge: seller
      - { status.resolve: panellist-1, upheld: true }
      - { escrow.settle: seller, of: assert, counts: false }

finalizer-takes-fee:
  description: When a pending ruling is finalized, the arbiter's fee goes to whoever finalizes it.
  breaks: §10.3
  edits:
    - file: settlement/status.ts
      find: pending.transition.maker
      wrong: call.sender
  scenario:
    profile: iota
    steps:
      - { play: ruled, split: 0/100 }
      - enforce: arbiter
      - { status.finalize: buyer, after: PT11M }
    ends: { paid: { arbiter: 40 units } }

earlier-ruling-excuses-default:
  description: A ruling anchored before a dispute began counts as one made in time, so an arbiter who ruled once never defaults.
  breaks: §9.4
  edits:
    - file: settlement/arbiter-default.ts
      find: ruling.time >= dispute.time
      wrong: "true"
  scenario:
    deal: [staged, appealable]
    steps:
      - play: executed
      - { bond.post: arbiter, role: arbiter, amount: 500 units }
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 100/0 }
      - { enforce: arbiter, milestone: draft, after: PT49H }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: [panellist-1, panellist-2], milestone: final, after: PT121H, split: 0/100 }
      - { enforce: [panellist-1, panellist-2], milestone: final }
      - { bond.release: arbiter, bond: arbiter, counts: false }

challenger-must-match-stake:
  description: A challenger must match what the asserter staked, so an asserter who overpays raises the price of a dispute.
  breaks: §9.4
  edits:
    - file: settlement/records.ts
      find: requiredBond(tranche.amount, bond_bps, BigInt(bond_floor))
      wrong: tranche.assert?.bond?.purse.units ?? CLEAN
  scenario:
    steps:
      - play: executed
      - { assert: seller, amount: 300 units }
      - dispute: buyer

slash-reaches-other-milestone:
  description: A ruling on one milestone can slash a bond that is staked on another.
  breaks: convention
  edits:
    - file: settlement/bonds.ts
      find: stakedOn === tranche
      wrong: stakedOn !== undefined
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
      - { bond.slash: arbiter, milestone: draft, bond: asserter-final, harmed: buyer, amount: 10 units, counts: false }
