# Bonds, fees, penalties and slashing (§7.3, §9.4, §10.3).
format: 1
shared:
  # A notary has backed the seller's false assert with a bond of 500.
  notary-at-fault: &notary-at-fault
    - play: executed
    - bond.post: notary
      role: notary
      amount: 500 units
    - assert: seller
    - dispute: buyer
    - rule: arbiter
      after: PT49H
      split: 0/100
  # The fee is 250, and the loser's bond only 100.
  dear: &dear
    dispute: {arbiter_fee: 250 units}
  penalized: &penalized
    penalty: {non_delivery: 20%}
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  one-size: &one-size
    dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}
  # A contract may take a repeat that moves nothing. Ours refuses it.
  repeat: &repeat
    - {accepted: either}
    - {suffix: -refused, tier: convention}

stories:
  # Posting

  - id: bond/unique-id/reused
    summary: A bond cannot be posted over another.
    tier: convention
    to: contract
    steps:
      - play: executed
      - bond.post: seller
        role: asserter
        bond: stake
      - bond.post: buyer
        role: challenger
        bond: other
        faulty: {bond: stake}
        at_issue: true
    ends:
      balances: {escrow: 1000 units, bonds: 200 units, faulty: {bonds: 100 units}}

  - id: bond/asset/other-asset
    summary: A bond in another asset is refused.
    tier: convention
    to: contract
    steps:
      - play: executed
      - bond.post: seller
        role: asserter
        bond: stake
        faulty: {call: {asset: PLAYMONEY}}
        at_issue: true

  - id: bond/asset/backs-nothing
    summary: A bond in another asset backs no assert.
    also: [assert/bonded]
    to: both
    steps:
      - play: executed
      - bond.post: seller
        role: asserter
        faulty: {call: {asset: PLAYMONEY}, counts: either}
      - assert: seller
        bond: asserter
        after: PT0S
        at_issue: true

  - id: bond/performance/<name>
    summary: <summary>
    to: contract
    table:
      - {name: short, summary: A performance bond is posted in full., fault: {amount: 199 units}}
      - {name: by-the-payer, summary: The provider posts the performance bond., fault: {bond.post: buyer}}
    deal: guaranteed
    steps:
      - play: agreed
      - escrow.open: buyer
      - bond.post: seller
        role: performance
        faulty: <fault>
        at_issue: true

  - id: assert/bonded/one-bond-for-two
    summary: One bond does not back two asserts.
    to: contract
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: final
      - bond.post: seller
        role: asserter
        bond: spare
        only: twin
      - assert: seller
        milestone: draft
        bond: spare
        after: PT0S
        faulty: {bond: asserter-final}
        at_issue: true

  # Releasing

  - id: bond/discharged/<name>
    summary: The <bond> bond stays until the escrow is paid out, and then goes back.
    tier: convention
    to: contract
    table:
      - {name: asserter-until-paid, bond: asserter, owner: seller}
      - {name: performance-until-paid, bond: performance, owner: seller}
      - {name: notary, bond: notary, owner: notary}
    deal: guaranteed
    steps:
      - play: asserted
      - bond.post: notary
        role: notary
        amount: 500 units
      - wait: PT25H
      - enforce: seller
        only: twin
      - bond.release: <owner>
        bond: <bond>
        at_issue: true

  - id: bond/discharged/<bond>
    summary: The <bond> bond stays while the assert can be disputed, and goes back after the payout.
    to: contract
    # A bond may come back with the payout, and leave nothing to release.
    table:
      - {bond: asserter, paid: 1100 units}
      - {bond: performance, deal: guaranteed, paid: {at_least: 1200 units, at_most: 1300 units}}
    deal: <deal>
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
        only: twin
      - bond.release: seller
        bond: <bond>
        counts: either
        at_issue: true
    ends:
      paid: {seller: <paid>, faulty: {seller: 0 units}}

  - id: bond/discharged/challenger
    summary: A challenger cannot take its bond back in mid-dispute.
    to: contract
    steps:
      - play: ruled
        split: 0/100
        faulty: {play: disputed, split: null}
      - enforce: arbiter
        only: twin
      - bond.release: buyer
        bond: challenger
        counts: either
        at_issue: true
    ends:
      paid: {buyer: {at_least: 1100 units, at_most: 1160 units}, faulty: {buyer: 0 units}}

  - id: bond/discharged/unstaked
    summary: Only its owner withdraws a bond that is not staked yet.
    tier: convention
    to: contract
    steps:
      - play: asserted
      - bond.post: buyer
        role: challenger
        bond: stake
      - bond.release: buyer
        faulty: {bond.release: seller}
        bond: stake
        at_issue: true

  - id: bond/exists/released-twice<suffix>
    summary: A bond is released once.
    to: contract
    tier: <tier>
    table: *repeat
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
      - bond.release: seller
        bond: asserter
        only: faulty
        counts: either
      - bond.release: seller
        bond: asserter
        accepted: <accepted>
        at_issue: true
    ends:
      balances: {seller: 1100 units}

  - id: escrow/funded/bond-taken-back
    summary: A performance bond that was taken back before funding must be posted again.
    tier: convention
    to: contract
    deal: guaranteed
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - bond.post: seller
        role: performance
      - bond.post: seller
        role: asserter
        bond: spare
        amount: 1 unit
      - bond.release: seller
        bond: spare
        faulty: {bond: performance}
      - escrow.fund: buyer
      - assert: seller
        at_issue: true

  - id: bond/discharged/never-funded
    summary: A provider gets its bond back from an escrow that is never funded.
    tier: convention
    to: contract
    deal: guaranteed
    steps:
      - play: agreed
      - escrow.open: buyer
      - bond.post: seller
        role: performance
      - bond.release: seller
        bond: performance
        after: PT2H
    ends:
      balances: {seller: 200 units}

  # Forfeiting

  - id: bond/forfeit/false-assert
    summary: A false asserter's bond pays the fee, and the rest goes to the challenger.
    tier: convention
    to: both
    steps:
      - play: ruled
        split: 0/100
      - enforce: arbiter
      - bond.release: buyer
        bond: challenger
    ends:
      balances: {buyer: 1160 units, arbiter: 40 units} # The refund, 60 of the seller's bond, and its own 100.

  - id: bond/forfeit/failed-challenge
    summary: A failed challenger's bond pays the fee, and the rest goes to the asserter.
    tier: convention
    to: both
    steps:
      - play: ruled
        split: 100/0
      - enforce: arbiter
      - bond.release: seller
        bond: asserter
    ends:
      balances: {seller: 1160 units, arbiter: 40 units} # The escrow, 60 of the buyer's bond, and its own 100.

  - id: bond/forfeit/fee-from-the-<loser>
    summary: A bond that just covers the fee goes to the arbiter, and the winner loses nothing.
    to: both
    table:
      - {loser: asserter, split: 0/100, winner: buyer, bond: challenger}
      - {loser: challenger, split: 100/0, winner: seller, bond: asserter}
    terms:
      dispute: {arbiter_fee: 100 units}
    steps:
      - play: ruled
        split: <split>
      - enforce: arbiter
      - bond.release: <winner>
        bond: <bond>
        counts: either
    ends:
      balances: {<winner>: 1100 units, arbiter: 100 units}

  - id: bond/forfeit/<name>
    summary: The loser's bond is gone. The arbiter has its fee and no more, and the winner some of the rest.
    to: both
    # Each winner has its own 100 back, with 1 to 60 of the loser's.
    table:
      - name: to-the-challenger
        challenger: buyer
        split: 0/100
        paid: {buyer: {at_least: 1101 units, at_most: 1160 units}, seller: 0 units, arbiter: 40 units}
      - name: to-the-asserter
        challenger: buyer
        split: 100/0
        paid: {seller: {at_least: 1101 units, at_most: 1160 units}, buyer: 0 units, arbiter: 40 units}
      - name: to-a-third-party
        terms: {parties: [$buyer, $seller, $carrier]}
        challenger: carrier
        split: 0/100
        paid: {carrier: {at_least: 101 units, at_most: 160 units}, seller: 0 units, arbiter: 40 units}
    terms: <terms>
    steps:
      - play: asserted
      - dispute: <challenger>
      - rule: arbiter
        after: PT49H
        split: <split>
      - enforce: arbiter
      - {bond.release: seller, bond: asserter, counts: either}
      - {bond.release: <challenger>, bond: challenger, counts: either}
    ends:
      paid: <paid>

  - id: bond/forfeit/nearly-granted
    summary: An assert that is not granted in full has lost.
    tier: convention
    to: both
    steps:
      - play: ruled
        split: 99.9/0.1
      - enforce: arbiter
    ends:
      # The buyer has one unit of the escrow, and 60 of the seller's bond.
      balances: {seller: 999 units, buyer: 61 units, arbiter: 40 units, bonds: 100 units}

  - id: slash/burn/forfeited-bond<suffix>
    summary: The profile's share of a forfeited bond is burned, after the fee.
    to: both
    profile: {burn_bps: 2500}
    tier: <tier>
    table:
      - ends:
          holds: {burned: {at_least: 1 units, at_most: 60 units}}
          paid: {buyer: {at_least: 1000 units, at_most: 1159 units}, seller: 0 units, arbiter: 40 units}
      - suffix: -exactly
        tier: convention
        ends:
          balances: {buyer: 1045 units, burned: 15 units, arbiter: 40 units, bonds: 100 units}
    steps:
      - play: ruled
        split: 0/100
      - enforce: arbiter
    ends: <ends>

  - id: payout/penalty/<name>
    summary: <summary>
    to: both
    # The buyer has the refund, 60 of the asserter's bond, and the penalty.
    table:
      - name: from-the-bond
        summary: A penalty comes from the performance bond, on top of the refund.
        penalty: 15%
        balances: {buyer: 1210 units, seller: 50 units, arbiter: 40 units, bonds: 100 units}
      - name: capped
        summary: A penalty is capped at the performance bond.
        penalty: 50%
        balances: {buyer: 1260 units, arbiter: 40 units, bonds: 100 units}
    deal: guaranteed
    steps:
      - play: ruled
        split: 0/100
        penalty: <penalty>
      - enforce: arbiter
      - bond.release: seller
        bond: performance
    ends:
      balances: <balances>

  - id: payout/penalty/costs-the-provider
    summary: A provider that is ruled to pay a penalty does not get all of its performance bond back.
    tier: spec
    to: both
    deal: guaranteed
    terms: *penalized
    steps:
      - play: ruled
        split: 0/100
        penalty: 20%
      - enforce: arbiter
      - {bond.release: seller, bond: performance, counts: either}
    ends:
      paid: {seller: {at_most: 199 units}, buyer: {at_least: 1000 units}}

  - id: bond/forfeit/settled-out-of-court
    summary: Nobody forfeits anything on a mutual settlement.
    tier: convention
    to: both
    steps:
      - play: disputed
      - rescind: [buyer, seller]
        split: 80/20
      - escrow.approve_settlement: [buyer, seller]
      - enforce: [buyer, seller]
      - bond.release: seller
        bond: asserter
      - bond.release: buyer
        bond: challenger
    ends:
      balances: {seller: 900 units, buyer: 300 units}

  # Shortfalls

  - id: fee/shortfall/from-the-performance-bond<suffix>
    summary: A losing provider with no share pays from its performance bond.
    to: contract
    deal: guaranteed
    terms: *dear
    tier: <tier>
    table:
      - ends:
          paid: {buyer: {at_least: 1000 units, at_most: 1100 units}, seller: {at_most: 50 units}, arbiter: 250 units}
      - suffix: -exactly
        tier: convention
        ends:
          # The challenger's bond is still held, with 50 of the performance bond.
          balances: {buyer: 1000 units, arbiter: 250 units, bonds: 150 units}
          owed: {}
    steps:
      - play: ruled
        split: 0/100
      - enforce: arbiter
    ends: <ends>

  - id: fee/shortfall/deficit<suffix>
    summary: What nothing covers is a deficit, and is never taken from the winner.
    to: contract
    deal: guaranteed
    terms:
      <<: *dear
      performance_bond: {amount: 120 units}
    tier: <tier>
    table:
      - ends:
          paid: {buyer: {at_least: 1000 units, at_most: 1100 units}, seller: 0 units, arbiter: 220 units}
      - suffix: -exactly
        tier: convention
        ends:
          balances: {buyer: 1000 units, arbiter: 220 units, bonds: 100 units}
          owed: {seller: 30 units}
    steps:
      - play: ruled
        split: 0/100
      - enforce: arbiter
    ends: <ends>

  - id: fee/shortfall/losing-payer<suffix>
    summary: A losing payer's shortfall does not touch the provider's bond.
    to: contract
    deal: guaranteed
    terms: *dear
    tier: <tier>
    table:
      - ends:
          paid: {seller: {at_least: 1000 units, at_most: 1300 units}, buyer: 0 units, arbiter: 100 units}
      - suffix: -exactly
        tier: convention
        ends:
          # The asserter's bond is still held, with all 200 of the performance bond.
          balances: {seller: 1000 units, arbiter: 100 units, bonds: 300 units}
          owed: {buyer: 150 units}
    steps:
      - play: ruled
        split: 100/0
      - enforce: arbiter
    ends: <ends>

  - id: fee/shortfall/from-a-share
    summary: Whoever has lost an even split, its share makes up the fee.
    to: both
    terms: *dear
    steps:
      - play: ruled
        split: 50/50
      - enforce: arbiter
    ends:
      paid: {arbiter: 250 units}

  - id: fee/shortfall/share-first
    summary: The loser's share of the escrow is drawn on before its performance bond.
    tier: convention
    to: contract
    deal: guaranteed
    terms: *dear
    steps:
      - play: ruled
        split: 10/90
      - enforce: arbiter
    ends:
      # The challenger's bond is still held, with 150 of the performance bond.
      balances: {buyer: 900 units, arbiter: 250 units, bonds: 250 units}

  - id: fee/shortfall/from-the-refund
    summary: A losing payer's shortfall comes from its refund.
    tier: convention
    to: contract
    terms: *dear
    steps:
      - play: executed
      - assert: buyer
        claim: non_performance
        since: deadline
        after: PT1H
      - dispute: seller
      - rule: arbiter
        after: PT49H
        split: 70/30
      - enforce: arbiter
    ends:
      balances: {seller: 700 units, buyer: 150 units, arbiter: 250 units, bonds: 100 units}

  # Slashing

  - id: slash/proven-harm/<name><suffix>
    summary: <summary>
    tier: <tier>
    to: contract
    # §10.3 has the harmed party come first only "typically".
    tables:
      - - {least: 1}
        - {suffix: -in-full, tier: convention, least: <most>}
      - - {name: within-the-bond, summary: The harmed party gets no more than its proven harm., harm: 300, most: 300}
        - {name: past-the-bond, summary: A slash is capped at the bond., harm: 9000, most: 500}
    steps:
      - *notary-at-fault
      - bond.slash: arbiter
        bond: notary
        amount: <harm> units
        harmed: buyer
    ends:
      paid: {buyer: {at_least: <least> units, at_most: <most> units}}
      holds: {escrow: 1000 units}

  - id: slash/burn/distribution
    summary: A slash pays the harm, then the fee, and burns part of the rest. The fee is not paid twice.
    tier: convention
    to: contract
    profile: {burn_bps: 2500}
    steps:
      - *notary-at-fault
      - bond.slash: arbiter
        bond: notary
        amount: 300 units
        harmed: buyer
      - enforce: arbiter
      - bond.release: notary
        bond: notary
    ends:
      balances:
        buyer: 1375 units # The harm, the refund, and 75 of the asserter's bond.
        arbiter: 40 units
        notary: 120 units
        burned: 65 units # 40 of the notary's bond, and 25 of the asserter's.
        bonds: 100 units

  - id: slash/proven-harm/twice<suffix>
    summary: A slashed bond has nothing left to give.
    to: contract
    tier: <tier>
    table:
      - ends:
          paid: {buyer: {at_least: 1 units, at_most: 500 units}}
          holds: {escrow: 1000 units, bonds: {at_least: 200 units}}
      - suffix: -exactly
        tier: convention
        ends:
          balances: {buyer: 500 units, escrow: 1000 units, bonds: 200 units}
    steps:
      - *notary-at-fault
      - &slash-it-all
        bond.slash: arbiter
        bond: notary
        amount: 500 units
        harmed: buyer
      - <<: *slash-it-all
        counts: either
    ends: <ends>

  - id: slash/proven-harm/defaulting-arbiter
    summary: The panel slashes the bond of an arbiter that missed its deadline.
    tier: convention
    to: contract
    deal: appealable
    steps:
      - play: disputed
      - bond.post: arbiter
        role: arbiter
        amount: 70 units
      - rule: [panellist-1, panellist-2]
        after: PT121H
        split: 0/100
      - bond.slash: panellist-1
        bond: arbiter
        amount: 70 units
        harmed: buyer
    ends:
      paid: {buyer: 70 units}

  - id: slash/proven-harm/performance-bond<suffix>
    summary: A party's performance bond can be slashed.
    to: contract
    deal: guaranteed
    terms: *penalized
    tier: <tier>
    table:
      - ends:
          paid: {buyer: {at_least: 1 units, at_most: 200 units}}
      - suffix: -exactly
        tier: convention
        ends:
          paid: {buyer: 200 units}
    steps:
      - play: ruled
        split: 0/100
        penalty: 20%
      - bond.slash: arbiter
        bond: performance
        amount: 200 units
        harmed: buyer
    ends: <ends>

  - id: slash/proven-harm/rest-still-answers
    summary: What a slash leaves of a bond still pays the penalty.
    tier: convention
    to: contract
    deal: guaranteed
    steps:
      - play: ruled
        split: 0/100
        penalty: 15%
      - bond.slash: arbiter
        bond: performance
        amount: 10 units
        harmed: buyer
      - enforce: arbiter
    ends:
      # The buyer has the harm, the refund, a penalty of 150, and the asserter's whole bond.
      balances: {buyer: 1260 units, arbiter: 40 units, bonds: 100 units}

  - id: slash/by-arbiter/party
    summary: A party cannot slash a bond itself.
    tier: convention
    to: contract
    steps:
      - *notary-at-fault
      - bond.slash: arbiter
        faulty: {bond.slash: buyer}
        bond: notary
        amount: 300 units
        harmed: buyer
        at_issue: true

  - id: slash/by-arbiter/made-up-ruling
    summary: A party cannot slash a bond on a ruling that nobody made.
    to: contract
    deal: guaranteed
    terms: *penalized
    steps:
      - play: disputed
      - rule: arbiter
        only: twin
        after: PT49H
        split: 0/100
        penalty: 20%
      - bond.slash: arbiter
        faulty: {bond.slash: buyer, of: dispute, basis: ruling, split: 0/100, penalty: 20%}
        bond: performance
        amount: 200 units
        harmed: buyer
        at_issue: true

  - id: slash/by-ruling/no-dispute
    summary: No bond is slashed where nothing is disputed.
    to: contract
    deal: guaranteed
    terms: *penalized
    steps:
      - play: ruled
        split: 0/100
        penalty: 20%
        faulty: {play: asserted, split: null, penalty: null}
      - bond.slash: arbiter
        bond: performance
        amount: 200 units
        harmed: buyer
        basis: ruling
        split: 0/100
        penalty: 20%
        at_issue: true

  - id: slash/to-party/stranger
    summary: An arbiter cannot steer a bond to a friend.
    to: contract
    steps:
      - *notary-at-fault
      - bond.slash: arbiter
        bond: notary
        amount: 300 units
        harmed: buyer
        faulty: {harmed: outsider}
        at_issue: true

  - id: slash/at-stake/other-milestone
    summary: A bond on one milestone does not answer for another.
    to: contract
    deal: staged
    steps:
      - play: asserted
        milestone: draft
      - assert: seller
        milestone: final
      - dispute: buyer
        milestone: final
      - bond.slash: arbiter
        after: PT49H
        bond: asserter-final
        faulty: {bond: asserter-draft}
        amount: 10 units
        harmed: buyer
        of: dispute
        basis: ruling
        split: 0/100
        at_issue: true

  - id: slash/proven-harm/one-fee-<name>
    summary: A tranche's fee is paid once, however many slashes come before its payout.
    tier: convention
    to: contract
    deal: guaranteed
    table:
      # The first slash pays the whole fee of 40.
      - {name: after-two-slashes, harm: 10 units, second: asserter}
      - {name: after-two-bonds, harm: 10 units, second: performance}
      # The first leaves 25 of the bond for the fee, and the second pays the other 15.
      - {name: in-two-parts, harm: 75 units, second: performance}
    steps:
      - {play: ruled, split: 0/100}
      - {bond.slash: arbiter, bond: asserter, amount: <harm>, harmed: buyer}
      - {bond.slash: arbiter, bond: <second>, amount: 10 units, harmed: buyer}
      - enforce: arbiter
    ends: {paid: {arbiter: 40 units}, owed: {}}
