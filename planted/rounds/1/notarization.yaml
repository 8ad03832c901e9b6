one-vote-a-thread:
  description: Voters are remembered by Thread, so a witness cannot vote on a second attestation in it.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#voters.add(voter);
      before: |-
        const voted = MEMORY(() => new Set<string>());
        ensure(!voted.has(`${this.act.thread_ref} ${voter}`), "witness/once");
        voted.add(`${this.act.thread_ref} ${voter}`);
  scenario:
    artifacts: &pool
      pool: { id: "urn:anp:trustlist:witnesses", members: [$witness-1, $witness-2, $witness-3] }
    steps:
      - attest: notary
        body:
          quorum: &explicit
            witness_pool: $pin:pool
            selection: explicit
            witness_set: [$witness-1, $witness-2]
            n: 2
            m: 2
            witness_window: PT2H
      - witness: witness-1
      - { attest: notary, body: { quorum: *explicit } }
      - witness: witness-1

schema-cached-by-id:
  description: Compiled schemas are remembered by the pin's id, so a second version of one is judged as the first.
  breaks: §7.3
  edits:
    - file: notarization/criteria.ts
      find: pinnedSchema(artifacts, schema)
      within: pinnedSchema(artifacts, schema)(body.statement)
      wrong: |-
        ((byId, pin) => byId.get(pin.id) ?? byId.set(pin.id, pinnedSchema(artifacts, pin)).get(pin.id)!)(
          MEMORY(() => new Map<string, (value: Json) => boolean>()), schema!)
  scenario:
    deal: priced
    artifacts:
      lax: { $id: "urn:example:quality", type: object }
      strict: { $id: "urn:example:quality", type: object, required: [grade] }
      notaries: { id: "urn:anp:trustlist:notaries", members: [$notary] }
    terms:
      acceptance_criteria:
        - { kind: attestation, schema: "$pin:lax", issuer_trust_list: "$pin:notaries" }
        - { kind: attestation, schema: "$pin:strict", issuer_trust_list: "$pin:notaries" }
    steps:
      - play: agreed
      - { attest: notary, thread: 2 }
    ends: { criteria: [true, false] }

quorum-window-not-compared:
  description: An attestation's quorum is compared with the criterion's without its window, so votes that are late by the terms meet it.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: canonicalize(asked) === canonicalize(attestation.quorum ?? null)
      wrong: 'canonicalize({ ...asked, witness_window: "" }) === canonicalize({ ...attestation.quorum!, witness_window: "" })'
  scenario:
    deal: priced
    artifacts:
      pool: { id: "urn:anp:trustlist:witnesses", members: [$witness-1, $witness-2, $witness-3] }
      lax: { $id: "urn:example:quality", type: object }
      notaries: { id: "urn:anp:trustlist:notaries", members: [$notary] }
    terms:
      acceptance_criteria:
        - { kind: attestation, schema: "$pin:lax", issuer_trust_list: "$pin:notaries", quorum: *explicit }
    steps:
      - play: agreed
      - attest: notary
        thread: 2
        body:
          quorum:
            witness_pool: $pin:pool
            selection: explicit
            witness_set: [$witness-1, $witness-2]
            n: 2
            m: 2
            witness_window: P2D
      - { witness: witness-1, thread: 2, after: PT5H }
      - { witness: witness-2, thread: 2 }
    ends: { criteria: [false] }

witness-window-from-draw:
  description: With drawn witnesses the window runs from the beacon, and not from the attestation's anchor.
  breaks: §8.3
  edits:
    - file: replay/replay.ts
      find: if (commitment) this.#commitments.check(commitment.value, time);
      before: if (beacon) MEMORY(() => new Map<unknown, bigint>()).set("beacon", time);
    - file: notarization/attestation.ts
      find: const pool = this.sources.artifacts.members(quorum.witness_pool);
      before: |-
        const times = MEMORY(() => new Map<unknown, bigint>());
        times.set(this, times.get("beacon")! + duration(quorum!.witness_window));
    - file: notarization/attestation.ts
      find: time < this.#closes
      wrong: time < (MEMORY(() => new Map<unknown, bigint>()).get(this) ?? this.#closes)
  scenario:
    artifacts: *pool
    steps:
      - attest: notary
        body:
          quorum: &drawn { witness_pool: "$pin:pool", selection: vrf, n: 2, m: 2, witness_window: PT2H }
      - { beacon: [witness-1, witness-2], after: PT1H }
      - { witness: witness-1, after: PT90M, counts: false }

beacon-draws-for-head:
  description: A beacon draws only for the attestation at the Thread's head.
  breaks: §8.3
  edits:
    - file: notarization/notary.ts
      find: this.#attestations.values()
      within: for (const attestation of this.#attestations.values())
      wrong: "[this.#head]"
  scenario:
    artifacts: *pool
    steps:
      - { attest: notary, name: first, body: { quorum: *drawn } }
      - attest: notary
      - { beacon: [witness-1, witness-2], of: first }
      - { witness: witness-1, of: first }
