# Chains, attachments, forks, repeats and outsiders (§6.1).
format: 1
shared:
  - &seller-counters
    counter_offer: seller
    terms: {price: {amount: "600"}}

stories:
  # Chains

  - id: chain/current-head/fork
    summary: Of two Objects that extend one head, the first anchored wins.
    deal: sale
    steps:
      - offer: buyer
      - *seller-counters
      - counter_offer: buyer
        terms: {price: {amount: "550"}}
        faulty: {extends: offer}
        at_issue: true

  - id: chain/current-head/backdated
    summary: The signer's own timestamp does not win a fork.
    deal: sale
    steps:
      - offer: buyer
      - *seller-counters
      - terminate: buyer
        after: PT0S
        object: {timestamp: 2026-06-01T08:00:00Z}
        faulty: {extends: offer}
        at_issue: true
    ends: {state: TERMINATED, faulty: {state: PROPOSED}}

  - id: chain/current-head/unknown-predecessor
    summary: A chain Object that extends nothing known does not count.
    deal: sale
    steps:
      - offer: buyer
      - terminate: seller
        faulty: {object: {previous_hash: $digest:elsewhere}}
        at_issue: true

  - id: chain/current-head/second-first
    summary: Only a Thread's first Object has no predecessor.
    steps:
      - attest: notary
      - attest: notary
        body: {witnessing: relayed}
        faulty: {extends: nothing}
        at_issue: true
    ends: {state: ANCHORED}

  - id: chain/current-head/first-with-predecessor
    summary: A Thread's first Object has no predecessor.
    deal: sale
    steps:
      - offer: buyer
        faulty: {object: {previous_hash: $digest:elsewhere}}
        at_issue: true

  - id: chain/current-head/on-a-loser
    summary: The loser of a fork cannot be built on.
    deal: sale
    steps:
      - offer: buyer
      - *seller-counters
      - counter_offer: buyer
        name: loser
        extends: offer
        terms: {price: {amount: "550"}}
        counts: false
      - terminate: seller
        faulty: {extends: loser}
        at_issue: true

  - id: chain/sequence/<name>
    summary: A sequence does not <verb>.
    table:
      - {name: gap, verb: skip, sequence: 2}
      - {name: standstill, verb: repeat, sequence: 0}
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
        terms: {price: {amount: "600"}}
        faulty: {object: {sequence: <sequence>}}
        at_issue: true

  - id: chain/sequence/first
    summary: A Thread starts at sequence 0.
    tier: convention
    steps:
      - attest: notary
        faulty: {object: {sequence: 1}}
        at_issue: true

  - id: thread/one-suite/switched
    summary: A Thread keeps the suite of its first Object.
    deal: sale
    documents: {seller: [ML-DSA-65, SLH-DSA-SHAKE-128f], faulty: {seller: SLH-DSA-SHAKE-128f}}
    steps:
      - offer: buyer
      - accept: seller
        faulty: {suite: x-slh-dsa-shake-128f}
        at_issue: true

  - id: thread/one-suite/sha384-thread
    summary: A whole Thread can live in another suite.
    deal: sale
    suite: x-ml-dsa-87
    steps:
      - play: agreed
    ends: {state: ACCEPTED}

  - id: thread/opening/terminate
    summary: A terminate opens no Thread.
    deal: sale
    steps:
      - offer: buyer
        only: twin
      - terminate: buyer
        only: faulty
        at_issue: true

  - id: thread/opening/second-offer
    summary: New terms come as a counter-offer, not as a second offer.
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
        terms: {price: {amount: "600"}}
        faulty: {counter_offer: null, offer: seller}
        at_issue: true

  - id: thread/one-pillar/attest-in-agreement
    summary: An attestation has a Thread of its own.
    deal: sale
    steps:
      - offer: buyer
      - attest: seller
        thread: 2
        faulty: {thread: 1}
        at_issue: true

  # Attachments

  - id: attachment/sequence/accept
    summary: An accept has its target's sequence.
    deal: sale
    steps:
      - offer: buyer
      - accept: seller
        faulty: {object: {sequence: 1}}
        at_issue: true

  - id: attachment/sequence/revoke
    summary: A revoke has its target's sequence.
    steps:
      - attest: notary
      - revoke: notary
        faulty: {object: {sequence: 1}}
        at_issue: true
    ends: {state: REVOKED, faulty: {state: ANCHORED}}

  - id: attachment/target/other-thread
    summary: A revoke lives in its target's Thread.
    steps:
      - attest: notary
        name: first
      - attest: notary
        thread: 2
      - revoke: notary
        of: first
        faulty: {thread: 2}
        at_issue: true
    ends: {state: REVOKED, faulty: {state: ANCHORED}}

  - id: attachment/target/not-yet-anchored
    summary: An accept of terms that are not anchored does not count.
    also: [accept/current-head]
    deal: sale
    steps:
      - offer: buyer
      - accept: seller
        faulty: {body: {accepts_hash: $digest:a counter-offer to come}}
        at_issue: true

  - id: attachment/keeps-head/accept
    summary: A chain Object extends the offer, not an accept of it.
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - *seller-counters
    ends: {state: PROPOSED}

  # Repeats

  - id: object/once/reused-id
    summary: An `object_id` counts once in a Thread.
    deal: sale
    steps:
      - offer: buyer
      - accept: seller
        faulty: {object: {object_id: $id:1}}
        at_issue: true

  - id: object/once/accept-anchored-again
    summary: An Object counts at its first anchor only.
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - again: accept
        only: faulty
        at_issue: true
    ends: {state: PROPOSED}

  - id: object/once/reused-by-notary
    summary: A notary cannot reuse an `object_id` in a Thread.
    steps:
      - attest: notary
      - revoke: notary
        faulty: {object: {object_id: $id:1}}
        at_issue: true

  - id: object/once/offer-anchored-again
    summary: Anchoring the offer again undoes nothing.
    deal: sale
    steps:
      - play: agreed
      - again: offer
        counts: false
    ends: {state: ACCEPTED}

  - id: object/once/id-not-used-up
    summary: An outsider cannot use up a party's `object_id`.
    deal: sale
    steps:
      - offer: buyer
      - accept: outsider
        object: {object_id: $id:77}
        counts: false
      - accept: seller
        object: {object_id: $id:77}

  - id: object/once/second-chance
    summary: An Object whose first anchor was faulty counts at a good one.
    tier: convention
    deal: sale
    steps:
      - offer: buyer
      - accept: seller
        anchor: {object_type: approve}
        counts: false
      - again: accept
        anchor: {object_type: accept}

  - id: object/once/two-threads
    summary: Threads are independent, and may share an `object_id`.
    deal: sale
    steps:
      - offer: buyer
      - offer: buyer
        thread: 2
        object: {object_id: $id:1}
      - terminate: seller
        thread: 2
      - accept: seller
      - accept: buyer
    ends:
      state: ACCEPTED
      threads: {2: {state: TERMINATED}}

  # Writers

  - id: thread/authorized-writer/terminate
    summary: An outsider cannot end a negotiation.
    deal: sale
    steps:
      - offer: buyer
      - terminate: seller
        faulty: {terminate: outsider}
        at_issue: true
    ends: {state: TERMINATED, faulty: {state: PROPOSED}}

  - id: thread/authorized-writer/counter-offer
    summary: An outsider cannot move the head.
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
        terms: {price: {amount: "600"}}
        faulty: {counter_offer: outsider}
        at_issue: true

  - id: thread/authorized-writer/names-itself
    summary: An outsider cannot write itself into the parties.
    also: [counter/same-parties]
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
        terms: {price: null, acceptance_criteria: null, faulty: {parties: [$buyer, $outsider]}}
        faulty: {counter_offer: outsider}
        at_issue: true

  - id: thread/authorized-writer/accept
    summary: An outsider's accept stands in for nobody's.
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
        faulty: {accept: outsider}
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: thread/authorized-writer/offer
    summary: An offer is signed by one of its own parties.
    deal: sale
    steps:
      - offer: seller
        faulty: {offer: carrier}
        at_issue: true

  - id: thread/authorized-writer/attest
    summary: Only its notary extends a notary's Thread.
    steps:
      - attest: notary
      - attest: notary
        body: {witnessing: relayed}
        faulty: {attest: outsider}
        at_issue: true

  - id: thread/authorized-writer/wins-no-fork
    summary: A party extends the head that an outsider tried to take.
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: outsider
        terms: {price: {amount: "1"}}
        counts: false
      - *seller-counters
      - accept: buyer
      - accept: seller
    ends: {state: ACCEPTED}
