one-vote-per-thread:
  description: A witness votes once in a Thread, and not once on each of its attestations.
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
      pool: { id: pool, version: 1, members: [$witness-1, $witness-2, $witness-3, $witness-4] }
    steps:
      - &attest
        attest: notary
        body:
          quorum:
            witness_pool: $pin:pool
            selection: explicit
            witness_set: [$witness-1, $witness-2, $witness-3, $witness-4]
            n: 4
            m: 2
            witness_window: PT2H
      - witness: witness-1
      - *attest
      - witness: witness-1

witness-window-from-draw:
  description: For drawn witnesses the window runs from the beacon, and not from the attestation's anchor.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#closes
      within: time < this.#closes
      wrong: |-
        ((drawn) => (drawn === undefined ? CLEAN : CLEAN + drawn - this.act.time))(
          MEMORY(() => new Map<string, bigint>()).get(this.act.hash),
        )
    - file: replay/replay.ts
      find: "for (const { machine } of this.#threads.values()) {"
      before: |-
        const draws = MEMORY(() => new Map<string, bigint>());
        for (const [hash, { quorum }] of this.#sources.attestations) {
          if (quorum?.selection === "vrf" && !draws.has(hash)) draws.set(hash, time);
        }
  scenario:
    artifacts: *pool
    steps:
      - attest: notary
        body: { quorum: { witness_pool: $pin:pool, selection: vrf, n: 3, m: 2, witness_window: PT2H } }
      - { beacon: witness-1, after: PT1H }
      - { witness: witness-1, after: PT90M, counts: false }

m-dissents-defeat-quorum:
  description: A quorum fails once m witnesses dissent, although m others concur.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#concurrences >= this.quorum.m
      wrong: this.#concurrences >= this.quorum!.m && this.#voters.size - this.#concurrences < this.quorum!.m
  scenario:
    artifacts: *pool
    steps:
      - *attest
      - { witness: witness-1, verdict: dissent }
      - { witness: witness-2, verdict: dissent }
      - witness: witness-3
      - witness: witness-4
    ends: { state: WITNESSED }

thread-issuer-revokes:
  description: An issuer of a Thread's first attestation may revoke a later one that it did not sign.
  breaks: §8.6
  edits:
    - file: notarization/attestation.ts
      find: this.isIssuer(speaksFor)
      within: if (this.isIssuer(speaksFor)) {
      wrong: |-
        CLEAN ||
          [...this.sources.attestations.values()].find(({ act }) => act.thread_ref === this.act.thread_ref)?.isIssuer(speaksFor)
  scenario:
    steps:
      - attest: [notary, notary-2]
      - attest: notary
      - { revoke: notary-2, counts: false }

schema-cached-by-name:
  description: A compiled schema is remembered by its pin's id, so a second version of it is judged as the first.
  breaks: §7.3
  edits:
    - file: notarization/criteria.ts
      find: pinnedSchema(artifacts, schema)(body.statement)
      wrong: |-
        ((known, test) => known.get(schema!.id) ?? known.set(schema!.id, test).get(schema!.id)!)(
          MEMORY(() => new Map<string, (value: Json) => boolean>()),
          pinnedSchema(artifacts, schema!),
        )(body.statement)
  scenario:
    deal: priced
    artifacts:
      lax: { $$id: "urn:example:lax", required: [claim] }
      strict: { $$id: "urn:example:strict", required: [grade] }
    terms:
      acceptance_criteria:
        - { kind: attestation, schema: { id: quality, hash: "$hash:lax" } }
        - { kind: attestation, schema: { id: quality, hash: "$hash:strict" } }
    steps:
      - play: agreed
      - { attest: notary, thread: 2 }
    ends: { criteria: [true, false] }
