approve-carries-into-amend:
  description: An amendment inherits the approves of the terms that it replaces, so that Principal is not asked again.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: this.#targets.add(act.hash);
      within: |-
        this.#targets.add(act.hash);
            this.#invited
      before: |-
        const byTerms = MEMORY(() => new Map<Terms, Set<string>>());
        for (const did of (amends && byTerms.get(amends)) ?? []) this.#approvers.add(did);
        byTerms.set(act.body.terms, this.#approvers);
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - play: agreed
      - approve: buyer
      - { amend: [buyers-agent, seller], terms: { price: { amount: "4000" } } }

one-principal-an-object:
  description: Of the Agents that co-sign one Object, only the first that escalates has its Principal awaited.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: this.#principalsOf(act)
      within: for (const principal of this.#principalsOf(act))
      wrong: CLEAN.slice(0, 1)
  scenario:
    deal: priced
    terms: { parties: [$buyers-agent, $sellers-agent], price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { mandate: sellers-agent, from: seller }
    steps:
      - memorandum: [buyers-agent, sellers-agent]
      - approve: buyer
    ends: { binding: false }

same-terms-keep-accepts:
  description: A counter-offer that repeats the terms on the table keeps their accepts.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: this.#current = new Proposal(act);
      within: |-
        this.#current = new Proposal(act);
            this.#principals.clear();
      before: |-
        const { canonicalize } = MODULE("wire/json");
        if (canonicalize(act.body.terms as never) === canonicalize(this.terms as never)) {
          Object.assign(this.#current, { hash: act.hash });
          return;
        }
  scenario:
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - counter_offer: seller
      - accept: seller
    ends: { state: PROPOSED }

funding-clock-from-open:
  description: The funding deadline runs from the escrow's opening, where there is one, and not from the execute's anchor.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: act.time + deal.fundingWindow
      wrong: |-
        ((escrow) => escrow && !escrow.funded ? MODULE("values/time").instant(escrow.opening.timestamp) + deal.fundingWindow : CLEAN)(
          this.#ownEscrow(act.body.escrow_id))
  scenario:
    steps:
      - play: agreed
      - escrow.open: buyer
      - { execute: buyer, after: PT40M }
      - { escrow.fund: buyer, after: PT40M }
    ends: { state: EXECUTED }

amend-matches-balance:
  description: An amendment is held against what the escrow still holds, so after a paid milestone it never takes effect.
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
      - { amend: [buyer, seller], terms: { subject: gift wrapped } }
    ends: { state: EXECUTED, terms: amend }

milestone-deadline-without-grace:
  description: Grace is added to the terms' deadline, but not to a milestone's own.
  breaks: §9.4
  edits:
    - file: contracting/terms.ts
      find: duration(terms.grace ?? "PT0S")
      wrong: "milestone?.deadline ? 0n : CLEAN"
  scenario:
    deal: staged
    terms: { grace: P2D }
    steps:
      - { offer: buyer }
      - accept: buyer
      - accept: seller
      - escrow.open: buyer
        call:
          /conditions/milestones/1/due: "2026-06-15T09:00:00Z"
      - execute: buyer
      - escrow.fund: buyer
      - { assert: buyer, milestone: final, claim: non_performance, at: "2026-06-16T09:00:00Z", counts: false }

any-bond-backs-performance:
  description: Every bond that the provider has posted counts towards its performance bond, whatever its role.
  breaks: §7.4
  edits:
    - file: contracting/backing.ts
      find: escrow.performanceBond?.purse.units ?? 0n
      wrong: |-
        [...escrow.bonds.values()]
          .filter(({ owner }) => owner === escrow.conditions.provider)
          .reduce((sum, { purse }) => sum + purse.units, 0n)
  scenario:
    deal: guaranteed
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - escrow.fund: buyer
      - { bond.post: seller, role: asserter, amount: 200 units }
    ends: { state: ACCEPTED }
