# The unanimous waiver of a window (§6.2.1, §9.4).
format: 1
shared:
  # The bare contract sees no settle, so a mutual directive may rest on the terms.
  - &halves {of: offer, split: 50/50}

stories:
  - id: mutual/all-assent/<withholder>
    summary: Nothing is paid without the assent of the <withholder>'s account.
    to: both
    table:
      - {withholder: buyer, other: seller}
      - {withholder: seller, other: buyer}
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 90/10
      - escrow.approve_settlement: [buyer, seller]
        faulty: {escrow.approve_settlement: <other>}
      - enforce: [buyer, seller]
        at_issue: true
    ends:
      balances:
        - {seller: 900 units, buyer: 100 units, bonds: 100 units}
        - {seller: 1000 units, buyer: 100 units}
      faulty:
        balances: {escrow: 1000 units, bonds: 100 units}

  - id: mutual/all-assent/third-party
    summary: A party with no share must assent too, and assenting twice is not two assents.
    to: both
    terms: {parties: [$buyer, $seller, $carrier]}
    steps:
      - play: asserted
      - settle: [buyer, seller, carrier]
        split: 90/10
      - escrow.approve_settlement: [buyer, seller, carrier]
        faulty: {escrow.approve_settlement: [buyer, seller, seller]}
        counts: either
      - enforce: [buyer, seller, carrier]
        at_issue: true

  - id: mutual/same-directive/other-split
    summary: Assent to one split is none to another.
    to: both
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 90/10
      - escrow.approve_settlement: buyer
        faulty: {split: 89.99/10.01, counts: either}
      - escrow.approve_settlement: seller
        faulty: {counts: either}
      - enforce: [buyer, seller]
        at_issue: true

  - id: mutual/same-directive/penalty-slipped-in
    summary: Assent to a split is none to a penalty on top.
    to: both
    deal: guaranteed
    terms: {penalty: {late_delivery: 10%}}
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 90/10
        penalty: 10%
      - escrow.approve_settlement: seller
        faulty: {outcome: {penalty_bps: null}, counts: either}
      - escrow.approve_settlement: buyer
        faulty: {counts: either}
      - enforce: [buyer, seller]
        at_issue: true

  - id: mutual/same-directive/replaced
    summary: An account's newest assent replaces its earlier one.
    tier: convention
    to: both
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 90/10
      - escrow.approve_settlement: [buyer, seller]
      - escrow.approve_settlement: buyer
        faulty: {split: 0/100}
      - enforce: [buyer, seller]
        at_issue: true

  - id: settle/all-sign/<party>
    summary: The <party> cannot waive the window alone.
    table: [{party: buyer}, {party: seller}]
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 0/100
        faulty: {settle: <party>}
        at_issue: true
    ends: {state: [FINALIZED, ASSERTED], faulty: {state: ASSERTED}}

  - id: settle/open-window/nothing-asserted
    summary: A settle answers an assert.
    steps:
      - play: asserted
        faulty: {play: executed}
      - settle: [buyer, seller]
        split: 50/50
        at_issue: true

  - id: settle/open-window/late
    summary: A window that has closed cannot be waived.
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 50/50
        after: PT24H
        window: closes
        at_issue: true

  - id: enforce/matches/not-the-settle
    summary: An enforce carries the split that the settle does.
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 90/10
      - escrow.approve_settlement: buyer
        faulty: {split: 10/90, counts: either}
      - escrow.approve_settlement: seller
        faulty: {split: 10/90, counts: either}
      - enforce: [buyer, seller]
        faulty: {split: 10/90}
        at_issue: true

  - id: enforce/signer/one-party-sends
    summary: One party may anchor the enforce, since the contract has everyone's assent.
    tier: convention
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 100/0
      - escrow.approve_settlement: [buyer, seller]
      - enforce: buyer
    ends: {state: SETTLED}

  - id: mutual/all-assent/each-milestone
    summary: Settling one milestone leaves the assents to another in force.
    tier: convention
    to: contract
    deal: staged
    steps:
      - play: executed
      - {escrow.approve_settlement: [buyer, seller], milestone: draft, <<: *halves}
      - {escrow.approve_settlement: [buyer, seller], milestone: final, <<: *halves}
      - {enforce: [buyer, seller], milestone: draft, <<: *halves}
      - {enforce: [buyer, seller], milestone: final, <<: *halves}
    ends:
      balances: {buyer: 500 units, seller: 500 units}

  - id: tranche/exists/settled-by-nobody
    summary: A mutual settlement of a milestone that does not exist is refused.
    tier: convention
    to: contract
    deal: staged
    steps:
      - play: executed
      - {escrow.approve_settlement: [buyer, seller], milestone: draft, <<: *halves}
      - enforce: [buyer, seller]
        <<: *halves
        milestone: draft
        faulty: {milestone: extra}
        at_issue: true

  - id: escrow/bound-account/assent
    summary: An outsider's assent is not taken.
    tier: convention
    to: contract
    steps:
      - play: executed
      - escrow.approve_settlement: buyer
        of: offer
        split: 0/100
        faulty: {escrow.approve_settlement: outsider}
        at_issue: true

  - id: mutual/all-assent/outsider-stands-in
    summary: An outsider's assent does not make up for a party's.
    to: both
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 0/100
      - escrow.approve_settlement: buyer
      - escrow.approve_settlement: seller
        faulty: {escrow.approve_settlement: outsider, counts: either}
      - enforce: [buyer, seller]
        at_issue: true
