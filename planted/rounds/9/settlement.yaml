assent-first-one-sticks:
  description: "A party's second assent for a tranche is accepted, but does not replace its first."
  breaks: convention
  edits:
    - file: settlement/directives.ts
      find: "escrow.assents.set(milestone, assents.set(call.sender, call.outcome));"
      before: "if (assents.has(call.sender)) return;"
  scenario:
    steps:
      - { play: asserted }
      - { settle: [buyer, seller], split: 90/10 }
      - { escrow.approve_settlement: buyer, split: 50/50 }
      - { escrow.approve_settlement: buyer }
      - { escrow.approve_settlement: seller }
      - { enforce: seller }

shortfall-bond-before-share:
  description: "A losing provider's fee shortfall comes from its performance bond before its share."
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: "sources.push(release, performanceBond?.purse)"
      wrong: "sources.push(performanceBond?.purse, release)"
  scenario:
    deal: guaranteed
    terms: {dispute: {arbiter_fee: 150 units, bond: {floor: "0"}}}
    steps:
      - { play: ruled, split: 50/50 }
      - { enforce: arbiter }

deficit-overwritten:
  description: "A loser's second deficit replaces its first."
  breaks: §10.3
  edits:
    - file: settlement/books.ts
      find: "this.#deficits.get(account) ?? 0n"
      wrong: "0n"
  scenario:
    deal: staged
    terms: {dispute: {arbiter_fee: 150 units, bond: {floor: "0"}}}
    steps:
      - { play: executed }
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
      - { enforce: arbiter, milestone: draft }
      - { rule: arbiter, milestone: final, split: 0/100 }
      - { enforce: arbiter, milestone: final }

penalty-only-leaves-assert-standing:
  description: "An assert stands if the ruling repeats its shares, even with a penalty."
  breaks: convention
  edits:
    - file: settlement/payout.ts
      find: "sameSplit(directive, claimedSplit(assert.claim))"
      wrong: "directive.release_bps === claimedSplit(assert!.claim).release_bps"
  scenario:
    deal: guaranteed
    steps:
      - { play: disputed }
      - { rule: arbiter, after: PT49H, split: 100/0, penalty: 10% }
      - { enforce: arbiter }

depleted-bond-blocks-assert:
  description: "A performance bond that a penalty has drawn on keeps later milestones from being asserted."
  breaks: convention
  edits:
    - file: settlement/records.ts
      find: "!bondIsDue || escrow.performanceBond"
      wrong: "!bondIsDue || (escrow.performanceBond?.purse.units ?? 0n) >= BigInt(escrow.conditions.performance_bond ?? 0)"
  scenario:
    deal: [staged, guaranteed]
    steps:
      - { play: executed }
      - { assert: seller, milestone: draft }
      - { settle: [buyer, seller], milestone: draft, split: 100/0, penalty: 10% }
      - { enforce: seller, milestone: draft }
      - { assert: seller, milestone: final }

bond-sized-on-opening-amount:
  description: "The contract sizes a bond on the amount that the escrow opened with, though it was lowered since."
  breaks: §9.4
  edits:
    - file: settlement/records.ts
      find: "tranche.amount"
      wrong: "escrow.conditions.milestones?.length ? CLEAN : BigInt(escrow.opening.amount)"
  scenario:
    steps:
      - { play: executed }
      - { amend: [buyer, seller], terms: {escrow: {amount: 600 units}} }
      - { play: adjusted, amount: 600 units }
      - { assert: seller, amount: 60 units }

standing-bond-freed-by-one-tranche:
  description: "A performance or arbiter bond can be released once any tranche is paid."
  breaks: §10.3
  edits:
    - file: settlement/bonds.ts
      find: "escrow.tranches.every(({ paid }) => paid)"
      wrong: "escrow.tranches.some(({ paid }) => paid)"
  scenario:
    deal: [staged, guaranteed]
    steps:
      - { play: executed }
      - { assert: seller, milestone: draft }
      - { enforce: seller, milestone: draft, after: PT25H }
      - { bond.release: seller, bond: performance, counts: false }

finalizer-takes-fee:
  description: "The arbiter's fee goes to whoever finalizes a pending settlement."
  breaks: §10.3
  edits:
    - file: settlement/status.ts
      find: "pending.transition.maker"
      wrong: "call.sender"
  scenario:
    profile: iota
    steps:
      - { play: ruled, split: 0/100 }
      - { enforce: arbiter }
      - { status.finalize: buyer, after: PT1H }
