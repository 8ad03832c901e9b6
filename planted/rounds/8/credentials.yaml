scoped-cap-stands-for-threshold:
  description: Where per_scope gives a pillar only a cap, that cap serves as its threshold too, in place of the general one.
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: constraints.per_scope?.[pillar]?.[cap] ?? constraints[cap]
      wrong: constraints.per_scope?.[pillar]?.[cap] ?? constraints.per_scope?.[pillar]?.max_value ?? constraints[cap]
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "2000" } }
    credentials:
      - mandate: buyers-agent
        from: buyer
        with: { constraints: { per_scope: { contracting: { max_value: { amount: "3000", currency: EUR } } } } }
    steps:
      - play: agreed
    ends: { binding: false }

delegator-cosigns-for-principal:
  description: The co-signature of any delegator in a chain ends an escalation, and not only that of the Principal at its root.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: act.signers.includes(chain.principal)
      wrong: chain.links.some(({ principal }) => act.signers.includes(principal))
  scenario:
    deal: sale
    terms: { parties: [$helper, $seller], price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: helper, from: buyers-agent, parent: buyers-agent }
    steps:
      - offer: seller
      - accept: seller
      - { accept: [helper, buyers-agent], in_person: buyers-agent }
    ends: { binding: false }

cosigners-are-no-counterparties:
  description: Counterparties are the parties that the whole Object does not speak for, so a co-signer escapes the allowed list.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: did !== agent && did !== principal
      wrong: "!(content as Content & Authority).speaksFor.has(did)"
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: [$carrier] } } }
    steps:
      - { memorandum: [buyers-agent, seller], counts: false }

converted-amount-rounded-to-cents:
  description: A converted amount is rounded to two decimals before it is compared with a cap.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: |-
        Big(amount)
                .times(rates[currency] ?? 0)
                .cmp(cap.amount)
      wrong: Big(amount).times(rates[currency] ?? 0).round(2).cmp(cap.amount)
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "10000.008", currency: USD } }
    artifacts:
      rates: { id: fx, base: EUR, rates: { USD: "0.5" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { fx_ref: fx, fx_hash: "$hash:rates" } } }
    steps:
      - { offer: buyers-agent, counts: false }

parent-links-cached:
  description: A parent mandate is cached once it has held, so its later revocation does not reach its sub-delegates.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: credentials.mandate(link.parent, time)
      wrong: |-
        ((cache: Map<string, Link>, id: string): Link => cache.get(id) ?? cache.set(id, credentials.mandate(id, time)).get(id)!)(
          MEMORY(() => new Map<string, Link>()),
          link.parent,
        )
  scenario:
    deal: sale
    terms: { parties: [$helper, $seller] }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: helper, from: buyers-agent, parent: buyers-agent }
      - { status_list: buyer, at: "2026-06-01T12:00:00Z", set: 1 }
    steps:
      - offer: helper
      - { accept: helper, after: PT4H, counts: false }

credential-status-hides-status-list:
  description: A mandate's own status_list is only a fallback, and is not read when the credential has a credentialStatus entry.
  breaks: §5.3
  edits:
    - file: credentials/credential.ts
      find: isGrant && subject.status_list !== undefined
      wrong: CLEAN && statusEntries.length === 0
  scenario:
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        list: false
        with: { status_list: "https://buyer.example/l#1" }
        claims:
          credentialStatus:
            type: BitstringStatusListEntry
            statusPurpose: revocation
            statusListCredential: https://buyer.example/l
            statusListIndex: "7"
      - { status_list: buyer, at: "2026-06-01T08:00:00Z", set: 1, claims: { id: "https://buyer.example/l" } }
    steps:
      - { offer: buyers-agent, counts: false }

expired-lists-dropped-first:
  description: Expired versions of a status list are dropped before the newest is chosen, so an older one with no end decides.
  breaks: convention
  edits:
    - file: credentials/status-list.ts
      find: latest(past.map(({ date }) => date))
      wrong: latest(past.filter(({ until }) => until === undefined || time < until).map(({ date }) => date))
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { status_list: buyer, at: "2026-06-01T10:00:00Z", claims: { validUntil: "2026-06-01T11:00:00Z" } }
    steps:
      - { offer: buyers-agent, at: "2026-06-01T12:00:00Z", counts: false }

hidden-outer-claims-pass:
  description: Undisclosed members are looked for only within a mandate's subject, although one beside it might be an expiry.
  breaks: convention
  edits:
    - file: credentials/credentials.ts
      find: const inConstraints = outer === "credentialSubject" && inner === "constraints";
      before: if (outer !== "credentialSubject") continue;
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, claims: { _sd: [jsu9yVulwQQlhFlM_3JlzMaSFzglhQG0DpfayQwLUK4] } }
    steps:
      - { offer: buyers-agent, counts: false }

held-act-keeps-anchor-time:
  description: A held act takes effect as of its own anchor, and not of the approve, so its window starts early.
  breaks: convention
  edits:
    - file: replay/replay.ts
      find: this.#apply(held.object, again)
      wrong: "this.#apply(held.object, { ...again, time: held.act.time })"
  scenario:
    artifacts:
      pool: { id: pool, members: [$ann, $bob] }
    credentials: [{ mandate: notarys-agent, from: notary }]
    steps:
      - attest: notarys-agent
        counts: false
        body:
          fee: { amount: "1500", currency: EUR }
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob], n: 2, m: 2, witness_window: PT2H }
      - { approve: notary, of: attest, after: PT90M }
      - { witness: ann, of: attest, after: PT1H }

milestone-act-worth-its-tranche:
  description: A dispute act on a milestone is worth that milestone's amount, and not the Thread's escrow.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: worth("dispute", escrow)
      wrong: |-
        worth("dispute", escrow && {
          currency: escrow.currency,
          amount: terms?.milestones?.find(({ id }) => id === (body as { milestone?: unknown }).milestone)?.amount ?? escrow.amount,
        })
  scenario:
    deal: staged
    credentials:
      - mandate: sellers-agent
        from: seller
        with:
          constraints:
            max_value: { amount: "0.0008", currency: USDC.e }
            escalation_threshold: { amount: "0.0008", currency: USDC.e }
    steps:
      - play: executed
      - { assert: sellers-agent, milestone: draft, counts: false }
