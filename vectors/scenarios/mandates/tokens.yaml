# The usual ways in which a token lies (§5.2), and selective disclosure (§5.3).
format: 1
shared:
  # An offer, and then the same with an attestation, for implementations that have only that pillar.
  - &each-pillar
    - {act: offer}
    - {act: attest, suffix: -attest}
  - &agent-acts {<act>: buyers-agent, at_issue: true}
  - &agent-offers {offer: buyers-agent, at_issue: true}
  - &mandate {mandate: buyers-agent, from: buyer}
  - &raised-cap {constraints: {max_value: {amount: "9000"}}}
  # An SD-JWT in which the cap, the aggregate cap and two counterparties are concealed. It shows all but the carrier.
  - &concealed
    <<: *mandate
    claims: {_sd_alg: sha-256}
    with:
      constraints: &constraints
        max_value: null
        aggregate_value: null
        _sd: [$disclosure:aggregate, $disclosure:cap]
        per_scope: {}
        allowed_counterparties: [{"...": $disclosure:seller}, {"...": $disclosure:carrier}]
    # Each starts with its salt.
    disclosures:
      cap: [c2FsdC0x, max_value, {amount: "5000", currency: EUR}]
      aggregate: [c2FsdC0y, aggregate_value, {amount: "1000000", currency: EUR, window: P30D}]
      seller: [c2FsdC0z, $seller]
      carrier: [c2FsdC00, $carrier]
      # The issuer signed no digest of these two.
      raised-cap: [c2FsdC0x, max_value, {amount: "9000", currency: EUR}]
      anyone: [c2FsdC00, "*"]
    shown: [cap, aggregate, seller]

