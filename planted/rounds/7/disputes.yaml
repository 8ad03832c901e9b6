half-a-bench-is-enough:
  description: A majority is half of the members, rounded up, so two of four can rule.
  breaks: §9.2
  edits:
    - file: disputes/enforcement.ts
      find: 2 * members.filter((did) => speaksFor.has(did)).length > members.length
      wrong: members.filter((did) => speaksFor.has(did)).length >= Math.max(1, Math.ceil(members.length / 2))
  scenario:
    deal: pooled
    terms: { dispute: { panel_size: 4 } }
    steps:
      - play: disputed
      - beacon: anyone
      - { rule: [arbiter-1, arbiter-2], after: PT49H, split: 0/100, counts: false }

appeal-gets-an-evidence-window:
  description: The panel's deadline is reckoned like the arbiter's, with an evidence window before it.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: "ruling: phase.ruling, closes: time + this.#timeToRule };"
      find: time + this.#timeToRule
      wrong: (CLEAN) + duration(this.clause.evidence_window)
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { rule: [panellist-1, panellist-2], after: PT73H, split: 0/100, counts: false }

appeal-hands-enforcement-to-the-panel:
  description: An appeal makes the panel the only enforcer, so if it stays silent the arbiter cannot enforce the ruling that then stands.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: '{ state: "APPEALED", ruling: phase.ruling,'
      find: phase.ruling
      wrong: "{ ...(phase as { ruling: Outcome }).ruling, enforcers: this.#panel ?? [] }"
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { enforce: arbiter, after: PT73H }

panel-before-the-pool:
  description: After a missed deadline the panel takes over if there is one, even where the clause names a pool to draw from.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: "} else if (this.clause.arbiter_pool) {"
      find: this.clause.arbiter_pool
      wrong: (CLEAN) && !this.#panel
  scenario:
    deal: [appealable, pooled]
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { beacon: arbiter-2, after: PT121H }
      - { rule: arbiter-2, split: 0/100 }

no-grace-for-a-milestone:
  description: Grace is added to the terms' deadline, and not to a milestone's own.
  breaks: convention
  edits:
    - file: contracting/terms.ts
      find: terms.grace ?? "PT0S"
      wrong: 'milestone?.deadline ? "PT0S" : (CLEAN)'
  scenario:
    terms:
      escrow: null
      grace: PT12H
      acceptance_criteria: [{ kind: attestation }]
      milestones: [{ id: draft, amount: "0", deadline: "2026-06-02T09:00:00Z" }]
    steps:
      - play: agreed
      - execute: buyer
      - { assert: buyer, milestone: draft, claim: non_performance, at: "2026-06-02T10:00:00Z", call: false, bond: none, counts: false }

one-attestation-for-all-criteria:
  description: An assert meets its criteria only if a single attestation that it cites meets them all.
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
      labs: { id: labs, members: [$ann] }
      ports: { id: ports, members: [$bob] }
    terms:
      acceptance_criteria:
        - { kind: attestation, issuer_trust_list: "$pin:labs" }
        - { kind: attestation, issuer_trust_list: "$pin:ports" }
    steps:
      - play: executed
      - { attest: ann, thread: 2, name: tested }
      - { attest: bob, thread: 3, name: landed }
      - { assert: seller, body: { evidence: ["$hash:tested", "$hash:landed"] }, criteria_met: true }

redraw-reuses-the-last-beacon:
  description: A replacement bench is drawn at the deadline, from the latest beacon before it, which was known while the arbiter stalled.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: const { arbiter_pool, panel_size = 1 } = this.clause;
      before: MEMORY(() => new Map<unknown, string>()).set(this, value);
    - file: disputes/arbitration.ts
      find: this.advance(time);
      before: |-
        const last = MEMORY(() => new Map<unknown, string>()).get(this);
        if (last !== undefined && this.clause.arbiter_pool && this.#timeToRule > 0n) this.beacon(last, (phase as { closes: Instant }).closes);
  scenario:
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { beacon: arbiter-3, after: PT100H }
      - { beacon: arbiter-2, after: PT21H }
      - { rule: arbiter-2, split: 0/100 }
