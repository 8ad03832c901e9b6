# An arbiter that misses its deadline forfeits its bond (§9.4).
format: 1
shared:
  disputed: &disputed
    - play: executed
    - {bond.post: arbiter, role: arbiter, amount: 500 units}
    - assert: seller
    - dispute: buyer
  panel: &panel [panellist-1, panellist-2, panellist-3]
  # The twin's arbiter rules in time, and is upheld on appeal.
  heard: &heard
    - {rule: arbiter, after: PT49H, split: 0/100, only: twin}
    - {appeal: seller, after: PT47H, only: twin}
    - {rule: *panel, since: dispute, after: PT121H, split: 0/100}
    - enforce: *panel
stories:
  - id: bond/arbiter-default/escalated
    summary: An arbiter whose case went to the panel for its silence does not get its bond back.
    deal: appealable
    steps:
      - *disputed
      - *heard
      - {bond.release: arbiter, bond: arbiter, counts: either}
    ends:
      paid: {arbiter: {at_least: 500 units}}
      faulty: {paid: {arbiter: 0 units}}

  - id: bond/arbiter-default/rescinded
    summary: The parties' own way out does not excuse an arbiter that had missed its deadline.
    tier: convention
    to: both
    steps:
      - *disputed
      - {rescind: [buyer, seller], split: 50/50, after: PT119H, faulty: {after: PT121H}}
      - enforce: [buyer, seller]
      - {bond.release: arbiter, bond: arbiter, at_issue: true}

  - id: bond/arbiter-default/late-ruling
    summary: A ruling after the deadline does not save the arbiter's bond, whoever asks for it.
    tier: convention
    to: both
    deal: appealable
    steps:
      - *disputed
      - {rule: arbiter, after: PT49H, split: 0/100, only: twin}
      - {appeal: seller, after: PT47H, only: twin}
      - {rule: arbiter, after: PT120H, split: 0/100, counts: false, only: faulty}
      - {rule: *panel, since: dispute, after: PT121H, split: 0/100}
      - enforce: *panel
      - {bond.release: panellist-1, bond: arbiter, at_issue: true}

  - id: bond/arbiter-default/no-clock
    summary: A contract that was told no deadline infers the default from who ruled, unless the forum says otherwise.
    tier: convention
    to: both
    deal: appealable
    steps:
      - play: agreed
      - {escrow.open: buyer, call: {conditions: {ruling_window: null}}}
      - execute: buyer
      - escrow.fund: buyer
      - {bond.post: arbiter, role: arbiter, amount: 500 units}
      - assert: seller
      - dispute: buyer
      - *heard
      - {bond.release: arbiter, bond: arbiter, at_issue: true}
      - {bond.release: panellist-2, bond: arbiter, only: faulty}
    ends: {paid: {arbiter: 500 units}}

  - id: bond/arbiter-default/not-drawn
    summary: A member of the pool who was never drawn gets its bond back.
    tier: convention
    deal: pooled
    steps:
      - play: executed
      - {bond.post: arbiter-1, role: arbiter, amount: 500 units}
      - assert: seller
      - dispute: buyer
      - beacon: arbiter-2
      - {beacon: arbiter-3, after: PT121H}
      - {rule: arbiter-3, split: 0/100}
      - enforce: arbiter-3
      - {bond.release: arbiter-1, bond: arbiter}
    ends: {paid: {arbiter-1: 500 units}}

  - id: bond/arbiter-default/ruled-only-<where><suffix>
    summary: A ruling on an earlier dispute, or in another Thread, is none on this one.
    tier: convention
    to: both
    deal: [staged, appealable]
    tables:
      - - where: on-an-earlier-milestone
          before: [{assert: seller, milestone: draft}, {dispute: buyer, milestone: draft}, {rule: arbiter, milestone: draft, after: PT49H, split: 0/100}]
          then: {enforce: arbiter, milestone: draft, after: PT49H}
        - where: in-another-thread
          before: {play: disputed, thread: 2, milestone: draft}
          meanwhile: {rule: arbiter, thread: 2, milestone: draft, after: PT49H, split: 0/100}
          then: [{assert: seller, milestone: draft}, {enforce: seller, milestone: draft, after: PT25H}]
      - [{suffix: ""}, {suffix: -with-no-clock, call: {conditions: {ruling_window: null}}}]
    steps:
      - [{play: agreed}, {escrow.open: buyer, call: <call>}, {execute: buyer}, {escrow.fund: buyer}]
      - {bond.post: arbiter, role: arbiter, amount: 500 units}
      - <before>
      - <then>
      - [{assert: seller, milestone: final}, {dispute: buyer, milestone: final, name: unheard}]
      - <meanwhile>
      - {rule: arbiter, milestone: final, since: unheard, after: PT50H, split: 0/100, only: twin}
      - {appeal: seller, milestone: final, after: PT47H, only: twin}
      - {rule: *panel, milestone: final, since: unheard, after: PT121H, split: 0/100}
      - {enforce: *panel, milestone: final}
      - {bond.release: arbiter, bond: arbiter, at_issue: true}
