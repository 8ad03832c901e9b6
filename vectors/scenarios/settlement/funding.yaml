# The gate between ACCEPTED and EXECUTED (§7.4).
format: 1
shared:
  opened: &opened
    - play: agreed
    - escrow.open: buyer
  # An execute that is void, or not yet backed, may or may not be said to count.
  execute: &execute {execute: buyer, faulty: {counts: either}}
  only-the-twin-executes: &only-the-twin-executes
    state: EXECUTED
    faulty: {state: ACCEPTED}
  flagged: &flagged
    state: EXECUTED
    warns: {executed/conditions: false}
    faulty:
      state: [EXECUTED, ACCEPTED]
      warns: {executed/conditions: true}

stories:
  # Backing

  - id: executed/funded/one-unit-short
    summary: An escrow that is one unit short does not make EXECUTED.
    steps:
      - *opened
      - *execute
      - escrow.fund: buyer
        faulty: {amount: 999 units, counts: either}
    ends: *only-the-twin-executes

  - id: executed/funded/never-implied
    summary: A funded escrow does not make EXECUTED without an execute.
    steps:
      - *opened
      - escrow.fund: buyer
      - execute: seller
        only: twin
    ends:
      <<: *only-the-twin-executes
      balances: {escrow: 1000 units}

  - id: executed/funded/anchor-on-deposit
    summary: The execute and the deposit may be one transaction.
    steps:
      - *opened
      - execute: buyer
      - escrow.fund: buyer
        with_anchor: true
    ends:
      state: EXECUTED
      tranches: {(whole): EXECUTED}

  - id: <id>
    summary: <summary>
    table:
      - id: executed/funded/smaller-escrow
        summary: A full escrow of a smaller amount is not the agreed one.
        call: {amount: "999"}
        deposit: 999 units
      - id: executed/funded/other-asset
        summary: The agreed amount of another asset is not the agreed escrow.
        call: {asset: USDC}
      - id: executed/for-terms/other-thread
        summary: Another Thread's escrow does not back this one.
        call: {thread_ref: $thread:2}
      - id: executed/for-terms/other-terms
        summary: An escrow for other terms does not back these.
        call: {terms_hash: $digest:other terms}
    steps:
      - play: agreed
      - escrow.open: buyer
        faulty: {call: <call>, counts: either}
      - *execute
      - escrow.fund: buyer
        faulty: {amount: <deposit>, counts: either}
    ends: *only-the-twin-executes

  - id: executed/bonded/missing
    summary: A Thread waits for the agreed performance bond.
    deal: guaranteed
    steps:
      - *opened
      - *execute
      - escrow.fund: buyer
        faulty: {counts: either}
      - bond.post: seller
        role: performance
        only: twin
    ends: *only-the-twin-executes

  - id: executed/bonded/<name>
    summary: The performance bond is that of the terms, though the escrow was opened to ask for less.
    table:
      - {name: escrow-asks-one-less, asked: "199", posted: 199 units}
      - {name: escrow-asks-one-unit, asked: "1", posted: 1 unit}
    deal: guaranteed
    steps:
      - play: agreed
      - escrow.open: buyer
        faulty: {call: {conditions: {performance_bond: <asked>}}, counts: either}
      - *execute
      - {escrow.fund: buyer, faulty: {counts: either}}
      - {bond.post: seller, role: performance, faulty: {amount: <posted>, counts: either}}
    ends: *only-the-twin-executes

  - id: thread/authorized-writer/execute
    summary: An outsider cannot execute.
    steps:
      - *opened
      - escrow.fund: buyer
      - execute: buyer
        faulty: {execute: outsider}
        at_issue: true

  - id: execute/whole-units/profile-decimals
    summary: The profile says how finely an asset divides.
    profile:
      assets: {USDC.e: 6, faulty: {USDC.e: 2}}
    steps:
      - play: agreed
      - execute: buyer
        at_issue: true

  - id: terminate/before-binding/executed
    summary: Nobody walks away from a funded escrow.
    steps:
      - offer: buyer
        only: twin
      - play: executed
        only: faulty
      - terminate: buyer
        at_issue: true
    ends: {state: TERMINATED, faulty: {state: EXECUTED}}

  # Deadlines

  - id: execute/funding-deadline/late
    summary: Funds that come after the deadline do not revive the execute.
    terms:
      escrow: {funding_deadline: PT3H}
    steps:
      - *opened
      - *execute
      - escrow.fund: buyer
        after: PT3H
        window: closes
        faulty: {counts: either}
    ends: *only-the-twin-executes

  - id: execute/funding-deadline/default
    summary: The funding deadline is one hour by default.
    tier: advice
    steps:
      - *opened
      - *execute
      - escrow.fund: buyer
        after: PT59M
        faulty: {after: PT61M, counts: either}
    ends: *only-the-twin-executes

  - id: execute/once/second-try
    summary: A new execute follows only a void one.
    tier: convention
    terms:
      escrow: {funding_deadline: PT3H}
    steps:
      - play: agreed
      - execute: buyer
      - execute: buyer
        after: PT3H
        window: opens
        at_issue: true
      - escrow.open: buyer
        only: twin
      - escrow.fund: buyer
        only: twin
    ends: {state: EXECUTED, faulty: {state: null}}

  - id: execute/once/after-a-void-one
    summary: A new execute may follow a void one, whether or not that is still the head.
    terms:
      escrow: {funding_deadline: PT3H}
    steps:
      - *opened
      - {execute: buyer, name: void, counts: either}
      - {escrow.open: buyer, escrow: "0xe5c2", after: PT4H}
      - {execute: buyer, escrow: "0xe5c2", extends: void, counts: either}
      - {execute: buyer, escrow: "0xe5c2", extends: offer, counts: either}
      - {escrow.fund: buyer, escrow: "0xe5c2"}
    ends: {state: EXECUTED}

  - id: execute/once/when-executed
    summary: An executed Thread is not executed again.
    steps:
      - *opened
      - {execute: buyer, only: faulty}
      - escrow.fund: buyer
      - execute: buyer
        faulty: {after: PT2H}
        at_issue: true

  - id: erasure/after-windows/money-held
    summary: A Thread is not erasable while its escrow holds money.
    steps:
      - play: asserted
      - enforce: seller
        after: PT25H
        only: twin
    ends: {erasable: true, faulty: {erasable: false}}

  # Conditions

  - id: executed/conditions/<name>
    summary: An escrow whose conditions depart from the terms is flagged.
    table:
      - {name: one-second-window, call: {conditions: {challenge_window: PT1S}}}
      - {name: payer-as-arbiter, call: {conditions: {arbiters: [buyer]}}}
      - {name: no-bonds, call: {conditions: {bond_bps: 0}}}
      - {name: provider-impersonated, call: {/parties/1/did: $outsider}}
    steps:
      - play: agreed
      - escrow.open: buyer
        faulty: {call: <call>}
      - execute: buyer
      - escrow.fund: buyer
    ends: *flagged

  - id: executed/conditions/spelt-out
    summary: A window that a milestone inherits in the terms may be spelt out in the escrow.
    deal: staged
    steps:
      - play: agreed
      - escrow.open: buyer
        call:
          /conditions/milestones/0/challenge_window: PT24H
          faulty: {/conditions/milestones/0/challenge_window: PT23H}
      - execute: buyer
      - escrow.fund: buyer
    ends: *flagged