stories:
  # Signatures

  - id: credential/signature/<name><suffix>
    summary: <summary>
    tables:
      - - name: alg-none
          summary: A token whose `alg` is none is not signed.
          fault: {header: {alg: none}, signature: ""}
        - name: other-algorithm
          summary: A token's `alg` is that of its key.
          fault: {header: {alg: ML-DSA-44}}
        - name: other-issuers-key
          summary: Another's key does not sign for the issuer, whatever `kid` says.
          fault: {header: {kid: "did:example:outsider#key-1"}, key: outsider}
        - name: key-in-the-header
          summary: A key that the token brings along proves nothing.
          fault: {header: {jwk: $jwk:outsider}, key: outsider}
        - name: cap-raised
          summary: An edited mandate is no longer signed.
          fault: {altered: {credentialSubject: *raised-cap}}
      - *each-pillar
    deal: [sale, delegated]
    documents: {outsider: ML-DSA-65}
    credentials:
      - <<: *mandate
        faulty: <fault>
    steps: [*agent-acts]

  - id: credential/signature/<name>
    summary: A mandate may be signed with <alg>, by its issuer's key.
    tier: convention
    table:
      - {name: eddsa, alg: EdDSA}
      - {name: ml-dsa-44, alg: ML-DSA-44}
      - {name: ml-dsa-87, alg: ML-DSA-87}
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        alg: <alg>
        faulty: {key: outsider}
    steps: [*agent-offers]

  - id: credential/signature/forgery-beside-it
    summary: A forgery with the same id does not spoil a mandate.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - *mandate
      - {<<: *mandate, list: false, with: *raised-cap, key: outsider}
    steps:
      - offer: buyers-agent

  # Shapes

  - id: credential/shape/no-<name>
    summary: A mandate without <member> is not unlimited, but void.
    table:
      - {name: scope, member: /scope, removal: {scope: null}}
      - {name: constraints-max-value, member: /constraints/max_value, removal: {constraints: {max_value: null}}}
      - {name: sub-delegation, member: /sub_delegation, removal: {sub_delegation: null}}
      - {name: expires, member: /expires, removal: {expires: null}}
      - {name: status-list, member: /status_list, removal: {status_list: null}}
      - {name: mandate-id, member: /mandate_id, removal: {mandate_id: null}}
      - {name: principal, member: /principal, removal: {principal: null}}
      - {name: agent, member: /agent, removal: {agent: null}}
      - {name: not-before, member: /not_before, removal: {not_before: null}}
      - {name: constraints-escalation-threshold, member: /constraints/escalation_threshold, removal: {constraints: {escalation_threshold: null}}}
      - {name: constraints-allowed-counterparties, member: /constraints/allowed_counterparties, removal: {constraints: {allowed_counterparties: null}}}
      - {name: constraints-allowed-actions, member: /constraints/allowed_actions, removal: {constraints: {allowed_actions: null}}}
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        faulty: {with: <removal>}
    steps: [*agent-offers]

  - id: mandate/validity/<name>
    summary: A JWT's own dates, which may be any number, narrow when a mandate holds.
    tier: convention
    table:
      - {name: jwt-expiry, claim: exp, good: 253402300799, bad: 1000000000}
      - {name: jwt-not-before, claim: nbf, good: -0.5, bad: 1.0e+300}
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        claims: {<claim>: <good>, faulty: {<claim>: <bad>}}
    steps: [*agent-offers]

  - id: credential/shape/older-data-model<suffix>
    summary: A mandate is a VC 2.0.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        faulty: {claims: {"@context": ["https://www.w3.org/2018/credentials/v1"]}}
    steps: [*agent-acts]

  - id: credential/supplied/unknown-extension<suffix>
    summary: A token that demands an unknown extension cannot be read.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        faulty: {header: {crit: [x], x: 1}}
    steps: [*agent-acts]

  # Disclosures

  - id: <id><suffix>
    summary: <summary>
    also: <also>
    tables:
      - - id: disclosure/signed/edited-cap
          summary: An edited disclosure is not the issuer's.
          also: [credential/shape]
          fault: {shown: [raised-cap, aggregate, seller]}
        - id: disclosure/signed/added
          summary: A disclosure that the issuer never made spoils the token.
          fault: {shown: [cap, aggregate, seller, anyone]}
        - id: disclosure/once/repeated
          summary: A disclosure appears once.
          fault: {shown: [cap, aggregate, seller, seller]}
        - id: disclosure/once/digest-twice
          summary: A digest appears once.
          fault:
            with: {constraints: {<<: *constraints, _sd: [$disclosure:aggregate, $disclosure:cap, $disclosure:aggregate]}}
        - id: credential/shape/overrides-a-claim
          summary: A disclosure cannot replace a claim that is in the clear.
          fault:
            with: {constraints: {<<: *constraints, max_value: {amount: "4000", currency: EUR}}}
        - id: credential/shape/cap-undisclosed
          summary: A cap that is not disclosed is not taken to be high enough.
          fault: {shown: [aggregate, seller]}
      - *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *concealed
        faulty: <fault>
    steps: [*agent-acts]

  - id: mandate/counterparty/undisclosed
    summary: A counterparty that is not disclosed is not allowed.
    deal: [sale, delegated]
    credentials:
      - <<: *concealed
        faulty: {shown: [cap, aggregate, carrier]}
    steps: [*agent-offers]

  - id: credential/disclosed/hidden-constraint
    summary: A hidden constraint could be a tighter cap, unless `per_scope` is shown.
    deal: [sale, delegated]
    credentials:
      - <<: *concealed
        with: {constraints: {<<: *constraints, per_scope: null}}
        faulty: {shown: [cap, seller]}
    steps: [*agent-offers]

  - id: mandate/selective-disclosure/plain
    summary: A mandate in the clear is flagged.
    deal: [sale, delegated]
    credentials: [*mandate]
    steps:
      - offer: buyers-agent
    ends:
      warns: {mandate/selective-disclosure: true}

  - id: mandate/selective-disclosure/selective
    summary: An SD-JWT mandate is not flagged.
    deal: [sale, delegated]
    credentials: [*concealed]
    steps:
      - offer: buyers-agent
    ends:
      warns: {mandate/selective-disclosure: false}
