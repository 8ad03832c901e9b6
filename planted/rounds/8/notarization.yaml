one-vote-per-thread:
  description: Voters are remembered for a whole Thread, so a witness of one attestation cannot vote on the next.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#voters.add(voter);
      before: |-
        const voted = MEMORY(() => new Set<string>());
        ensure(!voted.has(`${this.act.thread_ref} ${voter}`), "witness/once");
        voted.add(`${this.act.thread_ref} ${voter}`);
  scenario:
    artifacts:
      pool: { id: pool, members: [$ann, $bob] }
    steps:
      - attest: notary
        body:
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob], n: 2, m: 2, witness_window: PT2H }
      - witness: ann
      - attest: notary
        body:
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob], n: 2, m: 2, witness_window: PT2H }
      - witness: ann

beacon-reaches-head-only:
  description: A beacon draws witnesses only for the attestation at the head of a Thread.
  breaks: §8.3
  edits:
    - file: notarization/notary.ts
      within: of this.#attestations.values()) attestation.beacon
      find: this.#attestations.values()
      wrong: "[this.#head]"
  scenario:
    artifacts:
      pool: { id: pool, members: [$ann, $bob] }
    steps:
      - attest: notary
        name: first
        body:
          quorum: { witness_pool: "$pin:pool", selection: vrf, n: 2, m: 2, witness_window: PT2H }
      - attest: notary
      - { beacon: anyone, of: first }
      - { witness: ann, of: first }

quorum-pool-matched-by-name:
  description: An attestation's quorum is matched with a criterion's by the id of its pool, whatever the hash.
  breaks: §7.3
  edits:
    - file: notarization/attestation.ts
      find: canonicalize(asked)
      wrong: |-
        canonicalize({
          ...asked,
          witness_pool: { ...asked.witness_pool, hash: attestation.quorum?.witness_pool.hash ?? "" },
        })
  scenario:
    deal: sale
    artifacts:
      agreed: { id: pool, members: [$ann, $bob] }
      packed: { id: pool, members: [$cy, $dee] }
    terms:
      acceptance_criteria:
        - kind: attestation
          quorum: { witness_pool: "$pin:agreed", selection: vrf, n: 2, m: 2, witness_window: PT2H }
    steps:
      - play: agreed
      - attest: notary
        thread: 2
        body:
          quorum: { witness_pool: "$pin:packed", selection: vrf, n: 2, m: 2, witness_window: PT2H }
      - { beacon: anyone, of: attest }
      - { witness: cy, thread: 2 }
      - { witness: dee, thread: 2 }
    ends: { criteria: [false] }

property-names-taken-for-keywords:
  description: The names under a pinned schema's properties are stripped as if they were keywords, so one called nullable goes unchecked.
  breaks: §7.3
  edits:
    - file: notarization/pinned-schema.ts
      find: Object.entries(value)
      wrong: CLEAN.filter(([name]) => !BUILT_IN.includes(name))
  scenario:
    deal: sale
    artifacts:
      column: { $id: "urn:example:column", properties: { nullable: { const: false } } }
    terms:
      acceptance_criteria: [{ kind: attestation, schema: "$pin:column" }]
    steps:
      - play: agreed
      - { attest: notary, thread: 2, body: { statement: { nullable: true } } }
    ends: { criteria: [false] }

first-fitting-evidence-decides:
  description: Only the first cited attestation of the right schema and issuer is weighed, so a revoked one hides its replacement.
  breaks: convention
  edits:
    - file: disputes/performance.ts
      find: cited.some((attestation) => meets(artifacts, attestation, criterion, time))
      wrong: |-
        cited
          .filter(({ act }) => MODULE("notarization/criteria").asksFor(artifacts, criterion, act))
          .slice(0, 1)
          .some((attestation) => meets(artifacts, attestation, criterion, time))
  scenario:
    terms: { acceptance_criteria: [{ kind: attestation }] }
    steps:
      - play: executed
      - { attest: notary, thread: 2, name: old }
      - { revoke: notary, thread: 2 }
      - { attest: notary, thread: 3, name: new }
      - { assert: seller, body: { evidence: ["$hash:old", "$hash:new"] }, criteria_met: true }

last-accreditor-wins:
  description: Each signer's accreditation overwrites the one before, so a trust list sees only the last co-signer's issuer.
  breaks: §5.4
  edits:
    - file: notarization/criteria.ts
      find: accreditors.includes(did)
      wrong: accreditors.at(-1) === did
  scenario:
    deal: sale
    artifacts:
      trusted: { id: trusted, members: [$chamber] }
    credentials:
      - { accreditation: notary, from: chamber, role: notary }
      - { accreditation: clerk, from: guild, role: notary }
    terms:
      acceptance_criteria: [{ kind: attestation, issuer_trust_list: "$pin:trusted" }]
    steps:
      - play: agreed
      - { attest: [notary, clerk], thread: 2 }
    ends: { criteria: [true] }
