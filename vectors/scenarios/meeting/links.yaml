# Ids, links, writers and status flags, in Threads with some past (§6.1, §6.2, §6.5).
format: 1
shared:
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  - &one-size {dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}}
  - &quorum {witness_pool: $pin:witnesses, selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3], n: 3, m: 2, witness_window: PT2H}
  - &pool {witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3]}}
  - &haggled
    - {offer: buyer, name: first}
    - {accept: buyer, name: early-accept}
    - {counter_offer: seller, terms: {price: {amount: "600"}}, name: second}
    - {counter_offer: buyer, terms: {price: {amount: "550"}}, name: third}

stories:
  # Ids

  - id: object/once/<user>-reuses-<owner>
    summary: An id stays used for the whole Thread, whatever had it and however the head has moved.
    tables:
      - [{user: an-accept, act: accept}, {user: a-counter, act: counter_offer}]
      - [{owner: the-offers, number: 1}, {owner: a-void-accepts, number: 2}, {owner: a-replaced-counters, number: 3}]
    deal: sale
    steps:
      - *haggled
      - {<act>: seller, faulty: {object: {object_id: "$id:<number>"}}, at_issue: true}

  - id: object/once/<act>-anchored-again
    summary: An Object that is anchored a second time counts once, and starts nothing anew.
    table:
      - {act: evidence, past: [{play: disputed}, {evidence: buyer}, {evidence: seller, name: other}, {evidence: buyer}]}
      - {act: amend, past: [{play: agreed}, {amend: [buyer, seller], terms: {subject: by air}}]}
      - {act: execute, past: [{play: asserted}]}
    steps:
      - <past>
      - {again: <act>, counts: false}

  - id: dispute/in-window/not-restarted-by-<name>
    summary: The window runs from the assert that counted, whatever is anchored within it.
    table:
      - {name: a-second-anchor, event: {again: assert, after: PT20H, counts: false}}
      - {name: a-one-sided-settle, event: {settle: seller, split: 90/10, after: PT20H, counts: false}}
      - {name: an-early-enforce, event: {enforce: seller, after: PT20H, counts: false}}
      - {name: an-unbonded-dispute, event: {dispute: buyer, bond: none, after: PT20H, counts: false}}
    steps:
      - play: executed
      - {assert: seller, name: first}
      - <event>
      - {dispute: buyer, since: first, after: PT23H, faulty: {after: PT25H}, at_issue: true}

  - id: proof/signature/anchored-again-after-a-rotation
    summary: A proof that held at one anchor is judged anew at the next.
    rotations: [{actor: buyer, at: 2026-06-01T10:00:00Z, key: second}]
    steps:
      - [{offer: buyer}, {accept: buyer}]
      - {execute: buyer, counts: false}
      - [{accept: seller}, {escrow.open: buyer}]
      - {again: execute, after: PT2H, counts: false}

  - id: proof/signature/<place>-co-signer-has-rotated
    summary: Each co-signer is held to its key of the anchor's time, although its old one has signed before.
    table: [{place: first, who: buyer}, {place: middle, who: seller}, {place: last, who: carrier}]
    terms: {parties: [$buyer, $seller, $carrier]}
    rotations: [{actor: <who>, at: 2026-06-01T10:00:00Z, key: second}]
    steps:
      - play: agreed
      - {amend: [buyer, seller, carrier], after: PT2H, faulty: {keys: {<who>: <who>}}, at_issue: true}

  - id: did/key-in-force/after-it-has-signed
    summary: A key that has signed still ends when its document says.
    deal: sale
    document_patches: {seller: {/verificationMethod/0/expires: "2026-06-01T12:00:00Z"}}
    steps:
      - play: agreed
      - {amend: [buyer, seller], after: PT2H, faulty: {after: PT4H}, at_issue: true}

  - id: did/key-at-anchor-time/published-after-its-first-anchor
    summary: An Object whose key was not yet published counts when it is anchored again.
    tier: convention
    deal: sale
    rotations: [{actor: seller, at: 2026-06-01T12:00:00Z, key: second}]
    steps:
      - offer: buyer
      - {accept: seller, keys: {seller: second}, counts: false}
      - {again: accept, after: PT4H}

  # The signer's own timestamp

  - id: dispute/in-window/<name>
    summary: The anchors' times decide, and not what the Objects say of themselves.
    table:
      - {name: assert-dated-later, assert: 2026-06-01T19:00:00Z, dispute: 2026-06-02T08:00:00Z}
      - {name: assert-dated-earlier, assert: 2026-05-20T09:00:00Z, dispute: 2026-06-02T08:00:00Z}
    tier: convention
    steps:
      - play: executed
      - {assert: seller, object: {timestamp: <assert>}}
      - {dispute: buyer, object: {timestamp: <dispute>}, after: PT23H, faulty: {after: PT25H}, at_issue: true}

  # Links

  - id: chain/current-head/<name>
    summary: <summary>
    table:
      - {name: on-the-one-before, summary: The right sequence on an earlier link is a fork., link: $hash:second}
      - {name: on-the-first, summary: The right sequence on the first Object is a fork., link: $hash:first}
      - {name: on-an-attachment, summary: An attachment is no link of the chain., link: $hash:accept}
      - {name: on-another-threads-head, summary: A link leads to the head of its own Thread., link: $hash:elsewhere}
      - {name: on-nothing, summary: Only a Thread's first Object has no predecessor., link: null}
    also: [chain/sequence]
    deal: sale
    steps:
      - {offer: buyer, thread: 2, name: elsewhere}
      - *haggled
      - accept: buyer
      - {counter_offer: seller, faulty: {object: {/previous_hash: <link>}}, at_issue: true}

  - id: chain/current-head/<act>-behind-the-head
    summary: Every type of chain Object extends the head, the <act> too.
    table:
      - {act: terminate, by: buyer, past: [{offer: buyer}, {counter_offer: seller}], old: offer}
      - {act: amend, by: [buyer, seller], past: &amended [{play: agreed}, {amend: [buyer, seller], terms: {subject: by air}}], old: offer}
      - {act: rescind, by: [buyer, seller], split: 0/100, past: *amended, old: offer}
      - {act: assert, by: seller, past: [{play: executed}], old: offer}
      - {act: dispute, by: buyer, past: [{play: asserted}], old: execute}
      - {act: settle, by: [buyer, seller], split: 90/10, past: [{play: asserted}], old: execute}
      - {act: rule, by: arbiter, split: 0/100, past: [{play: disputed}, {wait: PT49H}], old: assert}
      - {act: appeal, by: buyer, past: [{play: ruled, split: 100/0}], old: dispute}
      - {act: enforce, by: seller, past: [{play: asserted}, {wait: PT25H}], old: execute}
    also: [chain/sequence]
    deal: appealable
    steps:
      - <past>
      - {<act>: <by>, split: <split>, faulty: {extends: <old>}, at_issue: true}

  - id: chain/sequence/<act>-skips-one
    summary: Every type of chain Object has its predecessor's sequence plus one, the <act> too.
    table:
      - {act: amend, by: [buyer, seller], past: [{play: agreed}], wrong: 2}
      - {act: assert, by: seller, past: [{play: executed}], wrong: 3}
      - {act: rule, by: arbiter, split: 0/100, past: [{play: disputed}, {evidence: buyer}, {wait: PT49H}], wrong: 5}
      - {act: attest, by: notary, past: [{attest: notary}], wrong: 2}
    steps:
      - <past>
      - {<act>: <by>, split: <split>, faulty: {object: {sequence: <wrong>}}, at_issue: true}

  - id: attachment/keeps-head/evidence-on-an-earlier-link
    summary: The chain goes on from its head after an attachment to an earlier link.
    deal: staged
    terms: *one-size
    steps:
      - {play: disputed, milestone: draft}
      - {assert: seller, milestone: final}
      - evidence: buyer
      - {dispute: buyer, milestone: final}

  - id: attachment/keeps-head/<act>-on-an-earlier-link
    summary: The chain goes on from its head after a <act> of an earlier attestation.
    table: [{act: witness, by: witness-1}, {act: revoke, by: notary}]
    artifacts: *pool
    steps:
      - {attest: notary, name: first, body: {quorum: *quorum}}
      - attest: notary
      - {<act>: <by>, of: first}
      - attest: notary
    ends: {state: ANCHORED}

  - id: attachment/sequence/<name>
    summary: An attachment has its target's sequence, and neither the head's nor the next.
    table: [{name: the-heads, wrong: 4}, {name: the-next, wrong: 5}, {name: zero, wrong: 0}]
    deal: staged
    terms: *one-size
    steps:
      - {play: disputed, milestone: draft}
      - {assert: seller, milestone: final}
      - {evidence: buyer, faulty: {object: {sequence: <wrong>}}, at_issue: true}

  - id: attachment/target/<name>
    summary: <summary>
    table:
      - {name: a-refused-counter, summary: An Object that did not count cannot be accepted., fault: {of: refused}}
      - {name: another-accept, summary: An accept names the terms and not another's accept., fault: {of: accept}}
    also: [accept/current-head]
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: outsider, name: refused, counts: false}
      - accept: buyer
      - {accept: seller, faulty: <fault>, at_issue: true}
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: attachment/target/<act>-from-another-thread
    summary: An attachment stands in the Thread of its target.
    tier: convention
    table: [{act: witness, by: witness-1}, {act: revoke, by: notary}]
    artifacts: *pool
    steps:
      - {attest: notary, thread: 2, body: {quorum: *quorum}}
      - {attest: notary, body: {quorum: *quorum}}
      - {<act>: <by>, of: attest, faulty: {thread: 2}, at_issue: true}

  - id: anchor/agrees/<member>-of-the-outcome
    summary: An enforce's anchor has its very directive.
    table:
      - {member: penalty, change: {/outcome/penalty_bps: 1}}
      - {member: basis, change: {/outcome/basis: mutual_settlement}}
      - {member: basis-anchor, change: {/outcome/basis_anchor: $hash:execute}}
      - {member: escrow, change: {/outcome/escrow_id: "0xe5c2"}}
      - {member: milestone, change: {/outcome/milestone: final}}
    deal: staged
    terms: *one-size
    steps:
      - {play: asserted, milestone: draft}
      - {enforce: seller, milestone: draft, after: PT25H, faulty: {anchor: <change>}, at_issue: true}

  # Writers

  - id: thread/authorized-writer/<act>-by-<who>
    summary: A role in the Thread, or a place in another, does not make a party.
    tables:
      - - {act: assert, party: seller, past: [{play: executed}], call: false, bond: none}
        - {act: dispute, party: buyer, past: [{play: asserted}], call: false, bond: none}
        - {act: appeal, party: buyer, past: [{play: ruled, split: 100/0}]}
      - [{who: arbiter}, {who: panellist-1}, {who: carrier}]
    deal: appealable
    steps:
      - {offer: carrier, thread: 2, terms: {parties: [$carrier, $seller]}}
      - <past>
      - {<act>: <who>, call: <call>, bond: <bond>, counts: false}
      - <act>: <party>

  - id: thread/authorized-writer/named-in-its-own-amend
    summary: Those whom an amend names cannot make it by themselves.
    also: [amend/all-sign]
    steps:
      - play: agreed
      - amend: [buyer, seller, carrier, insurer]
        faulty: {amend: [carrier, insurer]}
        terms: {parties: [$carrier, $insurer]}
        at_issue: true

  - id: thread/authorized-writer/named-in-a-refused-counter
    summary: A party that only a refused counter-offer has named is none.
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: outsider, terms: {parties: [$buyer, $outsider]}, counts: false}
      - {terminate: seller, faulty: {terminate: outsider}, at_issue: true}

  # Status flags

  - id: status-change/backed/by-another-attestations-revoke
    summary: A revoke backs the status of the attestation that it names.
    steps:
      - [{attest: notary, name: first}, {attest: notary, name: second}]
      - {revoke: notary, of: first}
      - {status: revoked, of: first, faulty: {of: second}, backed_by: revoke, at_issue: true}
    ends: {state: ANCHORED}

  - id: status-change/backed/<status>-by-<name>
    summary: A status rests on an Object of its own kind and Thread that has counted.
    table:
      - {status: disputed, name: the-assert, backing: assert}
      - {status: disputed, name: another-threads-dispute, backing: elsewhere}
      - {status: disputed, name: a-refused-dispute, backing: refused}
      - {status: enforced, name: the-assert, backing: assert}
      - {status: enforced, name: an-early-enforce, backing: enforce}
      - {status: revoked, name: the-assert, backing: assert}
    steps:
      - [{play: asserted, thread: 2}, {dispute: buyer, thread: 2, name: elsewhere}]
      - play: asserted
      - {dispute: outsider, name: refused, call: false, bond: none, counts: false}
      - {enforce: seller, call: false, counts: false}
      - {status: <status>, of: assert, backed_by: <backing>, counts: false}
    ends: {state: ASSERTED}

  - id: status-change/backed/superseded-by-its-predecessor
    summary: An Object is superseded only by one that came after it.
    deal: sale
    steps:
      - *haggled
      - {status: superseded, of: third, backed_by: second, counts: false}

  # Receipts

  - id: anchor/delivered/<name>
    summary: <summary>
    table:
      - {name: each-of-three, summary: Each other party gives a receipt., receipts: [{receipt: seller}, {receipt: carrier}], shown: true}
      - {name: co-signed, summary: A receipt speaks for all who sign it., receipts: [{receipt: [seller, carrier]}], shown: true}
      - {name: one-party-twice, summary: Two receipts of one party do not stand in for another's., receipts: [{receipt: seller}, {receipt: seller}], shown: false}
      - {name: forged, summary: A receipt that its party did not sign shows nothing., receipts: [{receipt: seller}, {receipt: carrier, keys: {carrier: buyer}}], shown: false}
      - name: of-another-object
        summary: A receipt acknowledges the Object that it names.
        receipts: [{receipt: seller}, {accept: buyer}, {receipt: carrier, of: accept}]
        shown: false
    deal: sale
    terms: {parties: [$buyer, $seller, $carrier]}
    steps:
      - {offer: buyer, anchor: {locator: null}, delivered: <shown>}
      - <receipts>
