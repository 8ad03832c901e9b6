# A Principal's approve serves for any act at or above the threshold, and `fx_ref` needs no pin (§5.3).
format: 1
shared:
  mandate: &mandate {mandate: buyers-agent, from: buyer}
  fee: &fee {fee: {amount: "1500", currency: EUR}}
  # Dispute acts are over the threshold, and the agreement is not.
  cautious: &cautious
    constraints:
      max_value: {amount: "5", currency: USDC.e}
      aggregate_value: {amount: "20", currency: USDC.e, window: P30D}
      escalation_threshold: {amount: "1", currency: USDC.e}
      per_scope: {dispute: {escalation_threshold: {amount: "0.0005", currency: USDC.e}}}
  dollars: &dollars {price: {amount: "6250", currency: USDC.e}}
  table: &table {id: daily-fix, base: EUR, rates: {USDC.e: "0.8"}}
stories:
  - id: approve/any-act/offer
    summary: A Principal may approve its Agent's offer before anyone has accepted.
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*mandate]
    steps:
      - {offer: buyers-agent}
      - {approve: buyer, of: offer}

  - id: approve/any-act/offer-serves-the-accept
    summary: An approve of the offer counts once, and serves for the Agent's accept of it.
    tier: convention
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*mandate]
    steps:
      - {offer: buyers-agent}
      - {approve: buyer, of: offer}
      - {approve: buyer, of: offer, counts: false}
      - accept: buyers-agent
      - accept: seller
    ends: {state: APPROVED, binding: true}

  - id: approve/any-act/attest
    summary: An attestation over the threshold stands once the Principal has approved it.
    credentials: [*mandate]
    steps:
      - {attest: buyers-agent, body: *fee, counts: either}
      - {approve: buyer, of: attest}
    ends: {state: ANCHORED}

  - id: approve/by-principal/held-dispute
    summary: A dispute over the threshold is heard with the Principal's approve, and not with the other party's.
    deal: delegated
    credentials: [{<<: *mandate, with: *cautious}]
    steps:
      - play: asserted
      - {dispute: buyers-agent, counts: either}
      - {approve: buyer, faulty: {approve: seller}, of: dispute, at_issue: true}
    ends: {state: CHALLENGED, faulty: {state: ASSERTED}}

  - id: dispute/in-window/approved-late
    summary: A dispute that is approved only after the challenge window is late.
    tier: convention
    deal: delegated
    credentials: [{<<: *mandate, with: *cautious}]
    steps:
      - play: asserted
      - {dispute: buyers-agent, counts: false}
      - {approve: buyer, of: dispute, after: PT23H, faulty: {after: PT25H}, at_issue: true}
    ends: {state: CHALLENGED, faulty: {state: FINALIZED}}

  - id: approve/any-act/both-principals
    summary: A rescind by two Agents over their thresholds waits for both Principals.
    tier: convention
    deal: sale
    terms: {parties: [$buyers-agent, $sellers-agent], price: {amount: "2000"}}
    credentials: [*mandate, {mandate: sellers-agent, from: seller}]
    steps:
      - play: agreed
      - approve: buyer
      - approve: seller
      - {rescind: [buyers-agent, sellers-agent], counts: false}
      - {approve: buyer, of: rescind, still_held: true}
      - {approve: buyer, of: rescind, counts: false}
      - {approve: seller, of: rescind, only: twin}
    ends: {state: RESCINDED, faulty: {state: APPROVED}}

  - id: mandate/max-value/by-reference
    summary: "`fx_ref` alone names the rates, so at 0.8 a cap of 5,000 EUR is 6,250 in the asset."
    deal: [sale, delegated]
    terms: {price: {amount: "6249", currency: USDC.e, faulty: {amount: "6251"}}}
    artifacts: {rates: *table}
    credentials: [{<<: *mandate, with: {constraints: {fx_ref: daily-fix}}}]
    steps:
      - {offer: buyers-agent, at_issue: true}
    also: [mandate/fx]

  - id: mandate/fx/unnamed-table
    summary: A table with no `id` serves for `fx_ref`, and another source's does not.
    tier: convention
    deal: [sale, delegated]
    terms: {price: {amount: "4000", currency: USDC.e}}
    artifacts:
      rates: {base: EUR, rates: {USDC.e: "0.8"}, faulty: {id: other-fix}}
    credentials: [{<<: *mandate, with: {constraints: {fx_ref: daily-fix}}}]
    steps:
      - {offer: buyers-agent, at_issue: true}

  - id: mandate/max-value/highest-rate
    summary: Of the tables that `fx_ref` names the highest rate holds, and one with no name is passed over.
    tier: convention
    deal: [sale, delegated]
    terms: *dollars
    artifacts:
      first: {<<: *table, rates: {USDC.e: "0.5"}}
      second: {<<: *table, faulty: {rates: {USDC.e: "0.81"}}}
      third: {<<: *table, rates: {USDC.e: "0.6"}}
      unnamed: {base: EUR, rates: {USDC.e: "2"}}
    credentials: [{<<: *mandate, with: {constraints: {fx_ref: daily-fix}}}]
    steps:
      - {offer: buyers-agent, at_issue: true}
