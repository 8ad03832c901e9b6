# A third time, and references to the wrong one of two alike (§6.5, §8.3, §9.4).
format: 1
shared:
  - &pool {witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3, $witness-4]}}
  - &named {witness_pool: $pin:witnesses, selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3], n: 3, m: 2, witness_window: PT2H}
  - &drawn {witness_pool: $pin:witnesses, selection: vrf, n: 3, m: 2, witness_window: PT2H}
  - &concur {witness: witness-1, counts: either}
  - &dissent {witness: witness-1, verdict: dissent, counts: either}
  - &one-size {dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}}

stories:
  - id: witness/once/<name>-<selection>
    summary: One witness is one voice, however it changes its mind.
    tables:
      - [{selection: named, quorum: *named}, {selection: drawn, quorum: *drawn, draw: {beacon: [witness-1, witness-2, witness-3]}}]
      - - {name: there-and-back, votes: [*concur, *dissent, *concur]}
        - {name: relents-twice, votes: [*dissent, *concur, *concur]}
        - {name: around-anothers-dissent, votes: [*concur, {witness: witness-2, verdict: dissent}, *concur]}
        - {name: with-another-reason, votes: [*concur, {<<: *concur, body: {reason_hash: $digest:second thoughts}}]}
    artifacts: *pool
    steps:
      - {attest: notary, body: {quorum: <quorum>}}
      - <draw>
      - <votes>
      - wait: PT3H
    ends: {state: ANCHORED}

  - id: witness/once/under-a-new-key
    summary: A witness that has rotated its key has had its vote.
    artifacts: *pool
    rotations: [{actor: witness-1, at: 2026-06-01T09:30:00Z, key: second}]
    steps:
      - [{attest: notary, body: {quorum: *named}}, {witness: witness-1}]
      - {<<: *concur, after: PT1H}
    ends: {state: ANCHORED}

  - id: witness/once/around-a-vote-elsewhere
    summary: A vote on another attestation does not give a witness a second on this one.
    artifacts: *pool
    steps:
      - [{attest: notary, name: first, body: {quorum: *named}}, {attest: notary, name: second, body: {quorum: *named}}]
      - [{witness: witness-1, of: second}, {witness: witness-1, of: first}, {<<: *concur, of: second}]
    ends: {state: ANCHORED}

  - id: criterion/quorum/complete-only-after-the-assert
    summary: An assert is backed by the votes that came before it.
    artifacts: *pool
    terms: {acceptance_criteria: [{kind: attestation, quorum: *named}]}
    steps:
      - [{play: executed}, {attest: notary, thread: 2, body: {quorum: *named}}, {witness: witness-1, thread: 2}]
      - {witness: witness-2, thread: 2, only: twin}
      - {assert: seller, body: {evidence: [$hash:attest]}, criteria_met: true, faulty: {criteria_met: false, counts: either}}
      - {witness: witness-3, thread: 2, after: PT3H, counts: either}

  - id: status-change/backed/<name>
    summary: A revoke backs the status of the attestation that it names, and of nothing else.
    table:
      - {name: an-earlier-attestation, wrong: first}
      - {name: a-later-attestation, wrong: third}
      - {name: a-vote-on-it, wrong: witness}
      - {name: the-revoke-itself, wrong: revoke}
    artifacts: *pool
    steps:
      - {attest: notary, name: first}
      - [{attest: notary, name: second, body: {quorum: *named}}, {witness: witness-1}]
      - {attest: notary, name: third}
      - {revoke: notary, of: second}
      - {status: revoked, of: second, faulty: {of: <wrong>}, backed_by: revoke, at_issue: true}

  - id: status-change/backed/<status>-<name>
    summary: A status rests on an Object that brings it about.
    table:
      - {status: superseded, name: by-itself, of: counter_offer, backing: counter_offer}
      - {status: superseded, name: by-an-accept, of: counter_offer, backing: accept}
      - {status: revoked, name: by-a-counter, of: offer, backing: counter_offer}
      - {status: disputed, name: by-a-counter, of: offer, backing: counter_offer}
      - {status: enforced, name: by-an-accept, of: counter_offer, backing: accept}
    deal: sale
    steps:
      - [{offer: buyer}, {counter_offer: seller}, {accept: buyer}]
      - {status: <status>, of: <of>, backed_by: <backing>, counts: false}

  - id: status-change/backed/<status>-by-<name>
    summary: A status rests on an Object of its own kind and Thread.
    table:
      - {status: enforced, name: the-ruling, backing: rule}
      - {status: enforced, name: the-dispute, backing: dispute}
      - {status: enforced, name: another-threads-enforce, backing: enforce}
    steps:
      - [{play: asserted, thread: 2}, {enforce: seller, thread: 2, after: PT25H}]
      - {play: ruled, split: 0/100}
      - {status: <status>, of: assert, backed_by: <backing>, counts: false}

  - id: evidence/in-window/of-the-dispute-that-it-names-<late>
    summary: Evidence is on time or late for the dispute that it names.
    table: [{late: draft, open: final}, {late: final, open: draft}]
    deal: staged
    terms: *one-size
    steps:
      - [{play: asserted, milestone: <late>}, {dispute: buyer, milestone: <late>, name: earlier}]
      - [{assert: seller, milestone: <open>, after: PT30H}, {dispute: buyer, milestone: <open>, name: later}]
      - {evidence: seller, of: later, faulty: {of: earlier}, after: PT20H, at_issue: true}

  - id: appeal/open-ruling/of-a-replacement
    summary: A replacement's ruling can be appealed like the first arbiter's.
    deal: [pooled, appealable]
    steps:
      - [{play: disputed}, {beacon: arbiter-1}, {beacon: arbiter-2, after: PT121H}, {rule: arbiter-2, split: 0/100}]
      - {appeal: seller, after: PT47H, faulty: {after: PT49H}, at_issue: true}

  - id: enforce/signer/not-the-bench-that-was-replaced
    summary: A ruling that stands after the panel's silence is enforced by whoever made it.
    deal: [pooled, appealable]
    steps:
      - [{play: disputed}, {beacon: arbiter-1}, {beacon: arbiter-2, after: PT121H}, {rule: arbiter-2, split: 0/100}]
      - appeal: seller
      - {enforce: arbiter-2, faulty: {enforce: arbiter-1}, after: PT73H, at_issue: true}

  - id: appeal/open-ruling/by-one-party-after-the-other
    summary: There is one appeal, and not one for each party.
    deal: appealable
    steps:
      - {play: ruled, split: 30/70}
      - {appeal: seller, only: faulty}
      - {appeal: buyer, at_issue: true}

  - id: status-change/backed/active-again-by-<backing>
    summary: No status brings a revoked attestation back.
    table: [{backing: attest}, {backing: revoke}]
    steps:
      - [{attest: notary}, {revoke: notary}]
      - {status: active, of: attest, backed_by: <backing>, counts: false}
    ends: {state: REVOKED}

  # One beacon serves every draw that is due.

  - id: draw/post-anchor/one-beacon-two-attestations-<name>
    summary: A beacon draws for every attestation that awaits one.
    table:
      - {name: the-earlier, of: first}
      - {name: the-later, of: second}
      - {name: the-earlier-thread, of: first, second: 2}
      - {name: the-later-thread, of: second, first: 2}
    artifacts: *pool
    steps:
      - {attest: notary, name: first, thread: <first>, body: {quorum: *drawn}}
      - {attest: notary, name: second, thread: <second>, body: {quorum: *drawn}}
      - {beacon: [witness-4, witness-2, witness-3], of: <of>}
      - {witness: witness-4, faulty: {witness: witness-1}, of: <of>, at_issue: true}
    also: [witness/invited]

  - id: draw/post-anchor/one-beacon-two-threads-<name>
    summary: A beacon draws for every dispute that awaits one.
    also: [ruling/by-forum]
    table:
      - {name: the-earlier, order: [&ours [{play: asserted}, {dispute: buyer, name: ours}], &theirs {play: disputed, thread: 2}]}
      - {name: the-later, order: [*theirs, *ours]}
    deal: pooled
    steps:
      - <order>
      - {beacon: arbiter-3, of: ours}
      - {rule: arbiter-3, faulty: {rule: arbiter-1}, after: PT49H, split: 0/100, at_issue: true}

  # A false record of a true Object

  - id: anchor/agrees/<act>-after-a-record-<name>
    summary: An outsider's false record of an Object does not spoil the true one.
    tables:
      - - {act: offer, by: buyer, state: PROPOSED}
        - {act: accept, by: buyer, past: [{offer: buyer}, {accept: seller}], state: ACCEPTED}
        - {act: terminate, by: seller, past: {offer: buyer}, state: TERMINATED}
        - {act: attest, by: notary, state: ANCHORED}
        - {act: revoke, by: notary, past: {attest: notary}, state: REVOKED}
      - - {name: of-another-type, record: {object_type: memorandum, anchored_by: $outsider}}
        - {name: in-another-thread, record: {thread_ref: $thread:7, anchored_by: $outsider}}
    deal: sale
    steps:
      - <past>
      - {<act>: <by>, anchor: <record>, counts: false}
      - {again: <act>, anchor: {object_type: <act>, thread_ref: $thread:1, anchored_by: $<by>}}
    ends: {state: <state>}

  - id: erasure/after-windows/an-earlier-attestations
    summary: A Thread is kept while any of its attestations has an open window.
    tier: convention
    artifacts: *pool
    steps:
      - [{attest: notary, body: {quorum: *named}}, {attest: notary}]
      - {wait: PT3H, only: twin}
    ends: {erasable: true, faulty: {erasable: false}}

  - id: status-change/backed/enforced
    summary: The status `enforced` rests on the enforce.
    steps:
      - [{play: asserted}, {enforce: seller, after: PT25H}]
      - {status: enforced, of: assert, backed_by: enforce, faulty: {backed_by: assert}, at_issue: true}

  - id: witness/once/concurs-after-dissenting
    summary: A witness that has dissented has had its vote.
    tier: convention
    artifacts: *pool
    steps:
      - {attest: notary, body: {quorum: *named}}
      - witness: witness-2
      - {witness: witness-1, verdict: dissent, faulty: {witness: witness-3}}
      - {witness: witness-3, at_issue: true}
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: dispute/bonded/staked-on-another-milestone
    summary: A bond that stands behind one milestone's dispute backs no other's.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - [{play: asserted, milestone: draft}, {assert: seller, milestone: final}]
      - {dispute: buyer, milestone: final}
      - {dispute: buyer, milestone: draft, faulty: {bond: challenger-final}, at_issue: true}
