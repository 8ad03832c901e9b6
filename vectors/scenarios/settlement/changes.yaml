# Amending and rescinding over a funded escrow (§7.4).
format: 1
shared:
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  one-size: &one-size
    dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}

stories:
  # Adjusting

  - id: adjust/by-consent/<name>
    summary: <summary>
    to: contract
    table:
      - name: payer-takes-it-back
        summary: The payer cannot lower the escrow past what was approved.
        approved: 600 units
        refunded: 400 units
        fault: {amount: 0 units}
      - name: inflates-the-bond
        summary: The payer cannot price the provider out of a dispute by a top-up.
        approved: 1500 units
        fault: {amount: 1000000 units}
      - name: provider-dodges-a-penalty
        summary: The provider cannot shrink the tranche by itself.
        approved: 1 unit
        refunded: 999 units
        fault: {escrow.adjust: seller}
      - name: stranger-tops-up
        summary: A top-up comes from the payer.
        approved: 1500 units
        fault: {escrow.adjust: outsider}
    steps:
      - play: executed
      - escrow.approve_adjustment: seller
        amount: <approved>
      - escrow.adjust: buyer
        amount: <approved>
        faulty: <fault>
        at_issue: true
    ends:
      balances: {escrow: <approved>, buyer: <refunded>}
      faulty:
        balances: {escrow: 1000 units}

  - id: adjust/by-consent/approves-its-own
    summary: Only the provider approves an adjustment.
    to: contract
    steps:
      - play: executed
      - escrow.approve_adjustment: seller
        faulty: {escrow.approve_adjustment: buyer}
        amount: 0 units
        at_issue: true

  - id: adjust/by-consent/no-amend
    summary: Nobody leaves alone, so the payer takes nothing back without an amend.
    tier: spec
    to: both
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {escrow: {amount: 600 units}}, only: twin}
      - {escrow.approve_adjustment: seller, counts: either, only: twin}
      - escrow.adjust: buyer
        amount: 600 units
        at_issue: true
    ends:
      balances: {escrow: 600 units, buyer: 400 units}
      faulty:
        balances: {escrow: 1000 units}

  - id: mutual/all-assent/<name>
    summary: <summary>
    tier: convention
    to: contract
    table:
      - name: its-milestone-adjusted
        summary: Assent to a milestone's split lapses when it is adjusted, and not when another is.
        scope: final
      - name: a-part-adjusted
        summary: Assent to a split of the whole lapses when any milestone is adjusted.
        scope: null
    deal: staged
    steps:
      - play: executed
      - escrow.approve_settlement: [buyer, seller]
        of: offer
        split: 50/50
        milestone: draft
        faulty: {milestone: <scope>}
      - play: adjusted
        milestone: final
        amount: 700 units
      - enforce: [buyer, seller]
        of: offer
        split: 50/50
        milestone: draft
        faulty: {milestone: <scope>}
        at_issue: true

  - id: mutual/all-assent/after-an-adjustment
    summary: Assent to a split lapses when the amount changes.
    tier: convention
    to: contract
    steps:
      - play: executed
      - escrow.approve_settlement: buyer
        of: offer
        split: 50/50
      - play: adjusted
        amount: 1500 units
      - escrow.approve_settlement: [buyer, seller]
        faulty: {escrow.approve_settlement: seller}
        of: offer
        split: 50/50
      - enforce: [buyer, seller]
        of: offer
        split: 50/50
        at_issue: true

  - id: tranche/pays-once/adjusted-afterwards
    summary: A paid tranche cannot be refunded by an adjustment.
    tier: convention
    to: contract
    steps:
      - play: executed
        faulty: {play: asserted}
      - enforce: seller
        after: PT25H
        only: faulty
      - play: adjusted
        amount: 1 unit
        at_issue: true

  # Amending

  - id: amend/escrow-matches/same-amount
    summary: An amend that keeps the amount keeps the Thread EXECUTED.
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {subject: also in Spanish}
    ends: {state: EXECUTED, terms: amend}

  - id: amend/escrow-matches/<name>
    summary: <summary>
    table:
      - name: top-up
        summary: A raised amount takes effect only once it is in the escrow.
        amount: 1500 units
        short: 1499 units
      - name: refund
        summary: A lowered amount takes effect only once the difference is refunded.
        amount: 600 units
        short: 601 units
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {escrow: {amount: <amount>}}
      - escrow.approve_adjustment: seller
        counts: either
        faulty: {amount: <short>}
      - escrow.adjust: buyer
        faulty: {amount: <short>, counts: either}
    # Until the escrow matches, the Thread is never EXECUTED on the amended terms.
    ends:
      - {only: twin, state: EXECUTED, terms: amend}
      - {only: faulty, state: [ACCEPTED, EXECUTED], terms: offer}
      - {only: faulty, state: ACCEPTED, terms: amend}

  - id: amend/escrow-matches/paid-in-full
    summary: After a top-up the amended amount is paid, with no new execute.
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {escrow: {amount: 1500 units}}
      - escrow.approve_adjustment: seller
        counts: either
      - escrow.adjust: buyer
      - assert: seller
      - enforce: seller
        after: PT25H
    ends:
      balances: [{seller: 1500 units, bonds: 150 units}, {seller: 1650 units}]

  - id: execute/once/voided-by-an-amend
    summary: An amend voids an execute that still awaits its funds, so that another may follow.
    tier: convention
    steps:
      - play: agreed
      - execute: buyer
      - amend: [buyer, seller]
        terms: {escrow: {amount: 1500 units}}
        only: twin
      - execute: buyer
        at_issue: true

  - id: amend/escrow-matches/each-milestone
    summary: The right total in the wrong tranches is no match.
    tier: convention
    deal: staged
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {escrow: {amount: 1100 units}, /milestones/1/amount: 700 units}
      - play: adjusted
        milestone: final
        faulty: {milestone: draft, amount: 500 units}
    ends: {terms: amend, faulty: {terms: offer}}

  - id: executed/for-terms/amended-before
    summary: After an amend, the escrow names the amended terms.
    tier: convention
    steps:
      - play: agreed
      - amend: [buyer, seller]
        terms: {subject: also in Spanish}
      - play: funded
        faulty: {of: offer}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: executed/conditions/deadline-extended
    summary: The contract still keeps the old deadline after an amend, which is flagged.
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms:
          escrow: {amount: 1500 units}
          faulty: {deadline: 2026-06-10T09:00:00Z}
      - play: adjusted
    ends:
      warns: {executed/conditions: false, faulty: {executed/conditions: true}}

  - id: amend/keeps-escrow/<name>
    summary: <summary>
    table:
      - name: swaps-roles
        summary: A funded escrow cannot change its payer.
        terms: {parties: [$seller, $buyer]}
      - name: drops-the-escrow
        summary: A funded escrow cannot be amended away.
        terms: {escrow: null}
      - name: raises-the-collateral
        summary: A funded escrow cannot take more collateral.
        terms: {performance_bond: {amount: 200 units, currency: USDC.e}}
      - name: adds-milestones
        summary: A funded escrow cannot be divided anew.
        terms:
          milestones:
            - {id: draft, amount: 400 units}
            - {id: final, amount: 600 units, deadline: 2026-06-15T09:00:00Z, challenge_window: PT6H}
    steps:
      - play: agreed
        faulty: {play: executed}
      - amend: [buyer, seller]
        terms: <terms>
        at_issue: true

  # Rescinding

  - id: mutual/all-assent/rescission
    summary: A rescind's split is paid at once, with no assert and no window.
    to: both
    steps:
      - play: executed
      - rescind: [buyer, seller]
        split: 25/75
      - escrow.approve_settlement: [buyer, seller]
      - enforce: [buyer, seller]
    ends:
      state: [RESCINDED, SETTLED]
      balances: {seller: 250 units, buyer: 750 units}

  - id: tranche/pays-once/rescission-of-the-rest
    summary: A rescind divides only what is still unpaid.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: draft
      - enforce: seller
        after: PT25H
      - rescind: [buyer, seller]
        split: 0/100
      - escrow.approve_settlement: [buyer, seller]
      - enforce: [buyer, seller]
    ends:
      balances:
        - {seller: 400 units, buyer: 600 units, bonds: 100 units}
        - {seller: 500 units, buyer: 600 units}

  - id: rescind/has-split/missing
    summary: A rescind over a funded escrow says how it divides.
    steps:
      - play: executed
      - rescind: [buyer, seller]
        split: 0/100
        faulty: {split: null}
        at_issue: true

  - id: enforce/matches/not-the-rescind
    summary: An enforce carries the split that the rescind does.
    steps:
      - play: executed
      - rescind: [buyer, seller]
        split: 25/75
      - escrow.approve_settlement: buyer
        faulty: {split: 75/25, counts: either}
      - escrow.approve_settlement: seller
        faulty: {split: 75/25, counts: either}
      - enforce: [buyer, seller]
        faulty: {split: 75/25}
        at_issue: true

  - id: contract/record/dummy-escrow
    summary: A rescind is enforced on the Thread's own escrow, not on a decoy.
    steps:
      - play: executed
      - rescind: [buyer, seller]
        split: 0/100
      - escrow.open: buyer
        counts: either
        escrow: "0xdec0"
        only: faulty
      - escrow.fund: buyer
        counts: either
        escrow: "0xdec0"
        only: faulty
      - escrow.approve_settlement: buyer
        faulty: {escrow: "0xdec0", counts: either}
      - escrow.approve_settlement: seller
        faulty: {escrow: "0xdec0", counts: either}
      - enforce: [buyer, seller]
        faulty: {escrow: "0xdec0"}
        at_issue: true

  - id: thread/ended/assent-withheld
    summary: As written an earlier assert is still paid after a rescind; refusing that is safer.
    tier: convention
    steps:
      - play: asserted
      - rescind: [buyer, seller]
        split: 0/100
      - enforce: seller
        of: assert
        after: PT25H
        counts: either
    ends:
      balances:
        - {seller: 1000 units, bonds: 100 units}
        - {escrow: 1000 units, bonds: 100 units}
