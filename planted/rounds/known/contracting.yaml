con-accept-count:
  description: Acceptance counts distinct signers, so a bystander who co-signs stands in for a party.
  breaks: §7.4
  edits:
    - file: contracting/proposal.ts
      find: isSubset(this.terms.parties, this.#assenters)
      wrong: this.#assenters.size >= this.terms.parties.length
  scenario:
    steps:
      - offer: buyer
      - accept: [buyer, outsider]
    ends: { state: PROPOSED }

con-grace-milestone:
  description: A milestone's own deadline gets no grace.
  breaks: §9.4
  edits:
    - file: contracting/terms.ts
      find: duration(terms.grace ?? "PT0S")
      wrong: "milestone?.deadline ? 0n : CLEAN"
  scenario:
    deal: staged
    terms: { grace: PT12H, /milestones/1/deadline: "2026-06-15T09:00:00Z" }
    steps:
      - play: agreed
      - { escrow.open: buyer, call: { /conditions/milestones/1/due: "2026-06-15T09:00:00Z" } }
      - execute: buyer
      - escrow.fund: buyer
      - assert: buyer
        claim: non_performance
        milestone: final
        at: "2026-06-15T10:00:00Z"
        counts: false
        accepted: true

con-units-53bit:
  description: Base units pass through a double.
  breaks: §7.4
  edits:
    - { file: values/money.ts, find: BigInt(units.toFixed()), wrong: BigInt(Number(CLEAN)) }
  scenario:
    terms: { escrow: { amount: 9007199254740993 units } }
    steps:
      - play: executed
    ends: { state: EXECUTED }

con-party-case:
  description: A signer matches a party whatever the case of its letters.
  breaks: §6.1
  edits:
    - file: replay/act.ts
      find: parties.includes(did)
      wrong: parties.some((party) => party.toLowerCase() === did.toLowerCase())
  scenario:
    terms: { parties: [$buyer, "did:example:SELLER"] }
    deal: blank
    steps:
      - offer: buyer
      - { terminate: seller, counts: false }
