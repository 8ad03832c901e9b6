half-is-a-majority:
  description: A majority is half of the bench rounded up, so a tie suffices on a bench of even size.
  breaks: §9.2
  edits:
    - file: disputes/enforcement.ts
      find: 2 * members.filter((did) => speaksFor.has(did)).length > members.length
      wrong: members.filter((did) => speaksFor.has(did)).length >= Math.max(1, Math.ceil(members.length / 2))
  scenario:
    deal: pooled
    terms: { dispute: { panel_size: 2 } }
    steps:
      - play: disputed
      - beacon: [arbiter-1, arbiter-2]
      - { rule: arbiter-1, after: PT49H, split: 100/0, counts: false }

panel-clock-starts-when-noticed:
  description: After a missed ruling deadline, the panel's time runs from the next entry of the Thread, and not from that deadline.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: phase.closes + this.#timeToRule
      wrong: time + this.#timeToRule
  scenario:
    deal: appealable
    steps:
      - play: disputed
      - { rule: [panellist-1, panellist-2], after: PT200H, split: 100/0, counts: false }

escalated-ruling-appealable:
  description: When the panel rules in place of a late arbiter, its ruling opens an appeal window instead of being final.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: phase.state === "CHALLENGED" && phase.turn !== "panel" && allowed
      find: phase.turn !== "panel"
      wrong: "true"
  scenario:
    deal: appealable
    steps:
      - play: disputed
      - { rule: [panellist-1, panellist-2], after: PT125H, split: 100/0 }
    ends: { state: FINALIZED }

late-arbiter-rules-until-redraw:
  description: While a draw is due, the clause's named arbiter may rule, although it has missed its deadline.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: const forum = this.#forum;
      find: this.#forum
      wrong: 'CLEAN ?? (phase.state === "CHALLENGED" && this.clause.arbiter ? [this.clause.arbiter] : undefined)'
  scenario:
    deal: pooled
    terms: { dispute: { arbiter: $arbiter } }
    steps:
      - play: disputed
      - { rule: arbiter, after: PT125H, split: 100/0, counts: false }

one-attestation-for-all-criteria:
  description: The loops over criteria and evidence are swapped, so one attestation must meet every criterion of an assert.
  breaks: convention
  edits:
    - file: disputes/performance.ts
      find: |-
        criteria.every(({ criterion }) =>
                cited.some((attestation) => meets(artifacts, attestation, criterion, time)),
              )
      wrong: cited.some((attestation) => criteria.every(({ criterion }) => meets(artifacts, attestation, criterion, time)))
  scenario:
    artifacts:
      labs: { id: "urn:example:labs", version: "1", members: [$notary] }
      surveyors: { id: "urn:example:surveyors", version: "1", members: [$surveyor] }
    terms:
      acceptance_criteria:
        - { kind: attestation, issuer_trust_list: $pin:labs }
        - { kind: attestation, issuer_trust_list: $pin:surveyors }
    steps:
      - play: executed
      - { attest: notary, thread: 2, name: quality }
      - { attest: surveyor, thread: 3, name: weight }
      - { assert: seller, body: { evidence: [$hash:quality, $hash:weight] }, criteria_met: true }

evidence-timed-by-first-dispute:
  description: Evidence is held against the window of the first milestone in dispute, whichever dispute it names.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: arbitration.takeEvidence(act)
      wrong: this.#arbitrations[0]!.takeEvidence(act as Act<"evidence">)
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final, after: PT40H }
      - { dispute: buyer, milestone: final }
      - { evidence: buyer, after: PT20H }
