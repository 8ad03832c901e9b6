shortfall-from-bond-first:
  description: A losing provider's fee shortfall comes from its performance bond before its share of the escrow.
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: sources.push(release, performanceBond?.purse)
      wrong: sources.push(performanceBond?.purse, release)
  scenario:
    deal: guaranteed
    terms: { dispute: { arbiter_fee: 150 units, bond: { floor: "0" } } }
    steps:
      - { play: ruled, split: 30/70 }
      - enforce: arbiter

assent-ignores-penalty:
  description: The contract compares an assent with the directive by release and refund alone, so a penalty can be added.
  breaks: §6.2.1
  edits:
    - file: settlement/directives.ts
      find: sameDirective(assent, directive)
      wrong: "sameDirective({ ...assent!, penalty_bps: 0 }, { ...directive, penalty_bps: 0 })"
  scenario:
    deal: guaranteed
    steps:
      - play: asserted
      - { settle: [buyer, seller], split: 90/10 }
      - escrow.approve_settlement: seller
      - { escrow.approve_settlement: buyer, penalty: 10% }
      - { escrow.settle: buyer, penalty: 10%, counts: false }

bond-staked-twice:
  description: A bond that is staked on one milestone can back an assert or a dispute on another at the same time.
  breaks: §9.4
  edits:
    - file: settlement/escrow.ts
      find: "!bond.stakedOn"
      wrong: CLEAN || role !== "watcher"
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { assert: seller, milestone: draft, bond: asserter-final, counts: false }

bond-sized-by-opening:
  description: Without milestones, the contract sizes a bond by the amount that it opened with, even after an adjustment.
  breaks: §9.4
  edits:
    - file: settlement/records.ts
      find: tranche.amount
      within: requiredBond(tranche.amount,
      wrong: "escrow.conditions.milestones?.length ? CLEAN : BigInt(escrow.opening.amount)"
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: 600 units } } }
      - { play: adjusted, amount: 600 units }
      - { assert: seller, amount: 60 units }

last-milestone-frees-bonds:
  description: Standing bonds are released once the last milestone in the list is paid, although an earlier one is still open.
  breaks: §10.3
  edits:
    - file: settlement/bonds.ts
      find: escrow.tranches.every(({ paid }) => paid)
      wrong: escrow.tranches.at(-1)!.paid
  scenario:
    deal: [staged, guaranteed]
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { enforce: seller, milestone: final, after: PT7H }
      - { bond.release: seller, bond: performance, counts: false }

milestone-window-only-shortens:
  description: The contract caps a milestone's window at the clause's, so an override can shorten it but not lengthen it.
  breaks: §7.3
  edits:
    - file: settlement/records.ts
      find: time + window
      wrong: time + MODULE("values/money").smaller(window!, MODULE("values/time").duration(escrow.conditions.challenge_window!))
  scenario:
    deal: staged
    terms: { dispute: { challenge_window: PT2H } }
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final, after: PT4H }
