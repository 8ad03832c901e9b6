half-is-a-majority:
  description: A majority is half of the bench rounded up, so two of four can rule.
  breaks: §9.2
  edits:
    - file: disputes/enforcement.ts
      find: 2 * members.filter((did) => speaksFor.has(did)).length > members.length
      wrong: members.length > 0 && members.filter((did) => speaksFor.has(did)).length >= Math.ceil(members.length / 2)
  scenario:
    deal: pooled
    terms: { dispute: { panel_size: 4 } }
    steps:
      - play: disputed
      - beacon: anyone
      - { rule: [arbiter-1, arbiter-2], after: PT49H, split: 100/0, counts: false }

panel-clock-from-window:
  description: The panel's deadline runs from the close of the appeal window, and not from the appeal.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: time + this.#timeToRule
      within: "closes: time + this.#timeToRule }"
      wrong: phase.closes! + this.#timeToRule
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { rule: [panellist-1, panellist-2], after: PT73H, split: 0/100, counts: false }

evidence-to-first-dispute:
  description: Evidence goes to the first dispute that is still open, so with two it is timed by the wrong one.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: this.#arbitrations.find(({ hash }) => hash === act.body.dispute_hash)
      wrong: CLEAN && this.#arbitrations.find(({ state }) => state === "CHALLENGED")
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final, after: PT30H }
      - { dispute: buyer, milestone: final }
      - { evidence: buyer, after: PT30H }

silent-panel-must-enforce:
  description: An appeal hands enforcement to the panel, so when the panel times out the arbiter cannot enforce its own final ruling.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: this.#phase = { state
      within: 'this.#phase = { state: "APPEALED"'
      before: |-
        const ruling = { ...phase.ruling, enforcers: this.#panel ?? phase.ruling.enforcers ?? [] };
        this.#phase = { state: "APPEALED", ruling, closes: time + this.#timeToRule };
        return;
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { enforce: arbiter, after: PT73H }

first-draw-restarts-clock:
  description: A first bench that is drawn after evidence has closed gets a full ruling deadline from its beacon, as a replacement does.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: phase.closes ??= time + this.#timeToRule;
      before: if (time > this.#evidenceCloses) phase.closes = undefined;
  scenario:
    deal: pooled
    steps:
      - play: disputed
      - { beacon: arbiter-1, after: PT60H }
      - { rule: arbiter-1, after: PT65H, split: 100/0, counts: false }

one-attestation-for-all-criteria:
  description: An assert's criteria are met only if a single cited attestation meets them all.
  breaks: convention
  edits:
    - file: disputes/performance.ts
      find: |-
        criteria.every(({ criterion }) =>
                cited.some((attestation) => meets(artifacts, attestation, criterion, time)),
              )
      wrong: cited.some((it) => criteria.every(({ criterion }) => meets(artifacts, it, criterion, time)))
  scenario:
    artifacts:
      lax: { $id: "urn:example:quality", type: object }
      notaries: { id: "urn:anp:trustlist:notaries", members: [$notary] }
      auditors: { id: "urn:anp:trustlist:auditors", members: [$auditor] }
    terms:
      acceptance_criteria:
        - { kind: attestation, schema: "$pin:lax", issuer_trust_list: "$pin:notaries" }
        - { kind: attestation, schema: "$pin:lax", issuer_trust_list: "$pin:auditors" }
    steps:
      - play: executed
      - { attest: notary, thread: 2, name: quality }
      - { attest: auditor, thread: 3, name: audit }
      - { assert: seller, body: { evidence: ["$hash:quality", "$hash:audit"] }, criteria_met: true }
