# Directed cases of `act` (docs/reference/act.md). The implementation plays whoever `as` names, and is
# told what to do at each of their steps.
format: 1
shared:
  dearer: &dearer {price: {amount: "600"}}
  three: &three {parties: [$buyer, $seller, $carrier]}
  # None of these moves the head.
  noise: &noise
    - {counter_offer: outsider, terms: {price: {amount: "1"}}, counts: false}
    - {counter_offer: buyer, terms: {price: {amount: "2"}}, keys: {buyer: outsider}, counts: false}
    - {counter_offer: buyer, terms: {price: {amount: "3"}}, produced: never, counts: false}
    - {counter_offer: buyer, terms: {price: {amount: "4"}}, anchor: false}
  fork: &fork
    - {counter_offer: seller, name: winner, terms: {subject: the first to be anchored}}
    - {counter_offer: seller, extends: offer, terms: {subject: the second}, counts: false}
  pool: &pool
    witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3, $witness-4]}
  two-of-three: &two-of-three
    witness_pool: $pin:witnesses
    selection: explicit
    witness_set: [$witness-1, $witness-2, $witness-3]
    n: 3
    m: 2
    witness_window: PT2H
  # The text does not say whether a bond's basis points are of a tranche or of the whole. A floor does.
  floored: &floored {dispute: {bond: {bps_of_escrow: 500, floor: 90 units}}}
  mandate: &mandate {mandate: buyers-agent, from: buyer}
  through-an-agent: &through-an-agent
    mandate: proxy
    from: seller
    with:
      constraints:
        max_value: {amount: "50", currency: USDC.e}
        escalation_threshold: {amount: "40", currency: USDC.e}
        aggregate_value: {amount: "500", currency: USDC.e}
  to-the-arbiter: &to-the-arbiter
    - play: disputed
    - {rule: arbiter, after: PT49H, split: 70/30}

