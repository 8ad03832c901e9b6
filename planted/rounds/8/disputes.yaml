panel-clock-starts-when-noticed:
  description: A panel that takes over has its time from when the missed deadline is noticed, and not from that deadline.
  breaks: convention
  edits:
    - file: disputes/arbitration.ts
      find: phase.closes + this.#timeToRule
      wrong: time + this.#timeToRule
  scenario:
    deal: appealable
    steps:
      - play: disputed
      - { rule: [panellist-1, panellist-2], after: PT193H, split: 0/100, counts: false }

late-draw-extends-deadline:
  description: A first bench that is drawn after evidence has closed gets its whole time to rule from the beacon.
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
      - { rule: arbiter-1, after: PT61H, split: 0/100, counts: false }

appeal-majority-of-panel-size:
  description: The appeal panel's majority is counted against the clause's panel_size, which is the size of the first bench.
  breaks: §9.2
  edits:
    - file: disputes/arbitration.ts
      find: isSignedByMajority(act, forum)
      wrong: 2 * forum!.filter((did) => act.speaksFor.has(did)).length > (this.clause.panel_size ?? forum!.length)
  scenario:
    deal: [appealable, pooled]
    terms: { dispute: { panel_size: 1 } }
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { rule: arbiter-1, after: PT49H, split: 100/0 }
      - appeal: buyer
      - { rule: panellist-1, split: 0/100, counts: false }

appeal-hands-enforcement-to-panel:
  description: An appeal makes the panel the enforcer at once, so the arbiter cannot enforce its ruling after the panel times out.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      within: 'state: "APPEALED", ruling: phase.ruling,'
      find: phase.ruling
      wrong: "{ ...phase.ruling, enforcers: this.#panel ?? phase.ruling.enforcers ?? [] }"
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { enforce: arbiter, after: PT73H }

evidence-window-of-any-dispute:
  description: Evidence is timed against the last disputed milestone's window, and not that of the dispute which it names.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: arbitration.takeEvidence(act)
      wrong: this.#arbitrations.at(-1)!.takeEvidence(act)
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft, name: early }
      - { assert: seller, milestone: final, after: PT40H }
      - { dispute: buyer, milestone: final }
      - { evidence: buyer, of: early, after: PT10H, counts: false }

settle-needs-payer-and-provider:
  description: A settle needs the signatures of payer and provider alone, although a third party may challenge too.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: isSubset(terms.parties, act.speaksFor)
      wrong: "isSubset(this.escrow ? [this.deal.payer!, this.deal.provider!] : terms.parties, act.speaksFor)"
  scenario:
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - play: asserted
      - { settle: [buyer, seller], split: 90/10, counts: false }

amendment-resizes-window:
  description: An amendment that takes effect sets the close of each running challenge window anew, by its own terms.
  breaks: convention
  edits:
    - file: disputes/performance.ts
      find: const clause = deal.terms.dispute;
      before: |-
        const old = MEMORY(() => new Map<unknown, bigint>());
        for (const [id, phase] of this.#tranches) {
          if (phase.state !== "ASSERTED") continue;
          const [start, window] = [old.get(phase.outcome), this.#stage(id).window];
          if (start !== undefined && window !== undefined) phase.closes = start + window;
        }
    - file: disputes/performance.ts
      find: if (id === null) for (const [key] of parts) this.#tranches.delete(key);
      before: MEMORY(() => new Map<unknown, bigint>()).set(outcome, act.time);
  scenario:
    steps:
      - play: asserted
      - { amend: [buyer, seller], terms: { dispute: { challenge_window: PT1H } } }
      - wait: PT2H
    ends: { state: ASSERTED }
