not-beacon-head:
  description: A beacon draws witnesses only for the attestation at the head.
  breaks: §8.3
  edits:
    - {
        file: notarization/notary.ts,
        find: attestation.beacon(value),
        wrong: attestation === this.#head && CLEAN,
      }
  scenario:
    artifacts: &pools
      pool: { id: "urn:example:pool", members: [$ann, $ben, $cat] }
      own: { id: "urn:example:own", members: [$ann, $ben, $cat, $dan] }
    steps:
      - attest: notary
        name: first
        body:
          {
            quorum: { witness_pool: "$pin:pool", n: 3, m: 2, witness_window: PT1H, selection: vrf },
          }
      - attest: notary
      - { beacon: anyone, of: first }
      - { witness: ann, of: first }

not-quorum-mn-only:
  description: A criterion's quorum is met by any with the same m and n, whatever its pool.
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: canonicalize(asked) === canonicalize(attestation.quorum ?? null)
      wrong: asked.m === attestation.quorum?.m && asked.n === attestation.quorum.n
  scenario:
    deal: blank
    artifacts: *pools
    terms:
      acceptance_criteria:
        - kind: attestation
          quorum:
            &quorum {
              witness_pool: "$pin:pool",
              n: 3,
              m: 2,
              witness_window: PT1H,
              selection: explicit,
              witness_set: [$ann, $ben, $cat],
            }
    steps:
      - play: agreed
      - attest: notary
        thread: 2
        body:
          {
            quorum:
              {
                witness_pool: "$pin:own",
                n: 3,
                m: 2,
                witness_window: PT1H,
                selection: explicit,
                witness_set: [$ann, $ben, $dan],
              },
          }
      - { witness: ann, thread: 2 }
      - { witness: dan, thread: 2 }

not-voter-is-signer:
  description: Votes are told apart by signer, so a witness and its Agent both count.
  breaks: §8.3
  edits:
    - {
        file: notarization/attestation.ts,
        find: this.#voters.has(voter),
        wrong: "this.#voters.has(signers[0]!)",
      }
    - {
        file: notarization/attestation.ts,
        find: this.#voters.add(voter),
        wrong: "this.#voters.add(signers[0]!)",
      }
  scenario:
    artifacts: *pools
    credentials: [{ mandate: anns-agent, from: ann }]
    steps:
      - { attest: notary, body: { quorum: *quorum } }
      - witness: ann
      - { witness: anns-agent, counts: false }

not-vote-adjacent:
  description: A repeated vote is noticed only if it follows the first directly.
  breaks: §8.3
  edits:
    - {
        file: notarization/attestation.ts,
        find: this.#voters.add(voter);,
        before: this.#voters.clear();,
      }
  scenario:
    artifacts: *pools
    steps:
      - { attest: notary, body: { quorum: *quorum } }
      - witness: ann
      - witness: ben
      - { witness: ann, counts: false }

not-multiple-of-float:
  description: A pinned schema's `multipleOf` divides in binary, so 0.01 does not go into 19.99.
  breaks: §7.3
  edits:
    - {
        file: notarization/pinned-schema.ts,
        find: Big(value).mod(divisor).eq(0),
        wrong: Number.isInteger(value / divisor),
      }
  scenario:
    deal: blank
    artifacts: { schema: { $id: "urn:example:schema", properties: { price: { multipleOf: 0.01 } } } }
    terms: &criterion { acceptance_criteria: [{ kind: attestation, schema: "$pin:schema" }] }
    steps:
      - play: agreed
      - { attest: notary, thread: 2, body: { statement: { price: 19.99 } } }

not-ref-to-itself:
  description: A pinned schema that only refers to itself accepts everything.
  breaks: convention
  edits:
    - file: notarization/pinned-schema.ts
      find: const plain = withoutExtensions(schema, true);
      before: 'if (schema.$ref === "#") return isolated.compile(true);'
  scenario:
    deal: blank
    artifacts: { schema: { $id: "urn:example:schema", $ref: "#" } }
    terms: *criterion
    steps:
      - play: agreed
      - { attest: notary, thread: 2 }
