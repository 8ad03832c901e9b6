# A formula instead of a forum (§9.4).
format: 1
stories:
  # Formulas

  - id: enforce/window-elapsed/small-claims
    summary: The happy path is unchanged, and needs no bond.
    to: both
    deal: small-claims
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
    ends:
      state: SETTLED
      balances: {seller: 1000 units}

  - id: enforce/signer/formula-by-<party>
    summary: Either party enforces the formula at once, and nobody else.
    contract_tier: convention
    to: both
    table: [{party: buyer}, {party: seller}]
    deal: small-claims
    terms: {dispute: {split: {release_bps: 3000, refund_bps: 7000}}}
    steps:
      - play: disputed
      - enforce: <party>
        faulty: {enforce: outsider}
        of: dispute
        at_issue: true
    ends:
      balances: {seller: 300 units, buyer: 700 units}
      faulty:
        balances: {escrow: 1000 units}

  - id: small-claims/no-forum/one-unit
    summary: A dispute over a single unit ends in the formula, with no arbiter and no fee.
    to: both
    deal: small-claims
    terms:
      escrow: {amount: "0.000001"}
      dispute: {split: {release_bps: 0, refund_bps: 10000}}
    steps:
      - play: disputed
      - enforce: buyer
        of: dispute
    ends:
      state: SETTLED
      balances: {buyer: 1 unit}

  - id: enforce/matches/formula
    summary: The directive is the split that was recorded at funding.
    to: both
    deal: small-claims
    steps:
      - play: disputed
      - enforce: buyer
        of: dispute
        faulty: {split: 49.99/50.01}
        at_issue: true

  - id: enforce/basis/formula
    summary: The formula's directive names the dispute.
    contract_tier: convention
    to: both
    deal: small-claims
    steps:
      - play: disputed
      - enforce: buyer
        of: dispute
        faulty: {outcome: {basis_anchor: $hash:assert}}
        at_issue: true

  - id: formula/needs-dispute/undisputed
    summary: The formula is not paid without a dispute.
    also: [enforce/when-final]
    to: both
    deal: small-claims
    steps:
      - play: disputed
        faulty: {play: asserted}
      - enforce: buyer
        of: dispute
        faulty: {of: assert, basis: formula_split, split: 50/50}
        at_issue: true

  - id: enforce/undisputed/small-claims
    summary: A timely dispute bars the full release.
    also: [enforce/basis, enforce/matches]
    to: both
    deal: small-claims
    steps:
      - play: asserted
        faulty: {play: disputed}
      - enforce: seller
        after: PT25H
        at_issue: true

  - id: dispute/bonded/small-claims
    summary: A bond that the clause does ask for is needed, and comes back.
    to: both
    deal: small-claims
    terms: {dispute: {bond: {bps_of_escrow: 100}}}
    steps:
      - play: asserted
      - dispute: buyer
        faulty: {bond: none}
        at_issue: true
      - enforce: buyer
        only: twin
        of: dispute
      - bond.release: buyer
        only: twin
        bond: challenger
        counts: either
    ends:
      balances:
        - {seller: 500 units, buyer: 510 units, bonds: 10 units}
        - {seller: 510 units, buyer: 510 units}
      faulty: {balances: null}

  - id: dispute/in-window/small-claims
    summary: As written a late dispute still takes the split; refusing it is safer.
    to: both
    deal: small-claims
    steps:
      - play: asserted
      - dispute: buyer
        after: PT25H
        counts: either
      - enforce: buyer
        of: dispute
        counts: either
    ends:
      balances:
        - {seller: 500 units, buyer: 500 units}
        - {escrow: 1000 units}

  - id: dispute/in-window/no-formula
    summary: An assert that has stood is final, so the formula's enforce does not count after a late dispute.
    also: [enforce/basis, chain/current-head]
    deal: small-claims
    steps:
      - play: asserted
      - dispute: buyer
        after: PT23H
        faulty: {after: PT25H, counts: false, accepted: either}
      - enforce: buyer
        of: dispute
        at_issue: true

  - id: enforce/undisputed/late-dispute
    summary: A late dispute does not stop the asserter from being paid.
    to: both
    deal: small-claims
    steps:
      - play: asserted
      - dispute: buyer
        after: PT25H
        counts: false
        accepted: either
      - enforce: seller
    ends:
      balances: {seller: 1000 units}

  # No forum

  - id: formula/small-claims-only/optimistic
    summary: Under the optimistic profile no party can pay itself by formula.
    to: contract
    steps:
      - play: disputed
      - rule: arbiter
        only: twin
        after: PT49H
        split: 50/50
      - enforce: arbiter
        only: twin
      - enforce: buyer
        only: faulty
        of: dispute
        split: 50/50
        at_issue: true

  - id: small-claims/no-forum/ruling
    summary: Under small claims no arbiter has a say, even if the conditions list one.
    tier: convention
    to: contract
    deal: small-claims
    steps:
      - play: agreed
      - escrow.open: buyer
        call: {conditions: {arbiters: [arbiter]}}
      - escrow.fund: buyer
      - assert: seller
      - dispute: buyer
      - enforce: buyer
        of: dispute
        faulty: {enforce: arbiter, basis: ruling, split: 0/100}
        at_issue: true

  - id: small-claims/no-forum/no-arbiter
    summary: Under small claims a ruling is never paid.
    also: [enforce/basis, enforce/matches, enforce/signer]
    to: both
    deal: small-claims
    steps:
      - play: disputed
      - rule: arbiter
        only: faulty
        after: PT49H
        split: 0/100
        counts: false
      - enforce: buyer
        of: dispute
        faulty: {enforce: arbiter, of: rule}
        at_issue: true

  - id: evidence/open-dispute/small-claims
    summary: A small claim has no evidence phase.
    deal: small-claims
    steps:
      - play: disputed
      - evidence: seller
        only: faulty
        at_issue: true
    ends: {state: [CHALLENGED, FINALIZED]}
