# The specification's own examples and walkthroughs, with only the members that it shows.
format: 1
shared:
  rates: &rates {id: ECB-EUR-daily, base: EUR, rates: {USDC.e: "0.92"}}
  # §5.3
  mandate: &mandate
    scope: [contracting, notarization]
    constraints:
      aggregate_value: {amount: "20000", currency: EUR, window: P30D}
      allowed_counterparties: [$seller, "*"]
      allowed_actions: [offer, counter_offer, accept, attest]
      fx_ref: ECB-EUR-daily
  # §7.3
  terms: &terms
    subject: translation
    input_spec: {format: text/plain, lang: en, max_tokens: 5000}
    output_spec: {format: text/plain, lang: de, quality: professional}
    price: {amount: "0.50", currency: USDC.e, settlement_profile: iota}
    acceptance_criteria: [{kind: attestation, schema: $pin:quality, issuer_trust_list: $pin:issuers}]
    penalty: {late_delivery: 10%, non_delivery: 100%}
    escrow: {amount: "0.50", funding_deadline: PT1H}
    performance_bond: {amount: "0.05", currency: USDC.e}
    dispute: {arbiter_fee: null, bond: {floor: arbiter_fee_schedule}}
    governing_suite: anp-suite-2
  artifacts: &artifacts
    rates: *rates
    quality: {$id: "urn:example:quality", type: object, required: [claim]}
    issuers: {id: issuers, members: [$accreditor]}
    pool: {id: pool, members: [$witness-1, $witness-2, $witness-3]}
  # §8.2
  reading: &reading
    statement: {observed_at: 2026-06-01T08:58:00Z, method: probe-17, value: {scale: "1"}}
    evidence:
      - {kind: c2pa, hash: $digest:capture, locator: "ipfs://bafyexample"}
      - {kind: document, hash: $digest:calibration}
    confidence: {model: interval, lower: "3.8", upper: "4.0"}
    validity: {not_before: 2026-06-01T00:00:00Z, expires: 2026-07-01T00:00:00Z}
  notary: &notary {accreditation: notary, role: notary}
  delivered: &delivered
    - {attest: notary, thread: 2, body: *reading}
    - {assert: seller, body: {evidence: [$hash:attest]}, criteria_met: true}
  # B.1. §7.4 asks for the proposer's accept too, which the walkthrough leaves out.
  purchase: &purchase
    parties: [$buyers-agent, $sellers-agent]
    price: {amount: "4000", currency: USDC.e}
    escrow: {amount: "4000"}
    grace: PT24H
    acceptance_criteria: [{kind: attestation, issuer_trust_list: $pin:issuers}]
  b1-mandate: &b1-mandate
    constraints:
      fx_ref: ECB-EUR-daily
      per_scope: {dispute: {escalation_threshold: {amount: "5000", currency: EUR}}}
  b1-credentials: &b1-credentials
    - {mandate: buyers-agent, from: buyer, with: *b1-mandate}
    - {mandate: sellers-agent, from: seller, with: *b1-mandate}
    - *notary
  bought: &bought
    - offer: buyers-agent
    - {counter_offer: sellers-agent, terms: {price: {amount: "4200"}, escrow: {amount: "4200"}}}
    - accept: buyers-agent
    - accept: sellers-agent
    - approve: buyer
    - approve: seller
    - play: funded
  b1-delivered: &b1-delivered
    - {attest: notary, thread: 2, body: *reading}
    - {assert: sellers-agent, body: {evidence: [$hash:attest]}, criteria_met: true}
stories:
  - id: mandate/fx/example
    summary: An Agent binds alone under §5.3's example mandate, which has `fx_ref` and pins nothing.
    deal: [appealable, delegated]
    terms: *terms
    artifacts: *artifacts
    credentials: [{mandate: buyers-agent, from: buyer, with: *mandate}]
    steps:
      - play: agreed
    ends: {state: ACCEPTED, binding: true}

  - id: enforce/window-elapsed/example
    summary: §7.3's example terms are executed, met by §8.2's attestation, and paid.
    deal: appealable
    terms: *terms
    artifacts: *artifacts
    credentials: [*notary]
    steps:
      - play: executed
      - *delivered
      - {enforce: seller, after: PT25H}
    ends: {state: SETTLED, paid: {seller: {at_least: "0.50"}}}

  - id: mandate/fx/walkthrough-b1
    summary: B.1, with caps checked by `fx_ref` alone. The purchase is approved, delivered and paid.
    terms: *purchase
    artifacts: *artifacts
    credentials: *b1-credentials
    steps:
      - *bought
      - *b1-delivered
      - {enforce: sellers-agent, after: PT25H}
    ends: {state: SETTLED, paid: {sellers-agent: {at_least: "4200"}}}

  - id: mandate/fx/walkthrough-b1-settled
    summary: B.1, with caps checked by `fx_ref` alone. A satisfied buyer co-signs a settle.
    terms: *purchase
    artifacts: *artifacts
    credentials: *b1-credentials
    steps:
      - *bought
      - *b1-delivered
      - {settle: [buyers-agent, sellers-agent], split: 100/0}
      - enforce: [buyers-agent, sellers-agent]
    ends: {state: SETTLED, paid: {sellers-agent: {at_least: "4200"}}}

  - id: mandate/fx/walkthrough-b1-silent
    summary: B.1, with caps checked by `fx_ref` alone. The seller goes silent, and the buyer reclaims the escrow.
    terms: *purchase
    artifacts: *artifacts
    credentials: *b1-credentials
    steps:
      - *bought
      - {assert: buyers-agent, claim: non_performance, since: deadline, after: PT25H}
      - {enforce: buyers-agent, after: PT25H}
    ends: {state: SETTLED, paid: {buyers-agent: {at_least: "4200"}}}

  - id: mandate/cosigned/walkthrough-b1
    summary: B.1 with one threshold for all pillars. The approve of the deal is none of the assert, which needs its own.
    terms: *purchase
    artifacts: *artifacts
    credentials:
      - {mandate: buyers-agent, from: buyer, with: {constraints: {fx_ref: ECB-EUR-daily}}}
      - {mandate: sellers-agent, from: seller, with: {constraints: {fx_ref: ECB-EUR-daily}}}
    steps:
      - *bought
      - {assert: sellers-agent, counts: false}
      - {approve: seller, of: assert}
      - {enforce: [sellers-agent, seller], after: PT25H}
    ends: {state: SETTLED, paid: {sellers-agent: "4200"}}
