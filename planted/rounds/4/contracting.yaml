same-terms-keep-accepts:
  description: A counter-offer that repeats the terms on the table keeps the accepts of the head that it supersedes.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: this.#principals.clear();
      before: |-
        const past = MEMORY(() => new Map<object, Act<"accept">[]>());
        const { canonicalize } = MODULE("wire/json");
        const earlier = (past.get(this) ?? []).filter((it) => it.body.accepts_hash === (act as { previous_hash?: unknown }).previous_hash);
        for (const accept of earlier) {
          const old = this.sources.objects.produce(accept.body.accepts_hash, accept.time).body.terms ?? null;
          if (canonicalize(old) === canonicalize(act.body.terms as never)) this.#current.accept(accept);
        }
    - file: contracting/agreement.ts
      find: proposal.accept(act);
      before: |-
        const past = MEMORY(() => new Map<object, Act<"accept">[]>());
        past.set(this, [...(past.get(this) ?? []), act]);
  scenario:
    deal: priced
    steps:
      - offer: buyer
      - accept: buyer
      - counter_offer: seller
      - accept: seller
    ends: { state: PROPOSED }

assenters-counted:
  description: Terms are accepted once as many DIDs have signed accepts as there are parties, even if one only co-signed a party's accept.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: isSubset(this.terms.parties, this.#assenters)
      wrong: this.#assenters.size >= this.terms.parties.length
  scenario:
    deal: [priced, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - offer: buyers-agent
      - accept: [buyers-agent, buyer]
    ends: { state: PROPOSED }

deposit-restarts-deadline:
  description: Each part payment into the escrow starts the funding deadline anew.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: const escrow = this.#ownEscrow(escrowId);
      before: |-
        const seen = MEMORY(() => new Map<string, bigint>());
        const held = this.#ownEscrow(escrowId)?.purse.units ?? 0n;
        if (held > (seen.get(escrowId) ?? 0n)) this.#funding!.closes = time + deal.fundingWindow;
        seen.set(escrowId, held);
  scenario:
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - { escrow.fund: buyer, amount: 400 units, after: PT40M }
      - { escrow.fund: buyer, amount: 600 units, after: PT40M }
    ends: { state: ACCEPTED }

amendment-by-total:
  description: An amendment that moves money between milestones and keeps the total takes effect without the tranches being adjusted.
  breaks: convention
  edits:
    - file: contracting/backing.ts
      find: stages.every(({ id, amount }) => (escrow.find(id)?.amount ?? amount) === amount)
      wrong: "true"
  scenario:
    deal: staged
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: { /milestones/0/amount: "0.0005", /milestones/1/amount: "0.0005" }
    ends: { state: ACCEPTED }

replaced-party-need-not-sign:
  description: An amend needs only as many signers as there were parties, so a newcomer's signature stands for that of the party it replaces.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      within: ensure(isSubset(this.terms.parties, act.speaksFor), "amend/all-sign");
      find: isSubset(this.terms.parties, act.speaksFor)
      wrong: "[...act.speaksFor].filter((did) => this.terms.parties.includes(did) || act.body.terms.parties.includes(did)).length >= this.terms.parties.length"
  scenario:
    deal: priced
    steps:
      - play: agreed
      - { amend: [buyer, rival], terms: { parties: [$buyer, $rival] }, counts: false }

terminate-while-amendment-waits:
  description: While an amendment awaits its approve the parties count as unbound, so one of them can terminate.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      within: ensure(!this.#current.isBinding, "terminate/before-binding");
      find: this.#current.isBinding
      wrong: (this.#amendment ?? this.#current).isBinding
  scenario:
    deal: [priced, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - play: agreed
      - { amend: [buyers-agent, seller], terms: { price: { amount: "2000" } } }
      - { terminate: seller, counts: false }

cheaper-amend-needs-no-approve:
  description: An amendment that lowers the price awaits no approve, although the new price still meets the threshold.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: new Proposal(act, this.terms)
      wrong: "Number(act.body.terms.price?.amount) < Number(this.terms.price?.amount) ? new Proposal({ ...act, escalatesTo: new Map() }, this.terms) : CLEAN"
  scenario:
    deal: [priced, delegated]
    terms: { price: { amount: "3000" } }
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - play: agreed
      - approve: buyer
      - { amend: [buyers-agent, seller], terms: { price: { amount: "2000" } } }
    ends: { terms: offer }

any-bond-guarantees:
  description: Any bond that the provider has posted is taken for its performance bond when the funding is checked.
  breaks: §7.4
  edits:
    - file: contracting/backing.ts
      find: escrow.performanceBond?.purse.units ?? 0n
      wrong: "[...escrow.bonds.values()].filter(({ owner }) => owner === escrow.conditions.provider).reduce((sum, { purse }) => sum + purse.units, 0n)"
  scenario:
    deal: guaranteed
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - escrow.fund: buyer
      - { bond.post: seller, role: asserter, amount: 200 units }
    ends: { state: ACCEPTED }

bridged-asset-alike:
  description: The escrow's asset is compared without its suffix, so USDC funds an escrow that the terms want in USDC.e.
  breaks: §7.4
  edits:
    - file: contracting/backing.ts
      find: escrow.opening.asset === deal.asset
      wrong: escrow.opening.asset.split(".")[0] === deal.asset?.split(".")[0]
  scenario:
    steps:
      - play: agreed
      - { escrow.open: buyer, call: { asset: USDC } }
      - execute: buyer
      - escrow.fund: buyer
    ends: { state: ACCEPTED }

amended-milestones-unsummed:
  description: An amendment's milestones are added up only if the escrow's amount changes.
  breaks: §7.3
  edits:
    - file: contracting/proposal.ts
      find: checkTerms(this.terms)
      wrong: |-
        ((escrow, before) => {
          const { milestones: _, ...rest } = this.terms;
          const ids = this.terms.milestones?.map(({ id }) => id) ?? [];
          checkTerms(escrow && escrow.amount === before?.amount && new Set(ids).size === ids.length ? rest : this.terms);
        })(MODULE("contracting/terms").escrowOf(this.terms), amends && MODULE("contracting/terms").escrowOf(amends))
  scenario:
    deal: staged
    steps:
      - play: agreed
      - { amend: [buyer, seller], terms: { /milestones/0/amount: "0.0005" }, counts: false }

retry-keeps-first-deadline:
  description: An execute that follows a void one on the same escrow keeps the first one's funding deadline.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: act.time + deal.fundingWindow
      wrong: |-
        ((first, key) => first.get(key) ?? first.set(key, CLEAN).get(key)!)(
          MEMORY(() => new Map<string, bigint>()), `${this.#current.hash} ${act.body.escrow_id}`)
  scenario:
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - { execute: buyer, after: PT2H }
      - escrow.fund: buyer
    ends: { state: EXECUTED }
