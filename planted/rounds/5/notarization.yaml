repeat-vote-after-another:
  description: A vote is a duplicate only if it follows the same witness's vote directly.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#voters.add(voter);
      before: this.#voters.clear();
  scenario:
    artifacts: &pool
      pool: { id: "urn:anp:trustlist:pool", version: 1, members: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5] }
    steps:
      - &two-of-three
        attest: notary
        body:
          quorum: &quorum
            witness_pool: $pin:pool
            selection: explicit
            witness_set: [$witness-1, $witness-2, $witness-3]
            n: 3
            m: 2
            witness_window: PT2H
      - witness: witness-1
      - { witness: witness-2, verdict: dissent }
      - { witness: witness-1, counts: false }
    ends: { state: ANCHORED }

quorum-fails-a-dissent-early:
  description: A quorum is given up once n - m witnesses have dissented, although m can still concur.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: body.verdict === "concur"
      wrong: CLEAN && this.#voters.size - 1 - this.#concurrences < Math.max(1, this.quorum!.n - this.quorum!.m)
  scenario:
    artifacts: *pool
    steps:
      - *two-of-three
      - { witness: witness-1, verdict: dissent }
      - witness: witness-2
      - witness: witness-3
    ends: { state: WITNESSED }

quorum-needs-majority-too:
  description: A quorum needs at least half of the invited witnesses, even where m is less.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#concurrences >= this.quorum.m
      wrong: this.#concurrences >= Math.max(this.quorum!.m, this.quorum!.n / 2)
  scenario:
    artifacts: *pool
    steps:
      - attest: notary
        body:
          quorum:
            witness_pool: $pin:pool
            selection: explicit
            witness_set: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5]
            n: 5
            m: 2
            witness_window: PT2H
      - witness: witness-1
      - witness: witness-2
    ends: { state: WITNESSED }

witness-window-from-draw:
  description: The window of a drawn quorum runs from the beacon, and not from the attestation's anchor.
  breaks: §8.3
  edits:
    - file: replay/replay.ts
      find: machine.beacon(beacon.value, time);
      before: MEMORY(() => new Map<unknown, bigint>()).set("beacon", time);
    - file: notarization/attestation.ts
      find: this.#invited = draw(
      before: |-
        const times = MEMORY(() => new Map<unknown, bigint>());
        times.set(this, times.get("beacon")! + duration(quorum.witness_window));
    - file: notarization/attestation.ts
      find: time < this.#closes
      wrong: time < (MEMORY(() => new Map<unknown, bigint>()).get(this) ?? this.#closes)
  scenario:
    artifacts: *pool
    steps:
      - attest: notary
        body: { quorum: { witness_pool: "$pin:pool", selection: vrf, n: 3, m: 2, witness_window: PT2H } }
      - { beacon: [witness-1, witness-2], after: PT1H }
      - witness: witness-1
      - { witness: witness-2, after: PT90M, counts: false }

thread-founder-revokes-all:
  description: Any issuer of a Thread's first attestation may revoke the later ones, even those that it did not sign.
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

trust-list-cached-by-id:
  description: A trust list is cached under its pin's id, so a later pin of another version gets the first one's members.
  breaks: §7.3
  edits:
    - file: ledger/artifacts.ts
      find: this.trustList(pin)
      wrong: |-
        ((lists) => lists.get(pin.id) ?? lists.set(pin.id, CLEAN).get(pin.id)!)(MEMORY(() => new Map<string, string[]>()))
  scenario:
    artifacts:
      pool: { id: "urn:anp:trustlist:pool", version: 1, members: [$witness-1, $witness-2, $witness-3] }
      later: { id: "urn:anp:trustlist:pool", version: 2, members: [$witness-2, $witness-3, $witness-4] }
    steps:
      - *two-of-three
      - attest: notary
        thread: 2
        body:
          quorum:
            witness_pool: $pin:later
            selection: explicit
            witness_set: [$witness-2, $witness-3, $witness-4]
            n: 3
            m: 2
            witness_window: PT2H
      - { witness: witness-4, thread: 2 }

criterion-ignores-witness-window:
  description: An attestation's quorum is compared with the criterion's in all but its window, so late votes satisfy the contract.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: canonicalize(attestation.quorum ?? null)
      wrong: "canonicalize(attestation.quorum ? { ...attestation.quorum, witness_window: asked.witness_window } : null)"
  scenario:
    deal: priced
    artifacts: *pool
    terms: { acceptance_criteria: [{ kind: attestation, quorum: *quorum }] }
    steps:
      - play: agreed
      - attest: notary
        thread: 2
        body:
          quorum:
            witness_pool: $pin:pool
            selection: explicit
            witness_set: [$witness-1, $witness-2, $witness-3]
            n: 3
            m: 2
            witness_window: P2D
      - { witness: witness-1, thread: 2, after: PT5H }
      - { witness: witness-2, thread: 2 }
    ends: { criteria: [false] }

witness-and-its-agent-vote:
  description: Duplicate votes are told by their signer, so a witness votes once in person and again through its Agent.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#voters.has(voter)
      wrong: this.#voters.has(signers[0]!)
    - file: notarization/attestation.ts
      find: this.#voters.add(voter)
      wrong: this.#voters.add(signers[0]!)
  scenario:
    artifacts: *pool
    credentials:
      - { mandate: deputy, from: witness-1 }
    steps:
      - *two-of-three
      - witness: witness-1
      - { witness: deputy, counts: false }

votes-shared-across-attestations:
  description: Who has voted is kept for a notary's whole Thread, so a witness cannot vote on its second attestation.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#voters.has(voter)
      wrong: MEMORY(() => new Set<string>()).has(this.act.thread_ref + voter)
    - file: notarization/attestation.ts
      find: this.#voters.add(voter);
      before: MEMORY(() => new Set<string>()).add(this.act.thread_ref + voter);
  scenario:
    artifacts: *pool
    steps:
      - *two-of-three
      - witness: witness-1
      - *two-of-three
      - witness: witness-1
