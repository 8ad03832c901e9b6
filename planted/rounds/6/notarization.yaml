dissenter-votes-again:
  description: Only those who concur are noted as having voted, so a witness can follow its dissent with a concurrence.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: this.#voters.add(voter)
      wrong: body.verdict === "concur" && this.#voters.add(voter!)
  scenario:
    artifacts:
      pool: { id: "urn:example:witnesses", version: "1", members: [$witness-1, $witness-2, $witness-3] }
    steps:
      - attest: notary
        body:
          quorum:
            witness_pool: $pin:pool
            selection: explicit
            witness_set: [$witness-1, $witness-2, $witness-3]
            n: 3
            m: 2
            witness_window: PT2H
      - { witness: witness-1, verdict: dissent }
      - { witness: witness-1, counts: false }

beacon-reaches-head-only:
  description: A beacon draws for a Thread's latest attestation alone, so an earlier one never gets its witnesses.
  breaks: §8.3
  edits:
    - file: notarization/notary.ts
      within: for (const attestation of this.#attestations.values()) attestation.beacon(value);
      find: this.#attestations.values()
      wrong: "[this.#head]"
  scenario:
    artifacts:
      pool: { id: "urn:example:witnesses", version: "1", members: [$witness-1, $witness-2, $witness-3] }
    steps:
      - attest: notary
        name: first
        body:
          quorum: { witness_pool: $pin:pool, selection: vrf, n: 2, m: 2, witness_window: PT2H }
      - attest: notary
      - { beacon: [witness-1, witness-2], of: first }
      - { witness: witness-1, of: first }

quorum-window-not-compared:
  description: An attestation's quorum is compared with the criterion's in all but its window, so the notary can admit late votes.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: canonicalize(asked)
      wrong: 'canonicalize({ ...asked, witness_window: attestation.quorum?.witness_window ?? "" })'
  scenario:
    deal: priced
    artifacts:
      pool: { id: "urn:example:witnesses", version: "1", members: [$witness-1, $witness-2] }
    terms:
      acceptance_criteria:
        - kind: attestation
          quorum:
            witness_pool: $pin:pool
            selection: explicit
            witness_set: [$witness-1, $witness-2]
            n: 2
            m: 2
            witness_window: PT2H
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

statement-types-coerced:
  description: The validator of pinned schemas coerces types, so the string "4.2" passes as a number.
  breaks: §7.3
  edits:
    - file: notarization/pinned-schema.ts
      find: validate(value)
      wrong: |-
        CLEAN ||
          artifacts.use(hash, (schema) =>
            isObject(schema) &&
            validate.errors?.some(({ keyword }) => keyword === "type") === true &&
            new Ajv2020({ ...OPTIONS, meta: false, validateSchema: false, coerceTypes: true })
              .compile(withoutExtensions(schema, true))(structuredClone(value)))
  scenario:
    deal: priced
    artifacts:
      statement:
        $id: "urn:example:reading"
        properties: { reading: { type: number } }
        required: [reading]
    terms:
      acceptance_criteria: [{ kind: attestation, schema: $pin:statement }]
    steps:
      - play: agreed
      - { attest: notary, thread: 2, body: { statement: { reading: "4.2" } } }

offer-designates-revoker:
  description: Terms that are only on the table already designate a revoker and ask for a quorum.
  breaks: §8.6
  edits:
    - file: contracting/agreement.ts
      within: hash === this.#current.hash && this.#current.isBinding
      find: this.#current.isBinding
      wrong: "true"
  scenario:
    deal: priced
    terms:
      acceptance_criteria: [{ kind: attestation, revoker: $auditor }]
    steps:
      - offer: buyer
      - { attest: notary, thread: 2 }
      - { revoke: auditor, thread: 2, counts: false }
