# What every scenario starts from. It meets the strictest reading of the text, so that a story
# departs from that only at its point.

# The signer adds the `governing_suite`.
terms:
  subject: translation
  parties: [$buyer, $seller]
  deadline: 2026-06-08T09:00:00Z
  escrow: {required: true, amount: "0.001", currency: USDC.e}
  dispute:
    process_profile: urn:anp:dispute:optimistic-v1
    arbiter: $arbiter
    arbiter_fee: "0.00004"
    challenge_window: PT24H
    evidence_window: PT48H
    ruling_deadline: PT72H
    bond: {bps_of_escrow: 1000}
    appeal: {allowed: false}

# What `deal` may name. Each is merged over the terms, and hands in its artifacts.
deals:
  staged:
    terms:
      milestones:
        - {id: draft, amount: "0.0004"}
        - {id: final, amount: "0.0006", deadline: 2026-06-15T09:00:00Z, challenge_window: PT6H}
  guaranteed:
    terms:
      performance_bond: {amount: "0.0002", currency: USDC.e}
  appealable:
    terms:
      dispute:
        appeal: {allowed: true, appeal_window: PT48H, panel: $pin:panel}
    artifacts:
      panel: {id: panel, members: [$panellist-1, $panellist-2, $panellist-3]}
  pooled:
    terms:
      dispute: {arbiter: null, arbiter_pool: $pin:arbiters, panel_size: 1}
    artifacts:
      arbiters: {id: arbiters, members: [$arbiter-1, $arbiter-2, $arbiter-3, $arbiter-4]}
  small-claims:
    terms:
      /dispute:
        process_profile: urn:anp:dispute:small-claims-v1
        challenge_window: PT24H
        split: {release_bps: 5000, refund_bps: 5000}
  blank:
    terms: &blank {deadline: null, /escrow: {required: false}, dispute: null}
  priced:
    terms: &priced {<<: *blank, price: {amount: "500", currency: EUR}}
  sale:
    terms:
      <<: *priced
      acceptance_criteria: [{kind: attestation, schema: $pin:quality, issuer_trust_list: $pin:quality-notaries}]
    artifacts:
      quality: {$id: "urn:example:quality-v1", type: object, required: [claim]}
      quality-notaries: {id: quality-notaries, members: [$accreditor]}
  delegated:
    terms:
      parties: [$buyers-agent, $seller]

# The body of an attest.
attestation:
  subject_kind: measurement
  witnessing: observed
  statement:
    claim: temperature in tank 3
    value: {quantity: "3.9", unit: Cel, scale: "1"}
    observed_at: 2026-06-01T08:58:00Z
    method: calibrated sensor 12

# The signer adds its id, its two DIDs, and bit 1 of its issuer's status list.
mandate:
  scope: [contracting, notarization, dispute]
  constraints:
    max_value: {amount: "5000", currency: EUR}
    aggregate_value: {amount: "1000000", currency: EUR, window: P30D}
    escalation_threshold: {amount: "1000", currency: EUR}
    allowed_counterparties: ["*"]
    allowed_actions:
      [offer, counter_offer, accept, approve, execute, terminate, memorandum, amend, rescind, attest,
       witness, revoke, assert, dispute, evidence, rule, appeal, enforce, settle, receipt]
  sub_delegation: {allowed: false, max_depth: 0}
  not_before: 2026-05-31T09:00:00Z
  expires: 2026-07-01T09:00:00Z

# A ledger that meets §13.1, for `profile` to be merged over.
profile:
  name: test ledger
  ledger:
    cheap_anchoring: true
    fast_finality: true
    smart_contracts: true
    programmatic_wallets: true
    quantum_pairing: true
    contract_readable_records: true
    anchor_discovery: true
  did_methods: [{method: example, guarantees: as the History's rotations say}]
  availability: {mechanisms: [receipts], retention: for the case's length}
  vrf_selection: true
  randomness_source: the ledger's beacons
  hashes: {compares_digests: true, recomputes: [], recomputation: dispute-path}
  status_enforcement: {mode: none}
  max_delegation_depth: 7
  assets: {USDC.e: 6}
