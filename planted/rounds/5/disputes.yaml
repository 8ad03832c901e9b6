panel-clock-from-appeal-window:
  description: The panel's time to rule runs from the close of the appeal window, and not from the appeal.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: "ruling: phase.ruling, closes: time + this.#timeToRule"
      find: time + this.#timeToRule
      wrong: "(phase as { closes: Instant }).closes + this.#timeToRule"
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 70/30 }
      - appeal: buyer
      - { rule: [panellist-1, panellist-2], after: PT80H, split: 0/100, counts: false }

appeal-timeout-redraws:
  description: Where the clause has a pool, a panel that misses its deadline leads to a new draw, and the first ruling does not become final.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: if (phase.state !== "CHALLENGED") {
      before: |-
        if (phase.state === "APPEALED" && this.clause.arbiter_pool) {
          this.#phase = { state: "CHALLENGED", turn: "redrawn", drawn: undefined, closes: undefined };
          return;
        }
  scenario:
    deal: [pooled, appealable]
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { rule: arbiter-1, after: PT49H, split: 70/30 }
      - appeal: buyer
      - wait: PT80H
    ends: { state: FINALIZED }

replacement-from-first-beacon:
  description: A replacement arbiter is the next in the first draw's order, and is not drawn with randomness from after the deadline.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: draw(pool, panel_size, this.hash, value)
      wrong: |-
        ((draws) => {
          const { seed, round } = draws.get(this.hash) ?? { seed: value, round: 0 };
          draws.set(this.hash, { seed, round: round + 1 });
          const order = draw(pool, pool.length, this.hash, seed);
          return CLEAN.map((_, seat) => order[(round * panel_size + seat) % order.length]!);
        })(MEMORY(() => new Map<string, { seed: string; round: number }>()))
  scenario:
    deal: pooled
    steps:
      - play: disputed
      - beacon: [arbiter-1]
      - { beacon: arbiter-1, after: PT121H }
      - { rule: arbiter-1, split: 70/30 }

majority-counts-all-signers:
  description: A panel's majority is counted over all signers once one of them is a member, so an outsider makes up the number.
  breaks: §9.2
  edits:
    - file: disputes/enforcement.ts
      find: members.filter((did) => speaksFor.has(did)).length
      wrong: "CLEAN > 0 ? speaksFor.size : 0"
  scenario:
    deal: pooled
    terms: { dispute: { panel_size: 3 } }
    steps:
      - play: disputed
      - beacon: [arbiter-1, arbiter-2, arbiter-3]
      - { rule: [arbiter-1, arbiter-4], after: PT49H, split: 70/30, counts: false }

evidence-timed-by-latest-dispute:
  description: A Thread has one evidence deadline, so a dispute on another milestone reopens evidence for an earlier one.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: arbitration.takeEvidence(act);
      before: |-
        const reopened = this.#arbitrations.some((other) =>
          MODULE("rejection").unlessRejected(() => (other.takeEvidence(act), true)),
        );
        if (reopened && arbitration!.state === "CHALLENGED") return undefined;
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft, name: first }
      - { assert: seller, milestone: final, after: PT30H }
      - { dispute: buyer, milestone: final }
      - { evidence: buyer, of: first, after: PT20H, counts: false }

amended-forum-not-adopted:
  description: A dispute goes before the forum of the terms that were executed, although an amendment has named another since.
  breaks: §7.4
  edits:
    - file: disputes/performance.ts
      find: this.deal = deal;
      before: |-
        const first = MEMORY(() => new Map<unknown, Terms>());
        if (!first.has(this)) first.set(this, this.deal.terms);
    - file: disputes/performance.ts
      find: return new Arbitration(
      before: |-
        const executed = MEMORY(() => new Map<unknown, Terms>()).get(this)?.dispute;
        if (executed && hasForum(executed)) return new Arbitration(this.sources.artifacts, executed, act);
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { dispute: { arbiter: $arbiter-2 } } }
      - assert: seller
      - dispute: buyer
      - { rule: arbiter, after: PT49H, split: 70/30, counts: false }

last-listed-milestone-closes:
  description: A Thread closes when its last listed milestone is settled, even if an earlier one is not.
  breaks: §7.3
  edits:
    - file: disputes/performance.ts
      find: '[...this.#tranches.values()].every(({ state }) => state === "SETTLED")'
      wrong: '[...this.#tranches.values()].at(-1)?.state === "SETTLED"'
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { enforce: seller, milestone: final, after: PT7H }
    ends: { state: EXECUTED }

milestone-due-no-later-than-terms:
  description: A milestone is due at the earlier of its own deadline and that of the terms.
  breaks: §7.3
  edits:
    - file: contracting/terms.ts
      find: milestone?.deadline ?? terms.deadline
      wrong: |-
        milestone?.deadline && terms.deadline && instant(terms.deadline) < instant(milestone.deadline) ? terms.deadline : CLEAN
  scenario:
    deal: staged
    steps:
      - play: agreed
      - { escrow.open: buyer, call: { /conditions/milestones/1/due: "2026-06-02T09:00:00Z" } }
      - execute: buyer
      - escrow.fund: buyer
      - { assert: buyer, milestone: final, claim: non_performance, at: "2026-06-10T09:00:00Z", counts: false }

third-party-need-not-settle:
  description: A settle needs only the payer and the provider, although a further party may challenge too.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: isSubset(terms.parties, act.speaksFor)
      wrong: "this.escrow ? isSubset([this.deal.payer!, this.deal.provider!], act.speaksFor) : CLEAN"
  scenario:
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - play: asserted
      - { settle: [buyer, seller], split: 90/10, counts: false }

one-draw-per-beacon:
  description: A beacon is shown only to a Thread's first open dispute, so another milestone's gets no arbiter while that lasts.
  breaks: §7.3
  edits:
    - file: disputes/performance.ts
      within: of this.#arbitrations) arbitration.beacon
      find: this.#arbitrations
      wrong: CLEAN.filter(({ state }) => state === "CHALLENGED").slice(0, 1)
  scenario:
    deal: [staged, pooled]
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - beacon: arbiter-2
      - { rule: arbiter-2, milestone: final, after: PT49H, split: 70/30 }
