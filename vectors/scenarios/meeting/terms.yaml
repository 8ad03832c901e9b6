# Terms are checked alike in every Object that carries them, and replace the old ones whole (§7.3, §7.4, §9.2).
format: 1
shared:
  - &carriers
    - {carrier: a-counter, past: [{offer: buyer}], act: counter_offer, by: seller}
    - {carrier: a-second-counter, past: [{offer: buyer}, {counter_offer: seller}], act: counter_offer, by: buyer}
    - {carrier: an-early-amend, past: [{play: agreed}], act: amend, by: [buyer, seller]}
    - {carrier: a-funded-amend, past: [{play: executed}], act: amend, by: [seller, buyer]}
  - &replacing
    - {carrier: a-counter, past: [{offer: buyer}], act: counter_offer, by: seller, then: [{accept: buyer}, {accept: seller}]}
    - {carrier: an-amend, past: [{play: agreed}], act: amend, by: [buyer, seller]}
  - &three-stages
    escrow: {amount: 1000 units}
    milestones: [{id: first, amount: 100 units}, {id: middle, amount: 600 units}, {id: last, amount: 300 units}]
    dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}

stories:
  - id: milestone/sum/<fault>-in-<carrier>
    summary: Later terms' milestones add up to their escrow, whichever of the two has changed.
    tables:
      - *carriers
      - - {fault: one-raised, patch: {/milestones/1/amount: 601 units}}
        - {fault: one-lowered, patch: {/milestones/2/amount: 299 units}}
        - {fault: escrow-raised, patch: {/escrow/amount: 1100 units}}
    terms: *three-stages
    steps:
      - <past>
      - {<act>: <by>, terms: {subject: reworded, faulty: <patch>}, at_issue: true}

  - id: clause/<rule>/<fault>-in-<carrier>
    summary: A later clause is complete by itself, and inherits nothing from the one before.
    tables:
      - *carriers
      - - {rule: appeal-window, fault: missing, gone: {appeal: {appeal_window: null}}}
        - {rule: fields, fault: no-bond, gone: {bond: null}}
        - {rule: fields, fault: no-ruling-deadline, gone: {ruling_deadline: null}}
    deal: appealable
    steps:
      - <past>
      - {<act>: <by>, terms: {subject: reworded, faulty: {dispute: <gone>}}, at_issue: true}

  - id: clause/appeal-window/missing-in-a-memorandum
    summary: A memorandum's clause is checked like an offer's.
    deal: appealable
    terms: {/escrow: {required: false}, dispute: {bond: null, arbiter_fee: null}}
    steps:
      - {memorandum: [buyer, seller], faulty: {terms: {dispute: {appeal: {appeal_window: null}}}}, at_issue: true}

  - id: assert/after-deadline/<name>-by-<carrier>
    summary: What later terms leave out is gone, and the old terms' value does not stand in for it.
    tables:
      - *replacing
      - - {name: grace-shortened, patch: {grace: PT1H}}
        - {name: milestones-dropped, deal: staged, patch: {grace: PT1H, milestones: null}}
    deal: <deal>
    terms: {grace: P20D}
    steps:
      - <past>
      - {<act>: <by>, terms: <patch>}
      - <then>
      - play: funded
      - {assert: buyer, claim: non_performance, since: deadline, after: PT2H}
      - {enforce: buyer, after: PT25H}
    ends: {state: SETTLED, paid: {buyer: {at_least: 1000 units, at_most: 1100 units}}}

  - id: ruling/by-forum/pool-dropped-by-<carrier>
    summary: The forum is that of the terms in force, and nothing is left of the one before.
    table: *replacing
    deal: pooled
    steps:
      - <past>
      - {<act>: <by>, terms: {dispute: {arbiter: $arbiter, arbiter_pool: null}}}
      - <then>
      - [{play: funded}, {assert: seller}, {dispute: buyer}, {beacon: anyone}]
      - {rule: arbiter, faulty: {rule: arbiter-2}, after: PT49H, split: 0/100, at_issue: true}

  - id: payout/whole-tranche/roles-swapped-by-<carrier>
    summary: Who pays and who provides is as the terms in force say.
    table: *replacing
    steps:
      - <past>
      - {<act>: <by>, terms: {escrow: {payer: $seller, provider: $buyer}}}
      - <then>
      - [{play: funded}, {assert: buyer}, {enforce: buyer, after: PT25H}]
    ends: {state: SETTLED, paid: {buyer: {at_least: 1000 units, at_most: 1100 units}, seller: 0 units}}

  - id: executed/bonded/brought-in-by-<carrier>
    summary: A performance bond that only the later terms ask for is needed all the same.
    table: *replacing
    steps:
      - <past>
      - {<act>: <by>, terms: {performance_bond: {amount: 200 units, currency: USDC.e}}}
      - <then>
      - [{escrow.open: buyer}, {execute: buyer, faulty: {counts: either}}, {escrow.fund: buyer}]
      - {bond.post: seller, role: performance, only: twin}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: accept/current-head/again-when-<phase>
    summary: An accept that is repeated later undoes nothing.
    table:
      - {phase: executed, past: {play: executed}, state: EXECUTED}
      - {phase: asserted, past: {play: asserted}, state: ASSERTED}
      - {phase: disputed, past: {play: disputed}, state: CHALLENGED}
    steps:
      - <past>
      - {accept: seller, of: offer, counts: either}
      - {accept: buyer, counts: either}
    ends: {state: <state>, binding: true, terms: offer}
