# Assert and wait, and the challenge that interrupts it (§6.2.1, §9.4).
format: 1
shared:
  # Without bonds, nothing but the sender's account stands in an outsider's way.
  with-and-without-bonds: &with-and-without-bonds
    - {tier: spec}
    - {suffix: -small-claims, deal: small-claims}
    - {suffix: -unbonded, tier: convention, terms: {dispute: {bond: {bps_of_escrow: 0}}}}
  # A contract may take a repeat that moves nothing. Ours refuses it.
  repeat: &repeat
    - {accepted: either}
    - {suffix: -refused, tier: convention}
  # The text gives no default for the grace.
  grace: &grace {grace: PT30M}
  non-performance: &non-performance {assert: buyer, claim: non_performance, since: deadline, after: PT1H}

stories:
  # Asserts

  - id: assert/needs-clause/assert
    summary: With no dispute clause nothing is asserted.
    tier: convention
    to: both
    faulty: {terms: {dispute: null}}
    steps:
      - play: executed
      - assert: seller
        amount: 100 units
        at_issue: true

  - id: assert/needs-clause/enforce
    summary: With no dispute clause an assert may be kept as evidence, but is never paid.
    also: [chain/current-head, enforce/when-final]
    to: both
    faulty: {terms: {dispute: null}}
    steps:
      - play: agreed
      - {escrow.open: buyer, faulty: {counts: either}}
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {counts: either}}
      - {bond.post: seller, role: asserter, amount: 100 units, faulty: {counts: either}}
      - {assert: seller, bond: asserter, after: PT0S, extends: execute, faulty: {counts: either}}
      - enforce: seller
        extends: assert
        after: PT25H
        at_issue: true

  - id: assert/needs-clause/bare-enforce
    summary: With no dispute clause an enforce does not count, even on the current head.
    also: [enforce/when-final]
    faulty: {terms: {dispute: null}}
    steps:
      - play: agreed
      - {escrow.open: buyer, faulty: {counts: either}}
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {counts: either}}
      - {assert: seller, only: twin}
      - enforce: seller
        after: PT25H
        faulty: {extends: execute, basis: uncontested_assertion, of: execute, split: 100/0}
        at_issue: true

  - id: assert/one-per-tranche/counter-assert
    summary: An opposite assert is no dispute, and cannot become final too.
    to: both
    steps:
      - play: executed
      - assert: seller
        only: faulty
        since: deadline
        after: PT1H
      - assert: buyer
        claim: non_performance
        since: deadline
        after: PT1H
        faulty: {after: PT1H1M}
        at_issue: true

  - id: assert/after-deadline/early
    summary: Non-performance waits for the deadline and its grace.
    to: both
    terms: {grace: PT12H}
    steps:
      - play: executed
      - assert: buyer
        claim: non_performance
        since: deadline
        after: PT12H
        window: opens
        at_issue: true

  - id: enforce/matches/silent-seller
    summary: A buyer whose seller has gone silent gets its money back.
    to: both
    terms: *grace
    steps:
      - play: executed
      - *non-performance
      - enforce: buyer
        after: PT25H
      - bond.release: buyer
        bond: asserter
        counts: either
    ends:
      state: SETTLED
      balances: {buyer: 1100 units}

  - id: enforce/signer/payer-asserts-completion
    summary: Either side may assert, and the release still goes to the provider.
    to: both
    steps:
      - play: executed
      - assert: buyer
      - enforce: buyer
        after: PT25H
    ends:
      balances:
        - {seller: 1000 units, bonds: 100 units}
        - {seller: 1000 units, buyer: 100 units}

  # Stakes

  - id: assert/bonded/<name>
    summary: <summary>
    to: both
    table:
      - name: one-unit-short
        summary: A bond one unit short is no bond.
        enough: 100 units
        short: 99 units
      - name: under-the-floor
        summary: A bond covers the arbiter's fee, where the clause says so.
        terms: {dispute: {arbiter_fee: "0.00025", bond: {floor: arbiter_fee_schedule}}}
        enough: 250 units
        short: 249 units
      - name: under-a-stated-floor
        summary: A bond is at least the stated floor.
        terms: {dispute: {bond: {floor: "0.0003"}}}
        enough: 300 units
        short: 299 units
    terms: <terms>
    steps:
      - play: executed
      - bond.post: seller
        bond: stake
        role: asserter
        amount: <enough>
        faulty: {amount: <short>, counts: either}
      - assert: seller
        bond: stake
        after: PT0S
        at_issue: true
    ends: {state: ASSERTED, faulty: {state: EXECUTED}}

  - id: assert/bonded/rounded-up
    summary: A tenth of 1,001 units is a bond of 101.
    tier: convention
    to: both
    terms: {escrow: {amount: "0.001001"}}
    steps:
      - play: executed
      - bond.post: seller
        bond: stake
        role: asserter
        amount: 101 units
        faulty: {amount: 100 units}
      - assert: seller
        bond: stake
        at_issue: true

  - id: assert/bonded/anothers-bond
    summary: Nobody asserts on another's bond.
    to: both
    steps:
      - play: executed
      - bond.post: seller
        faulty: {bond.post: buyer, counts: either}
        bond: stake
        role: asserter
      - assert: seller
        bond: stake
        after: PT0S
        at_issue: true

  - id: assert/bonded/starts-no-window
    summary: An assert without a bond starts no window.
    to: both
    steps:
      - play: executed
      - assert: seller
        faulty: {bond: none}
        at_issue: true
      - enforce: seller
        after: PT25H
        faulty: {counts: false}
    faulty:
      ends:
        balances: {escrow: 1000 units}

  - id: dispute/bonded/stops-no-window
    summary: A dispute with too small a bond stops no window.
    to: both
    steps:
      - play: asserted
      - bond.post: buyer
        bond: stake
        role: challenger
        amount: 100 units
        faulty: {amount: 99 units, counts: either}
      - dispute: buyer
        bond: stake
        after: PT0S
        at_issue: true
      - enforce: seller
        only: faulty
        after: PT25H
    ends: {state: CHALLENGED, faulty: {state: SETTLED}}

  # Challenges

  - id: dispute/in-window/late
    summary: A dispute after the challenge window does not count.
    to: both
    steps:
      - play: asserted
      - dispute: buyer
        after: PT24H
        window: closes
        at_issue: true
    ends: {state: CHALLENGED, faulty: {state: FINALIZED}}

  - id: dispute/open-assert/nothing-asserted
    summary: There is nothing to dispute before an assert.
    to: both
    steps:
      - play: asserted
        faulty: {play: executed}
      - dispute: buyer
        at_issue: true

  - id: dispute/open-assert/twice
    summary: A second dispute does not restart the clocks.
    to: both
    steps:
      - play: asserted
        faulty: {play: disputed}
      - dispute: buyer
        at_issue: true

  - id: dispute/other-party/own-assert
    summary: Nobody disputes their own assert.
    to: both
    steps:
      - play: asserted
      - dispute: buyer
        faulty: {dispute: seller}
        at_issue: true

  - id: dispute/other-party/third-party
    summary: Any other party may dispute, not only the payer.
    tier: spec
    to: both
    terms: {parties: [$buyer, $seller, $carrier]}
    steps:
      - play: asserted
      - dispute: carrier
    ends:
      state: CHALLENGED
      balances: {escrow: 1000 units, bonds: 200 units}

  # Enforcing an uncontested assert

  - id: enforce/window-elapsed/early
    summary: An assert is not paid while it can still be disputed.
    to: both
    steps:
      - play: asserted
      - enforce: seller
        after: PT24H
        window: opens
        at_issue: true
    ends:
      balances: [{seller: 1000 units, bonds: 100 units}, {seller: 1100 units}]
      faulty:
        balances: {escrow: 1000 units, bonds: 100 units}

  - id: enforce/undisputed/disputed
    summary: A disputed assert is never paid as uncontested.
    to: both
    steps:
      - play: asserted
      - dispute: buyer
        only: faulty
        after: PT23H
      - enforce: seller
        after: PT25H
        at_issue: true
    ends:
      - {only: twin, paid: {seller: {at_least: 1000 units, at_most: 1100 units}}}
      - {only: faulty, holds: {escrow: 1000 units}}

  - id: enforce/when-final/nothing-asserted
    summary: An execute releases nothing by itself.
    to: both
    steps:
      - play: asserted
        faulty: {play: executed}
      - enforce: seller
        after: PT25H
        faulty: {of: offer, basis: uncontested_assertion}
        at_issue: true

  - id: enforce/<name>
    summary: <summary>
    contract_tier: <contract_tier>
    to: both
    table:
      - name: matches/partial
        summary: An uncontested completion releases in full.
        fault: {split: 99.99/0.01}
      - name: matches/reversed
        summary: An uncontested completion is no refund.
        fault: {split: 0/100}
      - name: basis/other-anchor
        summary: A directive names the assert that it rests on.
        contract_tier: convention # §6.2.1 does not list it among the contract's checks.
        fault: {outcome: {basis_anchor: $digest:another assert}}
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
        faulty: <fault>
        at_issue: true

  - id: enforce/matches/unclaimed-penalty
    summary: An uncontested refund takes no penalty on top.
    to: both
    deal: guaranteed
    terms: *grace
    steps:
      - play: executed
      - *non-performance
      - enforce: buyer
        after: PT25H
        faulty: {penalty: 20%}
        at_issue: true

  - id: enforce/signer/outsider
    summary: An outsider does not enforce an assert.
    contract_tier: convention
    to: both
    steps:
      - play: asserted
      - enforce: seller
        faulty: {enforce: outsider}
        after: PT25H
        at_issue: true

  - id: enforce/signer/vanished-asserter
    summary: As written only the asserter enforces; letting the other party do so is safer.
    to: both
    steps:
      - play: executed
      - assert: buyer
      - enforce: seller
        after: PT25H
        counts: either
    ends:
      balances:
        - {escrow: 1000 units, bonds: 100 units}
        - {seller: 1000 units, bonds: 100 units}
        - {seller: 1000 units, buyer: 100 units}

  - id: tranche/pays-once/enforced-twice<suffix>
    summary: A directive pays once.
    also: [enforce/when-final]
    to: both
    tier: <tier>
    table: *repeat
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
      - enforce: seller
        only: faulty
        accepted: <accepted>
        at_issue: true
    ends:
      balances: [{seller: 1000 units, bonds: 100 units}, {seller: 1100 units}]

  # Senders

  - id: escrow/bound-account/dispute<suffix>
    summary: An outsider's dispute freezes nothing.
    to: contract
    tier: <tier>
    table: *with-and-without-bonds
    deal: <deal>
    terms: <terms>
    steps:
      - play: asserted
      - dispute: buyer
        faulty: {dispute: outsider}
        at_issue: true
      - enforce: seller
        only: faulty
        after: PT25H

  - id: escrow/bound-account/assert<suffix>
    summary: An outsider's assert starts nothing.
    to: contract
    tier: <tier>
    table: *with-and-without-bonds
    deal: <deal>
    terms: <terms>
    steps:
      - play: executed
      - assert: seller
        faulty: {assert: outsider}
        at_issue: true

  - id: escrow/bound-account/bond
    summary: An outsider posts no challenger's bond.
    to: contract
    steps:
      - play: asserted
      - bond.post: buyer
        faulty: {bond.post: outsider}
        bond: stake
        role: challenger
        at_issue: true

  # Where the verifier knows more than the contract

  - id: contract/record/dispute-off-contract
    summary: A dispute that the contract cannot read does not count.
    steps:
      - play: asserted
      - dispute: buyer
        faulty: {call: false}
        at_issue: true

  - id: contract/record/enforce-off-contract
    summary: An enforce that pays nothing settles nothing.
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
        faulty: {call: false}
        at_issue: true
    ends: {state: SETTLED, faulty: {state: FINALIZED}}

  - id: contract/record/other-claim
    summary: The contract's record says what the assert says.
    tier: convention
    steps:
      - play: executed
      - assert: buyer
        since: deadline
        after: PT1H
        faulty: {call: {claim: non_performance}}
        accepted: true
        at_issue: true

  - id: contract/diverged/assert-withheld
    summary: An assert that only the contract knows of is flagged, since its window runs all the same.
    steps:
      - play: executed
      - assert: seller
        faulty: {produced: never, counts: false}
    ends:
      warns: {contract/diverged: false, faulty: {contract/diverged: true}}

  - id: anchor/agrees/outcome
    summary: An enforce's anchor carries the directive that was signed.
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
        faulty: {anchor: {outcome: {release_bps: 9000}}}
        at_issue: true

  - id: assert/bonded/by-the-terms
    summary: A lax contract does not excuse the bond that the terms ask.
    steps:
      - play: agreed
      - escrow.open: buyer
        faulty: {call: {conditions: {bond_bps: 10}}, counts: either}
      - execute: buyer
        faulty: {counts: either}
      - escrow.fund: buyer
        faulty: {counts: either}
      - assert: seller
        extends: execute
        faulty: {amount: 1 unit}
        at_issue: true

  - id: assert/when-executed/no-execute
    summary: Nothing is asserted in a Thread that was never executed.
    steps:
      - play: agreed
      - escrow.open: buyer
      - escrow.fund: buyer
      - execute: buyer
        only: twin
      - assert: seller
        at_issue: true

  - id: thread/authorized-writer/dispute
    summary: A dispute is signed by a party, whoever's account sends it.
    steps:
      - play: asserted
      - dispute: buyer
        faulty: {dispute: outsider, account: buyer}
        at_issue: true
    ends: {state: CHALLENGED, faulty: {state: ASSERTED}}

  - id: status-change/backed/disputed
    summary: A status of disputed freezes nothing without a dispute.
    steps:
      - play: disputed
        faulty: {play: asserted}
      - status: disputed
        of: assert
        backed_by: dispute
        faulty: {backed_by: null}
        at_issue: true
      - wait: PT25H
    ends: {state: CHALLENGED, faulty: {state: FINALIZED}}

  - id: thread/ended/after-payout
    summary: A settled Thread cannot be rescinded.
    steps:
      - play: executed
        faulty: {play: asserted}
      - enforce: seller
        only: faulty
        after: PT25H
      - rescind: [buyer, seller]
        split: 0/100
        at_issue: true
