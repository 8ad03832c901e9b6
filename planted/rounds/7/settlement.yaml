share-divides-first:
  description: To keep a product within 128 bits, a share of more than 2^64 units divides before it multiplies, and loses the remainder.
  breaks: §6.2.1
  edits:
    - file: settlement/payout.ts
      find: share(amount, directive.release_bps)
      wrong: "amount >= 2n ** 64n ? (amount / 10_000n) * BigInt(directive.release_bps) : (CLEAN)"
  scenario:
    terms: { escrow: { amount: 100000000000000001234 units } }
    steps:
      - play: asserted
      - { enforce: seller, after: PT25H }
    ends: { paid: { seller: 100000000000000001234 units } }

performance-bond-covers-any-loser:
  description: What a losing payer cannot pay of the fee is taken from the performance bond, which is the winner's.
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: let owed = 0n;
      before: if (loser.sender !== provider) sources.push(performanceBond?.purse);
  scenario:
    deal: guaranteed
    terms: { dispute: { arbiter_fee: 150 units, bond: { floor: "0" } } }
    steps:
      - { play: ruled, split: 100/0 }
      - enforce: arbiter
    ends: { owed: { buyer: 50 units } }

assent-leaves-out-the-penalty:
  description: An assent is matched with a directive in all but the penalty, so the sender can add one.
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

assent-of-payer-and-provider:
  description: A mutual settlement asks only the two accounts that it pays, and not a third party that may also challenge.
  breaks: §6.2.1
  edits:
    - file: settlement/directives.ts
      find: escrow.accounts
      wrong: "[escrow.conditions.payer, escrow.conditions.provider]"
  scenario:
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - play: asserted
      - { settle: [buyer, seller, carrier], split: 90/10 }
      - { enforce: seller, assents: [buyer, seller], counts: false }

slash-forgets-the-fee-paid:
  description: A slash pays the arbiter without noting it, so the settlement that follows pays the fee again.
  breaks: convention
  edits:
    - file: settlement/bonds.ts
      find: escrow.payFee(tranche, purse, sender)
      wrong: escrow.payFee({ ...tranche }, purse, sender)
  scenario:
    deal: guaranteed
    steps:
      - { play: ruled, split: 0/100 }
      - { bond.slash: arbiter, bond: performance, amount: 50 units, harmed: buyer }
      - enforce: arbiter
    ends: { paid: { arbiter: 40 units } }

deficit-overwritten:
  description: An account's deficit is set and not added to, so only its latest lost dispute shows.
  breaks: convention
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
      - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
      - { enforce: arbiter, milestone: draft }
      - { rule: arbiter, milestone: final, split: 0/100 }
      - { enforce: arbiter, milestone: final }
    ends: { owed: { seller: 200 units } }

upheld-challenge-clears-the-dispute-too:
  description: A challenge that voids a settlement also wipes the dispute before it, so the assert can then be enforced as uncontested.
  breaks: §6.2.1
  edits:
    - file: settlement/status.ts
      find: escrow.books.forfeit(seized, challenger);
      before: delete tranche.dispute;
  scenario:
    deal: appealable
    profile: iota
    steps:
      - { play: ruled, split: 100/0 }
      - { enforce: arbiter, after: PT49H }
      - status.challenge: buyer
      - { status.resolve: panellist-1, upheld: true }
      - { escrow.settle: seller, of: assert, counts: false }

milestone-window-only-shortens:
  description: The contract takes the shorter of a milestone's challenge window and the escrow's, so a longer override is lost.
  breaks: §7.3
  edits:
    - file: settlement/records.ts
      find: time + window
      wrong: |-
        time + MODULE("values/money").smaller(window!, named ? MODULE("values/time").duration(escrow.conditions.challenge_window!) : window!)
  scenario:
    terms:
      milestones: [{ id: draft, amount: 400 units, challenge_window: PT72H }, { id: final, amount: 600 units }]
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft, after: PT30H }
