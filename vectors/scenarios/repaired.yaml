# The repaired protocol (docs/findings/repaired.md). Only `run --repaired` has these.
format: 1
shared:
  # Funded and executed, with no record of that yet.
  unrecorded: &unrecorded
    - play: agreed
    - escrow.open: buyer
    - execute: buyer
    - escrow.fund: buyer
      records: false
  ruled: &ruled
    - play: ruled
      split: 30/70
  waived: &waived
    - play: asserted
    - settle: [buyer, seller]
      split: 60/40
      records: true
  optimistic: &optimistic
    status_enforcement: {mode: optimistic, window: PT1H}

stories:
  # Going live

  - id: repair/escrow-awaits-execute/one-record
    summary: An escrow takes no assert until every party has recorded the execute.
    to: both
    steps:
      - *unrecorded
      - record.execute: buyer
      - record.execute: seller
        only: twin
      - assert: seller
        at_issue: true

  - id: repair/escrow-awaits-execute/other-hash
    summary: Records of different executes do not make an escrow live.
    to: both
    steps:
      - *unrecorded
      - record.execute: buyer
      - record.execute: seller
        faulty: {call: {object_hash: "$digest:another"}}
      - assert: seller
        at_issue: true

  - id: repair/escrow-awaits-execute/lapsed-record
    summary: A record has lapsed at its own `until`.
    to: contract
    steps:
      - *unrecorded
      - record.execute: buyer
        call: {until: 2026-06-01T09:30:00Z}
      - record.execute: seller
        at: 2026-06-01T09:29:59Z
        faulty: {at: 2026-06-01T09:30:00Z}
      - assert: seller
        at_issue: true

  - id: repair/escrow-awaits-execute/outsider
    summary: Only a party records an execute.
    to: contract
    steps:
      - *unrecorded
      - record.execute: seller
        faulty: {record.execute: outsider}
        at_issue: true

  - id: repair/escrow-awaits-execute/unfunded
    summary: An execute is not recorded while a unit is missing.
    to: contract
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - escrow.fund: buyer
        records: false
        faulty: {amount: 999 units}
      - record.execute: seller
        at_issue: true

  - id: repair/cancel-escrow/live
    summary: A party can cancel an escrow only until it is live, and every deposit then goes back.
    to: contract
    deal: guaranteed
    steps:
      - *unrecorded
      - bond.post: seller
        role: performance
        records: false
      - record.execute: buyer
      - record.execute: seller
        only: faulty
      - escrow.cancel: seller
        at_issue: true
    ends:
      - {only: twin, balances: {buyer: 1000 units, seller: 200 units}}
      - {only: faulty, balances: {escrow: 1000 units, bonds: 200 units}}

  - id: repair/cancel-escrow/outsider
    summary: Only a party cancels.
    to: contract
    steps:
      - *unrecorded
      - escrow.cancel: buyer
        faulty: {escrow.cancel: outsider}
        at_issue: true

  - id: repair/cancel-escrow/for-good
    summary: A cancelled escrow takes no deposit, and refunds nothing twice.
    to: contract
    steps:
      - play: agreed
      - escrow.open: buyer
      - escrow.fund: buyer
        amount: 400 units
      - escrow.cancel: buyer
      - escrow.fund: buyer
        amount: 600 units
        counts: false
      - escrow.cancel: buyer
        counts: false
    ends:
      balances: {buyer: 400 units}

  - id: repair/conditions-gate-executed/shorter-window
    summary: An escrow with another challenge window than the terms' does not execute the Thread.
    steps:
      - play: agreed
      - escrow.open: seller
        faulty: {call: {conditions: {challenge_window: PT1H}}}
      - execute: buyer
      - escrow.fund: buyer
    ends:
      state: EXECUTED
      faulty: {state: ACCEPTED}

  # Amending

  - id: repair/amend-updates-conditions/longer-window
    summary: Once all have recorded an amend, the contract keeps the amended window.
    to: both
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {dispute: {challenge_window: PT48H}}
      - assert: seller
      - enforce: seller
        since: assert
        after: PT48H
        faulty: {after: PT47H59M59S}
        at_issue: true

  - id: repair/amend-updates-conditions/one-record
    summary: One party's record of an amend changes no window.
    to: contract
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {dispute: {challenge_window: PT1H}}
        records: false
      - record.amend: seller
      - record.amend: buyer
        only: twin
      - assert: seller
      - enforce: seller
        after: PT1H
        at_issue: true

  - id: repair/amend-updates-conditions/other-conditions
    summary: Records of one amend that differ in their conditions change nothing.
    to: contract
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {dispute: {challenge_window: PT2H}}
        records: false
      - record.amend: buyer
      - record.amend: seller
        faulty: {call: {conditions: {challenge_window: PT1H}}}
      - assert: seller
      - enforce: seller
        after: PT2H
        at_issue: true

  - id: repair/amend-updates-conditions/awaits-the-amount
    summary: An amend that raises the amount is taken on only with its top-up.
    to: contract
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {escrow: {amount: 2000 units}, dispute: {challenge_window: PT1H}}
      - play: adjusted
        only: twin
      - assert: seller
      - enforce: seller
        after: PT1H
        at_issue: true

  - id: repair/amend-updates-conditions/other-provider
    summary: An amend's record cannot change who is paid.
    to: contract
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {dispute: {challenge_window: PT2H}}
        records: false
      - record.amend: buyer
        faulty: {call: {conditions: {payer: seller, provider: buyer}}}
        at_issue: true

  - id: repair/adjust-only-unclaimed/after-an-assert
    summary: A tranche is not adjusted once it has an assert.
    to: contract
    steps:
      - play: executed
      - escrow.approve_adjustment: seller
        amount: 1500 units
      - assert: seller
        only: faulty
      - escrow.adjust: buyer
        amount: 1500 units
        at_issue: true

  - id: repair/old-terms-stand/no-top-up
    summary: While an amend waits for its top-up, an assert under the old terms counts and is paid.
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: {escrow: {amount: 2000 units}}
      - assert: seller
      - enforce: seller
        after: PT24H
    ends:
      state: SETTLED
      paid: {seller: 1000 units}

  # Rulings

  - id: repair/final-ruling-only/appeal-window
    summary: A ruling is not paid while it can be appealed.
    to: both
    deal: appealable
    steps:
      - *ruled
      - enforce: arbiter
        after: PT48H
        faulty: {after: PT47H59M59S}
        at_issue: true

  - id: repair/final-ruling-only/unrecorded
    summary: A ruling that the contract was not told of is not paid.
    to: contract
    steps:
      - play: disputed
      - rule: arbiter
        after: PT49H
        split: 30/70
        faulty: {records: false}
      - enforce: arbiter
        at_issue: true

  - id: repair/final-ruling-only/unrecorded-rule
    summary: A rule counts only with its record.
    steps:
      - play: disputed
      - rule: arbiter
        after: PT49H
        split: 30/70
        faulty: {records: false}
        at_issue: true

  - id: repair/final-ruling-only/other-split
    summary: Only the split that was recorded is paid.
    to: contract
    steps:
      - *ruled
      - enforce: arbiter
        faulty: {split: 31/69}
        at_issue: true

  - id: repair/final-ruling-only/other-hash
    summary: Only the ruling that was recorded is paid.
    to: contract
    steps:
      - *ruled
      - enforce: arbiter
        faulty: {outcome: {basis_anchor: "$digest:another"}}
        at_issue: true

  - id: repair/final-ruling-only/slash
    summary: No bond is slashed on a ruling that can still be appealed.
    to: contract
    deal: [appealable, guaranteed]
    steps:
      - *ruled
      - bond.slash: arbiter
        bond: performance
        amount: 50 units
        harmed: buyer
        after: PT48H
        faulty: {after: PT47H59M59S}
        at_issue: true

  - id: repair/final-ruling-only/during-evidence
    summary: No ruling is recorded while evidence is being taken.
    to: contract
    steps:
      - play: disputed
      - rule: arbiter
        split: 30/70
        after: PT48H
        faulty: {after: PT47H59M59S}
        at_issue: true

  - id: repair/final-ruling-only/late
    summary: No ruling is recorded once the arbiter's turn has lapsed.
    to: contract
    steps:
      - play: disputed
      - rule: arbiter
        split: 30/70
        after: PT119H59M59S
        faulty: {after: PT120H}
        at_issue: true

  - id: repair/final-ruling-only/not-its-turn
    summary: A panellist records nothing in the arbiter's turn.
    to: contract
    deal: appealable
    steps:
      - play: disputed
      - rule: arbiter
        after: PT49H
        split: 30/70
        faulty: {rule: panellist-1}
        at_issue: true

  - id: repair/final-ruling-only/second-ruling
    summary: An arbiter cannot record another ruling over its first.
    to: contract
    deal: appealable
    steps:
      - play: disputed
      - wait: PT49H
      - rule: arbiter
        split: 30/70
        only: faulty
      - rule: arbiter
        split: 100/0
        at_issue: true

  - id: repair/final-ruling-only/late-appeal
    summary: An appeal is recorded only within its window.
    to: both
    deal: appealable
    steps:
      - *ruled
      - appeal: seller
        after: PT47H59M59S
        faulty: {after: PT48H}
        at_issue: true

  - id: repair/final-ruling-only/outsiders-appeal
    summary: Only a party's account records an appeal.
    to: contract
    deal: appealable
    steps:
      - *ruled
      - appeal: seller
        faulty: {account: outsider}
        at_issue: true

  - id: repair/final-ruling-only/appealed
    summary: An appealed ruling is paid only once the panel has let its time lapse.
    to: both
    deal: appealable
    steps:
      - *ruled
      - appeal: seller
      - enforce: buyer
        after: PT72H
        faulty: {after: PT71H59M59S}
        at_issue: true

  - id: repair/final-ruling-only/minority
    summary: One panellist of three makes no ruling.
    to: contract
    deal: appealable
    steps:
      - *ruled
      - appeal: seller
      - rule: [panellist-1, panellist-2]
        split: 100/0
        faulty: {rule: panellist-1}
      - enforce: seller
        at_issue: true

  - id: repair/final-ruling-only/one-vote-twice
    summary: A panellist that records twice has one vote.
    to: contract
    deal: appealable
    steps:
      - *ruled
      - appeal: seller
      - rule: panellist-1
        split: 100/0
      - record.ruling: panellist-2
        faulty: {record.ruling: panellist-1}
      - enforce: seller
        at_issue: true

  - id: repair/final-ruling-only/overturned
    summary: Once the panel has ruled, the first ruling is not paid.
    to: contract
    deal: appealable
    steps:
      - play: ruled
        split: 30/70
        name: first
      - appeal: seller
      - rule: [panellist-1, panellist-2]
        split: 100/0
      - enforce: buyer
        after: PT72H
        faulty: {of: first}
        at_issue: true

  - id: repair/party-enforces-ruling/fee
    summary: A party enforces a final ruling, and the fee still goes to the arbiter.
    to: both
    steps:
      - *ruled
      - enforce: buyer
    ends:
      paid: {arbiter: 40 units, seller: 300 units, buyer: 760 units}

  - id: repair/party-enforces-ruling/panel-shares-the-fee
    summary: The fee is shared by those who made the ruling, and the last to vote gets the odd unit.
    to: contract
    deal: appealable
    terms: {dispute: {arbiter_fee: 41 units}}
    steps:
      - *ruled
      - appeal: seller
      - rule: [panellist-3, panellist-1]
        split: 100/0
      - enforce: seller
    ends:
      paid: {panellist-3: 21 units, panellist-1: 20 units, arbiter: 0 units, seller: 1059 units}

  - id: repair/party-enforces-ruling/outsider
    summary: An outsider enforces no ruling.
    to: contract
    steps:
      - *ruled
      - enforce: seller
        faulty: {account: outsider}
        at_issue: true

  - id: repair/party-enforces-assert/other-party
    summary: The other party can enforce an assert, but only once it has stood.
    to: both
    steps:
      - play: asserted
      - enforce: buyer
        after: PT24H
        faulty: {after: PT23H59M59S}
        at_issue: true
    ends:
      paid: {seller: 1000 units, faulty: {seller: 0 units}}

  # Silent arbiters

  - id: repair/timeout-basis/silent-arbiter
    summary: The timeout default is paid once the arbiter's turn has lapsed.
    to: both
    terms: {dispute: {timeout_default: {release_bps: 2000, refund_bps: 8000}}}
    steps:
      - play: disputed
      - enforce: buyer
        of: dispute
        split: 20/80
        after: PT120H
        faulty: {after: PT119H59M59S}
        at_issue: true
    ends:
      paid: {buyer: 800 units, faulty: {buyer: 0 units}}

  - id: repair/timeout-basis/other-split
    summary: Only the timeout default is paid, which is an even split unless the clause has another.
    to: both
    steps:
      - play: disputed
      - enforce: buyer
        of: dispute
        after: PT120H
        split: 50/50
        faulty: {split: 49/51}
        at_issue: true

  - id: repair/timeout-basis/panels-turn
    summary: The panel has its turn before the timeout default applies.
    to: both
    deal: appealable
    steps:
      - play: disputed
      - enforce: seller
        of: dispute
        split: 50/50
        after: PT192H
        faulty: {after: PT191H59M59S}
        at_issue: true

  - id: repair/timeout-basis/after-a-ruling
    summary: A case that was ruled on never times out.
    to: contract
    steps:
      - play: disputed
      - rule: arbiter
        after: PT49H
        split: 0/100
        only: faulty
      - enforce: seller
        of: dispute
        split: 50/50
        after: P30D
        at_issue: true

  - id: repair/one-redraw/pool
    summary: A pool has two turns, and then the timeout default applies.
    to: both
    deal: pooled
    steps:
      - play: disputed
      - enforce: buyer
        of: dispute
        split: 50/50
        after: PT192H
        faulty: {after: PT191H59M59S}
        at_issue: true

  - id: repair/one-redraw/replacement-rules
    summary: A member of the pool records a ruling in the second turn, and not after it.
    to: contract
    deal: pooled
    steps:
      - play: disputed
      - rule: arbiter-2
        split: 30/70
        after: PT191H59M59S
        faulty: {after: PT192H}
        at_issue: true

  - id: repair/timely-formula/late
    summary: Under small claims, the contract refuses a dispute after the window.
    to: contract
    deal: small-claims
    steps:
      - play: asserted
      - dispute: buyer
        after: PT23H59M59S
        faulty: {after: PT24H}
        at_issue: true

  - id: repair/status-challenge-lapses/undecided
    summary: A status challenge that nobody resolves fails after one challenge window.
    to: contract
    profile: *optimistic
    steps:
      - play: asserted
      - enforce: seller
        after: PT24H
      - status.challenge: buyer
      - status.finalize: seller
        after: PT24H
        faulty: {after: PT23H59M59S}
        at_issue: true
    ends:
      paid: {seller: 1000 units, faulty: {seller: 0 units}}

  - id: repair/status-challenge-lapses/then-no-mutual-settlement
    summary: Once a challenge has failed, the parties can no longer settle in place of the payout.
    to: contract
    deal: appealable
    profile: *optimistic
    steps:
      - *ruled
      - {enforce: arbiter, after: PT49H}
      - status.challenge: buyer
        name: challenge
      - {escrow.approve_settlement: [buyer, seller], of: offer, split: 50/50}
      - enforce: buyer
        of: offer
        split: 50/50
        since: challenge
        after: PT23H59M59S
        faulty: {after: PT24H}
        at_issue: true

  - id: repair/final-ruling-only/<name>
    summary: The arbiter's record alone decides whether it keeps its bond, whatever is anchored.
    to: contract
    table:
      - {name: bond-kept-with-no-anchor, act: {record.ruling: arbiter, after: PT49H, split: 30/70, of: dispute}, pays: {escrow.settle: buyer, of: dispute, basis: ruling, split: 30/70, after: P9D}, counts: true}
      - {name: bond-lost-despite-an-anchor, act: {rule: arbiter, after: PT49H, split: 30/70, records: false}, pays: {escrow.settle: buyer, of: dispute, basis: formula_split, split: 50/50, after: P9D}, counts: false}
    steps:
      - play: executed
      - {bond.post: arbiter, role: arbiter, amount: 500 units}
      - [{assert: seller}, {dispute: buyer}]
      - <act>
      - <pays>
      - {bond.release: arbiter, bond: arbiter, counts: <counts>}

  - id: repair/amend-updates-conditions/forum-awaits-the-formula
    summary: An amend that gives small claims a forum waits until the disputed tranche is paid.
    to: contract
    deal: small-claims
    steps:
      - play: disputed
      - record.amend: [buyer, seller]
        of: offer
        call: {conditions: {split: null, forum: {arbiter: arbiter, evidence_window: PT1H, ruling_deadline: PT1H}}}
      - {enforce: buyer, of: dispute, basis: formula_split, split: 50/50}

  # Waivers

  - id: repair/waiver-bars-other-payouts/earlier-assert
    summary: After a waiver, an earlier assert is not paid.
    to: contract
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 60/40
        only: faulty
      - enforce: seller
        of: assert
        after: PT24H
        at_issue: true

  - id: repair/waiver-bars-other-payouts/dispute
    summary: After a waiver, no dispute is recorded.
    to: contract
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 60/40
        only: faulty
      - dispute: buyer
        at_issue: true

  - id: repair/waiver-bars-other-payouts/assert-on-a-milestone
    summary: A waiver of the whole bars an assert on any milestone.
    to: contract
    deal: staged
    steps:
      - play: executed
      - rescind: [buyer, seller]
        split: 10/90
        only: faulty
      - assert: seller
        milestone: draft
        at_issue: true

  - id: repair/waiver-bars-other-payouts/taken-back
    summary: An assent that completed a waiver cannot be replaced, and the waiver is paid.
    to: contract
    steps:
      - *waived
      - escrow.approve_settlement: buyer
        of: settle
        split: 0/100
        counts: false
      - enforce: seller
    ends:
      paid: {seller: 600 units, buyer: 400 units}

  - id: repair/waiver-is-assent/no-assents
    summary: A settle counts only once every party's account has assented to it.
    steps:
      - play: asserted
      - settle: [buyer, seller]
        split: 60/40
        faulty: {records: false}
        at_issue: true

  # The chain

  - id: repair/forum-survives-forks/dispute
    summary: A dispute counts though another milestone's assert has moved the head.
    deal: staged
    steps:
      - play: asserted
        milestone: draft
        name: first
      - assert: seller
        milestone: final
      - dispute: buyer
        milestone: draft
        extends: first
    ends:
      milestones: {draft: CHALLENGED, final: ASSERTED}

  - id: repair/forum-owns-its-ids/appeal
    summary: The other party cannot use up an appeal's id.
    deal: appealable
    steps:
      - *ruled
      - accept: buyer
        object: {object_id: "$id:999"}
        counts: either
      - appeal: seller
        object: {object_id: "$id:999"}
    ends:
      state: APPEALED
