# Chains of mandates (§5.3).
format: 1
shared:
  # An offer, and then the same with an attestation, for implementations that have only that pillar.
  - &each-pillar
    - {act: offer}
    - {act: attest, suffix: -attest}
  - &agent-acts {<act>: buyers-agent, at_issue: true}
  - &agent-offers {offer: buyers-agent, at_issue: true}
  - &once {sub_delegation: {allowed: true, max_depth: 1}}
  - &freely {sub_delegation: {allowed: true, max_depth: 20}}
  - &root {mandate: deputy-1, from: buyer, with: *once}
  - &through-one-deputy {mandate: buyers-agent, parent: deputy-1}
  - &through-two-deputies
    - {mandate: deputy-2, parent: deputy-1, with: *once}
    - {mandate: buyers-agent, parent: deputy-2}

stories:
  # Links

  - id: delegation/depth/not-allowed<suffix>
    summary: A mandate that forbids sub-delegation cannot be passed on.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *root
        faulty: {with: {sub_delegation: {allowed: false, max_depth: 1}}}
      - *through-one-deputy
    steps: [*agent-acts]

  - id: delegation/depth/too-deep<suffix>
    summary: The Principal's depth holds however much its deputies allow.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *root
        with:
          sub_delegation: {allowed: true, max_depth: 2, faulty: {max_depth: 1}}
      - *through-two-deputies
    steps: [*agent-acts]

  - id: delegation/depth/profile<suffix>
    summary: The profile bounds the depth too.
    table: *each-pillar
    deal: [sale, delegated]
    profile: {max_delegation_depth: 2, faulty: {max_delegation_depth: 1}}
    credentials:
      - <<: *root
        with: {sub_delegation: {allowed: true, max_depth: 2}}
      - *through-two-deputies
    steps: [*agent-acts]

  - id: delegation/depth/generous-deputy
    summary: A deputy that allows more links than it may is still held to those that follow.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - *root
      - {mandate: buyers-agent, parent: deputy-1, with: *freely}
    steps:
      - offer: buyers-agent

  - id: delegation/linked/strangers-parent<suffix>
    summary: Only a mandate's own Agent passes it on.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - *root
      - mandate: buyers-agent
        parent: deputy-1
        faulty: {from: outsider}
    steps: [*agent-acts]

  - id: credential/supplied/parent-missing<suffix>
    summary: A chain is followed all the way to the Principal.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *root
        faulty: {withheld: true}
      - {mandate: buyers-agent, parent: deputy-1}
    steps: [*agent-acts]

  - id: status/revoked/parent<suffix>
    summary: Revoking a mandate ends all that derive from it.
    also: [mandate/every-link]
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - *root
      - *through-one-deputy
      - status_list: buyer
        at: 2026-06-01T08:00:00Z
        set: 2
        faulty: {set: 1}
    steps: [*agent-acts]

  - id: limit/mandate-chain/nine-links
    summary: A chain of eight is followed, and one of nine is not.
    deal: [sale, delegated]
    credentials:
      - {mandate: deputy-1, from: buyer, with: *freely}
      - {mandate: deputy-2, parent: deputy-1, with: *freely}
      - {mandate: deputy-3, parent: deputy-2, with: *freely}
      - {mandate: deputy-4, parent: deputy-3, with: *freely}
      - {mandate: deputy-5, parent: deputy-4, with: *freely}
      - {mandate: deputy-6, parent: deputy-5, with: *freely}
      - {mandate: deputy-7, parent: deputy-6, with: *freely}
      - {mandate: deputy-8, parent: deputy-7, with: *freely, only: faulty}
      - {mandate: buyers-agent, parent: deputy-7, with: *freely, faulty: {parent: deputy-8}}
    steps: [*agent-offers]

  - id: limit/mandate-chain/circle
    summary: A mandate that is its own parent is refused, in finite time.
    deal: [sale, delegated]
    credentials:
      - {mandate: buyers-agent, from: buyer, only: twin}
      - {mandate: buyers-agent, parent: buyers-agent, with: *freely, only: faulty}
    steps: [*agent-offers]

  - id: approve/by-principal/deputy
    summary: The Principal at the root approves, not the deputy in between.
    deal: [priced, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*root, *through-one-deputy]
    steps:
      - memorandum: [buyers-agent, seller]
      - approve: buyer
        faulty: {approve: deputy-1}
        at_issue: true
    ends:
      state: [APPROVED, ACCEPTED]
      binding: true
      faulty: {state: ACCEPTED, binding: false}

  # Narrowing. The deputy always passes on the standard mandate, which the fault makes wider than its own.

  - id: delegation/narrows/<what>
    summary: A sub-delegation that widens its parent's <what> is void, even for an act within both.
    table:
      - {what: cap, member: /constraints/max_value/amount, narrow: "4999.99"}
      - {what: threshold, member: /constraints/escalation_threshold/amount, narrow: "999.99"}
      - {what: scope, member: /scope, narrow: [contracting]}
      - {what: actions, member: /constraints/allowed_actions, narrow: [offer]}
      - {what: counterparties, member: /constraints/allowed_counterparties, narrow: [$seller, $carrier]}
      - {what: expiry, member: /expires, narrow: 2026-06-02T09:00:00Z}
    deal: [sale, delegated]
    credentials:
      - <<: *root
        with: {<<: *once, faulty: {<member>: <narrow>}}
      - {mandate: buyers-agent, parent: deputy-1}
    steps: [*agent-offers]

  - id: mandate/max-value/parents-cap
    summary: A deputy cannot pass on more than it has.
    also: [delegation/narrows]
    deal: [sale, delegated]
    credentials:
      - <<: *root
        with: {<<: *once, faulty: {constraints: {max_value: {amount: "100"}}}}
      - {mandate: buyers-agent, parent: deputy-1}
    steps: [*agent-offers]
