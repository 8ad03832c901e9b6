approve-outlives-replaced-amend:
  description: An amend that replaces a waiting one takes over the approves that were given for it.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      within: "this.#amendment = amendment;\n    this.#notePrincipals(act);"
      find: this.#amendment = amendment;
      before: |-
        const given = MEMORY(() => new Map<unknown, Act<"approve">[]>());
        for (const old of given.get(this.#amendment) ?? [])
          unlessRejected(() => amendment.approve({ ...old, body: { approves_hash: amendment.hash } }));
    - file: contracting/agreement.ts
      find: "return undefined;\n      case \"terminate\":"
      before: |-
        if (this.#amendment) MODULE("values/sets").append(MEMORY(() => new Map<unknown, Act<"approve">[]>()), this.#amendment as unknown, act as Act<"approve">);
  scenario:
    deal: sale
    terms: { parties: [$buyers-agent, $sellers-agent] }
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { mandate: sellers-agent, from: seller }
    steps:
      - play: agreed
      - { amend: [buyers-agent, sellers-agent], name: first, terms: { price: { amount: "2000" } } }
      - { approve: buyer, of: first }
      - { amend: [buyers-agent, sellers-agent], name: second, terms: { price: { amount: "4000" } } }
      - { approve: seller, of: second }

unchanged-counter-keeps-accepts:
  description: Accepts are voided when the terms change, so they survive a counter-offer that repeats the terms.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: "this.#current = new Proposal(act);\n    this.#principals.clear();"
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

deal-kept-from-void-execute:
  description: The deal is worked out at the first execute and kept, so an execute after a void one and an amend uses the old amounts.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: dealOf(this.terms, this.sources.profile)
      wrong: |-
        ((cache) => cache.get(this) ?? cache.set(this, CLEAN).get(this)!)(MEMORY(() => new Map<unknown, Deal>()))
  scenario:
    steps:
      - play: agreed
      - execute: buyer
      - { amend: [buyer, seller], after: PT2H, terms: { escrow: { amount: "0.002" } } }
      - play: funded
    ends: { state: EXECUTED }

rescind-by-original-parties:
  description: A rescind needs the parties that the Thread opened with, and not one that an amend added.
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: if (act.type === "offer") return;
      before: MEMORY(() => new Map<unknown, string[]>()).set(this, this.terms.parties);
    - file: contracting/agreement.ts
      within: this.terms.parties, act.speaksFor), "rescind/all-sign"
      find: this.terms.parties
      wrong: MEMORY(() => new Map<unknown, string[]>()).get(this) ?? CLEAN
  scenario:
    deal: sale
    steps:
      - play: agreed
      - { amend: [buyer, seller, carrier], terms: { parties: [$buyer, $seller, $carrier] } }
      - { rescind: [buyer, seller], counts: false }

terminate-while-amend-waits:
  description: A terminate asks whether the newest terms bind, so one party can walk out while an amend awaits its approve.
  breaks: §7.2
  edits:
    - file: contracting/agreement.ts
      within: this.#current.isBinding, "terminate/before-binding"
      find: this.#current.isBinding
      wrong: (this.#amendment ?? this.#current).isBinding
  scenario:
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - play: agreed
      - { amend: [buyers-agent, seller], terms: { price: { amount: "2000" } } }
      - { terminate: seller, counts: false }

no-grace-on-own-deadline:
  description: A verifier adds `grace` to the terms' deadline, but not to a milestone's own.
  breaks: §9.4
  edits:
    - file: contracting/terms.ts
      find: terms.grace ?? "PT0S"
      wrong: 'milestone?.deadline ? "PT0S" : CLEAN'
  scenario:
    deal: staged
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { grace: P2D } }
      - { assert: buyer, milestone: final, claim: non_performance, at: "2026-06-16T09:00:00Z", counts: false }

milestones-matched-by-position:
  description: An amendment's milestones are held against the escrow's by position, so one that reorders them never takes effect.
  breaks: §7.4
  edits:
    - file: contracting/backing.ts
      find: stages.every(({ id, amount }) => (escrow.find(id)?.amount ?? amount) === amount)
      wrong: stages.every(({ id, amount }, n) => !escrow.find(id) || (escrow.tranches[n]?.amount ?? amount) === amount)
  scenario:
    deal: staged
    steps:
      - play: executed
      - amend: [buyer, seller]
        terms: { milestones: [{ id: final, amount: "0.0006" }, { id: draft, amount: "0.0004" }] }
    ends: { state: EXECUTED }
