principals-survive-counter:
  description: A counter-offer voids the accepts, but the record of whom each Agent assented for is left over.
  breaks: convention
  edits:
    - file: contracting/agreement.ts
      find: this.#principals.clear();
      before: return;
  scenario:
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - offer: seller
      - accept: buyers-agent
      - counter_offer: seller
      - { accept: buyers-agent, in_person: buyers-agent }
      - accept: seller
      - { amend: [buyers-agent, seller], in_person: buyers-agent, terms: { subject: wrapped } }

replacing-amendment-inherits-approves:
  description: An amendment that replaces a waiting one keeps the approves which that one had gathered.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: this.#amendment = amendment;
      before: if (this.#amendment) MEMORY(() => new Map<unknown, unknown>()).set(amendment, this.#amendment);
    - file: contracting/proposal.ts
      find: return this.isAccepted && this.#awaited.size === 0;
      before: |-
        const replaced = MEMORY(() => new Map<unknown, unknown>()).get(this) as Proposal | undefined;
        for (const did of replaced ? replaced.#approvers : []) {
          this.#awaited.delete(did);
          this.#approvers.add(did);
        }
  scenario:
    deal: sale
    terms: { parties: [$buyers-agent, $sellers-agent] }
    credentials: [{ mandate: buyers-agent, from: buyer }, { mandate: sellers-agent, from: seller }]
    steps:
      - play: agreed
      - { amend: [buyers-agent, sellers-agent], terms: { price: { amount: "2000" } } }
      - approve: buyer
      - { amend: [buyers-agent, sellers-agent], terms: { price: { amount: "4000" } } }
      - approve: seller
    ends: { terms: offer }

escrow-may-name-amended-terms:
  description: An escrow backs an execute if it names any terms that were once in force, and not only the present ones.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: this.#current = amendment;
      before: MEMORY(() => new Set<unknown>()).add(this.#current.hash);
    - file: contracting/agreement.ts
      find: escrow?.opening.terms_hash !== this.#current.hash || !isFundedFor(escrow, deal)
      wrong: |-
        !escrow ||
        (escrow.opening.terms_hash !== this.#current.hash &&
          !MEMORY(() => new Set<unknown>()).has(escrow.opening.terms_hash)) ||
        !isFundedFor(escrow, deal)
  scenario:
    steps:
      - play: agreed
      - escrow.open: buyer
      - { amend: [buyer, seller], terms: { subject: wrapped } }
      - execute: buyer
      - escrow.fund: buyer
    ends: { state: ACCEPTED }

amendment-held-against-balance:
  description: An amendment is held against the escrow's balance, so none takes effect once a milestone has been paid.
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
      - { amend: [buyer, seller], terms: { subject: wrapped } }
    ends: { state: EXECUTED, terms: amend }

terminate-while-amendment-waits:
  description: A terminate asks whether the newest proposal binds, so a party can walk out while an amendment awaits an approve.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      within: ensure(!this.#current.isBinding, "terminate/before-binding");
      find: "!this.#current.isBinding"
      wrong: "!this.proposal.isBinding"
  scenario:
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - play: agreed
      - { amend: [buyers-agent, seller], terms: { price: { amount: "2000" } } }
      - { terminate: seller, counts: false }

cosigned-approve-counts-once:
  description: An approve that two Principals co-sign is credited to the first of them alone.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: signers.filter((did) => entitled.includes(did))
      wrong: CLEAN.slice(0, 1)
  scenario:
    deal: sale
    terms: { parties: [$buyers-agent, $sellers-agent], price: { amount: "2000" } }
    credentials: [{ mandate: buyers-agent, from: buyer }, { mandate: sellers-agent, from: seller }]
    steps:
      - play: agreed
      - { approve: [buyer, seller], of: offer }
    ends: { state: APPROVED, binding: true }

trailing-zeros-too-precise:
  description: An amount is refused for having more decimal places than its asset, even where the extra ones are zeros.
  breaks: convention
  edits:
    - file: values/money.ts
      find: units.eq(units.round())
      wrong: (amount.split(".")[1] ?? "").length <= decimals
  scenario:
    terms: { /escrow/amount: "0.00100000" }
    steps:
      - play: agreed
      - execute: buyer

funding-clock-not-restarted:
  description: A second execute on the same escrow keeps the funding deadline of the first, void one.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: act.time + deal.fundingWindow
      wrong: |-
        ((clocks: Map<string, bigint>, id: string) => clocks.get(id) ?? clocks.set(id, CLEAN).get(id)!)(
          MEMORY(() => new Map<string, bigint>()),
          `${this.#current.hash} ${act.body.escrow_id}`,
        )
  scenario:
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - { execute: buyer, after: PT2H }
      - escrow.fund: buyer
    ends: { state: EXECUTED }
