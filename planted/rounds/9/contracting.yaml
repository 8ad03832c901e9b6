coordinator-follows-first-party:
  description: "After the opening, the coordinator is taken to be the first of the parties, and not the offerer."
  breaks: convention
  edits:
    - file: contracting/agreement.ts
      find: "act.speaksFor.has(this.#coordinator)"
      wrong: "act.speaksFor.has(parties[0]!)"
  scenario:
    deal: sale
    terms: {parties: [$buyer, $seller, $carrier]}
    steps:
      - { offer: seller }
      - { counter_offer: seller }

terminate-barred-by-own-accept:
  description: "A party that has accepted cannot terminate, though the others have not accepted."
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: "return this.#terminate();"
      before: "ensure(!this.#current.hasAssentOf(partyOf(act, this.terms)), \"terminate/before-binding\");"
  scenario:
    deal: sale
    steps:
      - { offer: buyer }
      - { accept: buyer }
      - { terminate: buyer }

accepts-counted-not-matched:
  description: "Assent is complete once as many DIDs as there are parties have signed accepts, bystanders included."
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: "isSubset(this.terms.parties, this.#assenters)"
      wrong: "this.#assenters.size >= this.terms.parties.length"
  scenario:
    deal: sale
    steps:
      - { offer: buyer }
      - { accept: [buyer, outsider] }

second-execute-keeps-deadline:
  description: "A second execute keeps the funding deadline of the void one."
  breaks: §7.4
  edits:
    - file: contracting/agreement.ts
      find: "act.time + deal.fundingWindow"
      wrong: "(MEMORY(() => new Map<unknown, bigint>()).get(this.#current) ?? MEMORY(() => new Map<unknown, bigint>()).set(this.#current, CLEAN).get(this.#current)!)"
  scenario:
    steps:
      - { play: agreed }
      - { escrow.open: buyer }
      - { execute: buyer }
      - { execute: buyer, after: PT2H }
      - { escrow.fund: buyer }

grace-skips-milestone-deadline:
  description: "Grace is added to the terms' deadline only, and not to a milestone's own."
  breaks: §9.4
  edits:
    - file: contracting/terms.ts
      find: "terms.grace ?? \"PT0S\""
      wrong: "milestone?.deadline ? \"PT0S\" : (CLEAN)"
  scenario:
    deal: staged
    terms: {grace: P1D}
    steps:
      - { play: agreed }
      - { escrow.open: buyer, call: {/conditions/milestones/1/due: "2026-06-02T09:00:00Z"} }
      - { execute: buyer }
      - { escrow.fund: buyer }
      - { assert: buyer, milestone: final, claim: non_performance, at: "2026-06-15T12:00:00Z", counts: false }

milestone-sum-in-floats:
  description: "Milestones are added up in binary floating point."
  breaks: §7.3
  edits:
    - file: contracting/terms.ts
      find: "sum.eq(escrow?.amount ?? 0)"
      wrong: "milestones!.reduce((a, m) => a + Number(m.amount), 0) === Number(escrow?.amount ?? 0)"
  scenario:
    terms: {escrow: {amount: "0.3"}, milestones: [{id: a, amount: "0.1"}, {id: b, amount: "0.2"}]}
    steps:
      - { offer: buyer }

generous-performance-bond-refused:
  description: "A performance bond above the agreed amount keeps the Thread from EXECUTED."
  breaks: convention
  edits:
    - file: contracting/backing.ts
      find: "(escrow.performanceBond?.purse.units ?? 0n) >= deal.performanceBond"
      wrong: "(escrow.performanceBond?.purse.units ?? 0n) === deal.performanceBond"
  scenario:
    deal: guaranteed
    steps:
      - { play: agreed }
      - { escrow.open: buyer }
      - { execute: buyer }
      - { escrow.fund: buyer }
      - { bond.post: seller, role: performance, amount: 300 units }

amend-adjusted-by-any-milestone:
  description: "An amendment takes effect once the sum and any one milestone match."
  breaks: convention
  edits:
    - file: contracting/backing.ts
      find: "stages.every(({ id, amount }) => (escrow.find(id)?.amount ?? amount) === amount)"
      wrong: "stages.some(({ id, amount }) => (escrow.find(id)?.amount ?? amount) === amount)"
  scenario:
    terms: {milestones: [{id: a, amount: 200 units}, {id: b, amount: 300 units}, {id: c, amount: 500 units}]}
    steps:
      - { play: executed }
      - { amend: [buyer, seller], terms: {milestones: [{id: a, amount: 300 units}, {id: b, amount: 200 units}, {id: c, amount: 500 units}]} }
