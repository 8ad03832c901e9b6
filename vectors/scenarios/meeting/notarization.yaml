# Quorums and criteria, where there are several votes, attestations, criteria or Threads (§7.3, §8).
format: 1
shared:
  - &pools
    witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5, $witness-6]}
  - &three-of-five
    witness_pool: $pin:witnesses
    selection: explicit
    witness_set: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5]
    n: 5
    m: 3
    witness_window: PT2H
  - &by-draw {witness_pool: $pin:witnesses, selection: vrf, n: 3, m: 2, witness_window: PT2H}
  - &put-to-quorum {attest: notary, body: {quorum: *three-of-five}}
  - &again {attest: notary, body: {quorum: *three-of-five, statement: {claim: temperature in tank 4}}}
  - &three-concur [{witness: witness-1, thread: 2}, {witness: witness-2, thread: 2}, {witness: witness-3, thread: 2}]
  # Three claims, each with a criterion that only its own attestation meets.
  - &schemas
    weight: {$id: "urn:example:weight", required: [claim], properties: {claim: {const: weight}}}
    origin: {$id: "urn:example:origin", required: [claim], properties: {claim: {const: origin}}}
    purity: {$id: "urn:example:purity", required: [claim], properties: {claim: {const: purity}}}
    notaries: {id: notaries, members: [$accreditor]}
  - &weight {kind: attestation, schema: $pin:weight, issuer_trust_list: $pin:notaries}
  - &origin {kind: attestation, schema: $pin:origin, issuer_trust_list: $pin:notaries}
  - &purity {kind: attestation, schema: $pin:purity, issuer_trust_list: $pin:notaries}
  - &all-attested
    - &weighed {attest: notary, thread: 2, name: weighed, body: {statement: {claim: weight}}}
    - &traced {attest: notary, thread: 3, name: traced, body: {statement: {claim: origin}}}
    - &assayed {attest: notary, thread: 4, name: assayed, body: {statement: {claim: purity}}}
  - &all-three {acceptance_criteria: [*weight, *origin, *purity]}

