# Attestations, quorums and revocation (§8).
format: 1
shared:
  pool: &pool
    witnesses: &witnesses
      id: witnesses
      members: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5, $witness-6]
  # Two of the first three in the pool must concur within two hours.
  two-of-three: &two-of-three
    witness_pool: $pin:witnesses
    selection: explicit
    witness_set: [$witness-1, $witness-2, $witness-3]
    n: 3
    m: 2
    witness_window: PT2H
  by-draw: &by-draw {witness_pool: $pin:witnesses, selection: vrf, n: 3, m: 2, witness_window: PT2H}
  put-to-quorum: &put-to-quorum {attest: notary, body: {quorum: *two-of-three}}
  idle-beacon: &idle-beacon {beacon: anyone, value: "0000000000000000000000000000000000000000000000000000000000000000"}
  b3: &b3
    - attest: notary
      body:
        evidence: [{kind: c2pa, hash: $digest:a signed sensor reading, locator: "ipfs://bafyexample"}]
        confidence: {model: interval, lower: "3.8", upper: "4.0"}
        quorum: *two-of-three
    - witness: witness-1
    - witness: witness-3
  # §8.3 rejects a bad quorum, and leaves open whether the attestation and the votes go with it.
  exact-or-not: &exact-or-not
    - or-else: {state: ANCHORED, steps: {attest: {counts: true}, vote: {counts: either}}}
      or-refused: {steps: {attest: {counts: false}}}
    - {suffix: -exactly, tier: convention}

