# Opening, funding and dividing an escrow, on the bare contract (§10.1).
format: 1
shared:
  opened: &opened
    - play: agreed
    - escrow.open: buyer
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  one-size: &one-size
    dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}

stories:
  # Opening

  - id: <id>
    summary: <summary>
    tier: convention
    to: contract
    table:
      - id: escrow/bindings/shared-account
        summary: Two parties cannot share an account.
        call: {/parties/1/account: buyer}
      - id: escrow/bindings/pays-itself
        summary: The payer is not the provider.
        call: {conditions: {provider: buyer}}
      - id: escrow/bindings/unbound-provider
        summary: The provider is a bound party.
        call: {conditions: {provider: outsider}}
      - id: milestone/sum/open
        summary: The tranches add up to the escrow.
        call: {/conditions/milestones/0/amount: "401"}
      - id: milestone/unique-id/open
        summary: Two tranches cannot share an id.
        call: {/conditions/milestones/1/id: draft}
      - id: directive/whole/open
        summary: A formula that pays out more than there is is refused.
        call: {conditions: {split: {release_bps: 6000, refund_bps: 6000}}}
      - id: directive/whole/open-with-no-window
        summary: A formula that does not add up is refused, even where nothing can be asserted.
        call: {conditions: {split: {release_bps: 6000, refund_bps: 6000}, challenge_window: null}}
    deal: staged
    steps:
      - play: agreed
      - escrow.open: buyer
        faulty: {call: <call>}
        at_issue: true
    ends:
      balances: {}

  - id: escrow/unique-id/reopened
    summary: A funded escrow cannot be opened over.
    tier: convention
    to: contract
    steps:
      - play: executed
      - escrow.open: buyer
        escrow: "0xe5c2"
        faulty: {escrow: "0xe5c1"}
        at_issue: true
    ends:
      balances: {escrow: 1000 units}

  # Depositing

  - id: escrow/exists/fund
    summary: Nothing is deposited in an escrow that was never opened.
    tier: convention
    to: contract
    steps:
      - *opened
      - escrow.fund: buyer
        faulty: {escrow: "0xdead"}
        at_issue: true
    ends:
      balances: {escrow: 1000 units}
      faulty:
        balances: {}

  - id: escrow/exists/directive
    summary: A directive for one escrow does not pay out another.
    tier: convention
    to: contract
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
        faulty: {outcome: {escrow_id: "0xe5c2"}}
        at_issue: true

  - id: escrow/exists/never-opened
    summary: Settling an escrow that was never opened pays nothing from one that was.
    to: contract
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
        faulty: {escrow: "0xdead"}
        at_issue: true
    ends:
      holds: {escrow: 0 units, faulty: {escrow: 1000 units}}

  - id: fund/by-payer/stranger
    summary: Only the payer funds, since refunds go to it.
    to: contract
    steps:
      - *opened
      - escrow.fund: buyer
        faulty: {escrow.fund: outsider}
        at_issue: true

  - id: fund/no-excess/one-unit
    summary: Deposits add up, and one unit too many is refused.
    to: contract
    steps:
      - *opened
      - escrow.fund: buyer
        amount: 600 units
      - escrow.fund: buyer
        amount: 400 units
        faulty: {amount: 401 units}
        at_issue: true
    ends:
      balances: {escrow: 1000 units, faulty: {escrow: 600 units}}

  - id: escrow/funded/settle
    summary: An escrow that is short never pays more than it holds. Refunding it by agreement is allowed.
    to: contract
    steps:
      - *opened
      - escrow.fund: buyer
        amount: 999 units
        counts: either
      - rescind: [buyer, seller]
        split: 0/100
      - {escrow.approve_settlement: buyer, counts: either}
      - {escrow.approve_settlement: seller, counts: either}
      - enforce: [buyer, seller]
        counts: either
    ends:
      # An escrow that is funded whole or not at all holds nothing.
      balances: [{escrow: 999 units}, {buyer: 999 units}, {}]

  - id: escrow/funded/assert
    summary: Nothing is asserted on an escrow that is short.
    tier: convention
    to: contract
    steps:
      - *opened
      - escrow.fund: buyer
        faulty: {amount: 999 units}
      - assert: seller
        at_issue: true

  - id: escrow/no-overflow/top-up
    summary: A top-up that would overflow is refused.
    to: contract
    terms:
      escrow: {amount: 340282366920938463463374607431768211446 units} # 2^128 - 10
    steps:
      - *opened
      - escrow.fund: buyer
      - bond.post: seller
        role: asserter
        amount: 5 units
      - play: adjusted
        amount: 340282366920938463463374607431768211450 units # 2^128 - 6
        faulty: {amount: 340282366920938463463374607431768211451 units}
        at_issue: true

  - id: escrow/no-overflow/bond
    summary: A deposit that would overflow is refused.
    to: contract
    terms:
      escrow: {amount: 340282366920938463463374607431768211450 units} # 2^128 - 6
    steps:
      - *opened
      - escrow.fund: buyer
      - bond.post: seller
        role: asserter
        amount: 5 units
        faulty: {amount: 6 units}
        at_issue: true

  # Dividing

  - id: payout/whole-tranche/<name><suffix>
    summary: <summary>
    tier: <tier>
    to: contract
    # Each division is told with either rounding allowed, and then with ours alone.
    tables:
      - - summary: <amount> units at <points> basis points leave none behind, whichever way they round.
          balances: [<down>, <up>]
        - suffix: -rounding
          summary: The provider's share is rounded down, and the payer gets the rest.
          tier: convention
          balances: <down>
      # The balances with the provider's share rounded down, and rounded up.
      - - name: one-unit
          amount: 1
          points: 5000
          split: 50/50
          down: {buyer: 1 unit}
          up: {seller: 1 unit}
        - name: odd-units
          amount: 101
          points: 5000
          split: 50/50
          down: {seller: 50 units, buyer: 51 units}
          up: {seller: 51 units, buyer: 50 units}
        - name: thirds
          amount: 1000
          points: 3333
          split: 33.33/66.67
          down: {seller: 333 units, buyer: 667 units}
          up: {seller: 334 units, buyer: 666 units}
        - name: one-point
          amount: 9999
          points: 1
          split: 0.01/99.99
          down: {buyer: 9999 units}
          up: {seller: 1 unit, buyer: 9998 units}
        - name: past-a-double
          amount: "9007199254740993"
          points: 9999
          split: 99.99/0.01
          down: {seller: 9006298534815518 units, buyer: 900719925475 units}
          up: {seller: 9006298534815519 units, buyer: 900719925474 units}
        - name: largest-u64
          amount: "18446744073709551615"
          points: 7000
          split: 70/30
          down: {seller: 12912720851596686130 units, buyer: 5534023222112865485 units}
          up: {seller: 12912720851596686131 units, buyer: 5534023222112865484 units}
    terms:
      escrow: {amount: <amount> units}
    steps:
      - play: executed
      - rescind: [buyer, seller]
        split: <split>
      - escrow.approve_settlement: [buyer, seller]
      - enforce: [buyer, seller]
    ends:
      balances: <balances>

  - id: payout/whole-tranche/largest-u128
    summary: The largest amount divides without overflow.
    tier: convention
    to: contract
    terms:
      escrow: {amount: 340282366920938463463374607431768211455 units}
    steps:
      - play: executed
      - escrow.approve_settlement: [buyer, seller]
        of: offer
        split: 50/50
      - enforce: [buyer, seller]
        of: offer
        split: 50/50
    ends:
      balances:
        seller: 170141183460469231731687303715884105727 units
        buyer: 170141183460469231731687303715884105728 units

  - id: directive/whole/<name>
    summary: <summary>
    to: contract
    table:
      - {name: over, summary: A directive cannot pay out more than the tranche., split: 70/30.01}
      - {name: under, summary: A directive cannot leave part of the tranche behind., split: 70/29.99}
    steps:
      - play: executed
      - &assent
        escrow.approve_settlement: buyer
        of: offer
        split: 70/30
        faulty: {split: <split>}
        counts: either
      - <<: *assent
        escrow.approve_settlement: seller
      - enforce: [buyer, seller]
        of: offer
        split: 70/30
        faulty: {split: <split>}
        at_issue: true

  - id: directive/whole/not-from-another-tranche
    summary: Whatever a directive adds up to, it takes nothing from another milestone.
    tier: spec
    to: contract
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: draft
      - {settle: [buyer, seller], milestone: draft, split: 100/50}
      - {escrow.approve_settlement: buyer, counts: either}
      - {escrow.approve_settlement: seller, counts: either}
      - {enforce: [buyer, seller], counts: either}
    ends:
      holds: {escrow: {at_least: 600 units}}

  - id: escrow/unique-id/<phase>-by-<who>
    summary: An escrow's id is taken from its opening on, whatever it holds and whoever asks.
    tier: convention
    to: contract
    tables:
      - - {phase: unfunded, past: *opened}
        - {phase: half-funded, past: [*opened, {escrow.fund: buyer, amount: 400 units}]}
        - {phase: paid-out, past: [{play: asserted}, {enforce: seller, after: PT25H}, {bond.release: seller, bond: asserter}]}
      - - {who: its-parties, payer: buyer, parties: [$buyer, $seller]}
        - {who: strangers, payer: carrier, parties: [$carrier, $insurer]}
    steps:
      - <past>
      - {play: agreed, thread: 2, terms: {parties: <parties>}}
      - {escrow.open: <payer>, thread: 2, escrow: "0xe5c2", faulty: {escrow: "0xe5c1"}, at_issue: true}

  - id: milestone/sum/wraps-at-<bits>-bits
    summary: Tranches that add up to the escrow only by overflowing do not add up to it.
    tier: convention
    to: contract
    deal: staged
    table: # With 1,001, each makes 2^bits + 1,000.
      - {bits: "64", rest: "18446744073709551615"}
      - {bits: "96", rest: "79228162514264337593543950335"}
      - {bits: "128", rest: "340282366920938463463374607431768211455"}
    steps:
      - play: agreed
      - escrow.open: buyer
        faulty: {call: {/conditions/milestones/0/amount: "1001", /conditions/milestones/1/amount: <rest>}}
        at_issue: true
