# Appendix B's stories with money in them, put in the order that the normative text demands.
format: 1
shared:
  between-agents: &between-agents {parties: [$buyers-agent, $sellers-agent], grace: PT24H}
  artifacts: &artifacts
    daily-fix: {id: daily-fix, base: EUR, rates: {USDC.e: "0.92"}}
    inspectors: {id: inspectors, members: [$accreditor]}
  autonomous-in-disputes: &autonomous-in-disputes
    constraints:
      per_scope: {dispute: {escalation_threshold: {amount: "5000", currency: EUR}}}
      fx_ref: daily-fix
      fx_hash: $hash:daily-fix
  mandates: &mandates
    - {mandate: buyers-agent, from: buyer, with: *autonomous-in-disputes}
    - {mandate: sellers-agent, from: seller, with: *autonomous-in-disputes}
  # Two Agents haggle over a purchase above their thresholds, their Principals approve, and it is funded.
  purchase: &purchase
    - offer: buyers-agent
      terms: {escrow: {amount: "4000"}}
    - counter_offer: sellers-agent
      terms:
        escrow: {amount: "4200.5"}
        acceptance_criteria: [{kind: attestation, issuer_trust_list: $pin:inspectors}]
    - accept: buyers-agent
    - accept: sellers-agent
    - approve: buyer
    - approve: seller
    - play: funded
  # An accredited notary attests the delivery, and the seller asserts completion on the strength of it.
  delivery: &delivery
    - attest: notary
      thread: 2
      body: {subject_kind: event, /statement: {claim: delivered}}
    - assert: sellers-agent
      body: {evidence: [$hash:attest]}
      criteria_met: true
  # 4,200.50 USDC.e, and a tenth of it.
  price-and-bond: &price-and-bond "4620.55"
  seventy-thirty: &seventy-thirty
    - play: disputed
    - evidence: seller
    - evidence: buyer
    - rule: arbiter
      after: PT49H
      split: 70/30
    - enforce: arbiter
      after: PT49H

stories:
  - id: enforce/window-elapsed/walkthrough-b1
    summary: "B.1: a purchase is approved, funded, delivered and paid once the window closes."
    terms: *between-agents
    artifacts: *artifacts
    credentials: [*mandates, {accreditation: notary}]
    steps:
      - *purchase
      - *delivery
      - enforce: sellers-agent
        after: PT25H
      - bond.release: sellers-agent
        bond: asserter
        counts: either
    ends:
      state: SETTLED
      balances: {sellers-agent: *price-and-bond}

  - id: settle/all-sign/walkthrough-b1
    summary: "B.1, faster: a satisfied buyer co-signs a settle."
    terms: *between-agents
    artifacts: *artifacts
    credentials: [*mandates, {accreditation: notary}]
    steps:
      - *purchase
      - *delivery
      - settle: [buyers-agent, sellers-agent]
        split: 100/0
      - escrow.approve_settlement: [buyers-agent, sellers-agent]
      - enforce: [buyers-agent, sellers-agent]
      - bond.release: sellers-agent
        bond: asserter
        counts: either
    ends:
      balances: {sellers-agent: *price-and-bond}

  - id: enforce/matches/walkthrough-b1
    summary: "B.1, with a silent seller: the buyer reclaims the escrow after deadline and grace."
    terms: *between-agents
    artifacts: *artifacts
    credentials: *mandates
    steps:
      - *purchase
      - assert: buyers-agent
        claim: non_performance
        after: PT25H
        since: deadline
      - enforce: buyers-agent
        after: PT25H
      - bond.release: buyers-agent
        bond: asserter
        counts: either
    ends:
      balances: {buyers-agent: *price-and-bond}

  - id: bond/forfeit/walkthrough-b4
    summary: "B.4: a ruling of 70/30 stands unappealed, and a bond pays the arbiter."
    to: both
    deal: appealable
    steps: *seventy-thirty
    ends:
      state: SETTLED
      # The text does not say who has lost, and so whose bond pays.
      paid:
        seller: {at_least: 700 units, at_most: 860 units}
        buyer: {at_least: 300 units, at_most: 460 units}
        arbiter: 40 units

  - id: bond/forfeit/walkthrough-b4-in-full
    summary: "B.4 to the last unit: the seller, whose assert was not granted, is the loser."
    tier: convention
    to: both
    deal: appealable
    steps:
      - *seventy-thirty
      - bond.release: buyer
        bond: challenger
    ends:
      state: SETTLED
      # The buyer has its 300, the 60 that the fee leaves of the seller's bond, and its own bond of 100.
      balances: {seller: 700 units, buyer: 460 units, arbiter: 40 units}