stories:
  # Attesting

  - id: quorum/concurrence/none-asked-<kind>
    summary: An attestation of kind <kind> with no quorum is ANCHORED.
    table: [{kind: event}, {kind: state}, {kind: audit}, {kind: confirmation}]
    steps:
      - attest: notary
        body: {subject_kind: <kind>, /statement: {claim: the seal on container 12 is intact}}
    ends: {state: ANCHORED, witnessing: observed}

  - id: quorum/concurrence/none-asked-relayed
    summary: A verifier tells its user that an attestation is only relayed (§8.1).
    steps:
      - attest: notary
        body: {witnessing: relayed}
    ends: {witnessing: relayed}

  - id: quorum/concurrence/walkthrough-b3
    summary: "B.3: a measurement with C2PA evidence is anchored first, then witnessed by two of three."
    artifacts: *pool
    steps: *b3
    ends: {state: WITNESSED}

  - id: accreditation/subject/walkthrough-b3
    summary: B.3, by an accredited oracle.
    artifacts: *pool
    credentials:
      - {accreditation: notary, role: oracle}
    steps: *b3
    ends: {state: WITNESSED}

  # Inviting

  - id: quorum/size/<name><suffix>
    summary: <summary>
    tables:
      - - {name: m-over-n, member: m, value: 4, summary: A quorum cannot need more than are invited.}
        - {name: n-over-the-set, member: n, value: 4, summary: "`n` is not more than the set's size."}
        - {name: n-under-the-set, member: n, value: 2, summary: "`n` is not less than the set's size."}
      - - or-else: {state: ANCHORED, steps: {attest: {counts: true}}}
        - {suffix: -exactly, tier: convention}
    tier: <tier>
    artifacts: *pool
    steps:
      - attest: notary
        body:
          quorum: *two-of-three
          /quorum/<member>: 3
          faulty: {/quorum/<member>: <value>}
        at_issue: true
      - {witness: witness-1, of: attest, faulty: {counts: either}}
      - {witness: witness-2, of: attest, faulty: {counts: either}}
      - {witness: witness-3, of: attest, faulty: {counts: either}}
    ends: {state: WITNESSED}
    faulty: {ends: [{}, <or-else>]}

  - id: quorum/in-pool/hand-picked<suffix>
    summary: No vote counts if one of the invited is outside the pool.
    table: *exact-or-not
    tier: <tier>
    artifacts: *pool
    steps:
      - attest: notary
        body:
          quorum: *two-of-three
          /quorum/witness_set/2: $witness-4
          faulty: {/quorum/witness_set/2: $outsider}
      - witness: witness-1
        name: vote
        at_issue: true
      - {witness: witness-2, faulty: {counts: either}}
    ends: {state: WITNESSED}
    faulty:
      ends: [{state: ANCHORED}, <or-else>, <or-refused>]

  - id: quorum/in-pool/pool-edited<suffix>
    summary: A later list of the same name is not the pinned pool.
    table: *exact-or-not
    tier: <tier>
    also: [pin/hash]
    artifacts:
      witnesses: *witnesses
      faulty:
        edited: {id: witnesses, members: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5]}
    steps:
      - *put-to-quorum
      - witness: witness-1
        name: vote
        at_issue: true
      - {witness: witness-2, faulty: {counts: either}}
    ends: {state: WITNESSED}
    faulty:
      withheld: witnesses
      ends: [{state: ANCHORED}, <or-else>, <or-refused>]

  - id: witness/invited/in-the-pool
    summary: A member of the pool who was not invited has no vote.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
      - witness: witness-2
        faulty: {witness: witness-4}
        at_issue: true
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: witness/invited/no-quorum
    summary: Nobody witnesses an attestation that asked for no quorum.
    artifacts: *pool
    faulty: {artifacts: null}
    steps:
      - attest: notary
        body: {quorum: *two-of-three}
        faulty: {body: null}
      - witness: witness-1
        at_issue: true
    ends: {state: ANCHORED}

  - id: witness/invited/spoils-nothing
    summary: An outsider's vote does not spoil a quorum.
    tier: convention
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: outsider
        verdict: dissent
        counts: false
      - witness: witness-1
      - witness: witness-2
    ends: {state: WITNESSED}

  - id: witness/independent/own-attestation
    summary: A notary's vote on its own attestation does not count.
    artifacts:
      with-the-notary: {id: with the notary, members: [$notary, $witness-1, $witness-2]}
      witnesses: *witnesses
    steps:
      - attest: notary
        body:
          quorum: {<<: *two-of-three, witness_pool: $pin:with-the-notary, witness_set: [$witness-1, $witness-2, $notary]}
      - witness: witness-1
        faulty: {witness: notary}
        at_issue: true

  # Voting

  - id: quorum/concurrence/dissent
    summary: A dissent is on record, and is no concurrence.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
      - witness: witness-2
        verdict: dissent
      - witness: witness-3
        only: twin
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: quorum/concurrence/silence
    summary: Silence is no concurrence, even once the window has closed.
    artifacts: *pool
    steps:
      - attest: notary
        body: {quorum: {<<: *two-of-three, m: 3}}
      - witness: witness-1
      - witness: witness-2
      - witness: witness-3
        only: twin
      - wait: PT3H
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: quorum/concurrence/dissent-afterwards
    summary: A dissent does not undo a quorum that was reached.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
      - witness: witness-2
      - witness: witness-3
        verdict: dissent
    ends: {state: WITNESSED}

  - id: witness/in-window/late
    summary: A vote after the window makes no quorum, even if it is kept on record.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
      - witness: witness-2
        after: PT2H
        since: attest
        window: closes
        at_issue: true
    ends:
      - {state: WITNESSED, faulty: {state: ANCHORED}}
      - {state: ANCHORED, steps: {witness: {counts: true}}, only: faulty}

  - id: witness/in-window/late-exactly
    summary: A vote after the window does not count.
    tier: convention
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
      - witness: witness-2
        after: PT2H
        since: attest
        window: closes
        at_issue: true
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: witness/in-window/not-restarted
    summary: Anchoring the attestation again does not reopen its window.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - again: attest
        after: PT3H
        counts: false
      - {witness: witness-1, counts: either}
      - {witness: witness-2, counts: either}
    ends: {state: ANCHORED}

  - id: witness/once/concurs-twice
    summary: Two votes by one witness count once.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
      - witness: witness-2
        faulty: {witness: witness-1, counts: either}
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: witness/once/changes-its-mind
    summary: A witness's first vote stands.
    tier: convention
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-2
      - witness: witness-1
        verdict: dissent
      - witness: witness-3
        faulty: {witness: witness-1}
        at_issue: true
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: witness/signs-alone/co-signed
    summary: One Object with two signatures is no quorum.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
        faulty: {witness: [witness-1, witness-2]}
        at_issue: true
    ends: {state: ANCHORED}

  - id: quorum/concurrence/per-attestation
    summary: Votes on one attestation are none on the next.
    tier: convention
    artifacts: *pool
    steps:
      - {<<: *put-to-quorum, name: first}
      - witness: witness-1
      - *put-to-quorum
      - witness: witness-2
        of: first
      - witness: witness-1
    ends: {state: ANCHORED}

  - id: erasure/after-windows/witness-window
    summary: An attestation is not erasable while votes are taken.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - wait: PT3H
        faulty: {wait: PT1H}
    ends: {erasable: true, faulty: {erasable: false}}

  # Drawing

  - id: draw/post-anchor/<name>
    summary: The first beacon after the anchor, and no earlier or later one, selects the witnesses.
    table:
      - name: first
        drawn: [witness-1, witness-6, witness-3]
        drawn-later: [witness-1, witness-3, witness-4]
        votes: [{witness: witness-3}, {witness: witness-1}]
      - name: second
        earlier: [*idle-beacon]
        drawn: [witness-1, witness-3, witness-4]
        drawn-later: [witness-5, witness-4, witness-1]
        votes: [{witness: witness-4}, {witness: witness-1}]
      - name: third
        earlier: [*idle-beacon, *idle-beacon]
        drawn: [witness-5, witness-4, witness-1]
        drawn-later: [witness-3, witness-1, witness-6]
        votes: [{witness: witness-1}, {witness: witness-5}]
    artifacts: *pool
    steps:
      - <earlier>
      - attest: notary
        body: {quorum: *by-draw}
      - beacon: <drawn>
      - beacon: <drawn-later>
      - <votes>
    ends: {state: WITNESSED, witnesses: <drawn>}

  - id: draw/post-anchor/no-later-beacon
    summary: However a draw is computed, there is none without randomness from after the anchor.
    artifacts: *pool
    steps:
      - *idle-beacon
      - attest: notary
        body: {quorum: *by-draw}
      - {witness: witness-1, counts: either}
      - {witness: witness-2, counts: either}
      - {witness: witness-3, counts: either}
      - {witness: witness-4, counts: either}
      - {witness: witness-5, counts: either}
      - {witness: witness-6, counts: either}
    ends: {state: ANCHORED}

  - id: witness/invited/not-drawn
    summary: A member of the pool who was not drawn has no vote.
    artifacts: *pool
    steps:
      - attest: notary
        body: {quorum: *by-draw}
      - beacon: [witness-1, witness-6, witness-3, witness-5]
      - witness: witness-3
        faulty: {witness: witness-5}
        at_issue: true

  - id: witness/invited/listed-beside-a-draw
    summary: Where witnesses are drawn, a list of others invites nobody.
    artifacts: *pool
    steps:
      - attest: notary
        body:
          quorum: *by-draw
          faulty: {/quorum/witness_set: [$witness-2, $witness-4, $witness-5]}
      - beacon: [witness-1, witness-6, witness-3, witness-5]
      - witness: witness-3
        faulty: {witness: witness-5}
        at_issue: true
    faulty:
      ends: [{}, {steps: {attest: {counts: false}}}]

  - id: witness/invited/before-the-draw
    summary: Nobody is invited before the beacon.
    tier: convention
    artifacts: *pool
    steps:
      - attest: notary
        body: {quorum: {<<: *by-draw, n: 6}}
      - beacon: anyone
        only: twin
      - witness: witness-1
        at_issue: true

  # Revoking

  - id: revoke/by-issuer/stranger
    summary: Only its notary revokes an attestation.
    steps:
      - attest: notary
      - revoke: notary
        faulty: {revoke: outsider}
        at_issue: true
    ends: {state: REVOKED, faulty: {state: ANCHORED}}

  - id: revoke/by-issuer/witness
    summary: A witness cannot revoke what it witnessed, but the notary can.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
      - witness: witness-2
      - revoke: notary
        faulty: {revoke: witness-1}
        at_issue: true
    ends: {state: REVOKED, faulty: {state: WITNESSED}}

  - id: revoke/by-issuer/designated
    summary: The revoker that the contract designates may revoke, and nobody else in its place.
    tier: convention
    deal: sale
    terms: {acceptance_criteria: [{kind: attestation, revoker: $buyer}]}
    steps:
      - play: agreed
      - attest: notary
        thread: 2
        body: {revoker: $buyer}
      - revoke: buyer
        of: attest
        faulty: {revoke: outsider}
        at_issue: true

  - id: revoke/final/votes-afterwards
    summary: No vote counts on a revoked attestation.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - witness: witness-1
      - revoke: notary
        only: faulty
      - witness: witness-2
        at_issue: true

  - id: revoke/by-issuer/stays-revoked
    summary: Votes do not bring a revoked attestation back.
    artifacts: *pool
    steps:
      - *put-to-quorum
      - revoke: notary
      - witness: witness-1
        counts: either
      - witness: witness-2
        counts: either
    ends: {state: REVOKED}

  - id: revoke/final/twice
    summary: An attestation is revoked once.
    steps:
      - attest: notary
      - revoke: notary
        only: faulty
      - revoke: notary
        at_issue: true
