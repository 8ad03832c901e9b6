# Where fuzzing showed this implementation or the reference to depart from the manual.
format: 1
stories:
  - id: sitting-arbiter-outlasts-an-amendment
    summary: An amendment does not unseat the arbiter of an open dispute.
    tier: convention
    steps:
      - play: disputed
      - { amend: [buyer, seller], terms: { dispute: { arbiter: $successor } } }
      - { rule: arbiter, faulty: { rule: successor }, after: PT49H, split: 0/100, at_issue: true }

  - id: sitting-panel-outlasts-an-amendment
    summary: Nor does it unseat a panel that has taken over.
    tier: convention
    deal: appealable
    artifacts:
      successors: { id: panel, members: [$successor] }
    steps:
      - play: disputed
      - { amend: [buyer, seller], after: PT121H, terms: { /dispute/appeal/panel: $pin:successors } }
      - {
          rule: [panellist-1, panellist-2],
          faulty: { rule: successor },
          split: 0/100,
          at_issue: true,
        }

  - id: enforce-names-its-tranche-by-its-directive
    summary: A milestone beside an enforce's directive is not read.
    tier: convention
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { enforce: seller, milestone: draft, after: PT25H, body: { milestone: final } }
    ends: { milestones: { draft: SETTLED, final: EXECUTED } }

  - id: released-performance-bond-stays-posted
    summary: It can be neither released again nor posted again.
    tier: convention
    to: contract
    deal: guaranteed
    steps:
      - play: asserted
      - { enforce: seller, after: PT25H }
      - { bond.release: seller, bond: performance }
      - { bond.release: seller, bond: performance, counts: false }
      - { bond.post: seller, role: performance, counts: false }
      - { bond.post: seller, role: performance, bond: another, counts: false }

  - id: coordinator-counters-beside-another-party
    summary: It is enough that a counter-offer speaks for the coordinator.
    tier: convention
    deal: sale
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - offer: buyer
      - counter_offer: [carrier, buyer]

  - id: later-list-that-expires-before-its-date
    summary: A list says nothing of the time before its date, however early it expires.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - status_list: buyer
        at: 2026-06-01T12:00:00Z
        claims: { validUntil: 2026-06-01T08:00:00Z }
    steps:
      - offer: buyers-agent
      - { accept: buyers-agent, after: PT4H, counts: false }
