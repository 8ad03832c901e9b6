# Offers, accepts, memoranda, and the ways out of an agreement (§7.2, §7.4).
format: 1
shared:
  - &three-parties {parties: [$buyer, $seller, $carrier]}
  - &seller-counters
    counter_offer: seller
    terms: {price: {amount: "600"}}

stories:
  # Accepting

  - id: accept/every-party/two-parties
    summary: Two parties haggle, both accept, and are bound.
    deal: sale
    steps:
      - offer: buyer
      - *seller-counters
      - counter_offer: buyer
        name: last
        terms: {price: {amount: "550"}}
      - accept: seller
      - accept: buyer
    ends: {state: ACCEPTED, binding: true, terms: last}

  - id: accept/every-party/proposer-alone
    summary: Accepting one's own offer binds nobody.
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
    ends: {state: PROPOSED, binding: false}

  - id: accept/every-party/three-parties
    summary: Two of three do not bind the third, however often they accept.
    deal: blank
    terms: *three-parties
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
      - accept: carrier
        faulty: {accept: seller, counts: either}
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: accept/every-party/co-signed
    summary: One accept may carry several parties' signatures.
    tier: convention
    deal: blank
    terms: *three-parties
    steps:
      - offer: buyer
      - accept: [carrier, seller]
      - accept: buyer
    ends: {state: ACCEPTED}

  - id: accept/proposer-too/missing
    summary: The proposer is not bound by its offer alone.
    deal: sale
    steps:
      - offer: buyer
      - accept: seller
    ends: {state: PROPOSED}

  - id: accept/current-head/stale
    summary: An accept anchored after a counter-offer is void.
    deal: sale
    steps:
      - offer: buyer
      - *seller-counters
      - accept: seller
      - accept: buyer
        faulty: {of: offer}
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: accept/current-head/same-terms
    summary: Equal terms under a new head need a new accept.
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
      - accept: buyer
        after: PT0S
        faulty: {of: offer}
        at_issue: true

  - id: accept/current-head/again
    summary: A party's second accept of the head is valid, and changes nothing.
    tier: convention
    deal: sale
    steps:
      - play: agreed
      - accept: seller
    ends: {state: ACCEPTED}

  # Countering

  - id: counter/voids-accepts/must-accept-again
    summary: An accept of the old terms is none of the new, though it stays counted.
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - *seller-counters
      - accept: seller
      - accept: buyer
        only: twin
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: counter/voids-accepts/three-parties
    summary: The coordinator's new terms void the others' accepts.
    deal: blank
    terms: *three-parties
    steps:
      - offer: buyer
      - accept: carrier
      - counter_offer: buyer
        terms: {price: {amount: "1", currency: EUR}}
      - accept: buyer
      - accept: seller
    ends: {state: PROPOSED}

  - id: counter/before-binding/after-acceptance
    summary: A counter-offer is no way out of an agreement.
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
        only: faulty
      - counter_offer: seller
        terms: {price: {amount: "600"}}
        at_issue: true
    ends: {state: PROPOSED, faulty: {state: ACCEPTED}}

  - id: counter/same-parties/locks-out
    summary: A counter-offer cannot drop the other party.
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
        terms:
          price: null
          acceptance_criteria: null
          parties: [$seller, $buyer]
          faulty: {parties: [$seller, $carrier]}
        at_issue: true

  - id: counter/by-coordinator/three-parties
    summary: Among three, only the coordinator revises the terms.
    deal: blank
    terms: *three-parties
    steps:
      - offer: seller
      - counter_offer: seller
        terms: {price: {amount: "1", currency: EUR}}
        faulty: {counter_offer: buyer}
        at_issue: true

  - id: counter/by-coordinator/out-of-turn
    summary: Either of two parties may counter at any time.
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: buyer
        terms: {price: {amount: "450"}}
      - counter_offer: buyer
        terms: {price: {amount: "400"}}
    ends: {state: PROPOSED}

  # Terminating

  - id: terminate/before-binding/<party>
    summary: The <party> cannot leave alone once both have accepted.
    table: [{party: buyer}, {party: seller}]
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
        only: faulty
      - terminate: <party>
        at_issue: true
    ends: {state: TERMINATED, faulty: {state: ACCEPTED}}

  - id: thread/ended/after-terminate
    summary: A terminated negotiation cannot be revived.
    deal: sale
    steps:
      - offer: buyer
      - terminate: seller
        only: faulty
      - counter_offer: seller
        terms: {price: {amount: "600"}}
        at_issue: true
    ends: {state: PROPOSED, faulty: {state: TERMINATED}}

  - id: thread/ended/late-accept
    summary: An accept that loses the race with a terminate binds nobody.
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - terminate: buyer
        only: faulty
      - accept: seller
        of: offer
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: TERMINATED}}

  - id: terminate/before-binding/leaves-the-head
    summary: A refused terminate does not move the head.
    tier: convention
    deal: sale
    steps:
      - play: agreed
      - terminate: buyer
        counts: false
      - rescind: [buyer, seller]
    ends: {state: RESCINDED}

  # Memoranda

  - id: memorandum/all-sign/walkthrough-b2
    summary: "B.2: two agents fix an API's definition with one anchor."
    deal: blank
    terms:
      subject: orders API
      api: {endpoints: [/orders, "/orders/{id}"], version: 2, deprecated_after: 2027-06-01T00:00:00Z}
      escrow: {required: false}
    steps:
      - memorandum: [buyer, seller]
    ends: {state: ACCEPTED, binding: true}

  - id: memorandum/all-sign/one-party
    summary: A memorandum may have one party.
    tier: convention
    deal: blank
    terms: {parties: [$buyer]}
    steps:
      - memorandum: buyer
    ends: {state: ACCEPTED}

  - id: memorandum/all-sign/one-missing
    summary: A memorandum binds nobody who has not signed it.
    deal: blank
    terms: *three-parties
    steps:
      - memorandum: [buyer, seller, carrier]
        faulty: {memorandum: [buyer, seller]}
        at_issue: true

  - id: memorandum/all-sign/stand-in
    summary: As many signatures as parties is not enough.
    deal: priced
    steps:
      - memorandum: [buyer, seller]
        faulty: {memorandum: [buyer, carrier]}
        at_issue: true

  - id: memorandum/record-only/escrow
    summary: A memorandum has no escrow.
    deal: priced
    terms:
      escrow: {required: false, amount: "500", currency: EUR, faulty: {required: true}}
    steps:
      - memorandum: [buyer, seller]
        at_issue: true

  - id: memorandum/record-only/criteria
    summary: A memorandum has no acceptance criteria.
    deal: priced
    steps:
      - memorandum: [buyer, seller]
        faulty: {terms: {acceptance_criteria: [{kind: attestation}]}}
        at_issue: true

  - id: terminate/before-binding/memorandum
    summary: A memorandum is final when anchored.
    deal: sale
    faulty: {deal: priced}
    steps:
      - offer: buyer
        only: twin
      - memorandum: [buyer, seller]
        only: faulty
      - terminate: seller
        at_issue: true
    ends: {state: TERMINATED, faulty: {state: ACCEPTED}}

  # Amending

  - id: amend/all-sign/one-sided
    summary: One party cannot change the terms, and two need no accepts.
    deal: sale
    steps:
      - play: agreed
      - amend: [buyer, seller]
        terms: {price: {amount: "400"}}
        faulty: {amend: buyer}
        at_issue: true
    ends: {state: ACCEPTED, terms: amend, faulty: {terms: offer}}

  - id: amend/all-sign/drops-a-party<suffix>
    summary: A party that is dropped must sign too.
    table: [{counts: either}, {suffix: -exactly, tier: convention}]
    tier: <tier>
    deal: sale
    steps:
      - play: agreed
      - amend: [buyer, seller, carrier]
        counts: <counts>
        terms: {parties: [$buyer, $carrier]}
        faulty: {amend: [buyer, carrier]}
        at_issue: true

  - id: amend/all-sign/adds-a-party<suffix>
    summary: A party that is added must sign too.
    table: [{counts: either}, {suffix: -exactly, tier: convention}]
    tier: <tier>
    deal: sale
    steps:
      - play: agreed
      - amend: [buyer, seller, carrier]
        counts: <counts>
        terms: {parties: [$buyer, $seller, $carrier]}
        faulty: {amend: [buyer, seller]}
        at_issue: true

  - id: amend/when-bound/before-acceptance
    summary: There is nothing to amend before acceptance.
    deal: sale
    steps:
      - play: agreed
        only: twin
      - offer: buyer
        only: faulty
      - amend: [buyer, seller]
        terms: {price: {amount: "400"}}
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: amend/when-bound/twice
    summary: An amendment can itself be amended.
    deal: sale
    steps:
      - play: agreed
      - amend: [buyer, seller]
        terms: {price: {amount: "400"}}
      - amend: [buyer, seller]
        name: last
        terms: {price: {amount: "300"}}
      - terminate: buyer
        counts: false
    ends: {terms: last}

  - id: amend/when-bound/memorandum
    summary: All parties can amend a memorandum.
    tier: convention
    deal: priced
    steps:
      - memorandum: [buyer, seller]
      - amend: [buyer, seller]
        terms: {price: {amount: "400"}, acceptance_criteria: [{kind: attestation}]}
    ends: {state: ACCEPTED}

  # Rescinding

  - id: rescind/all-sign/one-sided
    summary: One party cannot unwind an agreement.
    deal: sale
    steps:
      - play: agreed
      - rescind: [buyer, seller]
        split: 0/100
        faulty: {rescind: buyer}
        at_issue: true
    ends: {state: RESCINDED, faulty: {state: ACCEPTED}}

  - id: rescind/when-bound/before-acceptance
    summary: There is nothing to rescind before acceptance.
    deal: sale
    steps:
      - play: agreed
        only: twin
      - offer: buyer
        only: faulty
      - rescind: [buyer, seller]
        split: 0/100
        at_issue: true

  - id: thread/ended/after-rescind
    summary: A rescinded agreement cannot be amended back to life.
    deal: sale
    steps:
      - play: agreed
      - rescind: [buyer, seller]
        split: 0/100
        only: faulty
      - amend: [buyer, seller]
        terms: {price: {amount: "400"}}
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: RESCINDED}}

  # What an execute shows with no contract in sight. Its escrow was never opened, so it need not count (§7.2).

  - id: executed/funded/anchor-alone<suffix>
    summary: An execute's anchor alone is never EXECUTED.
    table: [{counts: either}, {suffix: -exactly, tier: convention}]
    tier: <tier>
    steps:
      - play: agreed
      - execute: buyer
        counts: <counts>
    ends: {state: ACCEPTED}

  - id: execute/when-bound/before-acceptance<suffix>
    summary: Nothing is executed before all have accepted.
    table: [{counts: either}, {suffix: -exactly, tier: convention}]
    tier: <tier>
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
        only: twin
      - execute: buyer
        counts: <counts>
        at_issue: true

  - id: execute/when-bound/escrow-opened-early
    summary: An open escrow does not stand in for a missing accept.
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
        only: twin
      - escrow.open: buyer
        faulty: {counts: either}
      - execute: buyer
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: execute/needs-escrow/memorandum<suffix>
    summary: A memorandum has no EXECUTED tail.
    table: [{counts: either}, {suffix: -exactly, tier: convention}]
    tier: <tier>
    faulty: {deal: priced}
    steps:
      - play: agreed
        only: twin
      - memorandum: [buyer, seller]
        only: faulty
      - execute: buyer
        counts: <counts>
        at_issue: true
    ends: {state: ACCEPTED}

  - id: execute/whole-units/half-a-unit
    summary: An amount is never rounded to fit its asset.
    terms:
      escrow: {amount: "0.0010000", faulty: {amount: "0.0010005"}}
    steps:
      - play: agreed
      - execute: buyer
        at_issue: true
