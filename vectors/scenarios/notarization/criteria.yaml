# Whether an attestation satisfies an acceptance criterion (§5.4, §7.3, §8).
format: 1
shared:
  # A notary attests in a Thread of its own, and then the parties agree to terms with one criterion.
  attested: &attested {attest: notary, thread: 2}
  # That is met in the twin and not in the negative case, and the parties are bound either way.
  met-in-the-twin: &met-in-the-twin {state: ACCEPTED, criteria: [true], faulty: {criteria: [false]}}
  celsius: &celsius
    $id: urn:example:reading-v1
    required: [value]
    properties: {value: {properties: {unit: {const: Cel}}}}
  kelvin: &kelvin
    <<: *celsius
    properties: {value: {properties: {unit: {const: K}}}}
  pool: &pool
    witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5, $witness-6]}
  two-of-three: &two-of-three
    witness_pool: $pin:witnesses
    selection: explicit
    witness_set: [$witness-1, $witness-2, $witness-3]
    n: 3
    m: 2
    witness_window: PT2H
  attested-with-a-status: &attested-with-a-status
    <<: *attested
    body: {status_list: "https://status.example/notary#5"}

stories:
  # Pins

  - id: criterion/schema/other-unit
    summary: A statement that the pinned schema refuses meets nothing.
    deal: sale
    terms: {/acceptance_criteria/0/schema: $pin:reading}
    artifacts: {reading: *celsius, faulty: {reading: *kelvin}}
    steps:
      - *attested
      - play: agreed
    ends: *met-in-the-twin

  - id: pin/hash/schema-replaced
    summary: A newer schema of the same name does not stand in for the pinned one.
    deal: sale
    terms: {/acceptance_criteria/0/schema: $pin:pinned}
    artifacts: {pinned: *celsius}
    faulty:
      artifacts: {pinned: *kelvin, newer: *celsius}
      withheld: pinned
    steps:
      - *attested
      - play: agreed
    ends: *met-in-the-twin

  - id: pin/hash/list-extended
    summary: Adding an issuer to a list later changes no earlier contract.
    deal: sale
    terms:
      /acceptance_criteria/0/issuer_trust_list: $pin:later
      faulty: {/acceptance_criteria/0/issuer_trust_list: $pin:earlier}
    artifacts:
      earlier: {id: accreditors, members: [$outsider]}
      later: {id: accreditors, members: [$outsider, $accreditor]}
    credentials:
      - accreditation: notary
    steps:
      - *attested
      - play: agreed
    ends: *met-in-the-twin

  - id: criterion/issuer/unlisted
    summary: A notary that is not on the trust list meets nothing.
    tier: convention
    deal: sale
    terms: {/acceptance_criteria/0/issuer_trust_list: $pin:notaries}
    artifacts:
      notaries: {id: notaries, members: [$notary]}
    steps:
      - attest: notary
        faulty: {attest: outsider}
        thread: 2
      - play: agreed
    ends: *met-in-the-twin

  - id: criterion/issuer/untrusted-accreditor
    summary: An accreditation is worth only as much as its issuer is trusted.
    deal: sale
    terms: {/acceptance_criteria/0/issuer_trust_list: $pin:accreditors}
    artifacts:
      accreditors: {id: accreditors, members: [$accreditor], faulty: {members: [$outsider]}}
    credentials:
      - accreditation: notary
    steps:
      - *attested
      - play: agreed
    ends: *met-in-the-twin

  - id: criterion/observed/relayed
    summary: A relayed attestation does not pass for an observed one.
    deal: sale
    terms: {/acceptance_criteria/0/witnessing: observed}
    steps:
      - attest: notary
        thread: 2
        body: {witnessing: observed, faulty: {witnessing: relayed}}
      - play: agreed
    ends: *met-in-the-twin

  # Quorums

  - id: criterion/quorum/failed
    summary: An attestation whose quorum failed does not meet a criterion that asks for one.
    deal: sale
    terms: {/acceptance_criteria/0/quorum: *two-of-three}
    artifacts: *pool
    steps:
      - attest: notary
        thread: 2
        body: {quorum: *two-of-three}
      - witness: witness-1
        thread: 2
      - witness: witness-2
        thread: 2
        faulty: {verdict: dissent}
      - play: agreed
        after: PT3H
    ends: *met-in-the-twin

  - id: criterion/quorum/easier
    summary: A notary cannot set itself an easier quorum than the contract's.
    deal: sale
    terms: {/acceptance_criteria/0/quorum: {<<: *two-of-three, m: 3}}
    artifacts: *pool
    steps:
      - attest: notary
        thread: 2
        body: {quorum: {<<: *two-of-three, m: 3, faulty: {m: 2}}}
      - witness: witness-1
        thread: 2
      - witness: witness-2
        thread: 2
      - witness: witness-3
        thread: 2
        only: twin
      - play: agreed
    ends: *met-in-the-twin

  # Standing

  - id: criterion/standing/revoked
    summary: A revoked attestation meets nothing.
    deal: sale
    steps:
      - *attested
      - revoke: notary
        thread: 2
        only: faulty
      - play: agreed
    ends: *met-in-the-twin

  - id: criterion/standing/revoked-by-list
    summary: An attestation that its notary's list revokes meets nothing.
    deal: sale
    credentials:
      - status_list: notary
      - status_list: notary
        at: 2026-06-01T10:00:00Z
        set: 4
        faulty: {set: 5}
    steps:
      - *attested-with-a-status
      - play: agreed
        after: PT2H
    ends: *met-in-the-twin

  - id: criterion/standing/expired
    summary: An expired attestation meets nothing.
    deal: sale
    steps:
      - attest: notary
        thread: 2
        body:
          validity: {expires: 2026-06-01T18:00:00Z, faulty: {expires: 2026-06-01T10:00:00Z}}
      - play: agreed
        after: PT2H
    ends: *met-in-the-twin

  - id: criterion/standing/not-yet-valid
    summary: An attestation meets nothing before its validity begins.
    deal: sale
    steps:
      - attest: notary
        thread: 2
        body:
          validity: {not_before: 2026-06-01T09:00:00Z, faulty: {not_before: 2026-06-01T18:00:00Z}}
      - play: agreed
    ends: *met-in-the-twin

  - id: criterion/standing/suspended
    summary: A suspended attestation meets nothing.
    deal: sale
    credentials:
      - status_list: notary
      - status_list: notary
        purpose: suspension
        at: 2026-06-01T10:00:00Z
        set: 4
        faulty: {set: 5}
    steps:
      - *attested-with-a-status
      - play: agreed
        after: PT2H
    ends: *met-in-the-twin

  - id: criterion/standing/status-unknown
    summary: An attestation whose status cannot be read meets nothing.
    tier: convention
    deal: sale
    credentials:
      - status_list: notary
        faulty: {status_list: outsider}
    steps:
      - *attested-with-a-status
      - play: agreed
    ends: *met-in-the-twin
