appeal-window-from-evidence-close:
  description: "The appeal window runs from the close of evidence, and not from the ruling."
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: "act.time + duration(appeal_window)"
      wrong: "this.#evidenceCloses + duration(appeal_window!)"
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - { appeal: buyer, after: PT47H30M }

panel-clock-from-observation:
  description: "A panel that takes over has its time from when the default is noticed, and not from the missed deadline."
  breaks: convention
  edits:
    - file: disputes/arbitration.ts
      find: "phase.closes + this.#timeToRule"
      wrong: "time + this.#timeToRule"
  scenario:
    deal: appealable
    steps:
      - { play: disputed }
      - { rule: [panellist-1, panellist-2], after: PT200H, split: 0/100, counts: false }

first-draw-restarts-clock:
  description: "The first draw from a pool restarts the ruling deadline, as a redraw does."
  breaks: §9.4
  edits:
    - file: disputes/arbitration.ts
      find: "phase.closes ??= time + this.#timeToRule;"
      before: "phase.closes = undefined;"
  scenario:
    deal: pooled
    steps:
      - { play: disputed }
      - { beacon: arbiter-1 }
      - { rule: arbiter-1, after: PT100H, split: 0/100 }

majority-counts-all-signers:
  description: "A panel's majority counts every signer, once any one of them is a member."
  breaks: §9.2
  edits:
    - file: disputes/enforcement.ts
      find: "members.filter((did) => speaksFor.has(did)).length"
      wrong: "members.some((did) => speaksFor.has(did)) ? speaksFor.size : 0"
  scenario:
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - { appeal: buyer }
      - { rule: [panellist-1, outsider], split: 0/100, counts: false }

evidence-goes-to-first-dispute:
  description: "Evidence is held against the window of the Thread's first dispute, whichever it names."
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: "arbitration.takeEvidence(act);"
      before: "this.#arbitrations[0]!.takeEvidence(act); return undefined;"
  scenario:
    deal: staged
    steps:
      - { play: executed }
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final, after: PT47H }
      - { dispute: buyer, milestone: final }
      - { evidence: buyer, after: PT2H }

only-payer-or-provider-settle:
  description: "A settle needs only the payer and the provider, though there are more parties."
  breaks: §9.4
  edits:
    - file: disputes/performance.ts
      find: "isSubset(terms.parties, act.speaksFor)"
      wrong: "isSubset(this.escrow ? [this.deal.payer!, this.deal.provider!] : terms.parties, act.speaksFor)"
  scenario:
    terms: {parties: [$buyer, $seller, $carrier]}
    steps:
      - { play: asserted }
      - { settle: [buyer, seller], split: 90/10, counts: false }

one-attestation-for-all-criteria:
  description: "One cited attestation must meet every criterion, as the two loops are swapped."
  breaks: convention
  edits:
    - file: disputes/performance.ts
      find: "criteria.every(({ criterion }) =>\n        cited.some((attestation) => meets(artifacts, attestation, criterion, time)),\n      )"
      wrong: "cited.some((attestation) => criteria.every(({ criterion }) => meets(artifacts, attestation, criterion, time)))"
  scenario:
    artifacts: {a: {id: a, members: [$notary]}, b: {id: b, members: [$other]}}
    terms: {acceptance_criteria: [{kind: attestation, issuer_trust_list: "$pin:a"}, {kind: attestation, issuer_trust_list: "$pin:b"}]}
    steps:
      - { play: executed }
      - { attest: notary, thread: 2, name: one }
      - { attest: other, thread: 3, name: two }
      - { assert: seller, body: {evidence: ["$hash:one", "$hash:two"]}, criteria_met: true }
