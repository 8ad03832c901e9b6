amend-at-the-same-value-needs-no-approve:
  description: An amend escalates only if it changes an amount, so an Agent alone can rewrite the rest of a deal that is over its threshold.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: new Proposal(act, this.terms)
      wrong: |-
        new Proposal(
          new Set([this.terms, act.body.terms].map((it) => JSON.stringify([it.price, it.escrow, it.performance_bond]))).size === 1
            ? { ...act, escalatesTo: new Map() }
            : act,
          this.terms,
        )
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "2000" } }
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - play: agreed
      - approve: buyer
      - { amend: [buyers-agent, seller], terms: { subject: half as many } }
    ends: { terms: offer }

accepts-follow-the-terms:
  description: Accepts are kept by the content of the terms, so a counter-offer that repeats them voids none.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: this.#principals.clear();
      before: |-
        const last = MEMORY(() => new Map<string, Proposal>()).get(act.thread_ref)!;
        const { canonicalize } = MODULE("wire/json");
        if (canonicalize(last.terms as never) === canonicalize(this.terms as never)) {
          const signers = parties.filter((did) => last.hasAssentOf(did));
          this.#current.accept({ ...act, signers, escalatesTo: new Map() } as never);
        }
    - file: contracting/agreement.ts
      find: ensure(!this.#current.isBinding, "counter/before-binding");
      before: MEMORY(() => new Map<string, Proposal>()).set(act.thread_ref, this.#current);
  scenario:
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - counter_offer: seller
      - accept: seller
    ends: { state: PROPOSED }

assenters-counted:
  description: Terms are accepted once as many DIDs have signed accepts as there are parties, so a co-signer stands in for a party.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: isSubset(this.terms.parties, this.#assenters)
      wrong: this.#assenters.size >= this.terms.parties.length
  scenario:
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - offer: buyers-agent
      - accept: [buyers-agent, buyer]
    ends: { state: PROPOSED }

funding-runs-from-the-opening:
  description: The time for funding runs from the escrow's opening, if that came first, and not from the execute's anchor.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: act.time + deal.fundingWindow
      wrong: |-
        ((opened) => (opened ? MODULE("values/time").instant(opened) : act.time) + deal.fundingWindow)(
          this.#ownEscrow(act.body.escrow_id)?.opening.timestamp,
        )
  scenario:
    steps:
      - play: agreed
      - escrow.open: buyer
      - { execute: buyer, after: PT40M }
      - { escrow.fund: buyer, after: PT40M }
    ends: { state: EXECUTED }

milestones-summed-to-six-places:
  description: The milestones' sum is compared with the escrow at six decimals, which hides a difference in a finer asset.
  breaks: §7.3
  edits:
    - file: contracting/terms.ts
      find: sum.eq(escrow?.amount ?? 0)
      wrong: sum.toFixed(6) === Big(escrow?.amount ?? 0).toFixed(6)
  scenario:
    terms:
      escrow: { amount: "1" }
      milestones: [{ id: a, amount: "0.33333333" }, { id: b, amount: "0.66666666" }]
    steps:
      - { offer: buyer, counts: false }

no-terminate-while-an-approve-waits:
  description: A terminate is refused once all have accepted, although an approve is awaited and nobody is bound.
  breaks: convention
  edits:
    - file: contracting/agreement.ts
      within: ensure(!this.#current.isBinding, "terminate/before-binding");
      find: "!this.#current.isBinding"
      wrong: "!this.#current.isAccepted"
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "2000" } }
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - play: agreed
      - terminate: seller

amend-signed-by-its-own-parties:
  description: An amend needs only the parties that it lists, so two parties can write a third out.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      within: ensure(isSubset(this.terms.parties, act.speaksFor), "amend/all-sign");
      find: isSubset(this.terms.parties, act.speaksFor)
      wrong: this.terms.parties.some((did) => act.speaksFor.has(did))
  scenario:
    deal: sale
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - play: agreed
      - { amend: [buyer, seller], terms: { parties: [$buyer, $seller] }, counts: false }

amendment-held-against-the-balance:
  description: An amended amount is compared with what the escrow still holds, so no amend takes effect once a milestone is paid.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: isAdjustedTo(escrow, deal)
      wrong: isAdjustedTo(escrow!, deal!) && escrow!.purse.units === deal!.whole.amount
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { enforce: seller, milestone: draft, after: PT25H }
      - { amend: [buyer, seller], terms: { subject: a longer text } }
    ends: { state: EXECUTED, terms: amend }

performance-bond-left-to-the-contract:
  description: Any performance bond that the contract took is enough to execute, although the escrow's conditions may ask less than the terms.
  breaks: §7.4
  edits:
    - file: contracting/backing.ts
      find: (escrow.performanceBond?.purse.units ?? 0n) >= deal.performanceBond
      wrong: deal.performanceBond === 0n || escrow.performanceBond !== undefined
  scenario:
    deal: guaranteed
    steps:
      - play: agreed
      - { escrow.open: buyer, call: { conditions: { performance_bond: "50" } } }
      - execute: buyer
      - escrow.fund: buyer
      - { bond.post: seller, role: performance, amount: 50 units }
    ends: { state: ACCEPTED }
