# Mandates, where they meet chains, amendments, rotations and several parties (§5.3, §7.4).
format: 1
shared:
  - &twice {sub_delegation: {allowed: true, max_depth: 2}}
  - &once {sub_delegation: {allowed: true, max_depth: 1}}
  - &root {mandate: deputy-1, from: buyer, with: *twice}
  - &middle {mandate: deputy-2, parent: deputy-1, with: *once}
  - &last {mandate: buyers-agent, parent: deputy-2}
  - &mandate {mandate: buyers-agent, from: buyer}
  - &agent-offers {offer: buyers-agent, at_issue: true}
  # Each leaves out an offer to the seller of 500 EUR, at nine on the first of June.
  - &constraints
    - {rule: mandate/max-value, member: /constraints/max_value/amount, narrow: "499.99"}
    - {rule: mandate/scope, member: /scope, narrow: [notarization, dispute]}
    - {rule: mandate/action, member: /constraints/allowed_actions, narrow: [counter_offer, accept]}
    - {rule: mandate/counterparty, member: /constraints/allowed_counterparties, narrow: [$carrier]}
    - {rule: mandate/validity, suffix: -expired, member: /expires, narrow: 2026-06-01T08:00:00Z}
    - {rule: mandate/validity, suffix: -early, member: /not_before, narrow: 2026-06-01T10:00:00Z}
  - &issuers
    - {link: root, issuer: buyer}
    - {link: middle, issuer: deputy-1}
    - {link: last, issuer: deputy-2}
  - &accepted [{offer: seller}, {accept: seller}, {accept: buyers-agent}]
  # An escrow of 1,000 units is under both.
  - &in-the-deals-currency
    max_value: {amount: "0.0017", currency: USDC.e}
    aggregate_value: {amount: "1", currency: USDC.e, window: P30D}
    escalation_threshold: {amount: "0.0013", currency: USDC.e}

