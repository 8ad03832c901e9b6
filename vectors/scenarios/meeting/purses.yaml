# A purse that cannot meet a claim gives what it has, and no other purse makes up for it (§6.5, §10.3).
format: 1
shared:
  - &one-size {dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}}
  # The fee is 400, and a bond only 100.
  - &dear {arbiter_fee: 400 units, bond: {floor: 100 units}}
  - &optimistic {status_enforcement: {mode: optimistic, window: PT1H}}
  - &pending [{play: asserted}, {enforce: seller, after: PT25H, counts: either}]
  # A contract need not have optimistic enforcement. One that takes a challenge does.
  - &no-such-calls {steps: {status.challenge: {counts: false}}}

stories:
  # Slashes

  - id: slash/proven-harm/not-from-<name>
    summary: A slash is capped at its bond, whatever else the owner has staked.
    to: contract
    table:
      - {name: the-performance-bond, deal: guaranteed, past: {play: ruled, split: 0/100}, bond: asserter, most: 100}
      - {name: the-asserters-bond, deal: guaranteed, past: {play: ruled, split: 0/100}, bond: performance, most: 200}
      - name: another-milestones-bond
        deal: staged
        past: [{play: ruled, milestone: draft, split: 0/100}, {assert: seller, milestone: final}]
        milestone: draft
        bond: asserter-draft
        most: 100
      - name: a-bond-in-another-escrow
        past: [{play: asserted, thread: 2}, {play: ruled, split: 0/100}]
        bond: asserter
        most: 100
    deal: <deal>
    terms: *one-size
    steps:
      - <past>
      - {bond.slash: arbiter, bond: <bond>, milestone: <milestone>, amount: 700 units, harmed: buyer, counts: either}
    ends: {paid: {buyer: {at_most: <most> units}, arbiter: {at_most: 100 units}}, holds: {escrow: 1000 units}}

  - id: slash/proven-harm/and-then-the-payout
    summary: A bond that was slashed is not forfeited a second time, and the fee is owed once.
    to: contract
    terms: *one-size
    steps:
      - {play: ruled, split: 0/100}
      - {bond.slash: arbiter, bond: asserter, amount: 30 units, harmed: buyer, counts: either}
      - enforce: arbiter
    ends: {paid: {buyer: {at_least: 1000 units, at_most: 1130 units}, arbiter: {at_most: 100 units}, seller: 0 units}}

  # Fees

  - id: fee/shortfall/all-of-<name>
    summary: What is too little for the shortfall still goes toward it.
    to: both
    table:
      - {name: a-small-share, past: {play: ruled, split: 10/90}, fee: 200, loser: seller, winner: buyer, wins: 900, most: 1000}
      - {name: a-small-performance-bond, deal: guaranteed, past: {play: ruled, split: 0/100}, fee: 300, loser: seller, winner: buyer, wins: 1000, most: 1100}
      - name: a-small-refund
        past:
          - [{play: executed}, {assert: buyer, claim: non_performance, since: deadline, after: PT2H}, {dispute: seller}]
          - {rule: arbiter, after: PT49H, split: 90/10}
        fee: 200
        loser: buyer
        winner: seller
        wins: 900
        most: 1000
    deal: <deal>
    terms: {dispute: *dear, grace: PT1H}
    steps: [<past>, {enforce: arbiter}]
    ends: {paid: {arbiter: <fee> units, <loser>: 0 units, <winner>: {at_least: <wins> units, at_most: <most> units}}}

  - id: fee/shortfall/not-from-<name>
    summary: A shortfall reaches nothing that the loser has in another escrow.
    to: both
    table:
      - {name: another-escrow, other: {play: executed, thread: 2}, split: 100/0}
      - {name: another-escrows-bond, other: {play: asserted, thread: 2, terms: {performance_bond: {amount: 200 units, currency: USDC.e}}}, split: 0/100}
    terms: {dispute: *dear}
    steps: [<other>, {play: ruled, split: <split>}, {enforce: arbiter}]
    ends: {paid: {arbiter: 100 units}}

  - id: fee/shortfall/not-from-the-winners-performance-bond
    summary: The winner pays nothing toward a fee that the loser cannot.
    to: both
    deal: guaranteed
    terms: {dispute: *dear}
    steps:
      - [{play: ruled, split: 100/0}, {enforce: arbiter}]
      - {bond.release: seller, bond: performance, counts: either}
      - {bond.release: seller, bond: asserter, counts: either}
    ends: {paid: {arbiter: 100 units, seller: 1300 units, buyer: 0 units}}

  - id: bond/discharged/<name>-of-two-in-one-role
    summary: A release pays out the bond that it names, and no other of that owner.
    to: both
    table: [{name: the-first, paid: draft, open: final, most: 500}, {name: the-second, paid: final, open: draft, most: 700}]
    deal: staged
    terms: *one-size
    steps:
      - [{play: asserted, milestone: draft}, {assert: seller, milestone: final}, {dispute: buyer, milestone: <open>}]
      - {enforce: seller, milestone: <paid>, after: PT25H}
      - {bond.release: seller, bond: asserter-<paid>, counts: either}
      - {bond.release: seller, bond: asserter-<open>, counts: either}
    ends: {paid: {seller: {at_most: <most> units}}, holds: {bonds: {at_least: 200 units}}}

  # Optimistic status enforcement, wherever a contract has it

  - id: enforce/undisputed/after-a-voided-ruling
    summary: A challenge that voids a settlement leaves the dispute beneath it.
    to: contract
    profile: *optimistic
    deal: appealable
    steps:
      - play: disputed
      - {escrow.settle: arbiter, basis: ruling, split: 0/100, after: PT49H, counts: either}
      - {status.challenge: seller, counts: either}
      - {status.resolve: panellist-1, upheld: true, counts: either}
      - {escrow.settle: seller, of: assert, counts: either}
      - {status.finalize: seller, after: PT2H, counts: either}
    ends: {paid: {seller: {at_most: 200 units}}}

  - id: tranche/pays-once/<name>-under-a-status-window
    summary: However a payout is delayed, it is made once.
    to: contract
    profile: *optimistic
    table:
      - {name: finalized-twice, again: {status.finalize: seller, counts: either}}
      - {name: sent-again, again: [{escrow.settle: seller, of: assert, counts: either}, {status.finalize: seller, after: PT2H, counts: either}]}
    steps:
      - {play: executed, thread: 2}
      - *pending
      - {status.finalize: seller, after: PT2H, counts: either}
      - <again>
    ends: {paid: {seller: {at_most: 1100 units}}}

  - id: enforce/basis/<name>
    summary: A payout that is challenged is not made, unless the forum dismisses the challenge.
    to: contract
    profile: *optimistic
    table:
      - {name: challenged}
      - {name: challenge-upheld, verdict: {status.resolve: arbiter, upheld: true, counts: either}}
      - {name: challenge-dismissed-by-the-enforcer, verdict: {status.resolve: seller, upheld: false, counts: either}}
      - {name: challenge-dismissed-by-a-stranger, verdict: {status.resolve: outsider, upheld: false, counts: either}}
    steps:
      - *pending
      - status.challenge: buyer
      - <verdict>
      - {status.finalize: seller, after: PT2H, counts: either}
    ends:
      - paid: {seller: {at_most: 100 units}}
      - *no-such-calls

  - id: bond/forfeit/behind-a-voided-<name>
    summary: A successful challenge costs the bond behind the transition that it voids.
    to: contract
    profile: *optimistic
    table:
      - {name: dispute, past: {play: disputed}, challenger: seller, loser: buyer, bond: challenger, most: 99}
      - {name: payout, past: *pending, challenger: buyer, loser: seller, bond: asserter, most: 1099}
    steps:
      - <past>
      - status.challenge: <challenger>
      - {status.resolve: arbiter, upheld: true}
      - [{wait: PT25H}, {escrow.settle: seller, of: assert, counts: either}, {status.finalize: seller, after: PT2H, counts: either}]
      - {bond.release: <loser>, bond: <bond>, counts: either}
    ends:
      - paid: {<loser>: {at_most: <most> units}}
      - steps: {status.challenge: {counts: false}, status.resolve: {counts: false}}
      - steps: {status.resolve: {counts: false}}
