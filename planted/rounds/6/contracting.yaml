approval-carries-into-amendment:
  description: Once the terms in force have been approved, an amendment above the threshold awaits no approve of its own.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: new Proposal(act, this.terms)
      wrong: "new Proposal(this.#current.wasApproved ? { ...act, escalatesTo: new Map() } : act, this.terms)"
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - offer: buyers-agent
      - accept: buyers-agent
      - accept: seller
      - approve: buyer
      - { amend: [buyers-agent, seller], terms: { price: { amount: "4000" } } }
    ends: { terms: offer }

one-approve-serves-all-principals:
  description: An approve clears every awaited approve, so one Principal's consent stands for the other side's too.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: this.#awaited.delete(principal)
      wrong: this.#awaited.has(principal) && this.#awaited.clear()
  scenario:
    deal: sale
    terms: { parties: [$buyers-agent, $sellers-agent], price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { mandate: sellers-agent, from: seller }
    steps:
      - offer: buyers-agent
      - accept: buyers-agent
      - accept: sellers-agent
      - approve: buyer
    ends: { binding: false }

execute-survives-amendment:
  description: An execute that awaits funds is kept when an amendment takes effect, and blocks the next one.
  breaks: convention
  edits:
    - file: contracting/agreement.ts
      find: this.#amendment = this.#funding = undefined
      wrong: this.#amendment = undefined
  scenario:
    steps:
      - play: agreed
      - execute: buyer
      - { amend: [buyer, seller], terms: { subject: gift wrapped } }
      - execute: buyer

deposit-stops-funding-clock:
  description: The payer's full deposit stops the funding deadline, so the performance bond may come at any later time.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: if (escrow?.opening.terms_hash !== this.#current.hash || !isFundedFor(escrow, deal)) return;
      before: |-
        if (escrow?.funded && escrow.amount === deal.whole.amount && escrow.opening.terms_hash === this.#current.hash)
          this.#funding!.closes = -MODULE("values/time").DAWN;
  scenario:
    deal: guaranteed
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - escrow.fund: buyer
      - { bond.post: seller, role: performance, amount: 200 units, after: PT2H }
    ends: { state: ACCEPTED }

decrease-needs-no-refund:
  description: An escrow matches an amendment if it holds at least as much, so a decrease takes effect before any refund.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: isAdjustedTo(escrow, deal)
      wrong: |-
        escrow!.amount >= deal!.whole.amount &&
          deal!.stages.every(({ id, amount }) => (escrow!.find(id)?.amount ?? amount) >= amount)
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: 800 units } } }
    ends: { state: ACCEPTED }

amount-makes-escrow-required:
  description: Terms have an escrow if it states an amount, even where required is false.
  breaks: §7.2
  edits:
    - file: contracting/terms.ts
      find: if (!escrow?.required) return undefined;
      before: |-
        if (escrow && "amount" in escrow) escrow = { ...(escrow as any), required: true };
  scenario:
    deal: priced
    terms: { escrow: { required: false, amount: "500", currency: EUR } }
    steps:
      - memorandum: [buyer, seller]
