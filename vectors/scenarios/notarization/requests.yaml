# What an agreement asks of an attestation: a quorum (§8.3), and who else may revoke it (§8.6).
format: 1
shared:
  artifacts: &artifacts
    issuers: {id: issuers, members: [$accreditor]}
    others: {id: others, members: [$other-accreditor]}
    pool: {id: pool, members: [$witness-1, $witness-2, $witness-3, $witness-4]}
  quorum: &quorum
    witness_pool: $pin:pool
    selection: explicit
    witness_set: [$witness-1, $witness-2, $witness-3]
    n: 3
    m: 2
    witness_window: PT2H
  criterion: &criterion {kind: attestation, issuer_trust_list: $pin:issuers}
  notary: &notary {accreditation: notary, role: notary}
  witnesses: &witnesses
    - {accreditation: witness-1, role: witness}
    - {accreditation: witness-2, role: witness}
    - {accreditation: witness-4, role: witness}
stories:
  - id: quorum/more-than-one/single
    summary: An `m` of 1 is no quorum, so one concurrence leaves the attestation ANCHORED.
    artifacts: *artifacts
    credentials: [*notary, *witnesses]
    steps:
      - {attest: notary, body: {quorum: {<<: *quorum, m: 1}}}
      - {witness: witness-1, counts: either}
    ends: {state: ANCHORED}

  - id: quorum/more-than-one/criterion
    summary: A criterion that asks for one concurrence is met by it, though that is no quorum.
    tier: convention
    deal: sale
    artifacts: *artifacts
    terms: {acceptance_criteria: [{<<: *criterion, quorum: {<<: *quorum, m: 1}}]}
    credentials: [*notary, *witnesses]
    steps:
      - play: agreed
      - {attest: notary, thread: 2, body: {quorum: {<<: *quorum, m: 1}}}
      - {witness: witness-1, of: attest}
    ends: {criteria: [true], threads: {2: {state: ANCHORED}}}

  - id: quorum/requested/by-the-contract
    summary: The contract's criterion sets the quorum, and the attestation need not repeat it.
    deal: sale
    artifacts: *artifacts
    terms: {acceptance_criteria: [{<<: *criterion, quorum: *quorum}]}
    credentials: [*notary, *witnesses]
    steps:
      - play: agreed
      - {attest: notary, thread: 2}
      - {witness: witness-1, of: attest}
      - {witness: witness-2, of: attest, faulty: {verdict: dissent}}
    ends:
      criteria: [true]
      threads: {2: {state: WITNESSED}}
      faulty: {criteria: [false], threads: {2: {state: ANCHORED}}}

  - id: quorum/requested/<id>
    summary: <summary>
    also: [witness/invited]
    tier: convention
    table:
      - {id: unbound, summary: Terms that bind nobody yet ask for no quorum., accepts: seller, list: $pin:issuers}
      - {id: other-issuers, summary: A criterion asks for no quorum of a notary that it does not trust., accepts: [seller, buyer], list: $pin:others}
    deal: sale
    artifacts: *artifacts
    terms:
      acceptance_criteria:
        - {<<: *criterion, quorum: *quorum, faulty: {issuer_trust_list: <list>}}
    credentials: [*notary, *witnesses]
    steps:
      - offer: buyer
      - {accept: [seller, buyer], faulty: {accept: <accepts>}}
      - {attest: notary, thread: 2}
      - {witness: witness-1, of: attest, at_issue: true}

  - id: revoke/by-issuer/named-by-the-notary
    summary: The contract designates who else may revoke. The notary's word is not enough.
    deal: sale
    artifacts: *artifacts
    terms:
      acceptance_criteria: [{<<: *criterion, revoker: $auditor, faulty: {revoker: $other-auditor}}]
    credentials: [*notary, {accreditation: auditor, role: notary}]
    steps:
      - play: agreed
      - {attest: notary, thread: 2, body: {revoker: $auditor}}
      - {revoke: auditor, of: attest, at_issue: true}
    ends:
      criteria: [false]
      threads: {2: {state: REVOKED}}
      faulty: {criteria: [true], threads: {2: {state: ANCHORED}}}

  - id: revoke/by-issuer/named-by-the-contract
    summary: The contract's revoker withdraws an attestation from that contract, whatever the notary said.
    deal: sale
    artifacts: *artifacts
    terms: {acceptance_criteria: [{<<: *criterion, revoker: $auditor}]}
    credentials: [*notary, {accreditation: auditor, role: notary}]
    steps:
      - play: agreed
      - {attest: notary, thread: 2}
      - {revoke: auditor, of: attest}
    ends: {criteria: [false]}

  - id: revoke/by-issuer/only-for-its-contract
    summary: Anyone can make a contract, so its revoker alone revokes nothing for others, and acts once.
    tier: convention
    deal: sale
    artifacts: *artifacts
    terms: {acceptance_criteria: [{<<: *criterion, revoker: $auditor}, *criterion]}
    credentials: [*notary, {accreditation: auditor, role: notary}]
    steps:
      - play: agreed
      - {attest: notary, thread: 2}
      - {revoke: auditor, of: attest}
      - {revoke: auditor, of: attest, counts: false}
    ends: {criteria: [false, true], threads: {2: {state: ANCHORED}}}
