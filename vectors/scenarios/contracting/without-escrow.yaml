# Acceptance criteria with no escrow use the full machine (§7.2).
format: 1
shared:
  # §7.2 has every execute name an escrow, so the strict stories open one that holds nothing.
  empty: &empty
    escrow: {required: false, amount: "0", currency: USDC.e}
    acceptance_criteria: [{kind: attestation}]
  executed: &executed
    - play: agreed
    - escrow.open: buyer
    - execute: buyer
  none: &none
    escrow: null
    acceptance_criteria: [{kind: attestation}]
  unbacked: &unbacked {bond: none, call: false}
stories:
  - id: execute/criteria-only/executed
    summary: Terms with acceptance criteria and no money are executed.
    terms: *empty
    steps: [*executed]
    ends: {state: EXECUTED}

  - id: execute/criteria-only/non-performance
    summary: With acceptance criteria and no money, an undisputed assert still becomes final.
    terms: *empty
    steps:
      - *executed
      - {assert: buyer, claim: non_performance, since: deadline, after: PT1H}
      - wait: PT25H
    ends: {state: FINALIZED}

  - id: execute/criteria-only/no-contract
    summary: With no escrow an execute needs no contract, and there is still only one.
    tier: convention
    terms: *none
    steps:
      - play: agreed
      - execute: seller
      - {execute: buyer, counts: false}
    ends: {state: EXECUTED, erasable: false}

  - id: execute/criteria-only/ruled
    summary: With no escrow a dispute runs to its end, with no bond and no call.
    tier: convention
    terms: *none
    steps:
      - play: agreed
      - execute: buyer
      - {assert: seller, <<: *unbacked, criteria_met: false}
      - {dispute: buyer, <<: *unbacked}
      - evidence: buyer
      - {rule: arbiter, after: PT49H, split: 0/100}
      - {enforce: seller, call: false, counts: false}
      - {enforce: arbiter, call: false}
    ends: {state: SETTLED, erasable: true, warns: {contract/diverged: false}}

  - id: execute/criteria-only/amended
    summary: With no escrow an amend moves the deadline at once, and a rescind needs no split.
    tier: convention
    terms: *none
    steps:
      - play: agreed
      - execute: buyer
      - {amend: [buyer, seller], terms: {acceptance_criteria: null}, counts: false}
      - {amend: [buyer, seller], terms: {deadline: 2026-06-20T09:00:00Z}}
      - {assert: buyer, claim: non_performance, <<: *unbacked, at: 2026-06-10T09:00:00Z, counts: false}
      - rescind: [buyer, seller]
    ends: {state: RESCINDED, erasable: true}
