parent-mandate-cached:
  description: A parent mandate is checked once and cached, so only the Agent's own link is judged at each anchor's time.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: credentials.mandate(link.parent, time)
      wrong: |-
        ((cache, id) => cache.get(id) ?? cache.set(id, credentials.mandate(id, time)).get(id)!)(MEMORY(() => new Map<string, Link>()), link.parent!)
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

amend-checks-old-counterparties:
  description: An amend's amounts are checked afresh, but its counterparties are those of the terms that it replaces.
  breaks: §7.4
  edits:
    - file: replay/replay.ts
      find: authorize(this.#sources, identified, terms)
      wrong: |-
        authorize(this.#sources, identified, identified.type === "amend" && terms && thread?.machine.terms ? { ...terms, parties: thread.machine.terms.parties } : terms)
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: [$seller] } } }
    steps:
      - play: agreed
      - amend: [buyers-agent, seller, carrier]
        terms: { parties: [$buyers-agent, $seller, $carrier] }
        counts: false

rates-cached-by-source:
  description: Rate tables are cached by `fx_ref`, so two mandates that pin different days of one source share the first.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: artifacts.rateTable(fx_hash)
      wrong: |-
        ((cache) => cache.get(fx_ref) ?? cache.set(fx_ref, artifacts.rateTable(fx_hash!)).get(fx_ref)!)(MEMORY(() => new Map<unknown, ReturnType<typeof artifacts.rateTable>>()))
  scenario:
    deal: sale
    terms: { parties: [$buyers-agent, $sellers-agent], price: { amount: "500", currency: USD } }
    artifacts:
      monday: { id: ecb, base: EUR, rates: { USD: "0.9" } }
      friday: { id: ecb, base: EUR, rates: { USD: "1.1" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { fx_ref: ecb, fx_hash: "$hash:monday" } } }
      - mandate: sellers-agent
        from: seller
        with: { constraints: { fx_ref: ecb, fx_hash: "$hash:friday", max_value: { amount: "500" } } }
    steps:
      - offer: buyers-agent
      - { accept: sellers-agent, counts: false }

scope-cap-in-general-currency:
  description: Whether to convert is decided by the currency of the general cap, even if the scope's own cap has another.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: currency === cap.currency
      wrong: currency === max_value.currency
  scenario:
    deal: delegated
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            per_scope:
              contracting:
                max_value: { amount: "5", currency: USDC.e }
                escalation_threshold: { amount: "1", currency: USDC.e }
    steps:
      - offer: buyers-agent

revoke-bars-the-agent:
  description: A revoke on the ledger is recorded by Principal and Agent, so it also bars the mandate that replaces the revoked one.
  breaks: §5.3
  edits:
    - file: credentials/credentials.ts
      find: this.#revoked.add(credential.jws.text);
      before: this.#revoked.add(`${credential.issuer} ${credential.subject.agent}`);
    - file: credentials/credentials.ts
      find: ensure(!this.#revoked.has(credential.jws.text), "status/revoked");
      before: ensure(!this.#revoked.has(`${credential.issuer} ${credential.subject.agent}`), "status/revoked");
  scenario:
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        name: old
        with: { mandate_id: "urn:uuid:5d2c8e70-91ab-4c3f-8e55-00000000aaaa" }
        claims: { id: "urn:uuid:5d2c8e70-91ab-4c3f-8e55-00000000aaaa" }
      - mandate: buyers-agent
        from: buyer
        with: { mandate_id: "urn:uuid:5d2c8e70-91ab-4c3f-8e55-00000000bbbb" }
        claims: { id: "urn:uuid:5d2c8e70-91ab-4c3f-8e55-00000000bbbb" }
    steps:
      - { revoke: buyer, body: { revokes: "$hash:old" } }
      - offer: buyers-agent
        object: { /signers/0/authority/mandate: "urn:uuid:5d2c8e70-91ab-4c3f-8e55-00000000bbbb" }

middle-link-cosigns:
  description: The co-signature of any issuer in the chain stops an escalation, and not just the Principal's.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: act.signers.includes(chain.principal)
      wrong: chain.links.some(({ principal }) => act.signers.includes(principal))
  scenario:
    deal: priced
    terms: { parties: [$helper, $seller], price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: helper, from: buyers-agent, parent: buyers-agent }
    steps:
      - { memorandum: [helper, buyers-agent, seller], in_person: buyers-agent }
    ends: { binding: false }

dispute-worth-as-opened:
  description: A dispute action is worth what the escrow was opened with, whatever it has been adjusted to since.
  breaks: §5.3
  edits:
    - file: replay/replay.ts
      find: "const act = { ...identified, escalatesTo:"
      before: |-
        const opened = MEMORY(() => new Map<string, typeof terms>());
        if (identified.type === "execute") opened.set(object.thread_ref, terms);
    - file: replay/replay.ts
      within: authorize(this.#sources, identified, terms)
      find: terms
      wrong: |-
        terms && ["assert", "settle", "dispute", "evidence", "rule", "appeal", "enforce"].includes(identified.type)
          ? (MEMORY(() => new Map<string, typeof terms>()).get(object.thread_ref) ?? terms) : terms
  scenario:
    credentials:
      - mandate: sellers-agent
        from: seller
        with:
          constraints:
            max_value: { amount: "0.0015", currency: USDC.e }
            escalation_threshold: { amount: "0.0015", currency: USDC.e }
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: "0.002" } } }
      - { play: adjusted, amount: "0.002" }
      - { assert: sellers-agent, counts: false }

accreditation-subject-checked-once:
  description: An accreditation's subject is checked with its signature, at first use only, so a later signer can borrow it.
  breaks: §5.4
  edits:
    - file: credentials/credentials.ts
      find: subject.id === did && subject.role === role
      wrong: MEMORY(() => new Set<string>()).has(id) || (CLEAN && MEMORY(() => new Set<string>()).add(id))
  scenario:
    credentials:
      - { accreditation: notary, from: accreditor, role: notary, claims: { id: "urn:uuid:5d2c8e70-91ab-4c3f-8e55-00000000aaaa" } }
    steps:
      - attest: notary
        object: { /signers/0/authority: { accreditation: "urn:uuid:5d2c8e70-91ab-4c3f-8e55-00000000aaaa" } }
      - attest: other-notary
        thread: 2
        object:
          /signers/0/role: notary
          /signers/0/authority: { accreditation: "urn:uuid:5d2c8e70-91ab-4c3f-8e55-00000000aaaa" }
        counts: false
