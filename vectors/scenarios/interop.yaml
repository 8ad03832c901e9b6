# What `anp-conform interop` tells, over every assignment of the adapters to the actors under `as`.
format: 1
shared:
  in-euros: &in-euros
    constraints:
      per_scope: {dispute: {escalation_threshold: {amount: "5000", currency: EUR}}}
      fx_ref: daily-fix
      fx_hash: $hash:daily-fix

stories:
  - id: b1-purchase
    summary: "B.1: two Agents haggle, their Principals approve, a notary attests delivery, and the seller is paid."
    as: [buyers-agent, sellers-agent, buyer, seller, notary]
    terms: {parties: [$buyers-agent, $sellers-agent], grace: PT24H}
    artifacts:
      daily-fix: {id: daily-fix, base: EUR, rates: {USDC.e: "0.92"}}
      inspectors: {id: inspectors, members: [$accreditor]}
    credentials:
      - {mandate: buyers-agent, from: buyer, with: *in-euros}
      - {mandate: sellers-agent, from: seller, with: *in-euros}
    steps:
      - {offer: buyers-agent, terms: {escrow: {amount: "4000"}}}
      - counter_offer: sellers-agent
        terms:
          escrow: {amount: "4200.5"}
          acceptance_criteria: [{kind: attestation, issuer_trust_list: $pin:inspectors}]
      - accept: buyers-agent
      - accept: sellers-agent
      - approve: buyer
      - approve: seller
      - play: funded
      - {attest: notary, thread: 2, body: {subject_kind: event, /statement: {claim: delivered}}}
      - {assert: sellers-agent, body: {evidence: [$hash:attest]}, criteria_met: true}
      - {enforce: sellers-agent, after: PT25H}
    ends: {state: SETTLED, paid: {sellers-agent: {at_least: "4200.5"}}}

  - id: b2-memorandum
    summary: "B.2: two agents fix an API's definition with one anchor."
    as: [buyer, seller]
    deal: blank
    terms:
      subject: orders API
      api: {endpoints: [/orders, "/orders/{id}"], version: 2, deprecated_after: 2027-06-01T00:00:00Z}
    steps:
      - memorandum: [buyer, seller]
    ends: {state: ACCEPTED, binding: true}

  - id: b3-measurement
    summary: "B.3: an oracle attests a measurement, and two of three witnesses concur."
    as: [notary, witness-1, witness-3]
    artifacts:
      witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3]}
    credentials:
      - {accreditation: notary, role: oracle}
    steps:
      - attest: notary
        body:
          evidence: [{kind: c2pa, hash: $digest:a signed sensor reading}]
          confidence: {model: interval, lower: "3.8", upper: "4.0"}
          quorum:
            witness_pool: $pin:witnesses
            selection: explicit
            witness_set: [$witness-1, $witness-2, $witness-3]
            n: 3
            m: 2
            witness_window: PT2H
      - witness: witness-1
      - witness: witness-3
    ends: {state: WITNESSED}

  - id: b4-dispute
    summary: "B.4: a ruling of 70/30 stands unappealed, and is paid."
    as: [buyer, seller, arbiter]
    deal: appealable
    steps:
      - play: disputed
      - evidence: seller
      - evidence: buyer
      - {rule: arbiter, after: PT49H, split: 70/30}
      - {enforce: arbiter, after: PT49H}
    ends: {state: SETTLED, paid: {seller: {at_least: 700 units}, buyer: {at_least: 300 units}, arbiter: 40 units}}

  - id: accept
    summary: One offers, and both accept.
    as: [buyer, seller]
    deal: sale
    steps:
      - play: agreed
    ends: {state: ACCEPTED, binding: true}

  - id: amend-and-rescind
    summary: A funded deal is amended, and then rescinded by consent.
    as: [buyer, seller]
    steps:
      - play: executed
      - {amend: [seller, buyer], terms: {subject: also in Spanish}}
      - {rescind: [buyer, seller], split: 20/80}
      - enforce: [buyer, seller]
    ends: {paid: {seller: 200 units, buyer: 800 units}}

  - id: milestones
    summary: One milestone is settled at once, and the other is refunded when the seller falls silent.
    as: [buyer, seller]
    deal: staged
    terms: {dispute: {bond: {bps_of_escrow: 500, floor: 90 units}}}
    steps:
      - play: executed
      - {assert: seller, milestone: draft}
      - {settle: [seller, buyer], milestone: draft, split: 100/0}
      - {enforce: [seller, buyer], milestone: draft}
      - {assert: buyer, milestone: final, claim: non_performance, after: P15D}
      - {enforce: buyer, milestone: final, after: PT25H}
    ends: {state: SETTLED, paid: {buyer: {at_least: 600 units}, seller: {at_least: 400 units}}}

  - id: appeal
    summary: The buyer appeals, and a panel of two implementations overturns the ruling.
    as: [panellist-1, panellist-2, buyer]
    deal: appealable
    steps:
      - {play: ruled, split: 100/0}
      - appeal: buyer
      - {rule: [panellist-1, panellist-2, panellist-3], split: 0/100}
      - enforce: [panellist-1, panellist-2, panellist-3]
    ends: {state: SETTLED, paid: {buyer: {at_least: 1000 units}}}

  - id: small-claims
    summary: A dispute under small claims is paid by its formula.
    as: [buyer, seller]
    deal: small-claims
    steps:
      - play: disputed
      - {enforce: seller, of: dispute}
    ends: {state: SETTLED, paid: {seller: 500 units, buyer: 500 units}}
