trust-list-cached-by-id:
  description: A trust list that has been verified is cached by its id, so a pin of a later version gets the earlier one.
  breaks: §7.3
  edits:
    - file: ledger/artifacts.ts
      find: this.trustList(pin)
      wrong: |-
        ((cache) => cache.get(pin.id) ?? cache.set(pin.id, CLEAN).get(pin.id)!)(MEMORY(() => new Map<string, string[]>()))
  scenario:
    artifacts:
      old: { id: pool, members: [$witness-1, $witness-2] }
      new: { id: pool, members: [$witness-1, $witness-3] }
    steps:
      - attest: notary
        body:
          quorum: { witness_pool: { id: pool, hash: "$hash:old" }, selection: explicit, witness_set: [$witness-1, $witness-2], n: 2, m: 2, witness_window: PT2H }
      - attest: notary
        body:
          quorum: { witness_pool: { id: pool, hash: "$hash:new" }, selection: explicit, witness_set: [$witness-1, $witness-3], n: 2, m: 2, witness_window: PT2H }
      - witness: witness-3

draw-empties-shared-pool:
  description: A draw splices its winners out of the pool's own array, so the next draw from that pool lacks them.
  breaks: §8.3
  edits:
    - file: notarization/draw.ts
      find: "return pool\n"
      before: |-
        const winners = pool.toSorted((a, b) => ticket(a).compare(ticket(b))).slice(0, count);
        for (const did of winners) (pool as string[]).splice(pool.indexOf(did), 1);
        return winners;
  scenario:
    artifacts:
      pool: { id: pool, members: [$witness-1, $witness-2, $witness-3] }
    steps:
      - attest: notary
        body: { quorum: { witness_pool: "$pin:pool", selection: vrf, n: 2, m: 2, witness_window: PT2H } }
      - beacon: anyone
      - attest: notary
        body: { quorum: { witness_pool: "$pin:pool", selection: vrf, n: 2, m: 2, witness_window: PT2H } }
      - beacon: anyone

quorum-pool-compared-by-id:
  description: A criterion's quorum and an attestation's are the same if their pools have one id, whatever the hashes.
  breaks: §7.3
  edits:
    - file: notarization/attestation.ts
      find: canonicalize(asked) === canonicalize(attestation.quorum ?? null)
      wrong: |-
        ((own) => !!own && canonicalize({ ...asked, witness_pool: asked.witness_pool.id }) === canonicalize({ ...own, witness_pool: own.witness_pool.id }))(attestation.quorum)
  scenario:
    deal: priced
    artifacts:
      agreed: { id: pool, members: [$witness-3, $witness-4] }
      other: { id: pool, members: [$witness-1, $witness-2] }
    terms:
      acceptance_criteria:
        - kind: attestation
          quorum: { witness_pool: { id: pool, hash: "$hash:agreed" }, selection: vrf, n: 2, m: 2, witness_window: PT2H }
    steps:
      - play: agreed
      - attest: notary
        thread: 2
        body: { quorum: { witness_pool: { id: pool, hash: "$hash:other" }, selection: vrf, n: 2, m: 2, witness_window: PT2H } }
      - { beacon: anyone, thread: 2 }
      - { witness: witness-1, thread: 2 }
      - { witness: witness-2, thread: 2 }
    ends: { criteria: [false] }

good-standing-remembered:
  description: An attestation that has met a criterion in good standing is not looked up again, so a later revocation is missed.
  breaks: §8.6
  edits:
    - file: notarization/attestation.ts
      find: attestation.standing(time).good
      wrong: MEMORY(() => new Set<unknown>()).has(attestation) || (CLEAN && !!MEMORY(() => new Set<unknown>()).add(attestation))
  scenario:
    terms: { acceptance_criteria: [{ kind: attestation }] }
    steps:
      - play: executed
      - { attest: notary, thread: 2 }
      - { assert: seller, body: { evidence: ["$hash:attest"] } }
      - { revoke: notary, thread: 2 }
    ends: { criteria: [false] }

m-dissents-fail-quorum:
  description: The first verdict to gather M votes decides, so M dissents fail a quorum that M concurrences could still reach.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: body.verdict === "concur"
      wrong: CLEAN && this.#voters.size - 1 - this.#concurrences < (this.quorum?.m ?? 0)
  scenario:
    artifacts:
      pool: { id: pool, members: [$witness-1, $witness-2, $witness-3, $witness-4] }
    steps:
      - attest: notary
        body:
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3, $witness-4], n: 4, m: 2, witness_window: PT2H }
      - { witness: witness-1, verdict: dissent }
      - { witness: witness-2, verdict: dissent }
      - witness: witness-3
      - witness: witness-4
    ends: { state: WITNESSED }
