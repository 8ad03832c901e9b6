# Optimistic status enforcement, on a profile with a status window of one hour (§6.5).
format: 1
shared:
  optimistic: &optimistic
    status_enforcement: {mode: optimistic, window: PT1H}
  # The seller enforces an uncontested assert, which is now pending.
  pending: &pending
    - play: asserted
    - enforce: seller
      after: PT25H
  # A contract may take a call that moves nothing. Ours refuses it.
  idle: &idle
    - {accepted: either}
    - {suffix: -refused, tier: convention}
  # The bond may come back with the payout.
  paid: &paid {seller: {at_least: 1000 units, at_most: 1100 units}}

stories:
  # Payouts

  - id: optimistic/delay/pending
    summary: An enforce pays nothing during the status window.
    to: contract
    profile: *optimistic
    steps:
      - *pending
    ends:
      balances: {escrow: 1000 units, bonds: 100 units}

  - id: optimistic/final/early<suffix>
    summary: An unchallenged transition is final once its window has passed.
    to: contract
    profile: *optimistic
    tier: <tier>
    table: *idle
    steps:
      - *pending
      - status.finalize: seller
        after: PT1H
        window: opens
        accepted: <accepted>
        at_issue: true
    ends:
      paid: *paid
      faulty: {paid: null, holds: {escrow: 1000 units}}

  - id: optimistic/final/challenged<suffix>
    summary: A challenged transition waits for the forum.
    to: contract
    profile: *optimistic
    tier: <tier>
    table: *idle
    steps:
      - *pending
      - status.challenge: buyer
      - status.resolve: arbiter
        upheld: false
        only: twin
      - status.finalize: seller
        after: PT2H
        accepted: <accepted>
        at_issue: true
    ends:
      holds: {escrow: 0 units, faulty: {escrow: 1000 units}}

  - id: optimistic/final/twice<suffix>
    summary: A pending payout is made once.
    to: contract
    profile: *optimistic
    tier: <tier>
    table: *idle
    steps:
      - *pending
      - status.finalize: seller
        after: PT2H
        only: faulty
        counts: either
      - status.finalize: seller
        after: PT2H
        accepted: <accepted>
        at_issue: true
    ends:
      paid: *paid

  - id: bond/discharged/pending
    summary: The enforcer's bond stays while its transition can be challenged.
    tier: convention
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - status.finalize: seller
        after: PT2H
        only: twin
      - bond.release: seller
        bond: asserter
        at_issue: true

  # Challenges

  - id: optimistic/in-window/late
    summary: A transition is challenged only within its window.
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - status.challenge: buyer
        after: PT1H
        window: closes
        at_issue: true

  - id: optimistic/challenger/unbonded-watcher
    summary: A watcher challenges only under bond.
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - bond.post: outsider
        role: watcher
        bond: watch
        amount: 100 units
        only: twin
      - status.challenge: outsider
        bond: watch
        faulty: {bond: null}
        at_issue: true

  - id: optimistic/needs-forum/small-claims
    summary: With no arbiter to decide, a challenge would freeze the escrow for good.
    to: contract
    faulty: {deal: small-claims}
    profile: *optimistic
    steps:
      - *pending
      - status.challenge: buyer
        at_issue: true

  - id: optimistic/needs-forum/sole-arbiter
    summary: A loser cannot freeze a ruling by a challenge that nobody could decide.
    to: contract
    deal: appealable
    faulty: {deal: null}
    profile: *optimistic
    steps:
      - play: ruled
        split: 0/100
      - enforce: arbiter
        after: PT49H
      - status.challenge: seller
        at_issue: true

  - id: optimistic/final/ended-by-agreement
    summary: The parties together can end a challenge that the forum leaves open.
    tier: convention
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - status.challenge: buyer
      - escrow.approve_settlement: [buyer, seller]
        of: enforce
        split: 50/50
      - enforce: buyer
        of: enforce
        split: 50/50
      - status.finalize: seller
        after: PT2H
    ends:
      balances: {buyer: 500 units, seller: 500 units, bonds: 100 units}

  - id: optimistic/resolver/party
    summary: A challenger does not decide its own challenge.
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - status.challenge: buyer
      - status.resolve: arbiter
        faulty: {status.resolve: buyer}
        upheld: true
        at_issue: true

  - id: optimistic/voids/enforce
    summary: An upheld challenge voids the payout, and costs the enforcer its bond.
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - status.challenge: buyer
      - status.resolve: arbiter
        upheld: true
      - status.finalize: seller
        after: PT2H
        counts: either
      - {bond.release: seller, bond: asserter, counts: either}
    ends:
      holds: {escrow: 1000 units}
      paid: {seller: {at_most: 99 units}}

  - id: optimistic/voids/arbiters-bond
    summary: An arbiter whose enforce is voided loses its own bond, and no other arbiter does.
    tier: convention
    to: contract
    deal: appealable
    profile: *optimistic
    steps:
      - play: ruled
        split: 0/100
      - bond.post: arbiter
        role: arbiter
        bond: seat
        amount: 300 units
      - bond.post: panellist-2
        role: arbiter
        bond: other-seat
        amount: 70 units
      - enforce: arbiter
        after: PT49H
      - status.challenge: seller
      - status.resolve: panellist-1
        upheld: true
    ends:
      # Both parties' bonds are still held, with the panellist's 70.
      balances: {escrow: 1000 units, bonds: 270 units, seller: 300 units}

  - id: optimistic/final/dismissed
    summary: A transition is final as soon as its challenge is dismissed.
    tier: convention
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - status.challenge: buyer
      - status.resolve: arbiter
        upheld: false
      - status.finalize: seller
    ends:
      paid: {seller: 1000 units}

  - id: tranche/pays-once/pending-and-unchallenged
    summary: A mutual settlement replaces a pending payout only if that is challenged.
    tier: convention
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - status.challenge: buyer
        only: twin
      - escrow.approve_settlement: [buyer, seller]
        of: enforce
        split: 50/50
      - enforce: buyer
        of: enforce
        split: 50/50
        at_issue: true

  - id: tranche/pays-once/asserted-while-pending
    summary: A tranche whose payout is pending cannot be asserted.
    tier: convention
    to: contract
    profile: *optimistic
    steps:
      - play: executed
      - escrow.approve_settlement: [buyer, seller]
        of: offer
        split: 50/50
      - enforce: buyer
        of: offer
        split: 50/50
        only: faulty
      - assert: seller
        at_issue: true

  - id: optimistic/voids/bond-to-the-challenger
    summary: The voided transition's bond goes to whoever challenged it.
    tier: convention
    to: contract
    profile: *optimistic
    steps:
      - *pending
      - status.challenge: buyer
      - status.resolve: arbiter
        upheld: true
    ends:
      balances: {escrow: 1000 units, buyer: 100 units}

  # Disputes

  - id: enforce/undisputed/last-minute
    summary: A dispute in the last minute freezes the escrow, though its status is still pending.
    tier: advice
    to: contract
    profile: *optimistic
    steps:
      - play: asserted
      - dispute: buyer
        after: PT23H59M
        only: faulty
      - enforce: seller
        since: assert
        after: PT24H1M
        at_issue: true

  - id: optimistic/final/formula
    summary: The formula waits until the dispute's status is final.
    tier: convention
    to: contract
    deal: small-claims
    profile: *optimistic
    steps:
      - play: disputed
      - enforce: buyer
        of: dispute
        after: PT2H
        faulty: {after: PT0S}
        at_issue: true

  - id: optimistic/voids/dispute
    summary: A dispute with no Object behind it is voided, and the assert is paid after all.
    tier: convention
    to: contract
    profile: *optimistic
    steps:
      - play: disputed
      - status.challenge: seller
      - status.resolve: arbiter
        upheld: true
      - enforce: seller
        after: PT25H
      - status.finalize: seller
        after: PT2H
    ends:
      balances: {seller: 1100 units, bonds: 100 units} # The seller has the escrow, and the buyer's bond.

  # Erasure

  - id: erasure/after-windows/rescind-pending
    summary: A rescinded Thread is not erasable while its payout is pending.
    profile: *optimistic
    steps:
      - play: executed
      - rescind: [buyer, seller]
        split: 25/75
      - escrow.approve_settlement: [buyer, seller]
      - enforce: [buyer, seller]
      - status.finalize: seller
        after: PT2H
        only: twin
    ends: {erasable: true, faulty: {erasable: false}}

  - id: optimistic/final/ruling-finalized-by-<who>
    summary: A pending ruling pays its split, penalty, fee and forfeit as it was sent, whoever finalizes it.
    tier: convention
    to: contract
    deal: [guaranteed, appealable]
    terms: {penalty: {late_delivery: 10%}}
    profile: *optimistic
    table: [{who: seller}, {who: buyer}, {who: panellist-1}, {who: outsider}]
    steps:
      - {play: ruled, split: 70/30, penalty: 10%}
      - {enforce: arbiter, after: PT49H}
      - {status.finalize: <who>, after: PT2H}
    ends:
      # The buyer has 300, a penalty of 100, and the 60 that the fee leaves of the seller's bond.
      balances: {seller: 700 units, buyer: 460 units, arbiter: 40 units, bonds: 200 units}

  - id: mutual/all-assent/voided-assents-<name>
    summary: A settlement uses up its assents, so one that is voided needs everyone's again.
    tier: convention
    to: contract
    deal: <deal>
    profile: *optimistic
    table:
      - {name: of-both, missing: [buyer, seller]}
      - {name: of-one, renewed: {escrow.approve_settlement: seller, of: offer, split: 90/10}, missing: buyer}
      - {name: to-a-milestone, deal: staged, milestone: draft, missing: [buyer, seller]}
    steps:
      - play: executed
      - {escrow.approve_settlement: [buyer, seller], <<: &deal {of: offer, split: 90/10, milestone: <milestone>}}
      - {enforce: seller, <<: *deal}
      - {status.challenge: buyer, milestone: <milestone>}
      - {status.resolve: arbiter, milestone: <milestone>, upheld: true}
      - <renewed>
      - {escrow.approve_settlement: <missing>, <<: *deal, only: twin}
      - {enforce: seller, <<: *deal, at_issue: true}
