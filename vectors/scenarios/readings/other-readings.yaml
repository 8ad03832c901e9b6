# Places where our reading shows, and another would answer otherwise (docs/findings/readings.md).
format: 1
stories:
  - id: credential/shape/aggregate-left-out
    summary: We let a mandate leave out the cap that no counterparty can enforce. Refusing it is as faithful.
    tier: convention
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer, with: {constraints: {aggregate_value: null}}}]
    steps:
      - offer: seller
      - {accept: buyers-agent, counts: either}

  - id: signer/authority/arbiter-by-name
    summary: The arbiter whom the parties named needs no accreditation.
    tier: convention
    steps:
      - play: disputed
      - {rule: arbiter, in_person: arbiter, after: PT49H, split: 0/100}
    ends: {state: FINALIZED}

  - id: signer/authority/peer-as-notary
    summary: An ordinary peer attests, with no accreditation.
    tier: convention
    steps:
      - {attest: neighbour, in_person: neighbour}
    ends: {state: ANCHORED}

  - id: criterion/observed/not-asked
    summary: A relayed attestation meets a criterion that does not ask for an observed one.
    deal: sale
    credentials: [{accreditation: notary, role: notary}]
    steps:
      - play: agreed
      - {attest: notary, thread: 2, body: {witnessing: relayed}}
    ends: {criteria: [true]}

  - id: assert/when-executed/awaiting-the-top-up
    summary: While an amend waits for its escrow, nothing is asserted on the old terms.
    tier: convention
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {escrow: {amount: "0.002"}}, only: faulty}
      - {assert: seller, at_issue: true}

  - id: dispute/open-assert/frozen
    summary: Even past the deadline, a dispute answers only an assert.
    steps:
      - play: executed
      - {assert: seller, only: twin, since: deadline, after: PT1H}
      - {dispute: buyer, since: deadline, after: PT2H, at_issue: true}

  - id: assert/after-deadline/by-the-provider
    summary: The provider may own up to its non-performance.
    tier: convention
    to: both
    steps:
      - play: executed
      - {assert: seller, claim: non_performance, since: deadline, after: PT1H}

  - id: ruling/open-dispute/panel-without-appeal
    summary: A panel takes over only under a clause that allows appeals.
    tier: convention
    deal: appealable
    terms: {dispute: {appeal: {allowed: true, faulty: {allowed: false}}}}
    steps:
      - play: disputed
      - {rule: [panellist-1, panellist-2, panellist-3], after: PT121H, split: 0/100, at_issue: true}

  - id: enforce/basis/ruling-never-anchored
    summary: As written the contract takes an arbiter's word for its ruling. Asking for the anchor is safer.
    tier: convention
    to: contract
    steps:
      - play: disputed
      - {rule: arbiter, after: PT49H, split: 0/100, anchor: false}
      - {enforce: arbiter, of: rule, counts: either}
    ends:
      - {paid: {buyer: {at_least: 1000 units}}}
      - {holds: {escrow: 1000 units}}
