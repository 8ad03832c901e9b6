dis-evidence-first-clock:
  description: Evidence is held against the window of the Thread's first open dispute, whichever it names.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: arbitration.takeEvidence(act)
      wrong: (this.#arbitrations.find(({ state }) => state === "CHALLENGED") ?? arbitration!).takeEvidence(act)
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final, after: PT40H }
      - { dispute: buyer, milestone: final }
      - { evidence: buyer, after: PT20H }

dis-redraw-once:
  description: A pool is drawn from again only once, and a second missed deadline ends the dispute.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: else if (this.clause.arbiter_pool)
      find: this.clause.arbiter_pool
      wrong: CLEAN && phase.turn === "first"
  scenario:
    deal: pooled
    steps:
      - play: disputed
      - beacon: [arbiter-1]
      - { beacon: [arbiter-2], after: PT121H }
      - { beacon: [arbiter-3], after: PT73H }
      - { rule: arbiter-3, split: 0/100 }

dis-stale-clause:
  description: A dispute that opens after an amendment goes to the forum of the clause that was executed.
  breaks: §7.4
  edits:
    - file: disputes/performance.ts
      find: this.deal = deal;
      before: if (!MEMORY(() => new Map()).has(this)) MEMORY(() => new Map()).set(this, this.deal.terms.dispute);
    - file: disputes/performance.ts
      within: new Arbitration(this.sources.artifacts, terms.dispute, act)
      find: terms.dispute
      wrong: MEMORY(() => new Map()).get(this) ?? CLEAN
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { dispute: { arbiter: $successor } } }
      - assert: seller
      - dispute: buyer
      - { rule: arbiter, after: PT49H, split: 0/100, counts: false }

dis-appeal-once-thread:
  description: A Thread has one appeal, however many of its milestones are ruled on.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: phase.appeal(act)
      wrong: |-
        ensure(!MEMORY(() => new Set()).has(this), "appeal/open-ruling"), CLEAN, MEMORY(() => new Set()).add(this)
  scenario:
    deal: [staged, appealable]
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
      - { rule: arbiter, milestone: final, split: 0/100 }
      - { appeal: seller, milestone: draft }
      - { appeal: seller, milestone: final }

rep-beacon-tie:
  description: A beacon at the very instant of a deadline is handled before the deadline passes.
  breaks: convention
  edits:
    - file: replay/replay.ts
      within: |-
        machine.advance?.(time);
                  machine.beacon(
      find: machine.advance?.(time)
      wrong: machine.advance?.(time - 1n)
  scenario:
    deal: pooled
    steps:
      - play: disputed
      - beacon: [arbiter-1]
      - { beacon: [arbiter-2], since: dispute, after: PT120H }
      - { rule: arbiter-2, split: 0/100 }
