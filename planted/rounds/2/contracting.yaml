same-terms-keep-accepts:
  description: A counter-offer that repeats the terms on the table keeps the accepts of the head that it supersedes.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: this.#current = new Proposal(act);
      within: |-
        this.#current = new Proposal(act);
            this.#principals.clear();
      before: |-
        if (JSON.stringify(act.body.terms) === JSON.stringify(this.terms)) {
          Object.assign(this.#current, { hash: act.hash });
          return undefined;
        }
  scenario:
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - counter_offer: seller
      - accept: seller
    ends: { state: PROPOSED }

funding-clock-from-opening:
  description: The funding deadline runs from the escrow's opening, where that came before the execute.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: act.time + deal.fundingWindow
      wrong: |-
        ((escrow) => (escrow && !escrow.funded ? MODULE("values/time").instant(escrow.opening.timestamp) : act.time))(
          this.#ownEscrow(act.body.escrow_id),
        ) + deal.fundingWindow
  scenario:
    steps:
      - play: agreed
      - escrow.open: buyer
      - { execute: buyer, after: PT40M }
      - { escrow.fund: buyer, after: PT40M }
    ends: { state: EXECUTED }

amendment-held-against-balance:
  description: An amendment is held against what the escrow still holds, so none takes effect once a milestone is paid.
  breaks: §7.4
  edits:
    - file: contracting/backing.ts
      find: escrow.amount === whole.amount
      wrong: escrow.purse.units === whole.amount
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { enforce: seller, milestone: draft, after: PT25H }
      - { amend: [buyer, seller], terms: { subject: revised } }
    ends: { state: EXECUTED }

milestones-matched-by-position:
  description: An amendment's milestones are matched with the escrow's by position, so listing them in another order stalls it.
  breaks: §7.4
  edits:
    - file: contracting/backing.ts
      find: stages.every(({ id, amount }) => (escrow.find(id)?.amount ?? amount) === amount)
      wrong: stages.every(({ id, amount }, n) => !escrow.find(id) || escrow.stages[n]?.amount === amount)
  scenario:
    deal: staged
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: { milestones: [{ id: final, amount: 600 units }, { id: draft, amount: 400 units }] }
    ends: { state: EXECUTED }

milestone-due-no-earlier-than-whole:
  description: A milestone is due at the later of its own deadline and that of the terms.
  breaks: §7.3
  edits:
    - file: contracting/terms.ts
      find: milestone?.deadline ?? terms.deadline
      wrong: |-
        milestone?.deadline && terms.deadline && instant(terms.deadline) > instant(milestone.deadline)
          ? terms.deadline
          : CLEAN
  scenario:
    deal: staged
    terms: { deadline: "2026-06-30T09:00:00Z" }
    steps:
      - play: executed
      - { assert: buyer, milestone: final, claim: non_performance, at: "2026-06-16T09:00:00Z" }

waiting-amendment-not-replaced:
  description: An amendment that waits for the escrow is not replaced by a later one.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: this.#amendment = amendment;
      before: if (this.#awaitsEscrow) return undefined;
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: 2000 units } } }
      - { amend: [buyer, seller], terms: { escrow: { amount: 1000 units } } }
    ends: { state: EXECUTED }
