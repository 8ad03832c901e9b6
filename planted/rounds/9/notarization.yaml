dissent-may-be-recast:
  description: "Only a concurrence uses up a witness's vote, so a dissenter can vote again."
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: "this.#voters.add(voter);"
      before: "if (body.verdict !== \"concur\") return;"
  scenario:
    artifacts: {pool: {id: pool, members: [$ann, $bob, $cy]}}
    steps:
      - { attest: notary, body: {quorum: {witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob, $cy], n: 3, m: 2, witness_window: PT2H}} }
      - { witness: ann, verdict: dissent }
      - { witness: ann, counts: false }

voters-shared-by-thread:
  description: "One vote per DID is kept for the Thread, and not for each attestation."
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: "this.#voters.add(voter);"
      before: "const all = MEMORY(() => new Set<string>()); ensure(!all.has(this.act.thread_ref + voter), \"witness/once\"); all.add(this.act.thread_ref + voter);"
  scenario:
    artifacts: {pool: {id: pool, members: [$ann, $bob, $cy]}}
    steps:
      - { attest: notary, body: {quorum: {witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob, $cy], n: 3, m: 2, witness_window: PT2H}} }
      - { witness: ann }
      - { attest: notary, body: {quorum: {witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob, $cy], n: 3, m: 2, witness_window: PT2H}} }
      - { witness: ann }

late-dissent-undoes-quorum:
  description: "A dissent after the quorum was reached takes one concurrence away."
  breaks: §8.3
  edits:
    - file: notarization/attestation.ts
      find: "if (body.verdict === \"concur\") this.#concurrences++;"
      before: "if (body.verdict === \"dissent\" && this.hasConcurrences) this.#concurrences--;"
  scenario:
    artifacts: {pool: {id: pool, members: [$ann, $bob, $cy]}}
    steps:
      - { attest: notary, body: {quorum: {witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob, $cy], n: 3, m: 2, witness_window: PT2H}} }
      - { witness: ann }
      - { witness: bob }
      - { witness: cy, verdict: dissent }

beacon-draws-for-head-only:
  description: "A beacon draws witnesses only for the attestation at the head."
  breaks: §8.3
  edits:
    - file: notarization/notary.ts
      find: "this.#attestations.values()"
      within: "of this.#attestations.values())"
      wrong: "[this.#head]"
  scenario:
    artifacts: {pool: {id: pool, members: [$ann, $bob, $cy]}}
    steps:
      - { attest: notary, name: first, body: {quorum: {witness_pool: "$pin:pool", selection: vrf, n: 3, m: 2, witness_window: PT2H}} }
      - { attest: notary }
      - { beacon: anyone }
      - { witness: ann, of: first }

trust-list-reads-first-signer:
  description: "Only an attestation's first signer is looked up in the trust list."
  breaks: convention
  edits:
    - file: notarization/criteria.ts
      find: "signers.includes(did)"
      wrong: "signers[0] === did"
  scenario:
    deal: sale
    artifacts: {notaries: {id: notaries, members: [$notary]}}
    terms: {acceptance_criteria: [{kind: attestation, issuer_trust_list: "$pin:notaries"}]}
    steps:
      - { play: agreed }
      - { attest: [other, notary], thread: 2 }

lone-validity-bound-ignored:
  description: "An attestation's validity is applied only when it has both bounds."
  breaks: convention
  edits:
    - file: notarization/attestation.ts
      find: "isWithin(period(body.validity?.not_before, body.validity?.expires), time)"
      wrong: "!body.validity?.not_before || !body.validity?.expires || CLEAN"
  scenario:
    deal: sale
    terms: {acceptance_criteria: [{kind: attestation}]}
    steps:
      - { play: agreed }
      - { attest: notary, thread: 2, body: {/validity: {expires: "2026-06-01T10:00:00Z"}} }
      - { wait: PT2H }
