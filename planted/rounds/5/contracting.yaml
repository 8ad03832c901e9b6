same-terms-keep-accepts:
  description: A counter-offer that repeats the terms on the table keeps the accepts of the head that it supersedes.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      within: |-
        this.#current = new Proposal(act);
            this.#principals.clear();
      find: this.#current = new Proposal(act);
      before: |-
        const written = (terms: unknown) => MODULE("wire/json").canonicalize(terms as never);
        if (written(this.terms) === written(act.body.terms)) {
          Object.assign(this.#current, { hash: act.hash });
          return;
        }
  scenario:
    steps:
      - offer: buyer
      - accept: buyer
      - counter_offer: seller
      - accept: seller
    ends: { state: PROPOSED }

accepts-counted-by-signer:
  description: Acceptance counts the distinct signers of accepts, so a co-signer who is no party stands in for a missing party.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: isSubset(this.terms.parties, this.#assenters)
      wrong: this.#assenters.size >= this.terms.parties.length
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - offer: buyers-agent
      - accept: [buyers-agent, buyer]
    ends: { state: PROPOSED }

approval-covers-amendment:
  description: A Principal's approve is remembered for the Thread, so a later amendment above the threshold needs no new one.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: this.#awaited.delete(principal);
      before: MEMORY(() => new Set<string>()).add(JSON.stringify([this.terms.parties, principal]));
    - file: contracting/proposal.ts
      find: "!this.#approvers.has(principal)"
      wrong: CLEAN && !(act.type === "amend" && MEMORY(() => new Set<string>()).has(JSON.stringify([this.terms.parties, principal])))
  scenario:
    deal: [priced, delegated]
    terms: { price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - play: agreed
      - approve: buyer
      - { amend: [buyers-agent, seller], terms: { price: { amount: "4000" } } }
    ends: { terms: offer }

unchanged-milestones-not-summed:
  description: An amendment's milestones are summed only if they changed, so it can move the escrow's amount away from them.
  breaks: §7.3
  edits:
    - file: contracting/proposal.ts
      within: checkTerms(this.terms);
      find: this.terms
      wrong: |-
        amends?.milestones && JSON.stringify(amends.milestones) === JSON.stringify(this.terms.milestones)
          ? (({ milestones: _, ...rest }) => rest)(this.terms)
          : this.terms
  scenario:
    deal: staged
    steps:
      - play: agreed
      - { amend: [buyer, seller], terms: { escrow: { amount: "0.002" } }, counts: false }

deposit-restarts-funding-clock:
  description: Each partial deposit restarts the funding deadline of an execute.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: if (escrow?.opening.terms_hash !== this.#current.hash
      before: |-
        const held = MEMORY(() => new Map<string, bigint>());
        if (escrow && escrow.purse.units > (held.get(escrowId) ?? 0n)) {
          held.set(escrowId, escrow.purse.units);
          this.#funding!.closes = time + deal.fundingWindow;
        }
  scenario:
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - { escrow.fund: buyer, amount: 400 units, after: PT40M }
      - { escrow.fund: buyer, amount: 600 units, after: PT40M }
    ends: { state: ACCEPTED }

any-bond-is-performance-bond:
  description: Every bond that the provider has posted counts toward the performance bond that EXECUTED needs.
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

rescind-by-founding-parties:
  description: A rescind is checked against the parties who first agreed, so one that an amendment added need not sign.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: this.#current = amendment;
      before: |-
        const founders = MEMORY(() => new Map<string, string[]>());
        if (!founders.has(this.#threadRef)) founders.set(this.#threadRef, this.terms.parties);
    - file: contracting/agreement.ts
      within: isSubset(this.terms.parties, act.speaksFor), "rescind/all-sign"
      find: this.terms.parties
      wrong: MEMORY(() => new Map<string, string[]>()).get(this.#threadRef) ?? CLEAN
  scenario:
    steps:
      - play: agreed
      - { amend: [buyer, seller, carrier], terms: { parties: [$buyer, $seller, $carrier] } }
      - { rescind: [buyer, seller], split: 0/100, counts: false }

terminate-while-amendment-waits:
  description: A terminate looks at the newest terms, so one party can end a bound Thread while an amendment awaits an approve.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      within: this.#current.isBinding, "terminate/before-binding"
      find: this.#current.isBinding
      wrong: (this.#amendment ?? this.#current).isBinding
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - play: agreed
      - { amend: [buyers-agent, seller], terms: { price: { amount: "2000" } } }
      - { terminate: seller, counts: false }

amendment-of-price-not-capped:
  description: An amendment that leaves the escrow as it is has its price held against no mandate.
  breaks: §7.4
  edits:
    - file: replay/replay.ts
      find: ownTerms(identified) ?? thread?.machine.terms
      wrong: |-
        ((own, old) =>
          identified.type === "amend" && own && old && escrowOf(own) && escrowOf(own)?.amount === escrowOf(old)?.amount
            ? (({ price: _, ...rest }) => rest)(own)
            : own ?? old)(ownTerms(identified), thread?.machine.terms)
  scenario:
    deal: delegated
    terms: { price: { amount: "1", currency: USDC.e } }
    credentials:
      - mandate: buyers-agent
        from: buyer
        with: { constraints: { max_value: { currency: USDC.e }, escalation_threshold: { currency: USDC.e } } }
    steps:
      - play: agreed
      - { amend: [buyers-agent, seller], terms: { price: { amount: "9000" } }, counts: false }

rescinded-only-once-paid:
  description: A Thread that is rescinded over an escrow takes further Objects until its enforce has counted.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: Boolean(this.#ending || this.#performance?.isSettled)
      wrong: "this.#unwinding ? this.#unwinding.enforced : CLEAN"
  scenario:
    steps:
      - play: executed
      - { rescind: [buyer, seller], split: 50/50 }
      - { assert: seller, counts: false }
