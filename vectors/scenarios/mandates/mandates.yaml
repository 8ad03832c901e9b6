# What one mandate or accreditation covers (§5.3, §5.4).
format: 1
shared:
  # An offer, and then the same with an attestation, for implementations that have only that pillar.
  - &each-pillar
    - {act: offer}
    - {act: attest, suffix: -attest}
  - &agent-acts {<act>: buyers-agent, at_issue: true}
  - &agent-offers {offer: buyers-agent, at_issue: true}
  - &notary-attests {attest: notary, at_issue: true}
  - &mandate {mandate: buyers-agent, from: buyer}
  # With the threshold out of the way, only the cap is left.
  - &no-threshold {escalation_threshold: {amount: "99999"}}
  - &capped {<<: *mandate, with: {constraints: *no-threshold}}
  - &capped-for-notarization
    <<: *mandate
    with:
      constraints:
        <<: *no-threshold
        per_scope: {notarization: {max_value: {amount: "50", currency: EUR}}}
  - &rates {id: daily-fix, base: EUR, rates: {USDC.e: "0.8"}}
  - &pinning-the-rates
    <<: *mandate
    with: {constraints: {<<: *no-threshold, fx_ref: daily-fix, fx_hash: $hash:rates}}

stories:
  # Who holds it

  - id: credential/supplied/missing<suffix>
    summary: An Agent's act does not count without its mandate.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        faulty: {withheld: true}
    steps: [*agent-acts]

  - id: mandate/agent/borrowed<suffix>
    summary: An Agent cannot act under another's mandate.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        faulty: {with: {agent: $carrier}}
    steps: [*agent-acts]

  - id: mandate/issuer/self-issued<suffix>
    summary: A mandate in the Principal's name must come from the Principal.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        faulty: {issuer: buyers-agent}
    steps: [*agent-acts]

  - id: credential/supplied/costs-only-its-entries
    summary: A missing mandate does not spoil the rest of the Thread.
    deal: sale
    credentials:
      - token: not a token
      - <<: *mandate
        withheld: true
    steps:
      - offer: seller
      - terminate: buyers-agent
        counts: false
      - accept: buyer
      - accept: seller
    ends: {state: ACCEPTED}

  - id: thread/authorized-writer/anothers-agent
    summary: A party's Agent writes for it, and a stranger's Agent does not.
    deal: sale
    credentials:
      - <<: *mandate
        faulty: {from: outsider}
    steps:
      - offer: seller
      - counter_offer: buyers-agent
        terms: {price: {amount: "450"}}
        at_issue: true

  - id: accept/own-did/by-agent
    summary: Where the Principal is the party, its Agent cannot accept for it.
    deal: sale
    credentials: [*mandate]
    steps:
      - offer: seller
      - accept: seller
      - accept: buyer
        faulty: {accept: buyers-agent}
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: credential/unique/two-mandates
    summary: Of two mandates with one id, neither is believed.
    deal: [sale, delegated]
    credentials:
      - *mandate
      - <<: *mandate
        faulty: {with: {constraints: {max_value: {amount: "9000"}}}}
    steps: [*agent-offers]

  # When it holds

  - id: mandate/validity/expired
    summary: An Object signed in time but anchored after expiry is not authorized.
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {expires: 2026-06-01T14:00:00Z}
    steps:
      - offer: buyers-agent
        at: 2026-06-01T14:00:00Z
        object: {timestamp: 2026-06-01T13:00:00Z}
        window: closes
        at_issue: true

  - id: mandate/validity/early
    summary: An Object anchored before its mandate begins is not authorized.
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {not_before: 2026-06-01T14:00:00Z}
    steps:
      - offer: buyers-agent
        at: 2026-06-01T14:00:00Z
        window: opens
        at_issue: true

  - id: mandate/validity/long-expired<suffix>
    summary: An expired mandate authorizes nothing.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {expires: 2026-06-01T14:00:00Z, faulty: {expires: 2026-06-01T08:00:00Z}}
    steps: [*agent-acts]

  - id: mandate/validity/expires-afterwards
    summary: An agreement outlives the mandate that it was made under.
    deal: [priced, delegated]
    credentials:
      - <<: *mandate
        with: {expires: 2026-06-01T14:00:00Z}
    steps:
      - memorandum: [buyers-agent, seller]
      - wait: PT99H
    ends: {binding: true}

  # What it allows, and with whom

  - id: mandate/scope/other-pillar<suffix>
    summary: A mandate for one pillar does not reach into another.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {scope: [contracting, notarization], faulty: {scope: [dispute]}}
    steps: [*agent-acts]

  - id: mandate/action/unlisted<suffix>
    summary: An Agent signs only the types that its mandate lists.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with:
          constraints: {allowed_actions: [offer, attest], faulty: {allowed_actions: [accept, witness]}}
    steps: [*agent-acts]

  - id: mandate/counterparty/unlisted
    summary: An Agent deals only with those listed.
    deal: [sale, delegated]
    credentials:
      - &for-the-seller-or-not
        <<: *mandate
        with:
          constraints: {allowed_counterparties: [$seller], faulty: {allowed_counterparties: [$carrier]}}
    steps: [*agent-offers]

  - id: mandate/counterparty/one-of-two
    summary: Every counterparty must be allowed.
    deal: blank
    terms: {parties: [$buyers-agent, $seller, $carrier]}
    credentials:
      - <<: *mandate
        with:
          constraints: {allowed_counterparties: [$seller, $carrier], faulty: {allowed_counterparties: [$seller, $outsider]}}
    steps: [*agent-offers]

  - id: mandate/counterparty/empty
    summary: An empty list allows nobody, and a star anyone.
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with:
          constraints: {allowed_counterparties: [$carrier, "*"], faulty: {allowed_counterparties: []}}
    steps: [*agent-offers]

  - id: mandate/counterparty/accept
    summary: An accept is checked against the terms that it accepts.
    deal: [sale, delegated]
    credentials: [*for-the-seller-or-not]
    steps:
      - offer: seller
      - accept: buyers-agent
        at_issue: true

  # Caps

  - id: mandate/max-value/<name>
    summary: <summary>
    table:
      - name: one-cent-over
        summary: A cap is inclusive, and one cent more is too much.
        within: "5000.00"
        over: "5000.01"
      - name: either-side
        summary: One cent under the cap is allowed, and one over is not.
        within: "4999.99"
        over: "5000.01"
      - name: past-a-double
        summary: Amounts are compared exactly, not as floats.
        within: "5000"
        over: "5000.0000000000001"
      - name: not-as-text
        summary: Amounts are compared as numbers, not as text.
        within: "600"
        over: "10000"
    deal: [sale, delegated]
    terms:
      price: {amount: <within>, faulty: {amount: <over>}}
    credentials: [*capped]
    steps:
      - offer: seller
      - accept: seller
      - accept: buyers-agent
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: mandate/max-value/offer
    summary: An Agent cannot offer more than its cap.
    deal: [sale, delegated]
    terms:
      price: {amount: "5000", faulty: {amount: "5001"}}
    credentials: [*capped]
    steps: [*agent-offers]

  - id: mandate/max-value/hidden-in-the-escrow
    summary: A low price does not hide a high escrow.
    tier: convention
    deal: [sale, delegated]
    terms:
      price: {amount: "1"}
      escrow: {required: true, amount: "5000", currency: EUR, faulty: {amount: "5001"}}
    credentials: [*capped]
    steps: [*agent-offers]

  - id: mandate/max-value/escrow-alone
    summary: Terms with no price are worth their escrow.
    deal: delegated
    terms:
      escrow: {amount: "4999", faulty: {amount: "5001"}}
    credentials:
      - <<: *mandate
        with:
          constraints:
            max_value: {amount: "5000", currency: USDC.e}
            aggregate_value: {amount: "20000", currency: USDC.e, window: P30D}
            escalation_threshold: {amount: "99999", currency: USDC.e}
    steps: [*agent-offers]

  - id: mandate/max-value/amend
    summary: The mandate is checked again against amended values.
    deal: [sale, delegated]
    credentials: [*capped]
    steps:
      - offer: seller
      - accept: seller
      - accept: buyers-agent
      - amend: [buyers-agent, seller]
        terms:
          price: {amount: "5000", faulty: {amount: "5001"}}
        at_issue: true

  - id: mandate/max-value/notary-fee-<name>
    summary: An attestation is worth its fee, against the cap for its pillar.
    also: [mandate/scope-caps]
    table:
      - {name: one-cent-over, within: "50"}
      - {name: either-side, within: "49.99"}
    credentials: [*capped-for-notarization]
    steps:
      - attest: buyers-agent
        body:
          fee: {amount: <within>, currency: EUR, faulty: {amount: "50.01"}}
        at_issue: true

  - id: mandate/scope-caps/other-pillar
    summary: One pillar's cap does not bind another.
    deal: [sale, delegated]
    credentials: [*capped-for-notarization]
    steps:
      - offer: buyers-agent

  - id: mandate/max-value/aggregate-is-not-policed
    summary: A counterparty's verifier does not police the aggregate cap.
    tier: convention
    deal: [priced, delegated]
    credentials:
      - <<: *mandate
        with:
          constraints: {<<: *no-threshold, aggregate_value: {amount: "600", currency: EUR, window: P30D}}
    steps:
      - memorandum: [buyers-agent, seller]
      - memorandum: [buyers-agent, seller]
        thread: 2
    ends:
      threads: {2: {binding: true}}

  # Other currencies

  - id: mandate/max-value/<name>
    summary: At 0.8, the cap of 5,000 EUR is 6,250 in the asset.
    also: [mandate/fx]
    table:
      - {name: converted-roughly, within: "6249", over: "6251"}
      # The text does not say how a converted value is rounded.
      - {name: converted, within: "6250", over: "6250.000001", tier: convention}
      - {name: converted-either-side, within: "6249.999999", over: "6250.000001", tier: convention}
    tier: <tier>
    deal: [sale, delegated]
    terms:
      price: {amount: <within>, currency: USDC.e, faulty: {amount: <over>}}
    artifacts: {rates: *rates}
    credentials: [*pinning-the-rates]
    steps: [*agent-offers]

  - id: mandate/fx/no-reference
    summary: A price in another asset needs a rate.
    deal: [sale, delegated]
    terms:
      price: {amount: "10", currency: USDC.e}
    artifacts: {rates: *rates}
    credentials: [*pinning-the-rates]
    faulty:
      credentials:
        - <<: *mandate
          with: {constraints: {<<: *no-threshold, fx_ref: null, fx_hash: null}}
    steps: [*agent-offers]

  - id: mandate/fx/other-table
    summary: Only the pinned table gives the rate.
    tier: convention
    deal: [sale, delegated]
    terms:
      price: {amount: "10", currency: USDC.e}
    artifacts:
      rates: *rates
      faulty: {other-rates: {<<: *rates, rates: {USDC.e: "0.001"}}}
    faulty: {withheld: rates}
    credentials: [*pinning-the-rates]
    steps: [*agent-offers]

  - id: mandate/fx/unquoted
    summary: An asset that the table does not quote is refused.
    deal: [sale, delegated]
    terms:
      price: {amount: "10", currency: USDC.e, faulty: {currency: USDC}}
    artifacts: {rates: *rates}
    credentials: [*pinning-the-rates]
    steps: [*agent-offers]

  # Accreditations

  - id: accreditation/subject/borrowed
    summary: A notary cannot use another's accreditation.
    credentials:
      - accreditation: notary
        faulty: {with: {id: $outsider}}
    steps: [*notary-attests]

  - id: accreditation/subject/other-role
    summary: An accreditation as a witness is none as a notary.
    credentials:
      - accreditation: notary
        faulty: {with: {role: witness}}
    steps: [*notary-attests]

  - id: accreditation/validity/expired
    summary: An expired accreditation authorizes nothing.
    credentials:
      - accreditation: notary
    steps:
      - attest: notary
        after: PT239H
        faulty: {after: PT241H}
        at_issue: true

  - id: status/revoked/accreditation
    summary: A revoked accreditation authorizes nothing.
    credentials:
      - status_list: accreditor
        at: 2026-06-01T08:00:00Z
        set: 8
        faulty: {set: 9}
      - accreditation: notary
        with: {status_list: "https://status.example/accreditor#9"}
    steps: [*notary-attests]

  - id: credential/shape/other-kind
    summary: A credential of another type is no accreditation.
    credentials:
      - accreditation: notary
        faulty: {claims: {type: [VerifiableCredential, LibraryCard]}}
    steps: [*notary-attests]
