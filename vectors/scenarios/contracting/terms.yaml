# What terms must say to count at all (§7.3, §9.2).
format: 1
shared:
  - &offered
    - offer: buyer
      at_issue: true
  # A profile may reject what a verifier should flag (§7.3).
  - &rejected {steps: {offer: {counts: false}}}

stories:
  - id: milestone/sum/<name>
    summary: Milestones that <miss> the escrow are refused.
    table:
      - {name: short, miss: fall short of, amount: 399 units}
      - {name: over, miss: exceed, amount: 401 units}
    deal: staged
    faulty: {terms: {/milestones/0/amount: <amount>}}
    steps: *offered

  - id: milestone/sum/exact-decimals
    summary: 0.1 and 0.20 make exactly 0.3, and nothing else.
    deal: staged
    terms:
      /milestones/0/amount: "0.1"
      /milestones/1/amount: "0.20"
      escrow: {amount: "0.3", faulty: {amount: "0.30000000000000004"}}
    steps: *offered

  - id: milestone/unique-id/twice
    summary: Two milestones with one id are refused.
    deal: staged
    faulty: {terms: {/milestones/1/id: draft}}
    steps: *offered

  - id: terms/payer-provider/stranger
    summary: The provider is a party.
    terms:
      escrow: {payer: $seller, provider: $buyer, faulty: {provider: $outsider}}
    steps: *offered

  - id: terms/payer-provider/one-and-the-same
    summary: The payer is not also the provider by default.
    terms:
      escrow: {payer: $seller, provider: $buyer, faulty: {provider: null}}
    steps: *offered

  - id: terms/one-asset/bond
    summary: A performance bond in another asset is refused.
    deal: guaranteed
    faulty: {terms: {performance_bond: {currency: EUR}}}
    steps: *offered

  - id: clause/fields/no-<name>
    summary: An optimistic clause with an escrow needs `<field>`.
    table:
      - {name: process-profile, field: process_profile}
      - {name: arbiter, field: arbiter}
      - {name: challenge-window, field: challenge_window}
      - {name: evidence-window, field: evidence_window}
      - {name: ruling-deadline, field: ruling_deadline}
      - {name: bond, field: bond}
      - {name: appeal, field: appeal}
    faulty: {terms: {dispute: {<field>: null}}}
    steps: *offered

  - id: clause/fields/small-claims-no-<name>
    summary: A small-claims clause needs `<field>`.
    table:
      - {name: challenge-window, field: challenge_window}
      - {name: split, field: split}
    deal: small-claims
    faulty: {terms: {dispute: {<field>: null}}}
    steps: *offered

  - id: clause/appeal-window/missing
    summary: A clause that allows an appeal but gives no window is refused.
    deal: appealable
    faulty: {terms: {dispute: {appeal: {appeal_window: null}}}}
    steps: *offered

  - id: clause/known-profile/unknown
    summary: A clause in an unknown profile is refused.
    faulty: {terms: {dispute: {process_profile: urn:example:trial-by-combat}}}
    steps: *offered

  - id: directive/whole/in-the-clause
    summary: A formula that strands a tenth is refused.
    deal: small-claims
    faulty: {terms: {dispute: {split: {refund_bps: 4000}}}}
    steps: *offered

  - id: milestone/sum/in-an-amend
    summary: An amendment's terms are checked like an offer's.
    deal: staged
    steps:
      - play: agreed
      - amend: [buyer, seller]
        terms:
          escrow: {amount: 1100 units}
          /milestones/0/amount: "0.000500"
          faulty: {/milestones/0/amount: "0.000400"}
        at_issue: true

  - id: clause/fields/no-escrow-no-bond
    summary: Without an escrow, a clause needs no bond.
    terms:
      /escrow: {required: false}
      acceptance_criteria: [{kind: attestation}]
      dispute: {bond: null, arbiter_fee: null}
    steps:
      - play: agreed
    ends: {state: ACCEPTED}

  - id: terms/penalty-collateral/<name>
    summary: <summary>
    table:
      - name: unbacked
        summary: A penalty beyond the escrow, with no bond, is flagged.
        penalty: 120%
        warns: true
        or-else: *rejected
      - name: one-unit-short
        summary: A bond one unit short of the penalty is flagged.
        bond: {amount: 199 units, currency: USDC.e}
        penalty: 120%
        warns: true
        or-else: *rejected
      - name: just-covered
        summary: A penalty that the bond just covers is not flagged.
        bond: {amount: 200 units, currency: USDC.e}
        penalty: 120%
        warns: false
      - name: within-the-escrow
        summary: A penalty within the escrow is not flagged.
        penalty: 100%
        warns: false
      - name: no-escrow
        summary: A penalty with no collateral at all is flagged.
        deal: sale
        penalty: 10%
        warns: true
        or-else: *rejected
      - name: largest-not-the-sum
        summary: The exposure is the largest penalty, and not their sum.
        tier: convention
        late: 5%
        penalty: 100%
        warns: false
      - name: flagged-not-rejected
        summary: Terms that are flagged still count.
        tier: convention
        late: 5%
        penalty: 120%
        warns: true
    tier: <tier>
    deal: <deal>
    terms:
      performance_bond: <bond>
      penalty: {late_delivery: <late>, non_delivery: <penalty>}
    steps:
      - offer: buyer
    ends:
      - warns: {terms/penalty-collateral: <warns>}
      - <or-else>
