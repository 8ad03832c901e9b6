evidence-on-latest-clock:
  description: With several disputes open, evidence on any is timed by the last milestone's dispute.
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: arbitration.takeEvidence(act);
      before: |-
        if (arbitration.state === "CHALLENGED") {
          this.#arbitrations.findLast(({ state }) => state === "CHALLENGED")!.takeEvidence(act);
          return undefined;
        }
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft, name: first }
      - { assert: seller, milestone: final, after: PT24H }
      - { dispute: buyer, milestone: final }
      - { evidence: buyer, of: first, after: PT30H, counts: false }

beacon-serves-first-dispute:
  description: A beacon reaches only the first open dispute of a Thread, so a second milestone gets no arbiter.
  breaks: §9.2
  edits:
    - file: disputes/performance.ts
      find: for (const arbitration of this.#arbitrations) arbitration.beacon(value, time);
      before: return this.#arbitrations.find(({ state }) => state === "CHALLENGED")?.beacon(value, time);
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
  description: A replacement arbiter's ruling is final, like that of a panel which takes over.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: phase.turn !== "panel"
      within: phase.turn !== "panel" && allowed
      wrong: phase.turn === "first"
  scenario:
    deal: [appealable, pooled]
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { beacon: arbiter-2, after: PT121H }
      - { rule: arbiter-2, split: 100/0 }
    ends: { state: RULED }

milestone-window-only-shortens:
  description: A milestone's own challenge window applies only if it is shorter than the clause's.
  breaks: §7.3
  edits:
    - file: contracting/deal.ts
      find: milestone?.challenge_window ?? clause?.challenge_window
      wrong: |-
        milestone?.challenge_window && clause?.challenge_window &&
        duration(milestone.challenge_window) > duration(clause.challenge_window)
          ? clause.challenge_window
          : CLEAN
  scenario:
    deal: staged
    terms: { dispute: { challenge_window: PT2H } }
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final, after: PT4H }

asserting-agent-must-enforce:
  description: An uncontested assert is enforced by the DID that signed it, so a party cannot enforce its Agent's.
  breaks: §6.2.1
  edits:
    - file: disputes/performance.ts
      find: "[asserter]"
      wrong: "act.signers.includes(asserter) ? [asserter] : act.signers.slice(0, 1)"
  scenario:
    credentials:
      - mandate: sellers-agent
        from: seller
        with: { constraints: { max_value: { currency: USDC.e }, escalation_threshold: { currency: USDC.e } } }
    steps:
      - play: executed
      - assert: sellers-agent
      - { enforce: seller, after: PT25H }

affirmed-ruling-stays-the-basis:
  description: A panel that repeats the first ruling's split only makes that ruling final, so its own cannot be enforced.
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: const { allowed, appeal_window } = this.clause.appeal;
      before: |-
        if (phase.state === "APPEALED" && MODULE("values/split").sameSplit(split, phase.ruling.split)) {
          this.#phase = { state: "FINALIZED", ruling: phase.ruling };
          return;
        }
  scenario:
    deal: appealable
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 100/0 }
      - appeal: buyer
      - { rule: [panellist-1, panellist-2], split: 100/0 }
      - enforce: [panellist-1, panellist-2]
