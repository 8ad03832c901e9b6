# The four kinds of decision.

earlier-accept-is-taken-to-stand:
  description: An agent that has accepted once in a Thread does not accept again, although a counter-offer has voided that accept.
  breaks: convention
  edits:
    - file: acting/wants-agreement.ts
      find: proposal.hasAssentOf(situation.self.signer.did)
      wrong: |-
        situation.acts(thread_ref).some((act) => act.type === "accept" && act.signers.includes(situation.self.signer.did))
  scenario:
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - { counter_offer: seller, terms: { price: { amount: "450" } } }
      - { decide: buyer, wants: agreement, suits: [offer, counter_offer], for: PT1H, does: { accept: true } }

works-before-the-top-up:
  description: Work starts on a Thread that was once executed, although an amendment still waits for the escrow to be raised.
  breaks: §7.4
  edits:
    - file: acting/wants-work.ts
      find: agreement?.report(situation.now).state !== "EXECUTED"
      wrong: agreement?.tranches?.state !== "EXECUTED"
  scenario:
    as: seller
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: 1500 units } } }
      - { decide: seller, wants: work, for: PT1H, does: { perform: false } }

work-checks-the-terms-as-opened:
  description: Before work, the conditions are compared with the terms that the escrow names, and not with those that an amendment has put in force.
  breaks: convention
  edits:
    - file: acting/wants-work.ts
      find: situation.deal(threadRef)
      wrong: |-
        (() => {
          const named = situation.acts(threadRef).find(({ hash }) => hash === escrow!.opening.terms_hash);
          const terms = named && MODULE("replay/content").ownTerms(named);
          const opened = terms && MODULE("contracting/deal").dealOf(terms, situation.sources.profile);
          return opened && opened.whole.amount === escrow!.amount ? opened : CLEAN;
        })()
  scenario:
    as: seller
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { deadline: 2026-06-20T09:00:00Z } }
      - { decide: seller, wants: work, for: PT1H, does: { perform: false } }

merged-assert-goes-unseen:
  description: An agent that watches one milestone overlooks a false assert that names none, and lets it stand.
  breaks: convention
  edits:
    - file: acting/wants-due.ts
      find: trancheHolding(tranches, instruction.milestone)
      wrong: instruction.milestone
  scenario:
    as: buyer
    deal: staged
    steps:
      - play: executed
      - assert: seller
      - { decide: buyer, wants: due, milestone: draft, done: false, for: PT5H, does: { dispute: true } }

payer-wakes-at-the-bare-deadline:
  description: The payer wakes at the deadline without its grace. Its assert is refused as early, and it never wakes again.
  breaks: convention
  edits:
    - file: acting/wants-due.ts
      find: overdueFrom(tranches, milestone)
      wrong: |-
        (() => {
          const due = CLEAN;
          const { grace } = deal.terms;
          return due === undefined || grace === undefined ? due : due - MODULE("values/time").duration(grace);
        })()
  scenario:
    as: buyer
    terms: { grace: PT12H }
    steps:
      - play: executed
      - { decide: buyer, wants: due, done: false, for: P10D, does: { assert: true, enforce: true } }

enforce-waits-the-clauses-window:
  description: An asserter sleeps for the clause's challenge window, although its milestone has a window of its own.
  breaks: convention
  edits:
    - file: acting/wants-due.ts
      find: standsFrom(tranches, milestone)
      wrong: |-
        (() => {
          const made = situation.acts(thread_ref).find(({ hash }) => hash === outcome!.anchor);
          return made && deal.whole.window !== undefined ? made.time + deal.whole.window : CLEAN;
        })()
  scenario:
    as: seller
    deal: staged
    steps:
      - play: executed
      - { decide: seller, wants: due, milestone: final, done: true, for: PT12H, does: { assert: true, enforce: true } }

arbiter-leaves-after-an-appeal:
  description: An arbiter whose ruling is appealed asks not to be woken, so it never enforces when the panel times out and its ruling is final.
  breaks: convention
  edits:
    - file: acting/wants-ruling.ts
      find: ends === undefined
      wrong: CLEAN || arbitration.state === "APPEALED"
  scenario:
    as: arbiter
    deal: appealable
    steps:
      - { play: ruled, split: 70/30 }
      - appeal: buyer
      - { decide: arbiter, wants: ruling, split: 70/30, for: P5D, does: { enforce: true } }