stories:
  # A chain of three, with the fault at each link

  - id: <rule>/root-of-three<suffix>
    summary: An act lies within the root mandate of a chain, whatever the others allow.
    also: [delegation/narrows]
    table: *constraints
    deal: [sale, delegated]
    credentials:
      - {<<: *root, with: {<<: *twice, faulty: {<member>: <narrow>}}}
      - *middle
      - *last
    steps: [*agent-offers]

  - id: <rule>/middle-of-three<suffix>
    summary: An act lies within the middle mandate of a chain, whatever the others allow.
    also: [delegation/narrows]
    table: *constraints
    deal: [sale, delegated]
    credentials:
      - *root
      - {<<: *middle, with: {<<: *once, faulty: {<member>: <narrow>}}}
      - *last
    steps: [*agent-offers]

  - id: <rule>/last-of-three<suffix>
    summary: An act lies within the last mandate of a chain, whatever the others allow.
    table: *constraints
    deal: [sale, delegated]
    credentials:
      - *root
      - *middle
      - {<<: *last, with: {faulty: {<member>: <narrow>}}}
    steps: [*agent-offers]

  - id: status/<status>/<link>-of-three
    summary: A chain fails once its <link> mandate is <status>, although it held an hour before.
    tables:
      - *issuers
      - [{status: revoked, purpose: revocation}, {status: suspended, purpose: suspension}]
    deal: [sale, delegated]
    credentials:
      - [*root, *middle, *last]
      - {status_list: <issuer>, purpose: <purpose>, at: 2026-06-01T09:30:00Z, set: 2, faulty: {set: 1}}
    steps:
      - offer: buyers-agent
      - {accept: buyers-agent, after: PT1H, at_issue: true}

  - id: credential/signature/<link>-of-three
    summary: The <link> mandate of a chain is signed by its own issuer.
    table:
      - {link: root, root: {key: outsider}}
      - {link: middle, middle: {key: outsider}}
      - {link: last, last: {key: deputy-1}}
    deal: [sale, delegated]
    credentials:
      - {<<: *root, faulty: <root>}
      - {<<: *middle, faulty: <middle>}
      - {<<: *last, faulty: <last>}
    steps: [*agent-offers]

  - id: delegation/linked/<link>-of-three
    summary: The <link> mandate of a chain is issued by its parent's Agent, and nobody else in the chain.
    table:
      - {link: middle, middle: {from: outsider}}
      - {link: last, last: {from: deputy-1}}
    deal: [sale, delegated]
    credentials:
      - *root
      - {<<: *middle, faulty: <middle>}
      - {<<: *last, faulty: <last>}
    steps: [*agent-offers]

  - id: delegation/depth/middle-<name>
    summary: A deputy that may not pass its mandate on cannot, whatever the root allows.
    table:
      - {name: forbids, limit: {allowed: false, max_depth: 1}}
      - {name: has-none-left, limit: {allowed: true, max_depth: 0}}
    deal: [sale, delegated]
    credentials:
      - *root
      - {<<: *middle, faulty: {with: {sub_delegation: <limit>}}}
      - *last
    steps: [*agent-offers]

  - id: mandate/escalation/<link>-of-three
    summary: The threshold of the <link> mandate of a chain keeps the Agent from binding alone.
    table:
      - {link: root, root: &low "500", middle: *low}
      - {link: middle, root: "1000", middle: *low}
      - {link: last, root: "1000", middle: "1000"}
    deal: [sale, delegated]
    credentials:
      - {<<: *root, with: {<<: *twice, faulty: {/constraints/escalation_threshold/amount: <root>}}}
      - {<<: *middle, with: {<<: *once, faulty: {/constraints/escalation_threshold/amount: <middle>}}}
      - {<<: *last, with: {faulty: {/constraints/escalation_threshold/amount: *low}}}
    steps: *accepted
    ends: {binding: true, faulty: {binding: false}}

  - id: approve/by-principal/<deputy>-of-three
    summary: In a chain of three only the Principal at the root approves.
    table: [{deputy: deputy-1}, {deputy: deputy-2}]
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*root, *middle, *last]
    steps:
      - *accepted
      - {approve: buyer, faulty: {approve: <deputy>}, of: accept, at_issue: true}
    ends: {binding: true, faulty: {binding: false}}

  # Several counterparties and signers

  - id: mandate/counterparty/<place>-of-several
    summary: Every counterparty must be allowed, the <place> too.
    table:
      - {place: first, others: [$insurer, $carrier, $outsider]}
      - {place: middle, others: [$insurer, $outsider, $seller]}
      - {place: last, others: [$outsider, $carrier, $seller]}
    deal: sale
    terms: {parties: [$buyers-agent, $seller, $carrier, $insurer]}
    credentials:
      - <<: *mandate
        with:
          /constraints/allowed_counterparties: [$insurer, $outsider, $carrier, $seller]
          faulty: {/constraints/allowed_counterparties: <others>}
    steps: [*agent-offers]

  - id: mandate/max-value/<place>-co-signer
    summary: Each of three Agents that co-sign is held to its own cap.
    table:
      - {place: first, first: &tight {with: {constraints: {max_value: {amount: "499"}}}}}
      - {place: middle, middle: *tight}
      - {place: last, last: *tight}
    deal: priced
    terms: &three-agents {parties: [$buyers-agent, $sellers-agent, $carriers-agent]}
    credentials:
      - {<<: *mandate, faulty: <first>}
      - {mandate: sellers-agent, from: seller, faulty: <middle>}
      - {mandate: carriers-agent, from: carrier, faulty: <last>}
    steps:
      - {memorandum: [buyers-agent, sellers-agent, carriers-agent], at_issue: true}

  - id: mandate/escalation/three-principals-without-<missing>
    summary: Two Principals' approves do not stand in for the third's.
    table:
      - {missing: buyer, one: seller, other: carrier}
      - {missing: seller, one: carrier, other: buyer}
      - {missing: carrier, one: buyer, other: seller}
    deal: sale
    terms: {<<: *three-agents, price: {amount: "2000"}}
    credentials:
      - *mandate
      - {mandate: sellers-agent, from: seller}
      - {mandate: carriers-agent, from: carrier}
    steps:
      - offer: buyers-agent
      - {accept: buyers-agent, name: for-buyer}
      - {accept: sellers-agent, name: for-seller}
      - {accept: carriers-agent, name: for-carrier}
      - {approve: <one>, of: for-<one>}
      - {approve: <other>, of: for-<other>}
      - {approve: <missing>, of: for-<missing>, only: twin}
    ends: {binding: true, faulty: {binding: false}}

  # Terms that change

  - id: mandate/max-value/execute-after-a-raise
    summary: After an amendment an Agent's execute is worth the new amount.
    credentials:
      - <<: *mandate
        with: &up-to-1500
          constraints:
            <<: *in-the-deals-currency
            escalation_threshold: {amount: "0.0016", currency: USDC.e}
            faulty: {max_value: {amount: "0.001499", currency: USDC.e}}
    steps:
      - play: agreed
      - {amend: [buyer, seller], terms: {escrow: {amount: 1500 units}}}
      - escrow.open: buyer
      - {execute: buyers-agent, at_issue: true}
      - {escrow.fund: buyer, only: twin}

  - id: mandate/max-value/amended-past-the-cap
    summary: An amend is worth its own price, and not the one that it replaces.
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {constraints: {max_value: {amount: "900", faulty: {amount: "899"}}}}
    steps:
      - *accepted
      - {amend: [buyers-agent, seller], terms: {price: {amount: "900"}}, at_issue: true}
    ends: {terms: amend, faulty: {terms: offer}}

  - id: mandate/max-value/accept-of-a-counter
    summary: An accept is worth the counter-offer's price, and not the offer's.
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {constraints: {max_value: {amount: "900", faulty: {amount: "899"}}}}
    steps:
      - offer: buyers-agent
      - {counter_offer: seller, terms: {price: {amount: "900"}}}
      - {accept: buyers-agent, at_issue: true}

  - id: mandate/counterparty/brought-in-by-an-amend
    summary: An Agent cannot bring in by amendment a party that its mandate does not allow.
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {constraints: {allowed_counterparties: [$seller, $carrier], faulty: {allowed_counterparties: [$seller]}}}
    steps:
      - *accepted
      - amend: [buyers-agent, seller, carrier]
        terms: {parties: [$buyers-agent, $seller, $carrier]}
        at_issue: true

  - id: mandate/escalation/second-amend
    summary: The approve of one amendment does not serve for the next.
    deal: [sale, delegated]
    credentials: [*mandate]
    steps:
      - *accepted
      - {amend: [buyers-agent, seller], terms: {price: {amount: "2000"}}, name: first}
      - {approve: buyer, after: PT0S}
      - {amend: [buyers-agent, seller], terms: {price: {amount: "3000"}}, name: second, faulty: {counts: either}}
      - {approve: buyer, after: PT0S, only: twin}
    ends: {terms: second, faulty: {terms: first}}

  - id: mandate/max-value/dispute-after-a-top-up
    summary: A dispute is worth the escrow as it was amended.
    credentials:
      - <<: *mandate
        with: *up-to-1500
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {escrow: {amount: 1500 units}}}
      - {escrow.approve_adjustment: seller, counts: either}
      - escrow.adjust: buyer
      - assert: seller
      - {dispute: buyers-agent, at_issue: true}

  # Revocation in mid-dispute, and several versions of a list

  - id: status/revoked/before-its-<act>
    summary: An Agent that disputed cannot go on to its <act> once it is revoked.
    table:
      - {act: evidence, revoked: 2026-06-01T12:00:00Z, after: PT5H}
      - {act: appeal, revoked: 2026-06-02T12:00:00Z, ruling: [{rule: arbiter, after: PT49H, split: 100/0}]}
    deal: appealable
    credentials:
      - {<<: *mandate, with: {constraints: *in-the-deals-currency}}
      - {status_list: buyer, at: <revoked>, set: 2, faulty: {set: 1}}
    steps:
      - play: asserted
      - dispute: buyers-agent
      - <ruling>
      - {<act>: buyers-agent, after: <after>, at_issue: true}

  - id: status/suspended/<name>
    summary: Of four versions of a list, handed in out of order, the newest at the anchor's time decides.
    table:
      - {name: first-of-two-spells, bad: 2026-06-01T11:00:00Z, good: 2026-06-01T13:00:00Z}
      - {name: second-of-two-spells, bad: 2026-06-01T15:00:00Z, good: 2026-06-01T17:00:00Z}
    deal: [sale, delegated]
    credentials:
      - *mandate
      - {status_list: buyer, purpose: suspension, at: 2026-06-01T14:00:00Z, set: 1}
      - {status_list: buyer, purpose: suspension, at: 2026-06-01T16:00:00Z}
      - {status_list: buyer, purpose: suspension, at: 2026-06-01T10:00:00Z, set: 1}
      - {status_list: buyer, purpose: suspension, at: 2026-06-01T12:00:00Z}
    steps:
      - {<<: *agent-offers, at: <good>, faulty: {at: <bad>}}

  # Rotation

  - id: proof/signature/<name>-of-three-keys
    summary: Between two rotations only the second key signs.
    table: [{name: first, key: seller}, {name: third, key: third}]
    deal: sale
    rotations:
      - {actor: seller, at: 2026-06-01T12:00:00Z, key: third}
      - {actor: seller, at: 2026-06-01T10:00:00Z, key: second}
    steps:
      - offer: buyer
      - accept: seller
        at: 2026-06-01T11:00:00Z
        faulty: {keys: {seller: <key>}}
        at_issue: true

  - id: status/at-anchor-time/<link>-issuer-rotates-later
    summary: An issuer that rotates its key does not undo what was anchored under its mandate.
    table: *issuers
    deal: [sale, delegated]
    credentials: [*root, *middle, *last]
    rotations: [{actor: <issuer>, at: 2026-06-01T10:00:00Z, key: second}]
    steps: [*accepted, {wait: PT2H}]
    ends: {binding: true}

  - id: credential/signature/issuers-retired-key
    summary: A mandate is signed with its issuer's present key, and not one that was retired before it.
    deal: [sale, delegated]
    credentials:
      - {<<: *mandate, list: false, claims: {validFrom: 2026-05-31T09:00:00Z}, key: second, faulty: {key: buyer}}
      - {status_list: buyer, at: 2026-06-01T08:00:00Z, key: second}
    rotations: [{actor: buyer, at: 2026-05-01T00:00:00Z, key: second}]
    steps: [*agent-offers]

  - id: credential/signature/outlives-its-key
    summary: A mandate lapses with the key that signed it.
    tier: convention
    deal: [sale, delegated]
    credentials: [{<<: *mandate, claims: {validFrom: 2026-05-31T09:00:00Z}}]
    rotations: [{actor: buyer, at: 2026-06-01T10:00:00Z, key: second}]
    steps:
      - offer: buyers-agent
      - {accept: buyers-agent, after: PT30M, faulty: {after: PT2H}, at_issue: true}
