changed-vote-counts-again:
  description: Only a repeat of a witness's last verdict is a duplicate, so one that concurs, dissents and concurs is counted twice.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: ensure(!this.#voters.has(voter), "witness/once");
      before: |-
        const last = MEMORY(() => new Map<string, string>());
        if (last.get(`${this.act.hash} ${voter}`) !== body.verdict) this.#voters.delete(voter!);
        last.set(`${this.act.hash} ${voter}`, body.verdict);
  scenario:
    artifacts: &pool
      pool: { id: "urn:anp:trustlist:witnesses", version: 1, members: [$witness-1, $witness-2, $witness-3, $witness-4] }
    steps:
      - attest: notary
        body: &two-of-three
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3], n: 3, m: 2, witness_window: PT2H }
      - witness: witness-1
      - { witness: witness-1, verdict: dissent, counts: false }
      - { witness: witness-1, counts: false }
    ends: { state: ANCHORED }

window-runs-from-draw:
  description: The window of a drawn quorum runs from the beacon, and not from the attestation's anchor.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      within: return !this.#revoked && time < this.#closes;
      find: this.#closes
      wrong: |-
        this.quorum?.selection === "vrf"
          ? CLEAN + (MEMORY(() => [] as bigint[]).find((it) => it >= this.act.time) ?? this.act.time) - this.act.time
          : CLEAN
    - file: replay/replay.ts
      find: machine.beacon(beacon.value, time);
      before: MEMORY(() => [] as bigint[]).push(time);
  scenario:
    artifacts: *pool
    steps:
      - attest: notary
        body: &drawn
          quorum: { witness_pool: "$pin:pool", selection: vrf, n: 2, m: 2, witness_window: PT2H }
      - { beacon: [witness-1, witness-2], after: PT1H }
      - witness: witness-1
      - { witness: witness-2, after: PT90M, counts: false }
    ends: { state: ANCHORED }

one-vote-a-thread:
  description: A witness has one vote in a Thread, and not one on each of its attestations.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#voters.add(voter);
      before: |-
        const voted = MEMORY(() => new Set<string>());
        ensure(!voted.has(`${this.act.thread_ref} ${voter}`), "witness/once");
        voted.add(`${this.act.thread_ref} ${voter}`);
  scenario:
    artifacts: *pool
    steps:
      - { attest: notary, body: *two-of-three }
      - witness: witness-1
      - { attest: notary, body: *two-of-three }
      - witness: witness-1
      - witness: witness-2
    ends: { state: WITNESSED }

dissents-reach-quorum-too:
  description: A quorum fails as soon as M witnesses dissent, although M others could still concur.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: body.verdict === "concur"
      wrong: CLEAN && this.#voters.size - 1 - this.#concurrences < (this.quorum?.m ?? 1)
  scenario:
    artifacts: *pool
    steps:
      - attest: notary
        body:
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3, $witness-4], n: 4, m: 2, witness_window: PT2H }
      - { witness: witness-1, verdict: dissent }
      - { witness: witness-2, verdict: dissent }
      - witness: witness-3
      - witness: witness-4
    ends: { state: WITNESSED }

quorum-window-not-compared:
  description: An attestation's own quorum satisfies a criterion's whatever its window, so votes that the agreement finds late count.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: canonicalize(asked)
      wrong: "canonicalize({ ...asked, witness_window: attestation.quorum?.witness_window ?? asked.witness_window })"
  scenario:
    deal: priced
    artifacts: *pool
    terms:
      acceptance_criteria:
        - kind: attestation
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3], n: 3, m: 2, witness_window: PT10M }
    steps:
      - play: agreed
      - { attest: notary, thread: 2, body: *two-of-three }
      - { witness: witness-1, thread: 2, after: PT1H }
      - { witness: witness-2, thread: 2 }
    ends: { criteria: [false] }

trust-list-cached-by-name:
  description: A trust list is remembered under its pin's id, so a second pin of that id gets the first one's members.
  breaks: §7.3
  edits:
    - file: ledger/artifacts.ts
      find: this.trustList(pin)
      wrong: ((lists) => lists.get(pin.id) ?? lists.set(pin.id, CLEAN).get(pin.id)!)(MEMORY(() => new Map<string, string[]>()))
  scenario:
    deal: priced
    artifacts:
      old: { id: "urn:anp:trustlist:notaries", version: 1, members: [$notary] }
      new: { id: "urn:anp:trustlist:notaries", version: 2, members: [$auditor] }
    terms:
      acceptance_criteria:
        - { kind: attestation, issuer_trust_list: "$pin:old" }
        - { kind: attestation, issuer_trust_list: "$pin:new" }
    steps:
      - play: agreed
      - { attest: notary, thread: 2 }
    ends: { criteria: [true, false] }

beacon-draws-for-head:
  description: A beacon draws witnesses only for the attestation at the head of its Thread.
  breaks: §8.3
  edits:
    - file: notarization/notary.ts
      within: for (const attestation of this.#attestations.values()) attestation.beacon(value);
      find: this.#attestations.values()
      wrong: "[this.#head]"
  scenario:
    artifacts: *pool
    steps:
      - { attest: notary, name: first, body: *drawn }
      - attest: notary
      - { beacon: [witness-1, witness-2], of: first }
      - { witness: witness-1, of: first }

opener-revokes-all:
  description: Whoever issued a Thread's first attestation may revoke its later ones, even those that it did not sign.
  breaks: §8.6
  edits:
    - file: notarization/notary.ts
      find: this.#target(act.body.revokes).revoke(act);
      before: |-
        if (this.#first.isIssuer(act.speaksFor)) {
          const target = this.#target(act.body.revokes);
          target.revoke({ ...act, speaksFor: target.act.speaksFor });
          break;
        }
  scenario:
    steps:
      - attest: [notary, notary-2]
      - attest: notary
      - { revoke: notary-2, counts: false }
    ends: { state: ANCHORED }

set-trimmed-to-pool:
  description: An explicit set with a member outside the pool is trimmed to the others, instead of being refused.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: if (isSubset(quorum.witness_set, pool)) this.#invited = quorum.witness_set;
      before: this.#invited = quorum.witness_set.filter((did) => pool.includes(did));
  scenario:
    artifacts: *pool
    steps:
      - attest: notary
        body:
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$witness-1, $witness-2, $stranger], n: 3, m: 2, witness_window: PT2H }
      - { witness: witness-1, counts: false }
      - { witness: witness-2, counts: false }
    ends: { state: ANCHORED }

smaller-quorum-meets:
  description: An attestation that is WITNESSED by a smaller quorum of the same set meets a criterion that asks for more concurrences.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: hasQuorum(quorum)
      wrong: "CLEAN || (attestation.isWitnessed && hasQuorum({ ...quorum!, m: attestation.quorum!.m }))"
  scenario:
    deal: priced
    artifacts: *pool
    terms:
      acceptance_criteria:
        - kind: attestation
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3], n: 3, m: 3, witness_window: PT2H }
    steps:
      - play: agreed
      - { attest: notary, thread: 2, body: *two-of-three }
      - { witness: witness-1, thread: 2 }
      - { witness: witness-2, thread: 2 }
    ends: { criteria: [false] }