stories:
  # Negotiating

  - id: acting/offer/opens
    summary: An offer opens the Thread, with the terms that were asked.
    also: [chain/current-head]
    as: buyer
    deal: sale
    steps:
      - offer: buyer
    ends: {state: PROPOSED}

  - id: acting/offer/second-thread
    summary: An offer in a new Thread is linked to nothing in an old one.
    also: [chain/current-head]
    as: buyer
    deal: sale
    steps:
      - offer: seller
      - {counter_offer: seller, terms: *dearer}
      - {offer: buyer, thread: 2}
    ends: {threads: {2: {state: PROPOSED}}}

  - id: acting/offer/own-members
    summary: Terms keep members that the text does not know, in any script.
    also: [canonical/form]
    as: seller
    deal: sale
    terms: {x-größe: {"\uE000": 1.5, "\U00010000": [1e21, "é\n"]}, toJSON: ""}
    steps:
      - offer: seller
      - accept: buyer

  - id: acting/offer/as-an-agent
    summary: An Agent signs as one, and names its mandate.
    also: [signer/authority]
    as: buyers-agent
    deal: [sale, delegated]
    credentials: [*mandate]
    steps:
      - offer: buyers-agent
      - accept: seller
      - accept: buyers-agent
    ends: {state: ACCEPTED, binding: true}

  - id: acting/counter/at-a-price
    summary: A counter-offer changes the price, and nothing else.
    also: [chain/current-head]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: seller, terms: *dearer}
      - accept: buyer
    ends: {terms: counter_offer}

  - id: acting/counter/third-round
    summary: A counter-offer starts from the terms on the table, and not from its own earlier ones.
    also: [chain/sequence]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: seller, terms: *dearer}
      - {counter_offer: buyer, terms: {subject: gift wrapped, price: {amount: "520"}}}
      - {counter_offer: seller, terms: {price: {amount: "560"}}}

  - id: acting/counter/takes-out
    summary: A counter-offer can take a member out of the terms.
    also: [chain/current-head]
    as: seller
    deal: guaranteed
    steps:
      - offer: buyer
      - {counter_offer: seller, terms: {performance_bond: null}}

  - id: acting/<act>/replaces-a-member-whole
    summary: A changed member takes the place of the old one, and keeps nothing of it.
    table:
      - {act: counter, before: {offer: buyer}, verb: counter_offer, by: seller}
      - {act: amend, before: {play: agreed}, verb: amend, by: [seller, buyer]}
    also: [chain/current-head]
    tier: convention
    as: seller
    terms: {penalty: {late_delivery: 10%, non_delivery: 50%}}
    steps:
      - <before>
      - {<verb>: <by>, terms: {penalty: {late_delivery: null}}}

  - id: acting/counter/after-an-accept
    summary: An accept is no head, so a counter-offer extends the offer.
    also: [attachment/keeps-head]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - {counter_offer: seller, terms: *dearer}

  - id: acting/counter/after-a-fork
    summary: A counter-offer extends the branch that was anchored first, and starts from its terms.
    also: [chain/current-head]
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - *fork
      - {counter_offer: buyer, terms: *dearer}

  - id: acting/counter/after-noise
    summary: A counter-offer passes over what strangers and forgers have anchored.
    also: [thread/authorized-writer]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - *noise
      - {counter_offer: seller, terms: {subject: gift wrapped}}

  - id: acting/accept/current-terms
    summary: An accept names the offer.
    also: [accept/current-head]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - accept: seller
      - accept: buyer
    ends: {state: ACCEPTED, binding: true}

  - id: acting/accept/second
    summary: An accept names the terms, and not the accept before it.
    also: [attachment/keeps-head]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
    ends: {state: ACCEPTED}

  - id: acting/accept/after-counters
    summary: An accept names the latest counter-offer, and has its sequence.
    also: [attachment/sequence]
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: seller, terms: *dearer}
      - {counter_offer: buyer, terms: {price: {amount: "520"}}}
      - {counter_offer: seller, terms: {price: {amount: "560"}}}
      - accept: seller
      - accept: buyer
    ends: {state: ACCEPTED, terms: counter_offer}

  - id: acting/accept/again
    summary: After a counter-offer has voided its accept, an agent accepts anew, under another id.
    also: [object/once]
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - {counter_offer: seller, terms: *dearer}
      - accept: buyer
      - accept: seller
    ends: {state: ACCEPTED}

  - id: acting/accept/after-a-fork
    summary: An accept names the branch that was anchored first.
    also: [accept/current-head]
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - *fork
      - accept: buyer
      - accept: seller
    ends: {state: ACCEPTED, terms: winner}

  - id: acting/accept/after-noise
    summary: An accept passes over a stranger's, a forged, a withheld and an unanchored counter-offer.
    also: [thread/authorized-writer]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - *noise
      - accept: seller
      - accept: buyer
    ends: {state: ACCEPTED, terms: offer}

  - id: acting/accept/beside-a-later-thread
    summary: An accept names the head of its own Thread, though another's is newer.
    also: [attachment/target]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - {offer: buyer, thread: 2, terms: *dearer}
      - accept: seller
      - accept: buyer
    ends: {state: ACCEPTED, threads: {2: {state: PROPOSED}}}

  - id: acting/terminate/after-noise
    summary: A terminate extends the true head.
    also: [terminate/before-binding]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: seller, terms: *dearer}
      - *noise
      - terminate: seller
    ends: {state: TERMINATED}

  - id: acting/receipt/not-anchored
    summary: A receipt names the Object that came, and is not anchored.
    also: [receipt/not-anchored]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: seller, terms: *dearer}
      - {counter_offer: buyer, name: latest, terms: {price: {amount: "550"}}}
      - {receipt: seller, of: latest}

  # Principals

  - id: acting/approve/an-accept
    summary: A Principal issues a mandate, and approves its Agent's accept.
    also: [approve/by-principal]
    as: buyer
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*mandate]
    steps:
      - offer: seller
      - accept: buyers-agent
      - accept: seller
      - approve: buyer
    ends: {state: APPROVED, binding: true}

  - id: acting/approve/after-counters
    summary: An approve has the sequence of what it names.
    also: [attachment/sequence]
    as: buyer
    deal: [sale, delegated]
    credentials: [*mandate]
    steps:
      - offer: buyers-agent
      - {counter_offer: seller, terms: {price: {amount: "2000"}}}
      - accept: seller
      - accept: buyers-agent
      - approve: buyer
    ends: {state: APPROVED}

  - id: acting/approve/an-amend
    summary: A Principal approves an amendment that takes its Agent over the threshold.
    also: [mandate/escalation]
    as: buyer
    deal: [sale, delegated]
    credentials: [*mandate]
    steps:
      - play: agreed
      - {amend: [buyers-agent, seller], terms: {price: {amount: "2000"}}}
      - approve: buyer
    ends: {terms: amend}

  # Co-signing

  - id: acting/memorandum/<name>
    summary: <summary>
    table:
      - {name: drafts, who: buyer, summary: The first signer drafts a memorandum and assembles its proofs.}
      - {name: cosigns, who: seller, summary: A co-signer signs the canonical form of another's draft.}
    also: [memorandum/all-sign]
    as: <who>
    deal: blank
    steps:
      - memorandum: [buyer, seller]
    ends: {state: ACCEPTED, binding: true}

  - id: acting/memorandum/three-<name>
    summary: Among three signers, proofs stand in the signers' order, whatever order they came in.
    table: [{name: drafts, who: seller}, {name: cosigns, who: carrier}]
    also: [proof/order]
    as: <who>
    deal: blank
    terms: *three
    steps:
      - memorandum: [seller, carrier, buyer]
    ends: {state: ACCEPTED}

  - id: acting/amend/<name>
    summary: An amend replaces the terms whole, with only the change that was asked.
    table: [{name: drafts, who: seller}, {name: cosigns, who: buyer}]
    also: [amend/all-sign]
    as: <who>
    deal: sale
    steps:
      - play: agreed
      - {amend: [seller, buyer], terms: *dearer}
    ends: {terms: amend}

  - id: acting/amend/twice
    summary: A second amendment starts from the first one's terms, and extends the head.
    also: [chain/current-head]
    as: seller
    steps:
      - play: agreed
      - {amend: [buyer, seller], terms: {subject: also in Spanish}}
      - play: funded
      - {amend: [seller, buyer], terms: {grace: PT12H}}
    ends: {state: EXECUTED, terms: amend}

  - id: acting/amend/while-one-waits
    summary: An amendment keeps the change of one that still waits for its top-up.
    also: [amend/escrow-matches]
    tier: convention
    as: buyer
    steps:
      - play: executed
      - {amend: [seller, buyer], terms: {escrow: {amount: 1500 units}}}
      - {amend: [buyer, seller], terms: {subject: gift wrapped}}

  - id: acting/rescind/unfunded
    summary: A rescind before any escrow needs no split.
    also: [rescind/all-sign]
    as: buyer
    deal: sale
    steps:
      - play: agreed
      - rescind: [buyer, seller]
    ends: {state: RESCINDED}

  - id: acting/rescind/<name>
    summary: A rescind carries the split that was asked, each account assents to it, and it is paid.
    table: [{name: drafts, who: seller}, {name: cosigns, who: buyer}]
    also: [rescind/has-split]
    as: <who>
    steps:
      - play: executed
      - {rescind: [seller, buyer], split: 20/80}
      - enforce: [seller, buyer]
    ends: {paid: {seller: 200 units, buyer: 800 units}}

  - id: acting/settle/<name>
    summary: A settle waives the window for the split that was asked, and is paid at once.
    table: [{name: drafts, who: buyer}, {name: cosigns, who: seller}]
    also: [settle/all-sign]
    as: <who>
    steps:
      - play: asserted
      - {settle: [buyer, seller], split: 90/10}
      - enforce: [buyer, seller]
    ends: {state: SETTLED, paid: {buyer: 100 units}}

  - id: acting/<verb>/with-a-penalty
    summary: A <verb>, its assent and its enforce all carry the penalty that was asked.
    table: [{verb: settle, before: asserted}, {verb: rescind, before: executed}]
    also: [mutual/same-directive]
    as: buyer
    deal: guaranteed
    steps:
      - play: <before>
      - {<verb>: [buyer, seller], split: 70/30, penalty: 10%}
      - enforce: [buyer, seller]

  - id: acting/settle/a-milestone
    summary: A settle, its assent and its enforce all name the one milestone.
    also: [mutual/same-directive]
    as: seller
    deal: staged
    terms: *floored
    steps:
      - play: executed
      - {assert: seller, milestone: draft}
      - {assert: seller, milestone: final}
      - {settle: [seller, buyer], milestone: draft, split: 75/25}
      - {enforce: [seller, buyer], milestone: draft}
    ends: {tranches: {draft: SETTLED, final: ASSERTED}, paid: {buyer: 100 units}}

  # Executing

  - id: acting/execute/<name>
    summary: <summary>
    table:
      - {name: funds, summary: "The payer opens an escrow that matches the terms, executes and funds it."}
      - {name: staged, deal: staged, summary: "The escrow has each milestone, with its own deadline and window."}
      - {name: guaranteed, deal: guaranteed, summary: The escrow asks for the performance bond.}
      - {name: appealable, deal: appealable, summary: The escrow knows the arbiter's and the panel's accounts.}
      - {name: pooled, deal: pooled, summary: The escrow knows the account of everyone who may be drawn.}
      - {name: small-claims, deal: small-claims, summary: The escrow holds the formula.}
      - {name: with-grace, terms: {grace: PT36H}, summary: The escrow's work is due when the grace is over.}
      - {name: staged-with-grace, deal: staged, terms: {grace: PT12H}, summary: So is each milestone's.}
      - {name: pooled-and-appealable, deal: [pooled, appealable], summary: The escrow knows the pool and the panel.}
      - {name: pooled-and-named, deal: pooled, terms: {dispute: {arbiter: $arbiter}}, summary: The escrow knows the pool and the named arbiter.}
      - {name: staged-small-claims, deal: [staged, small-claims], summary: The escrow has the milestones and the formula.}
      - name: with-a-floor
        terms: {dispute: {arbiter_fee: 150 units, bond: {floor: arbiter_fee_schedule}}}
        summary: The escrow's least bond covers the arbiter's fee.
    also: [executed/funded]
    as: buyer
    deal: <deal>
    terms: <terms>
    steps:
      - play: executed
    ends: {state: EXECUTED, holds: {escrow: 1000 units}}

  - id: acting/execute/payer-listed-second
    summary: The escrow's payer is the one that the terms name, wherever it is listed.
    also: [executed/funded]
    as: buyer
    terms: {parties: [$seller, $buyer], escrow: {payer: $buyer, provider: $seller}}
    steps:
      - play: executed
    ends: {state: EXECUTED}

  - id: acting/execute/other-decimals
    summary: Base units follow the decimals of the ledger's asset.
    also: [executed/funded]
    as: buyer
    profile: {assets: {USDC.e: 18}}
    terms: {escrow: {amount: "12.345678901234567891"}}
    steps:
      - play: executed
    ends: {state: EXECUTED}

  - id: acting/execute/after-an-amend
    summary: The escrow is for the amended terms, and the execute extends the amend.
    also: [executed/for-terms]
    as: buyer
    steps:
      - play: agreed
      - {amend: [seller, buyer], terms: {escrow: {amount: 1500 units}}}
      - play: funded
    ends: {state: EXECUTED, holds: {escrow: 1500 units}}

  - id: acting/execute/after-a-void-one
    summary: A new execute extends the one that went unfunded.
    also: [execute/funding-deadline]
    as: buyer
    terms: {escrow: {funding_deadline: PT1H}}
    steps:
      - play: agreed
      - {execute: seller, escrow: "0xdead"}
      - wait: PT2H
      - play: funded
    ends: {state: EXECUTED}

  # Notarizing

  - id: acting/attest/<name>
    summary: An attestation states what was asked, under the notary's accreditation.
    table:
      - {name: measurement, body: {}}
      - {name: relayed-event, body: {subject_kind: event, witnessing: relayed, /statement: {claim: the seal is intact}}}
      - {name: with-validity, body: {validity: {expires: 2026-07-01T09:00:00Z}, confidence: {model: interval, lower: "3.8", upper: "4.0"}}}
    also: [accreditation/subject]
    as: notary
    steps:
      - {attest: notary, body: <body>}
    ends: {state: ANCHORED}

  - id: acting/attest/for-a-quorum
    summary: An attestation carries the quorum that was asked, so that its witnesses' votes count.
    also: [quorum/concurrence]
    as: notary
    artifacts: *pool
    steps:
      - {attest: notary, body: {quorum: *two-of-three}}
      - witness: witness-1
      - witness: witness-3
    ends: {state: WITNESSED}

  - id: acting/attest/extends
    summary: A second attestation extends the first, and neither a vote nor a stranger's.
    also: [chain/current-head]
    as: notary
    artifacts: *pool
    steps:
      - {attest: notary, body: {quorum: *two-of-three}}
      - witness: witness-1
      - {attest: outsider, counts: false}
      - {attest: notary, body: {witnessing: relayed}}
    ends: {witnessing: relayed}

  - id: acting/witness/<verdict>s
    summary: A witness gives the verdict that was asked.
    table: [{verdict: concur, state: WITNESSED}, {verdict: dissent, state: ANCHORED}]
    also: [quorum/concurrence]
    as: witness-2
    artifacts: *pool
    steps:
      - {attest: notary, body: {quorum: *two-of-three}}
      - witness: witness-1
      - {witness: witness-2, verdict: <verdict>}
    ends: {state: <state>}

  - id: acting/witness/an-earlier-attestation
    summary: A vote has the sequence of its attestation, which need not be the head.
    also: [attachment/sequence]
    as: witness-2
    artifacts: *pool
    steps:
      - attest: notary
      - {attest: notary, name: second, body: {quorum: *two-of-three}}
      - attest: notary
      - {witness: witness-2, of: second}

  - id: acting/witness/drawn
    summary: A witness that the beacon has drawn votes.
    also: [draw/post-anchor]
    as: witness-4
    artifacts: *pool
    steps:
      - attest: notary
        body: {quorum: {witness_pool: $pin:witnesses, selection: vrf, n: 2, m: 2, witness_window: PT2H}}
      - beacon: [witness-4, witness-1]
      - witness: witness-4
      - witness: witness-1
    ends: {state: WITNESSED}

  - id: acting/witness/of-an-old-signature
    summary: A witness's window runs from the attestation's anchor, and not from the time that it states.
    also: [witness/in-window]
    as: witness-2
    artifacts: *pool
    steps:
      - {attest: notary, object: {timestamp: 2026-05-31T09:00:00Z}, body: {quorum: *two-of-three}}
      - {witness: witness-2, after: PT90M}

  - id: acting/revoke/its-own
    summary: A notary revokes its attestation.
    also: [revoke/by-issuer]
    as: notary
    steps:
      - attest: notary
      - revoke: notary
    ends: {state: REVOKED}

  - id: acting/revoke/an-earlier-one
    summary: A notary revokes the attestation that was named, and leaves its latest standing.
    also: [revoke/by-issuer]
    as: notary
    steps:
      - {attest: notary, name: first}
      - {attest: notary, body: {witnessing: relayed}}
      - {revoke: notary, of: first}
    ends: {state: ANCHORED}

  # Asserting and disputing

  - id: acting/assert/<name>
    summary: <summary>
    table:
      - {name: with-its-bond, summary: "An assert comes with its bond and the contract's record, and is paid."}
      - {name: with-a-floor, terms: {dispute: {bond: {floor: 250 units}}}, summary: A bond is no less than its floor.}
      - {name: under-its-floor, terms: {dispute: {bond: {floor: 30 units}}}, summary: A floor does not lower a bond.}
      - name: fee-as-floor
        terms: {dispute: {arbiter_fee: 150 units, bond: {floor: arbiter_fee_schedule}}}
        summary: A bond's floor may be the arbiter's fee.
      - {name: small-claims, deal: small-claims, summary: An assert under small claims needs no bond.}
      - {name: guaranteed, deal: guaranteed, summary: A performance bond does not stand in for an asserter's.}
    also: [assert/bonded]
    as: seller
    deal: <deal>
    terms: <terms>
    steps:
      - play: asserted
      - {enforce: seller, after: PT25H}
    ends: {state: SETTLED, paid: {seller: {at_least: 1000 units}}}

  - id: acting/assert/rounds-up
    summary: A bond that is no whole number of units is rounded up.
    also: [assert/bonded]
    tier: convention
    as: seller
    terms: {escrow: {amount: 1001 units}}
    steps:
      - play: asserted
    ends: {holds: {bonds: 101 units}}

  - id: acting/assert/share-of-a-milestone
    summary: A bond is a share of its tranche.
    also: [assert/bonded]
    tier: convention
    as: seller
    deal: staged
    steps:
      - play: executed
      - {assert: seller, milestone: final}
    ends: {holds: {bonds: 60 units}}

  - id: acting/assert/share-of-what-is-unpaid
    summary: With no milestone named, a bond is a share of all that is unpaid.
    also: [assert/bonded]
    tier: convention
    as: seller
    deal: staged
    steps:
      - {play: asserted, milestone: draft}
      - {enforce: seller, milestone: draft, after: PT25H}
      - bond.release: seller
        bond: asserter-draft
      - assert: seller
    ends: {holds: {bonds: 60 units}}

  - id: acting/assert/with-evidence
    summary: An assert cites the attestation that it was given.
    also: [criterion/issuer]
    as: seller
    terms: {acceptance_criteria: [{kind: attestation, issuer_trust_list: $pin:inspectors}]}
    artifacts: {inspectors: {id: inspectors, members: [$accreditor]}}
    steps:
      - play: executed
      - {attest: notary, thread: 2}
      - {assert: seller, body: {evidence: [$hash:attest]}, criteria_met: true}
    ends: {state: ASSERTED}

  - id: acting/assert/non-performance
    summary: The payer asserts non-performance, and enforces a full refund.
    also: [enforce/matches]
    as: buyer
    steps:
      - play: executed
      - {assert: buyer, claim: non_performance, since: deadline, after: PT1H}
      - {enforce: buyer, after: PT25H}
    ends: {state: SETTLED, paid: {buyer: {at_least: 1000 units}}}

  - id: acting/assert/each-milestone
    summary: Each enforce rests on the assert of its own milestone.
    also: [enforce/basis]
    as: seller
    deal: staged
    terms: *floored
    steps:
      - play: executed
      - {assert: seller, milestone: draft}
      - {assert: seller, milestone: final}
      - {enforce: seller, milestone: draft, after: PT25H}
      - {enforce: seller, milestone: final}
    ends: {state: SETTLED}

  - id: acting/assert/after-a-top-up
    summary: After an amendment, the bond is a share of the new amount.
    also: [assert/bonded]
    as: seller
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {escrow: {amount: 3000 units}}}
      - {escrow.approve_adjustment: seller, counts: either}
      - escrow.adjust: buyer
      - assert: seller
    ends: {state: ASSERTED, holds: {bonds: 300 units}}

  - id: acting/<verb>/after-a-higher-bond
    summary: After an amendment of the clause, the bond is the one that the new terms ask.
    table: [{verb: assert, who: seller}, {verb: dispute, who: buyer, before: {assert: seller}}]
    also: [<verb>/bonded]
    as: <who>
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {dispute: {bond: {bps_of_escrow: 2000}}}}
      - <before>
      - <verb>: <who>

  - id: acting/<name>/after-a-void-execute
    summary: A directive names the escrow that was funded, and not that of an execute that became void.
    table:
      - {name: enforce, who: seller, then: [{assert: seller}, {enforce: seller, after: PT25H}]}
      - {name: rescind, who: buyer, then: [{rescind: [buyer, seller], split: 20/80}, {enforce: [buyer, seller]}]}
      - name: rule
        who: arbiter
        then: [{assert: seller}, {dispute: buyer}, {rule: arbiter, after: PT49H, split: 70/30}, {enforce: arbiter}]
    also: [execute/funding-deadline]
    as: <who>
    terms: {escrow: {funding_deadline: PT1H}}
    steps:
      - play: agreed
      - {execute: buyer, escrow: "0xdead"}
      - wait: PT2H
      - play: funded
      - <then>

  - id: acting/assert/on-the-true-escrow
    summary: The bond and the record go to the escrow that was funded, and not to one that was only named.
    also: [contract/record]
    as: seller
    terms: {escrow: {funding_deadline: PT1H}}
    steps:
      - play: agreed
      - {escrow.open: buyer, escrow: "0xdead"}
      - {execute: buyer, escrow: "0xdead"}
      - wait: PT2H
      - play: funded
      - {execute: outsider, escrow: "0xdead", counts: false}
      - assert: seller
    ends: {state: ASSERTED}

  - id: acting/assert/through-an-agent
    summary: An Agent that is no party asserts for its Principal, from that one's account.
    also: [mandate/agent]
    as: proxy
    credentials: [*through-an-agent]
    steps:
      - play: executed
      - assert: proxy
      - {enforce: proxy, after: PT25H}
    ends: {state: SETTLED, paid: {seller: {at_least: 1000 units}}}

  - id: acting/assert/without-an-escrow
    summary: With criteria and no escrow, an assert and its enforce need no call.
    also: [execute/criteria-only]
    tier: convention
    as: seller
    terms: {escrow: null, acceptance_criteria: [{kind: attestation}]}
    steps:
      - play: agreed
      - execute: seller
      - {assert: seller, bond: none, call: false}
      - {enforce: seller, call: false, after: PT25H}
    ends: {state: SETTLED}

  - id: acting/dispute/with-its-bond
    summary: A dispute comes with its bond and the contract's record, and evidence names it.
    also: [dispute/bonded]
    as: buyer
    steps:
      - play: disputed
      - evidence: seller
      - evidence: buyer
    ends: {state: CHALLENGED}

  - id: acting/dispute/after-noise
    summary: A dispute extends the assert, and not a stranger's Object after it.
    also: [thread/authorized-writer]
    as: buyer
    steps:
      - play: asserted
      - {dispute: outsider, bond: none, call: false, counts: false}
      - {settle: seller, split: 100/0, counts: false}
      - dispute: buyer
    ends: {state: CHALLENGED}

  - id: acting/dispute/one-milestone
    summary: A dispute names the milestone that was asked, and extends the Thread's head.
    also: [tranche/exists]
    as: buyer
    deal: staged
    terms: *floored
    steps:
      - play: executed
      - {assert: seller, milestone: draft}
      - {assert: seller, milestone: final}
      - {dispute: buyer, milestone: draft}
    ends: {tranches: {draft: CHALLENGED, final: ASSERTED}}

  - id: acting/evidence/an-earlier-dispute
    summary: Evidence names the dispute on its own milestone, and has that one's sequence.
    also: [evidence/open-dispute]
    as: seller
    deal: staged
    terms: *floored
    steps:
      - play: executed
      - {assert: seller, milestone: draft}
      - {dispute: buyer, milestone: draft}
      - {assert: seller, milestone: final}
      - {dispute: buyer, milestone: final}
      - {evidence: seller, milestone: draft}

  - id: acting/enforce/by-formula
    summary: Under small claims a party enforces the agreed formula, on the dispute.
    also: [formula/needs-dispute]
    as: buyer
    deal: small-claims
    terms: {dispute: {split: {release_bps: 3000, refund_bps: 7000}}}
    steps:
      - play: disputed
      - {enforce: buyer, of: dispute}
    ends: {state: SETTLED, paid: {seller: 300 units, buyer: 700 units}}

  # Ruling

  - id: acting/rule/seventy-thirty
    summary: The arbiter rules 70/30, and enforces that.
    also: [ruling/by-forum]
    as: arbiter
    steps:
      - *to-the-arbiter
      - enforce: arbiter
    ends: {state: SETTLED, paid: {seller: {at_least: 700 units}, buyer: {at_least: 300 units}}}

  - id: acting/rule/with-a-penalty
    summary: A ruling and its enforce carry the penalty that was asked.
    also: [enforce/matches]
    as: arbiter
    deal: guaranteed
    steps:
      - play: disputed
      - evidence: buyer
      - {rule: arbiter, after: PT49H, split: 0/100, penalty: 15%}
      - enforce: arbiter
    ends: {state: SETTLED}

  - id: acting/rule/each-milestone
    summary: Each enforce has the split of the ruling on its own milestone.
    also: [enforce/matches]
    as: arbiter
    deal: staged
    terms: *floored
    steps:
      - {play: disputed, milestone: draft}
      - {assert: seller, milestone: final}
      - {dispute: buyer, milestone: final}
      - {rule: arbiter, milestone: draft, after: PT49H, split: 100/0}
      - {rule: arbiter, milestone: final, split: 0/100}
      - {enforce: arbiter, milestone: draft}
      - {enforce: arbiter, milestone: final}
    ends: {state: SETTLED}

  - id: acting/rule/beside-a-false-ruling
    summary: The arbiter enforces its own ruling, and not a party's that came after.
    also: [ruling/by-forum]
    as: arbiter
    steps:
      - *to-the-arbiter
      - {rule: seller, split: 100/0, counts: false}
      - enforce: arbiter
    ends: {state: SETTLED, paid: {buyer: {at_least: 300 units}}}

  - id: acting/rule/drawn
    summary: An arbiter that the beacon has drawn rules.
    also: [ruling/by-forum]
    as: arbiter-3
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-3
      - {rule: arbiter-3, after: PT49H, split: 40/60}
      - enforce: arbiter-3
    ends: {state: SETTLED}

  - id: acting/appeal/extends-the-ruling
    summary: An appeal extends the ruling.
    also: [appeal/open-ruling]
    as: seller
    deal: appealable
    steps:
      - *to-the-arbiter
      - appeal: seller
    ends: {state: APPEALED}

  - id: acting/appeal/panel-<name>
    summary: A panel rules together, and enforces its own ruling and not the first.
    table: [{name: drafts, who: panellist-1}, {name: cosigns, who: panellist-3}]
    also: [ruling/majority]
    as: <who>
    deal: appealable
    steps:
      - *to-the-arbiter
      - appeal: buyer
      - {rule: [panellist-1, panellist-2, panellist-3], split: 0/100}
      - enforce: [panellist-1, panellist-2, panellist-3]
    ends: {state: SETTLED, paid: {buyer: {at_least: 1000 units}}}

  - id: acting/rule/panel-<name>
    summary: A panel has time of its own to rule in, <when>.
    table:
      - {name: after-a-timeout, when: once the arbiter has missed its deadline, before: {wait: PT121H}}
      - name: after-a-late-appeal
        when: even past the arbiter's deadline
        before: [{rule: arbiter, after: PT110H, split: 70/30}, {appeal: buyer, after: PT20H}]
    also: [ruling/timeout]
    as: panellist-1
    deal: appealable
    steps:
      - play: disputed
      - <before>
      - {rule: [panellist-1, panellist-2, panellist-3], split: 0/100}

  - id: acting/appeal/panel-is-silent
    summary: When the panel misses its deadline, the arbiter enforces the first ruling.
    also: [appeal/timeout]
    as: arbiter
    deal: appealable
    steps:
      - *to-the-arbiter
      - appeal: buyer
      - {enforce: arbiter, after: PT73H}
    ends: {state: SETTLED}