stories:
  # Votes

  - id: quorum/concurrence/<name>
    summary: <summary>
    table:
      - {name: repeat-after-another, by: witness-1, summary: "A witness is counted once, also when another has voted in between."}
      - {name: dissenter-relents, by: witness-3, tier: convention, summary: A dissent is its witness's one vote.}
      - {name: uninvited-of-the-pool, by: witness-6, summary: A member of the pool that is not invited completes no quorum.}
    tier: <tier>
    also: [witness/once, witness/invited]
    artifacts: *pools
    steps:
      - *put-to-quorum
      - witness: witness-1
      - {witness: witness-3, verdict: dissent}
      - witness: witness-2
      - {witness: witness-5, faulty: {witness: <by>, counts: either}}
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: quorum/concurrence/a-witness-and-its-agent
    summary: A witness does not vote a second time through an Agent.
    also: [witness/once]
    artifacts: *pools
    credentials: [{mandate: witnesss-agent, from: witness-1}]
    steps:
      - *put-to-quorum
      - witness: witness-1
      - witness: witness-2
      - {witness: witness-3, faulty: {witness: witnesss-agent, counts: either}}
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: quorum/concurrence/dissents-around-it
    summary: Dissents before and after a quorum take nothing from it.
    artifacts: *pools
    steps:
      - *put-to-quorum
      - {witness: witness-4, verdict: dissent}
      - [{witness: witness-1}, {witness: witness-2}, {witness: witness-3}]
      - {witness: witness-5, verdict: dissent, counts: either}
      - wait: PT3H
    ends: {state: WITNESSED}

  - id: quorum/concurrence/votes-on-the-one-before
    summary: A vote is for the attestation that it names, and not for the next in the Thread.
    tier: convention
    artifacts: *pools
    steps:
      - {<<: *put-to-quorum, name: first}
      - [{witness: witness-1}, {witness: witness-2}]
      - *again
      - [{witness: witness-1}, {witness: witness-2}]
      - {witness: witness-3, faulty: {of: first}}
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: witness/in-window/<which>-of-two
    summary: Each attestation of a Thread has its own window.
    table: [{which: first}, {which: second}]
    artifacts: *pools
    steps:
      - {<<: *put-to-quorum, name: first}
      - {<<: *again, name: second, after: PT1H}
      - {witness: witness-1, of: <which>, since: <which>, after: PT110M, faulty: {after: PT130M}, at_issue: true}

  - id: witness/in-window/from-the-anchor-not-the-<event>
    summary: The window runs from the attestation's anchor, and no <event> restarts it.
    table: [{event: beacon, after: PT1H}, {event: vote, vote: [{witness: witness-1, after: PT1H}]}]
    artifacts: *pools
    steps:
      - {attest: notary, body: {quorum: *by-draw}}
      - {beacon: [witness-1, witness-2, witness-3], after: <after>}
      - <vote>
      - {witness: witness-2, since: attest, after: PT110M, faulty: {after: PT130M}, at_issue: true}

  # Draws

  - id: witness/invited/drawn-for-<name>
    summary: One beacon draws for every attestation that waits.
    table: [{name: an-earlier-attestation}, {name: an-earlier-thread, thread: 2}]
    also: [draw/post-anchor]
    artifacts: *pools
    steps:
      - {attest: notary, name: first, body: {quorum: *by-draw}}
      - {attest: notary, thread: <thread>, body: {quorum: *by-draw, statement: {claim: temperature in tank 4}}}
      - {beacon: [witness-2, witness-4, witness-6], of: first}
      - {witness: witness-4, faulty: {witness: witness-3}, of: first, at_issue: true}

  - id: witness/invited/not-drawn-again
    summary: The beacon that draws for a second attestation leaves the first one's witnesses as they are.
    also: [draw/post-anchor]
    artifacts: *pools
    steps:
      - {attest: notary, name: first, body: {quorum: *by-draw}}
      - beacon: [witness-1, witness-2, witness-3]
      - {attest: notary, name: second, body: {quorum: *by-draw, statement: {claim: temperature in tank 4}}}
      - {beacon: [witness-4, witness-5, witness-6], of: second}
      - {witness: witness-1, faulty: {witness: witness-4}, of: first, at_issue: true}

  # Revocation

  - id: revoke/by-issuer/not-by-<who>
    summary: Only its own issuer revokes an attestation.
    table: [{who: witness-1}, {who: another-notary}, {who: accreditor}]
    artifacts: *pools
    steps:
      - *put-to-quorum
      - witness: witness-1
      - {attest: another-notary, thread: 2}
      - {revoke: notary, faulty: {revoke: <who>}, at_issue: true}
    ends: {state: REVOKED, faulty: {state: ANCHORED}}

  - id: criterion/standing/revoked-behind-the-head
    summary: A revoke withdraws the attestation that it names, and not the Thread's latest.
    artifacts: *schemas
    terms: *all-three
    steps:
      - {attest: notary, thread: 2, name: weighed, body: {statement: {claim: weight}}}
      - {attest: notary, thread: 2, name: traced, body: {statement: {claim: origin}}}
      - {attest: notary, thread: 2, name: assayed, body: {statement: {claim: purity}}}
      - {revoke: notary, thread: 2, of: traced, only: faulty}
      - play: agreed
    ends: {criteria: [true, true, true], faulty: {criteria: [true, false, true]}}

  - id: criterion/standing/revoked-and-reissued
    summary: A sound attestation meets a criterion although revoked ones stand before and after it.
    deal: sale
    steps:
      - [{attest: notary, thread: 2}, {revoke: notary, thread: 2}]
      - {attest: notary, thread: 3, only: twin}
      - [{attest: notary, thread: 4}, {revoke: notary, thread: 4}]
      - play: agreed
    ends: {criteria: [true], faulty: {criteria: [false]}}

  # A criterion's quorum

  - id: criterion/quorum/<name>
    summary: <summary>
    table:
      - name: own-pool
        summary: A notary cannot bring a witness of its own from another pool.
        instead: {witness_pool: $pin:friends, witness_set: [$witness-1, $witness-2, $friend, $witness-4, $witness-5]}
        last: {witness: friend}
      - name: own-set
        summary: A notary cannot invite others of the pool than the contract does.
        instead: {witness_set: [$witness-1, $witness-2, $witness-6, $witness-4, $witness-5]}
        last: {witness: witness-6}
      - name: own-window
        summary: A notary cannot give its witnesses longer than the contract does.
        instead: {witness_window: PT9H}
        last: {after: PT3H}
    deal: sale
    terms: {/acceptance_criteria/0/quorum: *three-of-five}
    artifacts:
      <<: *pools
      friends: {id: witnesses, members: [$witness-1, $witness-2, $friend, $witness-4, $witness-5]}
    steps:
      - {attest: notary, thread: 2, body: {quorum: {<<: *three-of-five, faulty: <instead>}}}
      - [{witness: witness-1, thread: 2}, {witness: witness-2, thread: 2}]
      - {witness: witness-3, thread: 2, faulty: <last>}
      - play: agreed
    ends: {criteria: [true], faulty: {criteria: [false]}}

  - id: criterion/standing/witnessed-then-revoked
    summary: A quorum does not save an attestation that is revoked.
    deal: sale
    terms: {/acceptance_criteria/0/quorum: *three-of-five}
    artifacts: *pools
    steps:
      - {<<: *put-to-quorum, thread: 2}
      - *three-concur
      - {revoke: notary, thread: 2, only: faulty}
      - play: agreed
    ends: {criteria: [true], faulty: {criteria: [false]}}

  - id: criterion/issuer/halves-from-two-attestations
    summary: One attestation meets all of a criterion. The right claim and a trusted notary in two do not.
    artifacts: *schemas
    terms: {acceptance_criteria: [*weight]}
    credentials:
      - accreditation: notary
      - {accreditation: upstart, faulty: {from: outsider}}
    steps:
      - {attest: notary, thread: 2, body: {statement: {claim: origin}}}
      - {attest: upstart, thread: 3, body: {statement: {claim: weight}}}
      - play: agreed
    ends: {criteria: [true], faulty: {criteria: [false]}}

  # What an assert cites

  - id: criterion/schema/<place>-of-three-<lack>
    summary: An assert meets its criteria only if it cites an attestation for each.
    table:
      - {place: first, lack: unattested, first: twin, cited: [$hash:assayed, $hash:traced]}
      - {place: middle, lack: unattested, middle: twin, cited: [$hash:weighed, $hash:assayed]}
      - {place: last, lack: unattested, last: twin, cited: [$hash:traced, $hash:weighed]}
      - {place: middle, lack: uncited, cited: [$hash:weighed, $hash:assayed], tier: convention}
    tier: <tier>
    artifacts: *schemas
    terms: *all-three
    steps:
      - play: executed
      - [{<<: *weighed, only: <first>}, {<<: *traced, only: <middle>}, {<<: *assayed, only: <last>}]
      - assert: seller
        body: {evidence: [$hash:assayed, $hash:weighed, $hash:traced], faulty: {evidence: <cited>}}
        criteria_met: true
        faulty: {criteria_met: false, counts: either}

  - id: criterion/standing/revoked-<when>-it-is-cited
    summary: What an assert cites is weighed at the assert's anchor.
    table:
      - {when: before, before: &revoked [{revoke: notary, thread: 3}], met: false, counts: either}
      - {when: after, later: *revoked, met: true, tier: convention}
    tier: <tier>
    artifacts: *schemas
    terms: *all-three
    steps:
      - *all-attested
      - play: executed
      - <before>
      - {assert: seller, body: {evidence: [$hash:assayed, $hash:weighed, $hash:traced]}, criteria_met: <met>, counts: <counts>}
      - <later>

  - id: criterion/schema/of-the-<milestone>
    summary: A milestone's own criteria govern an assert on it, and not another's.
    table: [{milestone: draft, own: weight, other: purity}, {milestone: final, own: purity, other: weight}]
    deal: staged
    artifacts: *schemas
    terms:
      dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}
      /milestones/0/acceptance_criteria: [*weight]
      /milestones/1/acceptance_criteria: [*purity]
    steps:
      - play: executed
      - {attest: notary, thread: 2, body: {statement: {claim: <own>, faulty: {claim: <other>}}}}
      - assert: seller
        milestone: <milestone>
        body: {evidence: [$hash:attest]}
        criteria_met: true
        faulty: {criteria_met: false, counts: either}

  - id: criterion/schema/amended
    summary: An assert answers to the criteria as they were amended.
    artifacts: *schemas
    terms: {acceptance_criteria: [*weight]}
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {acceptance_criteria: [*purity]}}
      - {attest: notary, thread: 2, body: {statement: {claim: purity, faulty: {claim: weight}}}}
      - assert: seller
        body: {evidence: [$hash:attest]}
        criteria_met: true
        faulty: {criteria_met: false, counts: either}

  - id: revoke/by-issuer/designated-by-a-mere-offer
    summary: Terms that bind nobody yet designate no revoker.
    deal: priced
    terms: {acceptance_criteria: [{kind: attestation, revoker: $auditor}]}
    steps:
      - offer: buyer
      - accept: buyer
      - {accept: seller, only: twin}
      - {attest: notary, thread: 2, body: {revoker: $auditor}}
      - {revoke: auditor, thread: 2, at_issue: true}
    ends: {threads: {2: {state: REVOKED, faulty: {state: ANCHORED}}}}

  - id: pin/hash/in-the-other-hash
    summary: A pin in SHA-384 resolves in a Thread whose suite hashes with SHA3-384.
    artifacts:
      witnesses: {id: witnesses, members: [$witness-1, $witness-2]}
    steps:
      - attest: notary
        body:
          quorum:
            witness_pool: {id: witnesses, hash: $sha384:witnesses}
            selection: explicit
            witness_set: [$witness-1, $witness-2]
            n: 2
            m: 2
            witness_window: PT2H
      - witness: witness-1
      - witness: witness-2
    ends: {state: WITNESSED}
