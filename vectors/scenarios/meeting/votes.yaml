# Witnesses, lists and schemas that serve more than once (§7.3, §8.3, §8.6).
format: 1
shared:
  - &pool
    witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5, $witness-6]}
  - &two-of-five
    witness_pool: $pin:witnesses
    selection: explicit
    witness_set: [$witness-1, $witness-2, $witness-3, $witness-4, $witness-5]
    n: 5
    m: 2
    witness_window: PT2H
  - &by-draw {witness_pool: $pin:witnesses, selection: vrf, n: 3, m: 2, witness_window: PT2H}
  - &put-to-quorum {attest: notary, body: {quorum: *two-of-five}}
  - &met-in-the-twin {criteria: [true], faulty: {criteria: [false]}}
  - &accreditors {id: accreditors, members: [$accreditor]}

stories:
  # Votes

  - id: quorum/concurrence/after-<count>-dissents
    summary: Dissents decide nothing while enough witnesses are left to concur.
    table:
      - {count: two, dissents: [{witness: witness-1, verdict: dissent}, {witness: witness-2, verdict: dissent}]}
      - {count: three, dissents: [{witness: witness-1, verdict: dissent}, {witness: witness-2, verdict: dissent}, {witness: witness-3, verdict: dissent}]}
    artifacts: *pool
    steps:
      - *put-to-quorum
      - <dissents>
      - witness: witness-4
      - {witness: witness-5, faulty: {verdict: dissent}}
      - wait: PT3H
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: quorum/concurrence/<m>-of-five
    summary: It takes M concurrences, whether that is a majority or all.
    table: [{m: 4, more: [{witness: witness-3}]}, {m: 5, more: [{witness: witness-3}, {witness: witness-4}]}]
    artifacts: *pool
    steps:
      - {attest: notary, body: {quorum: {<<: *two-of-five, m: <m>}}}
      - [{witness: witness-1}, {witness: witness-2}]
      - <more>
      - {witness: witness-5, only: twin}
      - wait: PT3H
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: quorum/concurrence/<name>
    summary: Each attestation has its own votes, and a witness has one on each.
    table:
      - {name: again-in-the-thread}
      - {name: again-in-another-thread, thread: 2}
    artifacts: *pool
    steps:
      - [{<<: *put-to-quorum, thread: <thread>}, {witness: witness-1, thread: <thread>}, {witness: witness-2, thread: <thread>}]
      - *put-to-quorum
      - witness: witness-1
      - {witness: witness-2, only: twin}
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: quorum/concurrence/after-<name>
    summary: A vote that did not count leaves its witness the one that it has.
    table:
      - {name: a-forged-dissent, fault: {witness: witness-2, keys: {witness-2: forger}, verdict: dissent, counts: false}}
      - {name: a-vote-out-of-sequence, fault: {witness: witness-2, object: {sequence: 7}, counts: false}}
    artifacts: *pool
    steps:
      - [*put-to-quorum, {witness: witness-1}]
      - <fault>
      - {witness: witness-2, only: twin}
    ends: {state: WITNESSED, faulty: {state: ANCHORED}}

  - id: quorum/concurrence/one-vote-anchored-again
    summary: A vote that is anchored twice is one vote.
    artifacts: *pool
    steps:
      - [*put-to-quorum, {witness: witness-1}]
      - {again: witness, counts: either}
    ends: {state: ANCHORED}

  - id: witness/invited/in-a-later-version
    summary: Each attestation invites its own witnesses, out of the version of the pool that it pins.
    also: [pin/hash]
    artifacts:
      earlier: {id: witnesses, members: [$witness-1, $witness-2]}
      later: {id: witnesses, members: [$witness-1, $witness-3]}
    steps:
      - attest: notary
        body: {quorum: {<<: *two-of-five, witness_pool: $pin:earlier, witness_set: [$witness-1, $witness-2], n: 2}}
      - witness: witness-2
      - attest: notary
        body: {quorum: {<<: *two-of-five, witness_pool: $pin:later, witness_set: [$witness-1, $witness-3], n: 2}}
      - {witness: witness-3, faulty: {witness: witness-2}, at_issue: true}

  - id: witness/invited/<place>-that-is-drawn
    summary: A draw invites N, and neither M nor one more.
    also: [draw/post-anchor]
    table: [{place: last, who: witness-5}, {place: first, who: witness-6}]
    artifacts: *pool
    steps:
      - {attest: notary, body: {quorum: *by-draw}}
      - beacon: [witness-6, witness-2, witness-5, witness-1]
      - {witness: <who>, faulty: {witness: witness-1}, at_issue: true}

  - id: draw/post-anchor/not-from-before-the-attestation
    summary: A beacon that came before the anchor draws nobody, and only the first after it does.
    artifacts: *pool
    steps:
      - beacon: anyone
      - {attest: notary, body: {quorum: *by-draw}}
      - beacon: [witness-6, witness-2, witness-5]
      - beacon: [witness-1, witness-3, witness-4]
    ends: {witnesses: [witness-6, witness-2, witness-5]}

  - id: draw/post-anchor/the-whole-pool
    summary: A pool of N is drawn whole.
    artifacts: {witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3]}}
    steps:
      - [{attest: notary, body: {quorum: *by-draw}}, {beacon: anyone}]
      - [{witness: witness-3}, {witness: witness-1}]
    ends: {state: WITNESSED, witnesses: [witness-1, witness-2, witness-3]}

  - id: quorum/in-pool/<place>-of-the-set
    summary: Every invited witness is of the pool, the <place> too.
    table:
      - {place: first, set: [$friend, $witness-1, $witness-2]}
      - {place: middle, set: [$witness-1, $friend, $witness-2]}
      - {place: last, set: [$witness-1, $witness-2, $friend]}
    artifacts: *pool
    steps:
      - {attest: notary, body: {quorum: {<<: *two-of-five, witness_set: <set>, n: 3}}}
      - [{witness: witness-1, counts: either}, {witness: friend, counts: either}]
    ends:
      - {state: ANCHORED}
      - {steps: {attest: {counts: false}}}

  # Revocation

  - id: revoke/by-issuer/co-signer-of-an-earlier-one
    summary: An issuer of one attestation does not revoke the next.
    steps:
      - attest: [notary, other-notary]
      - attest: notary
      - {revoke: notary, faulty: {revoke: other-notary}, at_issue: true}
    ends: {state: REVOKED, faulty: {state: ANCHORED}}

  - id: revoke/by-issuer/only-the-one-that-it-names
    summary: A revoke of an earlier attestation leaves the later one standing.
    steps:
      - [{attest: notary, name: first}, {attest: notary, name: second}]
      - {revoke: notary, of: first, faulty: {of: second}}
    ends: {state: ANCHORED, faulty: {state: REVOKED}}

  - id: revoke/by-issuer/whatever-it-says-of-the-list
    summary: An anchored revoke withdraws an attestation, whether or not its list was updated too.
    credentials: [{status_list: notary}]
    steps:
      - {attest: notary, body: {status_list: "https://status.example/notary#5"}}
      - {revoke: notary, body: {status_list_update: true}}
    ends: {state: REVOKED}

  - id: revoke/by-issuer/votes-do-not-revive-it
    summary: A quorum that is completed after the revoke changes nothing.
    artifacts: *pool
    steps:
      - [*put-to-quorum, {witness: witness-1}, {revoke: notary}]
      - {witness: witness-2, counts: either}
    ends: {state: REVOKED}

  # An attestation that has met a criterion once

  - id: criterion/standing/<name>-after-it-has-served
    summary: An attestation that backed one milestone is weighed anew for the next.
    table:
      - {name: revoked, event: {revoke: notary, thread: 2, only: faulty}}
      - {name: expired, validity: {expires: 2026-06-01T18:00:00Z, faulty: {expires: 2026-06-01T10:00:00Z}}}
      - name: suspended
        list: "https://status.example/notary#5"
        lists: [{status_list: notary}, {status_list: notary, purpose: suspension, at: 2026-06-01T10:00:00Z, set: 4, faulty: {set: 5}}]
    deal: staged
    terms:
      dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}
      /milestones/0/acceptance_criteria: &any [{kind: attestation}]
      /milestones/1/acceptance_criteria: *any
    credentials: <lists>
    steps:
      - play: executed
      - {attest: notary, thread: 2, body: {validity: <validity>, status_list: <list>}}
      - {assert: seller, milestone: draft, body: &citing {evidence: [$hash:attest]}, criteria_met: true}
      - <event>
      - {assert: seller, milestone: final, after: PT2H, body: *citing, criteria_met: true, faulty: {criteria_met: false, counts: either}}

  - id: criterion/standing/<name>
    summary: Each attestation has its own entry in a list.
    table:
      - {name: another-bit-of-the-list, entry: "https://status.example/notary#6", list: {status_list: notary, at: 2026-06-01T08:00:00Z, set: 7, faulty: {set: 6}}}
      - {name: the-same-bit-of-another-list, entry: "https://status.example/notary/2#5", list: {status_list: notary, claims: {id: "https://status.example/notary/2"}, set: 4, faulty: {set: 5}}}
    artifacts:
      weight: {$id: "urn:example:weight", properties: {claim: {const: weight}}}
      origin: {$id: "urn:example:origin", properties: {claim: {const: origin}}}
    terms: {acceptance_criteria: [{kind: attestation, schema: $pin:weight}, {kind: attestation, schema: $pin:origin}]}
    credentials: [{status_list: notary}, <list>]
    steps:
      - {attest: notary, thread: 2, body: {statement: {claim: weight}, status_list: "https://status.example/notary#5"}}
      - {attest: notary, thread: 3, body: {statement: {claim: origin}, status_list: <entry>}}
      - play: agreed
    ends: {criteria: [true, true], faulty: {criteria: [true, false]}}

  - id: criterion/standing/revoked-by-a-strangers-list
    summary: Only its notary's list says anything of an attestation.
    deal: sale
    credentials:
      - status_list: notary
      - {status_list: notary, issuer: outsider, at: 2026-06-01T08:00:00Z, set: 5}
    steps:
      - {attest: notary, thread: 2, body: {status_list: "https://status.example/notary#5"}}
      - play: agreed
    ends: {criteria: [true]}

  - id: criterion/issuer/accreditation-ends-afterwards
    summary: An attestation outlives the accreditation that it was made under.
    deal: sale
    credentials: [{accreditation: notary, claims: {validUntil: 2026-06-01T10:00:00Z}}]
    steps: [{attest: notary, thread: 2}, {play: agreed, after: PT2H}]
    ends: {criteria: [true]}

  - id: criterion/standing/<name>-attestation
    summary: An attestation meets nothing unless its anchor has counted.
    table:
      - {name: unanchored, fault: {anchor: false}}
      - {name: forged, fault: {keys: {notary: forger}, counts: false}}
      - {name: out-of-sequence, fault: {object: {previous_hash: "$digest:nothing"}, counts: false}}
    terms: {acceptance_criteria: *any}
    steps:
      - play: executed
      - {attest: notary, thread: 2, faulty: <fault>}
      - {assert: seller, body: *citing, criteria_met: true, faulty: {criteria_met: false, counts: either}}
    ends: *met-in-the-twin

  - id: criterion/schema/<place>-of-those-cited
    summary: One cited attestation that meets the criterion is enough, wherever it stands among others.
    table:
      - {place: first, cited: [$hash:good, $hash:other, $hash:revoked]}
      - {place: last, cited: [$hash:revoked, $hash:other, $hash:good]}
    artifacts: {weight: {$id: "urn:example:weight", properties: {claim: {const: weight}}}}
    terms: {acceptance_criteria: [{kind: attestation, schema: $pin:weight}]}
    steps:
      - play: executed
      - [{attest: notary, thread: 2, name: revoked, body: &weighed {statement: {claim: weight}}}, {revoke: notary, thread: 2}]
      - [{attest: notary, thread: 3, name: good, body: *weighed}, {attest: notary, thread: 4, name: other}]
      - {assert: seller, body: {evidence: <cited>}, criteria_met: true}

  # Two versions of one artifact

  - id: pin/hash/two-versions-of-a-<kind>-<order>
    summary: Two versions of one <kind> in the same terms are each read by their own hash.
    tables:
      - - kind: schema
          member: schema
          lax: {$id: "urn:example:quality", required: [claim]}
          strict: {$id: "urn:example:quality", required: [grade]}
        - kind: list
          member: issuer_trust_list
          lax: *accreditors
          strict: {id: accreditors, members: [$outsider]}
      - [{order: lax-first, one: lax, other: strict, met: [true, false]}, {order: strict-first, one: strict, other: lax, met: [false, true]}]
    deal: priced
    artifacts: {lax: <lax>, strict: <strict>}
    terms: {acceptance_criteria: [{kind: attestation, <member>: "$pin:<one>"}, {kind: attestation, <member>: "$pin:<other>"}]}
    steps: [{play: agreed}, {attest: notary, thread: 2}]
    ends: {criteria: <met>}

  - id: criterion/quorum/<name>
    summary: <summary>
    table:
      - {name: drawn-from-another-version, summary: A notary cannot draw from its own version of the contract's pool., instead: {witness_pool: $pin:friends}, drawn: friend-1, one: friend-1, other: friend-2}
      - {name: chosen-and-not-drawn, summary: A notary cannot choose the witnesses that the contract has drawn., instead: {selection: explicit, witness_set: [$witness-1, $witness-2, $witness-6]}, drawn: [witness-1, witness-2, witness-3], one: witness-1, other: witness-6}
      - {name: more-are-drawn, summary: A notary cannot draw more witnesses than the contract does., instead: {n: 6}, drawn: [witness-1, witness-2, witness-3], one: witness-1, other: witness-6}
    deal: sale
    terms: {/acceptance_criteria/0/quorum: *by-draw}
    artifacts:
      <<: *pool
      friends: {id: witnesses, members: [$friend-1, $friend-2, $friend-3]}
    steps:
      - {attest: notary, thread: 2, body: {quorum: {<<: *by-draw, faulty: <instead>}}}
      - {beacon: [witness-1, witness-2, witness-3], faulty: {beacon: <drawn>}, thread: 2}
      - {witness: witness-1, faulty: {witness: <one>, counts: either}, thread: 2}
      - {witness: witness-2, faulty: {witness: <other>, counts: either}, thread: 2}
      - play: agreed
    ends: *met-in-the-twin

  - id: criterion/quorum/witnessed-in-the-other-attestation
    summary: One attestation meets all of a criterion. The right claim and a quorum in two do not.
    artifacts: {<<: *pool, weight: {$id: "urn:example:weight", properties: {claim: {const: weight}}}}
    terms: {acceptance_criteria: [{kind: attestation, schema: $pin:weight, quorum: *two-of-five}]}
    steps:
      - {attest: notary, thread: 2, name: weighed, body: {quorum: *two-of-five, statement: {claim: weight}}}
      - {<<: *put-to-quorum, thread: 2, name: other}
      - [{witness: witness-1, of: weighed}, {witness: witness-2, of: weighed, faulty: {of: other}}, {witness: witness-3, of: other}]
      - play: agreed
    ends: *met-in-the-twin

  - id: criterion/issuer/not-by-its-witnesses
    summary: A notary is trusted by its own accreditation, and not by those of its witnesses.
    deal: sale
    artifacts: *pool
    credentials: [{accreditation: notary, faulty: {from: outsider}}]
    steps:
      - [{<<: *put-to-quorum, thread: 2}, {witness: witness-1, thread: 2}, {witness: witness-2, thread: 2}]
      - play: agreed
    ends: *met-in-the-twin
