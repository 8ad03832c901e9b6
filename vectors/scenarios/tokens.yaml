# Hostile tokens and strangers (docs/guides/evm.md). Only an adapter that declares `tokens` is asked these.
format: 1
shared:
  # Another deal's money, for a contract that pays twice to take.
  bait: &bait
    - {play: executed, thread: 2}
  paid: &paid
    - play: asserted
    - {enforce: seller, after: PT25H}

stories:
  # A token that takes a fee

  - id: token/fee/short-deposit
    summary: A deposit that arrives short does not fund the escrow.
    to: contract
    token: {fee_bps: 100}
    deal: small-claims
    steps:
      - play: agreed
      - escrow.open: buyer
      - {escrow.fund: buyer, counts: either}
      - {assert: seller, counts: false}

  - id: token/fee/short-bond
    summary: A bond that arrives short is not paid back in full.
    to: contract
    token: {fee_bps: 1000}
    steps:
      - play: agreed
      - escrow.open: buyer
      - {escrow.fund: buyer, amount: 500 units, counts: either}
      - {bond.post: seller, role: asserter, counts: either}
      - {bond.release: seller, bond: asserter, counts: either}
    ends:
      paid: {seller: {at_most: 81 units}}

  # A token that blocks an address

  - id: token/blocks/provider
    summary: The payer gets its share though the provider cannot be paid.
    to: contract
    token: {blocks: seller}
    steps:
      - play: executed
      - {settle: [buyer, seller], split: 60/40}
      - enforce: buyer
    ends:
      paid: {buyer: 400 units, seller: 0 units}

  - id: token/blocks/payer
    summary: The provider gets its share though the payer cannot be paid.
    to: contract
    token: {blocks: buyer}
    steps:
      - {play: ruled, split: 30/70}
      - enforce: arbiter
    ends:
      paid: {seller: {at_least: 300 units, at_most: 400 units}, buyer: 0 units}

  - id: token/blocks/arbiter
    summary: A ruling is paid though its fee cannot be.
    to: contract
    token: {blocks: arbiter}
    steps:
      - {play: ruled, split: 100/0}
      - enforce: arbiter
    ends:
      paid: {seller: {at_least: 1000 units, at_most: 1200 units}, arbiter: 0 units}

  # A token that calls back

  - id: token/calls-back/payout
    summary: A payee that calls back is paid once.
    to: contract
    token: {calls_back: true}
    steps: [*bait, *paid]
    ends:
      paid: {seller: {at_least: 1000 units, at_most: 1100 units}, buyer: 0 units}

  - id: token/calls-back/bond
    summary: An owner that calls back gets its bond once.
    to: contract
    token: {calls_back: true}
    steps:
      - *bait
      - *paid
      - {bond.release: seller, bond: asserter, counts: either}
    ends:
      paid: {seller: 1100 units}

  - id: token/calls-back/ruling
    summary: Nobody that calls back gets more of a ruling than is due.
    to: contract
    token: {calls_back: true}
    steps:
      - *bait
      - {play: ruled, split: 0/100}
      - enforce: arbiter
    ends:
      paid: {buyer: {at_least: 1000 units, at_most: 1160 units}, arbiter: 40 units, seller: 0 units}

  - id: token/calls-back/refund
    summary: A payer that calls back is refunded a decrease once.
    to: contract
    token: {calls_back: true}
    steps:
      - *bait
      - play: executed
      - {play: adjusted, amount: 700 units}
    ends:
      paid: {buyer: 300 units}

  # A stranger

  - id: token/sweep/half-funded
    summary: A stranger gains nothing from an escrow that is being funded.
    to: contract
    sweep: true
    steps:
      - play: agreed
      - escrow.open: buyer
      - {escrow.fund: buyer, amount: 400 units, counts: either}
    ends: &untouched
      paid: {stranger: 0 units}

  - id: token/sweep/asserted
    summary: A stranger gains nothing from an assert that has stood, or from its bonds.
    to: contract
    sweep: true
    deal: guaranteed
    steps:
      - play: asserted
      - {bond.post: buyer, role: challenger, after: PT25H, counts: either}
    ends: *untouched

  - id: token/sweep/disputed
    summary: A stranger gains nothing from a dispute that awaits its ruling.
    to: contract
    sweep: true
    deal: guaranteed
    steps:
      - play: disputed
      - {bond.post: arbiter, role: arbiter, amount: 50 units, after: PT49H}
    ends: *untouched

  - id: token/sweep/paid
    summary: A stranger gains nothing from a payout, or from bonds that are free to go.
    to: contract
    sweep: true
    deal: guaranteed
    steps: [*bait, *paid]
    ends: *untouched

  - id: token/sweep/pending
    summary: A stranger gains nothing from a payout that waits out a status window.
    to: contract
    sweep: true
    profile: {status_enforcement: {mode: optimistic, window: PT1H}}
    steps: *paid
    ends: *untouched
