beacon-to-first-open-dispute:
  description: A beacon is handed to the Thread's first open dispute, so a second milestone's gets no arbiter meanwhile.
  breaks: §9.2
  edits:
    - file: disputes/performance.ts
      within: this.#arbitrations) arbitration.beacon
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
      - { rule: arbiter-2, milestone: final, after: PT49H, split: 100/0 }

replacement-ruling-is-final:
  description: Any bench after the first is taken for the last tier, so a redrawn arbiter's ruling cannot be appealed.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: phase.state === "CHALLENGED" && phase.turn !== "panel"
      wrong: phase.state === "CHALLENGED" && phase.turn === "first"
  scenario:
    deal: [appealable, pooled]
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { beacon: arbiter-2, after: PT121H }
      - { rule: arbiter-2, split: 100/0 }
      - appeal: buyer

one-appeal-a-thread:
  description: The one appeal is counted for each Thread, so a second milestone's ruling has none.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: phase.appeal(act);
      before: |-
        const appealed = MEMORY(() => new Set<unknown>());
        ensure(!appealed.has(this), "appeal/open-ruling");
        if (phase.state === "RULED") appealed.add(this);
  scenario:
    deal: [staged, appealable]
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 100/0 }
      - { rule: arbiter, milestone: final, split: 100/0 }
      - { appeal: buyer, milestone: draft }
      - { appeal: buyer, milestone: final }

majority-counts-signatures:
  description: A majority counts the signers that speak for a member, so a panellist and its own Agent are two votes.
  breaks: §9.2
  edits:
    - file: disputes/enforcement.ts
      find: members.filter((did) => speaksFor.has(did)).length
      wrong: |-
        ((act: Act) => act.signers.filter((did) => members.includes(did) || members.includes(act.chains.get(did)?.principal ?? "")).length)(arguments[0])
  scenario:
    deal: appealable
    credentials:
      - mandate: clerk
        from: panellist-1
        with:
          constraints:
            max_value: { amount: "5", currency: USDC.e }
            escalation_threshold: { amount: "1", currency: USDC.e }
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { rule: [panellist-1, clerk], split: 0/100, counts: false }

milestone-window-only-shortens:
  description: A verifier takes the shorter of a milestone's window and the clause's, so an override cannot lengthen it.
  breaks: §7.3
  edits:
    - file: contracting/deal.ts
      find: duration(window)
      wrong: MODULE("values/money").smaller(duration(window!), duration(clause?.challenge_window ?? window!))
  scenario:
    terms:
      milestones: [{ id: draft, amount: "0.0004", challenge_window: PT72H }, { id: final, amount: "0.0006" }]
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft, after: PT30H }

panel-ruling-merged-over-first:
  description: The panel's split is spread over the first ruling's, so a penalty that the panel leaves out survives.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: act.body.outcome
      wrong: 'phase.state === "APPEALED" ? { ...phase.ruling.split, ...act.body.outcome } : CLEAN'
  scenario:
    deal: [appealable, guaranteed]
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 0/100, penalty: 10% }
      - appeal: seller
      - { rule: [panellist-1, panellist-2], split: 100/0, body: { outcome: { penalty_bps: null } } }
      - enforce: [panellist-1, panellist-2]
