# The threshold at which the Principal must approve (§5.3, §7.4).
format: 1
shared:
  # Its threshold is 1,000 EUR. A sale is for 500, unless its terms say otherwise.
  mandate: &mandate
    - {mandate: buyers-agent, from: buyer}
  over-the-threshold: &over-the-threshold {price: {amount: "2000"}}
  accepted: &accepted
    - offer: seller
    - accept: seller
    - accept: buyers-agent
  prices: &prices
    - {name: below, price: "999.99", does: binds, binds: true}
    - {name: at, price: "1000.00", does: does not bind, binds: false}
    - {name: above, price: "1000.01", does: does not bind, binds: false}
    - {name: a-hair-below, price: "999.99999999999999999", does: binds, binds: true}

stories:
  # Thresholds

  - id: mandate/escalation/accept-<name>
    summary: At <price> against a threshold of 1000, an Agent <does> alone.
    table: *prices
    deal: [sale, delegated]
    terms: {price: {amount: <price>}}
    credentials: *mandate
    steps: *accepted
    ends: {state: ACCEPTED, binding: <binds>}

  - id: mandate/escalation/memorandum-<name>
    summary: At <price> against a threshold of 1000, an Agent <does> alone.
    table: *prices
    deal: [priced, delegated]
    terms: {price: {amount: <price>}}
    credentials: *mandate
    steps:
      - memorandum: [buyers-agent, seller]
    ends: {binding: <binds>}

  - id: mandate/escalation/amend-<name>
    summary: At <price> against a threshold of 1000, an Agent <does> alone.
    table:
      - {name: below, price: "999.99", does: binds, in-force: amend}
      - {name: at, price: "1000.00", does: does not bind, in-force: offer, counts: either}
      - {name: above, price: "1000.01", does: does not bind, in-force: offer, counts: either}
      - {name: a-hair-below, price: "999.99999999999999999", does: binds, in-force: amend}
      - {name: waits, price: "1000.00", does: does not bind, in-force: offer, tier: convention}
    tier: <tier>
    deal: [sale, delegated]
    credentials: *mandate
    steps:
      - *accepted
      - amend: [buyers-agent, seller]
        terms: {price: {amount: <price>}}
        counts: <counts>
    ends: {terms: <in-force>}

  - id: mandate/cosigned/attest-<name>
    summary: The threshold cannot be bypassed by way of a notarization.
    table: [{name: at, fee: "1000"}, {name: above, fee: "1000.01"}]
    credentials: *mandate
    steps:
      - attest: buyers-agent
        body:
          fee: {amount: "999.99", currency: EUR, faulty: {amount: <fee>}}
        at_issue: true

  - id: mandate/cosigned/attest-meets-nothing
    summary: Whether it waits or is void, an attestation over the threshold is of no use without the Principal.
    tier: spec
    deal: sale
    terms: {acceptance_criteria: [{kind: attestation}]}
    credentials: [{mandate: notarys-agent, from: notary}]
    steps:
      - attest: notarys-agent
        thread: 2
        body:
          fee: {amount: "999", currency: EUR, faulty: {amount: "1001"}}
        at_issue: true
      - play: agreed
    ends:
      - {criteria: [true], faulty: {criteria: [false]}}
      - {criteria: [false], steps: {attest: {counts: true}}, only: faulty}

  - id: mandate/escalation/converted
    summary: The threshold is held against the converted value. At 0.8, 1,000 EUR is 1,250 in the asset.
    also: [mandate/fx]
    deal: [sale, delegated]
    terms:
      price: {amount: "1249", currency: USDC.e, faulty: {amount: "1251"}}
    artifacts:
      rates: {id: daily-fix, base: EUR, rates: {USDC.e: "0.8"}}
    credentials:
      - mandate: buyers-agent
        from: buyer
        with: {constraints: {fx_ref: daily-fix, fx_hash: $hash:rates}}
    steps: *accepted
    ends: {binding: true, faulty: {binding: false}}

  - id: mandate/cosigned/rescind
    summary: A rescind over the threshold carries the Principal's signature.
    tier: convention
    deal: [sale, delegated]
    terms: *over-the-threshold
    credentials: *mandate
    steps:
      - *accepted
      - approve: buyer
      - rescind: [buyers-agent, seller, buyer]
        faulty: {rescind: [buyers-agent, seller]}
        split: 0/100
        at_issue: true

  - id: mandate/escalation/principal-signs-too
    summary: A Principal that co-signs a memorandum has approved it.
    tier: convention
    deal: [priced, delegated]
    terms: *over-the-threshold
    credentials: *mandate
    steps:
      - memorandum: [buyers-agent, seller, buyer]
    ends: {binding: true}

  # Approving

  - id: approve/by-principal/<name>
    summary: An approve by the <name> is not the Principal's.
    table:
      - {name: agent, impostor: buyers-agent}
      - {name: counterparty, impostor: seller}
      - {name: stranger, impostor: outsider}
    deal: [sale, delegated]
    terms: *over-the-threshold
    credentials: *mandate
    steps:
      - *accepted
      - approve: buyer
        faulty: {approve: <impostor>}
        of: accept
        at_issue: true
    ends: {state: APPROVED, binding: true, faulty: {state: ACCEPTED, binding: false}}

  - id: approve/current-terms/names-the-terms
    summary: An approve may name the terms instead of the Agent's accept.
    tier: convention
    deal: [sale, delegated]
    terms: *over-the-threshold
    credentials: *mandate
    steps:
      - offer: seller
      - accept: buyers-agent
      - approve: buyer
        of: offer
      - accept: seller
    ends: {state: APPROVED}

  - id: approve/current-terms/old-terms
    summary: An approve of earlier terms is none of the present ones.
    deal: [sale, delegated]
    terms: {<<: *over-the-threshold, parties: [$buyers-agent, $seller, $carrier]}
    credentials: *mandate
    steps:
      - offer: seller
      - accept: buyers-agent
        name: old
      - counter_offer: seller
        terms: {price: {amount: "4900"}}
      - accept: seller
      - accept: carrier
      - accept: buyers-agent
      - approve: buyer
        faulty: {of: old}
        at_issue: true
    ends: {state: APPROVED, faulty: {state: ACCEPTED}}

  - id: mandate/escalation/not-carried-over
    summary: An approve does not survive a counter-offer.
    deal: [sale, delegated]
    terms: {<<: *over-the-threshold, parties: [$buyers-agent, $seller, $carrier]}
    credentials: *mandate
    steps:
      - offer: seller
      - accept: buyers-agent
      - approve: buyer
        of: offer
        counts: either
      - counter_offer: seller
        terms: {price: {amount: "4900"}}
      - accept: seller
      - accept: carrier
      - accept: buyers-agent
    ends: {binding: false}

  - id: mandate/escalation/both-principals
    summary: Each Agent over its threshold needs its own Principal.
    deal: priced
    terms: {<<: *over-the-threshold, parties: [$buyers-agent, $sellers-agent]}
    credentials:
      - {mandate: buyers-agent, from: buyer}
      - {mandate: sellers-agent, from: seller}
    steps:
      - memorandum: [buyers-agent, sellers-agent]
      - approve: buyer
      - approve: seller
        only: twin
    ends: {binding: true, faulty: {binding: false}}

  - id: mandate/escalation/amend-approved
    summary: An amendment over the threshold takes effect with its approve.
    deal: [sale, delegated]
    credentials: *mandate
    steps:
      - *accepted
      - amend: [buyers-agent, seller]
        terms: *over-the-threshold
      - approve: buyer
        after: PT0S
    ends: {state: [APPROVED, ACCEPTED], terms: amend}

  - id: approve/awaited/needless
    summary: An approve that nothing waits for does not count.
    deal: [sale, delegated]
    terms:
      price: {amount: "2000", faulty: {amount: "500"}}
    credentials: *mandate
    steps:
      - *accepted
      - approve: buyer
        at_issue: true

  # Waiting

  - id: execute/when-bound/before-approval<suffix>
    summary: Nothing is executed while an approve is missing.
    table: [{counts: either}, {suffix: -exactly, tier: convention}]
    tier: <tier>
    deal: delegated
    terms:
      escrow: {amount: "2000"}
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            max_value: {amount: "5000", currency: USDC.e}
            aggregate_value: {amount: "20000", currency: USDC.e, window: P30D}
            escalation_threshold: {amount: "1000", currency: USDC.e}
    steps:
      - *accepted
      - approve: buyer
        only: twin
      - execute: seller
        counts: <counts>
        at_issue: true
    ends: {state: APPROVED, faulty: {state: ACCEPTED}}

  - id: terminate/before-binding/after-approval
    summary: A party may leave until the last approve, and not after it.
    tier: convention
    deal: [sale, delegated]
    terms: *over-the-threshold
    credentials: *mandate
    steps:
      - *accepted
      - approve: buyer
        only: faulty
      - terminate: seller
        at_issue: true
    ends: {state: TERMINATED, faulty: {state: APPROVED}}

  - id: mandate/same-principal/rescinds-in-its-own-name
    summary: An Agent cannot escape its mandate by rescinding in its own name.
    deal: [sale, delegated]
    credentials: *mandate
    steps:
      - *accepted
      - rescind: [buyers-agent, seller]
        faulty: {in_person: buyers-agent}
        split: 0/100
        at_issue: true

  - id: mandate/escalation/bystander
    summary: A co-signer that is no party cannot make the agreement wait for its Principal.
    tier: convention
    deal: sale
    terms: *over-the-threshold
    credentials:
      - {mandate: sellers-agent, from: outsider}
    steps:
      - offer: buyer
      - accept: buyer
      - accept: [seller, sellers-agent]
    ends: {binding: true}

  - id: mandate/same-principal/sheds-its-mandate
    summary: An Agent cannot escape its caps by amending in its own name.
    deal: [sale, delegated]
    credentials: *mandate
    steps:
      - *accepted
      - amend: [buyers-agent, seller]
        faulty: {in_person: buyers-agent}
        terms: {price: {amount: "900"}}
        at_issue: true
