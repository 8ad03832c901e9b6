dissenter-votes-again:
  description: Only those who concur are noted as having voted, so a witness can dissent and then concur.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#voters.add(voter);
      before: if (body.verdict !== "concur") return;
  scenario:
    artifacts:
      pool: { id: pool, members: [$ann, $bob] }
    steps:
      - attest: notary
        body:
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob], n: 2, m: 2, witness_window: PT2H }
      - witness: ann
      - { witness: bob, verdict: dissent }
      - { witness: bob, counts: false }
    ends: { state: ANCHORED }

witness-window-runs-from-the-draw:
  description: Drawn witnesses have the whole window from the beacon, and not from the attestation's anchor.
  breaks: §8.3
  edits:
    - file: replay/replay.ts
      find: machine.beacon(beacon.value, time);
      before: MEMORY(() => new Map<unknown, bigint>()).set("beacon", time);
    - file: notarization/attestation.ts
      find: this.#invited = draw(pool, quorum.n, this.act.hash, value);
      before: |-
        const times = MEMORY(() => new Map<unknown, bigint>());
        times.set(this, times.get("beacon")! + duration(quorum!.witness_window));
    - file: notarization/attestation.ts
      find: time < this.#closes
      wrong: time < (MEMORY(() => new Map<unknown, bigint>()).get(this) ?? this.#closes)
  scenario:
    artifacts:
      pool: { id: pool, members: [$ann, $bob, $cy] }
    steps:
      - attest: notary
        body: { quorum: { witness_pool: "$pin:pool", selection: vrf, n: 2, m: 2, witness_window: PT2H } }
      - { beacon: [ann, bob], after: PT1H }
      - { witness: ann, after: PT90M, counts: false }

draw-only-for-the-head:
  description: A beacon draws only for a Thread's latest attestation, so an earlier one that still waits gets no witnesses.
  breaks: §8.3
  edits:
    - file: notarization/notary.ts
      find: for (const attestation of this.#attestations.values()) attestation.beacon(value);
      before: return this.#head.beacon(value);
  scenario:
    artifacts:
      pool: { id: pool, members: [$ann, $bob, $cy] }
    steps:
      - attest: notary
        name: first
        body: { quorum: { witness_pool: "$pin:pool", selection: vrf, n: 2, m: 2, witness_window: PT2H } }
      - attest: notary
      - { beacon: [ann, bob], of: first }
      - { witness: ann, of: first }

listed-set-beats-the-draw:
  description: A quorum is taken as explicit whenever it has a witness_set, even if its selection is vrf.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#invited = undefined;
      before: |-
        const { witness_set } = quorum as { witness_set?: string[] };
        if (witness_set?.length === quorum!.n && isSubset(witness_set, sources.artifacts.members(quorum!.witness_pool))) {
          this.#invited = witness_set;
          return;
        }
  scenario:
    artifacts:
      pool: { id: pool, members: [$ann, $bob, $cy] }
    steps:
      - attest: notary
        body:
          quorum: { witness_pool: "$pin:pool", selection: vrf, witness_set: [$ann, $cy], n: 2, m: 2, witness_window: PT2H }
      - beacon: [ann, bob]
      - { witness: cy, counts: false }

quorum-matched-without-its-window:
  description: An attestation's quorum is matched with a criterion's in all but the window, so votes that the criterion finds late meet it.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: canonicalize(asked)
      wrong: 'canonicalize({ ...asked, witness_window: attestation.quorum?.witness_window ?? "" })'
  scenario:
    deal: sale
    artifacts:
      pool: { id: pool, members: [$ann, $bob] }
    terms:
      acceptance_criteria:
        - kind: attestation
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob], n: 2, m: 2, witness_window: PT2H }
    steps:
      - play: agreed
      - attest: notary
        thread: 2
        body:
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob], n: 2, m: 2, witness_window: P2D }
      - { witness: ann, thread: 2, after: PT5H }
      - { witness: bob, thread: 2 }
    ends: { criteria: [false] }

trust-list-cached-by-name:
  description: A trust list is checked against its pin and then cached by its id, so a pin of another version gets the first one.
  breaks: §7.3
  edits:
    - file: ledger/artifacts.ts
      find: return unlessRejected(() => this.trustList(pin)) ?? [];
      before: |-
        const cache = MEMORY(() => new Map<string, string[]>());
        const members = cache.get(pin.id) ?? unlessRejected(() => this.trustList(pin));
        if (members) cache.set(pin.id, members);
        return members ?? [];
  scenario:
    deal: sale
    artifacts:
      old: { id: notaries, version: 1, members: [$notary, $ann] }
      new: { id: notaries, version: 2, members: [$ann] }
    terms:
      acceptance_criteria:
        - { kind: attestation, issuer_trust_list: "$pin:old" }
        - { kind: attestation, issuer_trust_list: "$pin:new" }
    steps:
      - play: agreed
      - { attest: notary, thread: 2 }
    ends: { criteria: [true, false] }

statement-coerced:
  description: The validator of pinned schemas coerces types, so the string "12" passes where a schema asks for an integer.
  breaks: §7.3
  edits:
    - file: notarization/pinned-schema.ts
      find: validate(value)
      wrong: |-
        (CLEAN) ||
        new Ajv2020({ ...OPTIONS, meta: false, validateSchema: false, coerceTypes: true })
          .compile(validate.schema as object)(structuredClone(value))
  scenario:
    deal: sale
    artifacts:
      shape: { $id: "urn:example:count", properties: { count: { type: integer } }, required: [count] }
    terms:
      acceptance_criteria: [{ kind: attestation, schema: "$pin:shape" }]
    steps:
      - play: agreed
      - { attest: notary, thread: 2, body: { statement: { count: "12" } } }
    ends: { criteria: [false] }
