proofs-checked-once:
  description: An Object whose proofs have held once is not checked again, so it can be anchored anew after its key was rotated out.
  breaks: §5.1
  edits:
    - file: ledger/objects.ts
      find: this.#proven.delete(hash);
      before: if (this.#proven.has(hash)) return object!;
  scenario:
    rotations: [{ actor: buyer, at: "2026-06-01T10:00:00Z", key: second }]
    steps:
      - offer: buyer
      - accept: buyer
      - { execute: buyer, counts: false }
      - accept: seller
      - { again: execute, after: PT2H, counts: false }

method-found-by-fragment:
  description: A method is looked up by its fragment alone, so a reference to another DID's key finds this document's key of that name.
  breaks: convention
  edits:
    - file: wire/did.ts
      find: 'id.startsWith("#") ? did + id : id'
      wrong: 'id.includes("#") ? did + id.slice(id.indexOf("#")) : id'
  scenario:
    deal: sale
    document_patches: { seller: { assertionMethod: ["did:example:custodian#key-1"] } }
    steps:
      - offer: buyer
      - { accept: seller, counts: false }

parents-cached:
  description: The upper links of a chain are cached once they have held, so a later revocation of one is not seen.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: credentials.mandate(link.parent, time)
      wrong: |-
        ((cache: Map<string, Link>, id: string): Link => {
          if (!cache.has(id)) cache.set(id, credentials.mandate(id, time));
          return cache.get(id)!;
        })(MEMORY(() => new Map<string, Link>()), link.parent!)
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: manager, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: buyers-agent, from: manager, parent: manager }
      - { status_list: buyer, at: "2026-06-01T12:00:00Z", set: 1 }
    steps:
      - offer: buyers-agent
      - { accept: buyers-agent, after: PT4H, counts: false }

sub-delegation-read-at-the-root:
  description: Only the Principal's own mandate is asked whether it may be passed on, so a link in between cannot forbid that.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: links.length <= depth
      wrong: parent.parent !== undefined || (CLEAN)
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: director, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 2 } } }
      - { mandate: manager, from: director, parent: director, with: { sub_delegation: { allowed: false, max_depth: 0 } } }
      - { mandate: buyers-agent, from: manager, parent: manager }
    steps:
      - { offer: buyers-agent, counts: false }

scope-entry-drops-the-threshold:
  description: A per_scope entry with a cap and no threshold escalates at that cap, and not at the general threshold.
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

converted-to-the-cent:
  description: A converted amount is rounded to the cent before it is compared with a cap or a threshold.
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
    terms: { price: { amount: "5434.785", currency: USD } }
    artifacts:
      rates: { id: daily, base: EUR, rates: { USD: "0.92" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { fx_ref: daily, fx_hash: "$hash:rates" } } }
    steps:
      - { offer: buyers-agent, counts: false }

amend-held-to-the-old-parties:
  description: The counterparties of an amend are those of the terms in force, so it can bring in a party that the mandate does not allow.
  breaks: §5.3
  edits:
    - file: replay/replay.ts
      find: ownTerms(identified) ?? thread?.machine.terms
      wrong: |-
        identified.type === "amend" && thread?.machine.terms
          ? { ...identified.body.terms, parties: thread.machine.terms.parties }
          : (CLEAN)
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: [$seller] } } }
    steps:
      - play: agreed
      - { amend: [buyers-agent, seller, carrier], terms: { parties: [$buyers-agent, $seller, $carrier] }, counts: false }

dispute-worth-its-tranche:
  description: A dispute act that names a milestone is worth that milestone, and not the Thread's escrow.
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

list-cut-at-its-least-size:
  description: A status list is read into a buffer of 131,072 bits, so an entry further on is never in good status.
  breaks: §8.6
  edits:
    - file: credentials/status-list.ts
      find: unpacked.memo(text)
      wrong: (CLEAN).subarray(0, MIN_BYTES)
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, list: false, with: { status_list: "https://buyer.example/status/9#200000" } }
      - { status_list: buyer, at: "2026-06-01T00:00:00Z", bytes: 32768, claims: { id: "https://buyer.example/status/9" } }
    steps:
      - offer: buyers-agent

disclosures-do-not-nest:
  description: A disclosed member is put in place as it stands, so a disclosure whose digest lies within another is taken for unsigned.
  breaks: §5.2
  edits:
    - file: credentials/disclosure.ts
      find: expand(value, [...path, name])
      wrong: "Object.hasOwn(plain, name) ? (CLEAN) : value"
  scenario:
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        disclosures:
          a-seller: [c2FsdC1vbmUtc2FsdC1vbmU, $seller]
          b-list: [c2FsdC10d28tc2FsdC10d28, allowed_counterparties, [{ "...": "$disclosure:a-seller" }]]
        shown: [a-seller, b-list]
        with: { constraints: { allowed_counterparties: null, _sd: ["$disclosure:b-list"] } }
    steps:
      - offer: buyers-agent

held-act-keeps-its-time:
  description: A held act that is approved takes effect as of its own anchor, so its windows are measured from then.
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
        body:
          fee: { amount: "1500", currency: EUR }
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob], n: 2, m: 2, witness_window: PT2H }
        counts: false
      - { approve: notary, of: attest, after: PT3H }
      - { witness: ann, of: attest }
