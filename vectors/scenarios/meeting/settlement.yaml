# Money, where it meets large amounts, milestones, bonds and a second escrow (§7.4, §10).
format: 1
shared:
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  - &one-size {dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}}
  # A double holds neither amount, and cannot tell either from one unit less.
  - &past-a-double
    escrow: {amount: 9007199254740993 units}
    performance_bond: {amount: 9007199254740997 units, currency: USDC.e}
  - &near-64-bits
    escrow: {amount: 5000000000000000000 units}
    performance_bond: {amount: 1000000000000000000 units, currency: USDC.e}

stories:
  # Large amounts

  - id: executed/funded/one-unit-short-past-a-double
    summary: An escrow that is one unit short is short, however large.
    terms: *past-a-double
    steps:
      - play: agreed
      - {escrow.open: buyer, faulty: {call: {amount: "9007199254740992"}}}
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {amount: 9007199254740992 units}}
      - {bond.post: seller, role: performance, amount: 9007199254740997 units}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: executed/bonded/one-unit-short-past-a-double
    summary: A performance bond that is one unit short is short, however large.
    also: [bond/performance]
    terms: *past-a-double
    steps:
      - play: agreed
      - escrow.open: buyer
      - {execute: buyer, faulty: {counts: either}}
      - escrow.fund: buyer
      - {bond.post: seller, role: performance, amount: 9007199254740997 units, faulty: {amount: 9007199254740996 units, counts: either}}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: milestone/sum/one-unit-short-past-a-double
    summary: Large milestones add up to the last unit.
    terms:
      escrow: {amount: 9007199254740993 units}
      milestones:
        - {id: draft, amount: 9007199254740000 units}
        - {id: proof, amount: 900 units, faulty: {amount: 899 units}}
        - {id: final, amount: 93 units}
    steps: [{offer: buyer, at_issue: true}]

  - id: <act>/bonded/one-unit-short-near-64-bits
    summary: A bond's share is exact where the escrow times its basis points outgrows 64 bits.
    to: both
    table: [{act: assert, by: seller, play: executed}, {act: dispute, by: buyer, play: asserted}]
    terms: *near-64-bits
    steps:
      - play: <play>
      - {<act>: <by>, amount: 500000000000000000 units, faulty: {amount: 499999999999999999 units}, at_issue: true}

  - id: payout/penalty/near-64-bits
    summary: A penalty is exact where the escrow times its basis points outgrows 64 bits.
    to: both
    terms: *near-64-bits
    steps:
      - {play: ruled, split: 70/30, penalty: 13%}
      - enforce: arbiter
    # The refund, the penalty, and the seller's bond less the fee.
    ends: {paid: {seller: 3500000000000000000 units, buyer: 2649999999999999960 units}}

  # Milestones and the performance bond

  - id: payout/penalty/a-share-of-the-milestone
    summary: A penalty is a share of its tranche, and a second one takes only what is left of the bond.
    to: both
    deal: [staged, guaranteed]
    steps:
      - {play: asserted, milestone: draft}
      - {settle: [buyer, seller], milestone: draft, split: 100/0, penalty: 15%}
      - {enforce: [buyer, seller], milestone: draft}
      - {assert: seller, milestone: final, only: twin}
      - {settle: [buyer, seller], milestone: final, split: 100/0, penalty: 50%, only: twin}
      - {enforce: [buyer, seller], milestone: final, only: twin}
    ends:
      paid: {seller: 1000 units, buyer: 200 units, faulty: {seller: 400 units, buyer: 60 units}}

  - id: bond/discharged/only-the-<first>-is-paid
    summary: A performance bond answers for every milestone, in whichever order they are paid.
    to: both
    table:
      - {first: draft, second: final, so-far: {at_least: 400 units, at_most: 500 units}}
      - {first: final, second: draft, so-far: {at_least: 600 units, at_most: 700 units}}
    deal: [staged, guaranteed]
    terms: *one-size
    steps:
      - {play: asserted, milestone: <first>}
      - {enforce: seller, milestone: <first>, after: PT25H}
      - {assert: seller, milestone: <second>}
      - {enforce: seller, milestone: <second>, after: PT25H, only: twin}
      - {bond.release: seller, bond: performance, counts: either}
    ends:
      paid: {seller: {at_least: 1200 units, at_most: 1400 units}}
      faulty: {paid: {seller: <so-far>}}

  - id: bond/discharged/staked-on-the-other-milestone
    summary: A bond is not released because another milestone is paid.
    to: both
    deal: [staged, guaranteed]
    terms: *one-size
    steps:
      - {play: asserted, milestone: draft}
      - {assert: seller, milestone: final}
      - {dispute: buyer, milestone: final}
      - {enforce: seller, milestone: draft, after: PT25H}
      - {bond.release: buyer, bond: challenger-final, counts: false}
    ends: {paid: {buyer: 0 units}}

  - id: assert/bonded/staked-on-another-milestone
    summary: One bond does not back two open asserts.
    tier: convention
    to: both
    deal: [staged, guaranteed]
    terms: *one-size
    steps:
      - {play: asserted, milestone: draft}
      - {assert: seller, milestone: final, faulty: {bond: asserter-draft}, at_issue: true}

  - id: dispute/bonded/with-the-asserters-bond
    summary: A challenger cannot stake a bond that the other side posted.
    to: both
    steps:
      - play: asserted
      - {bond.post: seller, role: challenger, bond: sellers, amount: 100 units, counts: either, only: faulty}
      - {dispute: buyer, faulty: {bond: sellers}, at_issue: true}

  - id: mutual/same-directive/another-milestones-assent
    summary: Assent to one milestone's split is none to the same split of another.
    also: [mutual/all-assent]
    to: both
    deal: [staged, guaranteed]
    terms: *one-size
    steps:
      - {play: asserted, milestone: draft}
      - {assert: seller, milestone: final}
      - {settle: [buyer, seller], milestone: draft, split: 90/10}
      - {settle: [buyer, seller], milestone: final, split: 90/10}
      - {escrow.approve_settlement: seller, milestone: final}
      - {escrow.approve_settlement: buyer, milestone: final, faulty: {milestone: draft}}
      - {enforce: [buyer, seller], milestone: final, at_issue: true}

  - id: fee/shortfall/from-the-disputed-milestone
    summary: What a bond lacks of the fee is not taken out of another milestone.
    tier: convention
    to: both
    deal: staged
    terms: {dispute: {arbiter_fee: 130 units}}
    steps:
      - play: executed
      - {assert: seller, milestone: final, amount: 100 units}
      - {dispute: buyer, milestone: final, amount: 100 units}
      - {rule: arbiter, milestone: final, after: PT49H, split: 100/0}
      - {enforce: arbiter, milestone: final}
    ends: {holds: {escrow: 400 units}, paid: {arbiter: 100 units, seller: 600 units}}

  # Roles that are not the default

  - id: payout/whole-tranche/payer-listed-last
    summary: The release goes to the provider and the refund to the payer, wherever they are listed.
    to: both
    terms:
      parties: [$insurer, $seller, $buyer]
      escrow: {payer: $buyer, provider: $seller}
    steps:
      - play: executed
      - {rescind: [insurer, seller, buyer], split: 37/63}
      - enforce: [insurer, seller, buyer]
    ends: {balances: {seller: 370 units, buyer: 630 units}}

  - id: payout/whole-tranche/uneven-formula
    summary: A formula's release is the provider's, whichever side asserted.
    to: both
    deal: small-claims
    terms: {grace: PT1H, dispute: {split: {release_bps: 2300, refund_bps: 7700}}}
    steps:
      - play: executed
      - {assert: buyer, claim: non_performance, since: deadline, after: PT2H}
      - dispute: seller
      - {enforce: seller, of: dispute}
    ends: {paid: {seller: 230 units, buyer: 770 units}}

  # A second Thread, with its own escrow

  - id: enforce/undisputed/in-the-other-thread
    summary: A dispute freezes its own escrow, and no other.
    also: [enforce/when-final]
    to: both
    steps:
      - play: asserted
      - {play: asserted, thread: 2}
      - {dispute: buyer, thread: 2, faulty: {thread: 1}}
      - {enforce: seller, after: PT25H, at_issue: true}

  - id: mutual/all-assent/in-the-other-thread
    summary: An assent on one escrow is none on another.
    to: both
    steps:
      - play: executed
      - {play: executed, thread: 2}
      - {rescind: [buyer, seller], split: 50/50}
      - {rescind: [buyer, seller], split: 50/50, thread: 2}
      - escrow.approve_settlement: seller
      - {escrow.approve_settlement: buyer, faulty: {thread: 2}}
      - {enforce: [buyer, seller], at_issue: true}

  - id: tranche/pays-once/out-of-the-other-escrow
    summary: A payout that is sent twice takes nothing from another escrow.
    to: both
    steps:
      - play: asserted
      - {play: executed, thread: 2}
      - {enforce: seller, after: PT25H}
      - {escrow.settle: seller, counts: either}
    ends:
      paid: {seller: {at_least: 1000 units, at_most: 1100 units}}

  - id: execute/funding-deadline/second-try
    summary: A second execute has a funding deadline of its own.
    tier: convention
    terms: {escrow: {funding_deadline: PT37M}}
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - {execute: buyer, after: PT50M, faulty: {counts: either}}
      - {escrow.fund: buyer, after: PT36M, faulty: {after: PT38M, counts: either}}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}
