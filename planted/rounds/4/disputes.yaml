panel-clock-from-window-end:
  description: The panel's deadline runs from the end of the appeal window, and not from the appeal.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: "ruling: phase.ruling, closes: time + this.#timeToRule }"
      find: time + this.#timeToRule
      wrong: |-
        (phase as { closes: bigint }).closes + this.#timeToRule
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { rule: [panellist-1, panellist-2], after: PT80H, split: 0/100, counts: false }

majority-of-clause-size:
  description: The appeal panel's majority is reckoned from the first bench's size, where the clause gives one.
  breaks: convention
  edits:
    - file: disputes/arbitration.ts
      find: isSignedByMajority(act, forum)
      wrong: 2 * forum!.filter((did) => act.speaksFor.has(did)).length > (this.clause.panel_size ?? forum!.length)
  scenario:
    deal: appealable
    terms: { dispute: { panel_size: 1 } }
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { rule: panellist-1, split: 0/100, counts: false }

pool-members-make-majority:
  description: Once one drawn arbiter has signed, any member of the pool counts toward the bench's majority.
  breaks: §9.2
  edits:
    - file: disputes/arbitration.ts
      find: isSignedByMajority(act, forum)
      wrong: |-
        CLEAN || (this.state === "CHALLENGED" && !!this.clause.arbiter_pool && forum!.some((did) => act.speaksFor.has(did)) &&
          2 * this.artifacts.members(this.clause.arbiter_pool).filter((did) => act.speaksFor.has(did)).length > forum!.length)
  scenario:
    deal: pooled
    terms: { dispute: { panel_size: 3 } }
    steps:
      - play: disputed
      - beacon: [arbiter-1, arbiter-2, arbiter-3]
      - { rule: [arbiter-1, arbiter-4], after: PT49H, split: 0/100, counts: false }

inherited-deadline-double-grace:
  description: A milestone that inherits the terms' deadline gets the grace period twice.
  breaks: §9.4
  edits:
    - file: contracting/terms.ts
      find: instant(deadline)
      wrong: "milestone && milestone.deadline === undefined ? dueOf(terms)! : instant(deadline!)"
  scenario:
    terms:
      grace: PT12H
      milestones: [{ id: draft, amount: 400 units }, { id: final, amount: 600 units }]
    steps:
      - play: executed
      - { assert: buyer, claim: non_performance, milestone: draft, since: deadline, after: PT13H }

evidence-by-latest-dispute:
  description: Evidence is timed against the newest dispute of the Thread, and not the one that it names.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: time < this.#evidenceCloses
      wrong: |-
        ((all) => time < all.findLast(({ thread }) => thread === all.find(({ hash }) => hash === this.hash)?.thread)!.closes)(
          MEMORY(() => [] as { hash: string; thread: string; closes: bigint }[]))
    - file: disputes/arbitration.ts
      find: this.hash = dispute.hash;
      before: |-
        MEMORY(() => [] as { hash: string; thread: string; closes: bigint }[]).push({
          hash: dispute.hash, thread: dispute.thread_ref, closes: dispute.time + duration(clause.evidence_window) });
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft, name: first }
      - { assert: seller, milestone: final, after: PT20H }
      - { dispute: buyer, milestone: final }
      - { evidence: buyer, of: first, after: PT30H, counts: false }

overruled-arbiter-enforces:
  description: After an appeal, the enforce of the panel's ruling is expected from the arbiter who was appealed against.
  breaks: §6.2.1
  edits:
    - file: disputes/arbitration.ts
      within: "split, enforcers: forum }"
      find: forum
      wrong: 'phase.state === "APPEALED" ? (phase.ruling.enforcers ?? forum!) : forum!'
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { rule: [panellist-1, panellist-2], split: 0/100 }
      - enforce: [panellist-1, panellist-2]
    ends: { state: SETTLED }

penalty-survives-appeal:
  description: A panel's ruling that names no penalty keeps the penalty of the ruling that it overturns.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: act.body.outcome
      wrong: 'phase.state === "APPEALED" ? { ...CLEAN, penalty_bps: CLEAN.penalty_bps || (phase.ruling.split.penalty_bps ?? 0) } : CLEAN'
  scenario:
    deal: [appealable, guaranteed]
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 0/100, penalty: 10% }
      - appeal: seller
      - { rule: [panellist-1, panellist-2], split: 100/0 }
      - enforce: [panellist-1, panellist-2]
    ends: { state: SETTLED }

redraw-by-old-beacon:
  description: A replacement arbiter is drawn with the last beacon before the missed deadline, if one came after the first draw.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: const { arbiter_pool, panel_size = 1 } = this.clause;
      before: |-
        const spare = MEMORY(() => new Map<string, string>());
        if (this.#forum) spare.set(this.hash, value);
        else {
          value = spare.get(this.hash) ?? value;
          spare.delete(this.hash);
        }
  scenario:
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { beacon: arbiter-2, after: PT100H }
      - { beacon: arbiter-3, after: PT21H }
      - { rule: arbiter-3, split: 50/50 }

window-implies-appeal:
  description: A ruling waits out an appeal window that the clause names, although the clause allows no appeal.
  breaks: §9.2
  edits:
    - file: disputes/arbitration.ts
      within: phase.turn !== "panel" && allowed && appeal_window
      find: allowed
      wrong: "true"
  scenario:
    terms: { dispute: { appeal: { allowed: false, appeal_window: PT48H } } }
    steps:
      - { play: ruled, split: 50/50 }
    ends: { state: FINALIZED }

pool-yields-to-panel:
  description: When a drawn arbiter misses its deadline and the clause has an appeal panel too, the panel takes over instead of a new draw.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: "} else if (this.clause.arbiter_pool) {"
      find: this.clause.arbiter_pool
      wrong: CLEAN && !this.#panel
  scenario:
    deal: [pooled, appealable]
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { beacon: arbiter-2, after: PT121H }
      - { rule: arbiter-2, split: 50/50 }

dispute-holds-later-milestones:
  description: A disputed milestone keeps the milestones after it from being asserted.
  breaks: §7.3
  edits:
    - file: disputes/performance.ts
      find: ensure(areUnasserted, "assert/one-per-tranche");
      before: |-
        for (const [key, { state }] of this.#tranches) {
          if (key === id) break;
          ensure(state !== "CHALLENGED", "assert/one-per-tranche");
        }
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }

amended-deadline-not-adopted:
  description: An amendment to an executed Thread replaces the clause and the amounts, but each tranche keeps its first deadline.
  breaks: §7.4
  edits:
    - file: disputes/performance.ts
      find: this.deal = deal;
      before: "deal = { ...deal, stages: deal.stages.map((it) => ({ ...it, due: this.deal.stages.find(({ id }) => id === it.id)?.due })) };"
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { deadline: "2026-06-20T09:00:00Z" } }
      - { assert: buyer, claim: non_performance, at: "2026-06-10T09:00:00Z", counts: false }
