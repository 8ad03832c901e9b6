# Tranches that settle and freeze independently (§7.3).
format: 1
shared:
  # The seller asserts the draft, waits, and is paid.
  draft-delivered: &draft-delivered
    - {assert: seller, milestone: draft}
    - {enforce: seller, after: PT25H}
  inspected: &inspected {acceptance_criteria: [{kind: attestation}]}
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  one-size: &one-size
    dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}
  # A contract may take a repeat that moves nothing. Ours refuses it.
  repeat: &repeat
    - {accepted: either}
    - {suffix: -refused, tier: convention}

stories:
  # Independence

  - id: tranche/exists/first-of-two
    summary: A milestone releases only its tranche, and the Thread stays EXECUTED.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: executed
      - *draft-delivered
    ends:
      state: EXECUTED
      tranches: {draft: SETTLED, final: EXECUTED}
      balances:
        - {seller: 400 units, escrow: 600 units, bonds: 100 units}
        - {seller: 500 units, escrow: 600 units}

  - id: assert/bonded/share-of-the-tranche
    summary: A bond is sized on its tranche, and is held after the payout until it is released.
    tier: convention
    to: both
    deal: staged
    steps:
      - play: executed
      - *draft-delivered
    ends:
      balances: {seller: 400 units, escrow: 600 units, bonds: 40 units}

  - id: tranche/exists/out-of-order
    summary: The Thread closes with its last unpaid tranche, not with the one listed last.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: final
      - enforce: seller
        after: PT25H
      - assert: seller
        milestone: draft
        only: twin
      - enforce: seller
        after: PT25H
        only: twin
    ends:
      state: SETTLED
      paid: {seller: {at_least: 1000 units, at_most: 1200 units}}
      holds: {escrow: 0 units}
      faulty: {state: EXECUTED, paid: {seller: {at_least: 600 units, at_most: 700 units}}, holds: {escrow: 400 units}}

  - id: enforce/undisputed/only-its-tranche
    summary: A dispute freezes its own tranche, and no other.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: draft
      - assert: seller
        milestone: final
      - dispute: buyer
        milestone: final
        faulty: {milestone: draft}
      - enforce: seller
        milestone: draft
        after: PT25H
        at_issue: true
    ends:
      tranches: {draft: SETTLED, final: CHALLENGED}
      faulty:
        tranches: {draft: CHALLENGED, final: FINALIZED}

  - id: enforce/window-elapsed/own-window
    summary: A milestone's own window of six hours governs it.
    also: [milestone/window]
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: final
      - enforce: seller
        after: PT6H
        window: opens
        at_issue: true

  - id: milestone/window/late-dispute
    summary: A dispute after a milestone's own window is late, though the clause's is still open.
    also: [dispute/in-window]
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: final
      - dispute: buyer
        milestone: final
        after: PT5H
        faulty: {after: PT7H}
        at_issue: true

  - id: assert/after-deadline/own-deadline
    summary: A milestone's own deadline governs it.
    to: both
    deal: staged
    steps:
      - play: executed
      - assert: buyer
        claim: non_performance
        milestone: draft
        faulty: {milestone: final}
        after: PT1H
        since: deadline
        at_issue: true

  - id: bond/forfeit/one-milestone
    summary: A ruling divides its own tranche, and takes only the bond staked on it.
    tier: convention
    to: both
    deal: staged
    steps:
      - play: asserted
        milestone: draft
      - assert: seller
        milestone: final
      - dispute: buyer
        milestone: final
      - rule: arbiter
        milestone: final
        after: PT49H
        split: 0/100
      - enforce: arbiter
    ends:
      # The buyer has the 600, and the 20 that the fee leaves of the seller's bond. Bonds of 40 and 60 are still held.
      balances: {buyer: 620 units, arbiter: 40 units, escrow: 400 units, bonds: 100 units}

  - id: mutual/all-assent/one-milestone
    summary: A settle may be scoped to one milestone.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: draft
      - settle: [buyer, seller]
        milestone: draft
        split: 90/10
      - escrow.approve_settlement: [buyer, seller]
      - enforce: [buyer, seller]
    ends:
      state: EXECUTED
      balances:
        - {seller: 360 units, buyer: 40 units, escrow: 600 units, bonds: 100 units}
        - {seller: 460 units, buyer: 40 units, escrow: 600 units}

  # Scopes

  - id: tranche/exists/unknown
    summary: An assert names a milestone of the terms.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: executed
      - assert: seller
        milestone: draft
        faulty: {milestone: bonus}
        at_issue: true

  - id: tranche/exists/whole-for-a-part
    summary: An assert on one milestone does not release the whole escrow.
    also: [enforce/when-final]
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: draft
      - enforce: seller
        faulty: {outcome: {milestone: null}}
        after: PT25H
        at_issue: true
    ends:
      holds: {escrow: 600 units, faulty: {escrow: 1000 units}}

  - id: enforce/when-final/other-milestone
    summary: An assert on one milestone does not release another.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: asserted
        milestone: draft
      - enforce: seller
        faulty: {outcome: {milestone: final}}
        after: PT25H
        at_issue: true

  - id: tranche/pays-once/milestone<suffix>
    summary: A second enforce of one milestone is not paid from another's funds.
    also: [enforce/when-final]
    to: both
    deal: staged
    terms: *one-size
    tier: <tier>
    table: *repeat
    steps:
      - play: executed
      - *draft-delivered
      - enforce: seller
        only: faulty
        accepted: <accepted>
        at_issue: true
    ends:
      holds: {escrow: 600 units}

  - id: tranche/pays-once/asserted-again
    summary: A paid milestone cannot be asserted again.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - play: executed
      - *draft-delivered
      - assert: seller
        milestone: final
        faulty: {milestone: draft}
        at_issue: true

  - id: tranche/exists/all-the-rest
    summary: An assert that names no milestone covers all that are unpaid.
    tier: convention
    to: both
    deal: staged
    steps:
      - play: executed
      - *draft-delivered
      - assert: seller
      - enforce: seller
        after: PT25H
    ends:
      state: SETTLED
      paid: {seller: 1000 units}

  - id: enforce/window-elapsed/longest-window
    summary: An assert on the whole has the longest of its milestones' windows.
    tier: convention
    to: both
    terms:
      milestones:
        - {id: draft, amount: 400 units}
        - {id: audit, amount: 600 units, challenge_window: PT72H}
    steps:
      - play: asserted
      - enforce: seller
        after: PT73H
        faulty: {after: PT71H}
        at_issue: true

  - id: assert/one-per-tranche/whole-over-a-frozen-part
    summary: An assert on the whole does not thaw a disputed milestone.
    to: both
    deal: staged
    steps:
      - play: executed
        faulty: {play: disputed, milestone: draft}
      - assert: seller
        at_issue: true

  - id: tranche/exists/paid-ones-stay-apart
    summary: An assert on the whole merges the unpaid milestones, and leaves the paid ones as they are.
    tier: convention
    deal: staged
    steps:
      - play: executed
      - *draft-delivered
      - assert: seller
    ends:
      tranches: {(whole): ASSERTED, draft: SETTLED}

  # Criteria

  - id: criterion/standing/not-cited
    summary: An assert is judged by the evidence that it cites, and counts either way.
    tier: convention
    terms: *inspected
    steps:
      - attest: notary
        thread: 2
      - play: executed
      - assert: seller
        body: {evidence: [$hash:attest]}
        criteria_met: true
        faulty: {body: {evidence: []}, criteria_met: false}
      - revoke: notary
        thread: 2
    ends: {state: ASSERTED}

  - id: criterion/standing/revoked-before-the-assert
    summary: Evidence is judged at the assert's anchor time.
    tier: convention
    terms: *inspected
    steps:
      - attest: notary
        thread: 2
      - revoke: notary
        thread: 2
        only: faulty
      - play: executed
      - assert: seller
        body: {evidence: [$hash:attest]}
        criteria_met: true
        faulty: {criteria_met: false}
      - revoke: notary
        thread: 2
        only: twin
    ends: {state: ASSERTED}

  - id: enforce/when-final/attestation-releases-nothing
    summary: An attestation that meets the criteria releases no money by itself (§7.4).
    terms: *inspected
    steps:
      - play: executed
      - attest: notary
        thread: 2
      - wait: PT999H
    ends:
      state: EXECUTED
      balances: {escrow: 1000 units}

  - id: criterion/observed/own-criteria
    summary: A milestone's own criteria govern an assert on it.
    deal: staged
    terms:
      acceptance_criteria: [{kind: attestation}]
      /milestones/1/acceptance_criteria: [{kind: attestation, witnessing: observed}]
    steps:
      - attest: notary
        thread: 2
        body: {witnessing: relayed}
      - play: executed
      - assert: seller
        milestone: draft
        body: {evidence: [$hash:attest]}
        criteria_met: true
        faulty: {milestone: final, criteria_met: false}

  - id: tranche/exists/merged-and-then-<name>
    summary: An assert of the whole merges the milestones for good, so none can be named again.
    tier: convention
    to: contract
    deal: staged
    table:
      - {name: asserted, verb: assert, by: seller}
      - {name: assented-to, verb: escrow.approve_settlement, by: buyer, of: offer, split: 50/50}
      - {name: resized, verb: escrow.approve_adjustment, by: seller, amount: 300 units}
    steps:
      - play: executed
      - {assert: seller, only: faulty}
      - {<verb>: <by>, milestone: draft, of: <of>, split: <split>, amount: <amount>, at_issue: true}

  - id: tranche/pays-once/<name>
    summary: A milestone is not paid both by name and as part of the whole.
    to: contract
    deal: staged
    table:
      - {name: the-whole-and-then-a-part, second: draft}
      - {name: a-part-and-then-the-whole, first: draft}
    steps:
      # Another deal's money, for a contract that pays twice to take.
      - {play: executed, thread: 2}
      - play: executed
      - {assert: seller, milestone: <first>, name: one, counts: either}
      - {assert: seller, milestone: <second>, name: other, counts: either}
      - {escrow.settle: seller, of: other, milestone: <second>, after: PT25H, counts: either}
      - {escrow.settle: seller, of: one, milestone: <first>, counts: either}
    ends: {paid: {seller: {at_most: 1200 units}}} # The escrow, and both bonds.
