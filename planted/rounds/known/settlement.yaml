set-fee-per-escrow:
  description: The arbiter's fee is owed once for the whole escrow, so a second dispute pays none.
  breaks: §9.4
  edits:
    - file: settlement/escrow.ts
      within: ?? 0) - tranche.feePaid
      find: tranche.feePaid
      wrong: total([...new Set([...this.stages, ...this.tranches])].map(({ feePaid }) => feePaid))
  scenario:
    deal: staged
    steps:
      - play: executed
      - &draft-ruled
        - { assert: seller, milestone: draft }
        - { dispute: buyer, milestone: draft }
        - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
        - { enforce: arbiter, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: final, after: PT49H, split: 0/100 }
      - { enforce: arbiter, milestone: final }
    ends: { paid: { arbiter: 80 units } }

set-ruling-twice:
  description: A ruling on a paid milestone is paid again, for as long as the escrow holds anything.
  breaks: §10.1
  edits:
    - {
        file: settlement/escrow.ts,
        find: "!tranche.paid",
        wrong: CLEAN || (!!tranche!.dispute && this.purse.units > 0n),
      }
  scenario:
    deal: staged
    steps:
      - play: executed
      - *draft-ruled
      - { escrow.settle: arbiter, milestone: draft, counts: false }

set-penalty-whole:
  description: A penalty is a share of the whole escrow, and not of the tranche.
  breaks: convention
  edits:
    - file: settlement/payout.ts
      find: share(amount, directive.penalty_bps ?? 0)
      wrong: share(escrow.amount, directive.penalty_bps ?? 0)
  scenario:
    deal: [staged, guaranteed]
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 100/0, penalty: 10% }
      - { enforce: arbiter, milestone: draft }

set-penalty-64bit:
  description: A penalty's product with its basis points wraps at 64 bits.
  breaks: convention
  edits:
    - file: settlement/payout.ts
      find: share(amount, directive.penalty_bps ?? 0)
      wrong: BigInt.asUintN(64, amount * BigInt(directive.penalty_bps ?? 0)) / 10_000n
  scenario:
    deal: guaranteed
    terms:
      {
        escrow: { amount: 5000000000000000000 units },
        performance_bond: { amount: 1000000000000000000 units },
      }
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 100/0, penalty: 10% }
      - enforce: arbiter

set-bond-64bit:
  description: A required bond's product with its basis points wraps at 64 bits.
  breaks: §9.4
  edits:
    - file: values/split.ts
      find: tranche - share(tranche, WHOLE - bps)
      wrong: (BigInt.asUintN(64, tranche * BigInt(bps)) + 9_999n) / 10_000n
  scenario:
    terms: { escrow: { amount: 5000000000000000000 units } }
    steps:
      - play: executed
      - { assert: seller, amount: 400000000000000000 units, counts: false }

set-winner-counterparty:
  description: A forfeited bond goes to the payer or provider opposite the loser, though a third party won.
  breaks: §9.4
  edits:
    - {
        file: settlement/payout.ts,
        find: winner.sender,
        wrong: "loser.sender === payer ? provider : payer",
      }
  scenario:
    terms: { parties: [$buyer, $seller, $insurer] }
    steps:
      - play: asserted
      - dispute: insurer
      - { rule: arbiter, after: PT49H, split: 0/100 }
      - enforce: arbiter

set-bond-kept:
  description: The loser's bond pays the fee, and the rest never reaches the winner.
  breaks: §9.4
  edits:
    - {
        file: settlement/payout.ts,
        find: "books.forfeit(loser.bond.purse, winner.sender)",
        wrong: undefined,
      }
  scenario: &lost
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 0/100 }
      - enforce: arbiter

set-bond-to-arbiter:
  description: All of the loser's bond goes to the arbiter.
  breaks: §9.4
  edits:
    - { file: settlement/payout.ts, find: winner.sender, wrong: sender }
  scenario: *lost

set-challenge-to-arbiter:
  description: All of the bond of a failed challenge goes to the arbiter.
  breaks: §9.4
  edits:
    - { file: settlement/payout.ts, find: winner.sender, wrong: "assertStood ? sender : CLEAN" }
  scenario:
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 100/0 }
      - enforce: arbiter

set-release-last-paid:
  description: A standing bond is released once the last milestone in the list is paid.
  breaks: §10.1
  edits:
    - {
        file: settlement/bonds.ts,
        find: "escrow.tranches.every(({ paid }) => paid)",
        wrong: escrow.tranches.at(-1)!.paid,
      }
  scenario:
    deal: [staged, guaranteed]
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { enforce: seller, milestone: final, after: PT7H }
      - { bond.release: seller, bond: performance, counts: false }
