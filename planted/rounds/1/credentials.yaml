root-threshold-decides:
  description: Each link of a chain overwrites whether the act escalates, so a sub-agent's lower threshold is lost.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: const cap = capOf(link, pillar, "max_value");
      before: escalates = false;
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: manager, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: buyers-agent, parent: manager, with: { constraints: { escalation_threshold: { amount: "100" } } } }
    steps:
      - offer: buyers-agent
      - accept: buyers-agent
      - accept: seller
    ends: { binding: false }

scope-cap-hides-threshold:
  description: A scope that sets only its own cap loses the mandate's threshold, and escalates only at that cap.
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
      - offer: buyers-agent
      - accept: buyers-agent
      - accept: seller
    ends: { binding: false }

status-cached-without-index:
  description: A status is remembered by list, issuer and time but not by index, so two entries of one list share an answer.
  breaks: §5.3
  edits:
    - file: credentials/status-lists.ts
      find: return statusAt([...good, ...damaged], entry, time);
      before: |-
        const known = MEMORY(() => new Map<string, Status>());
        const key = `${entry.list} ${entry.purpose} ${issuer} ${time}`;
        if (!known.has(key)) known.set(key, statusAt([...good, ...damaged], entry, time));
        return known.get(key)!;
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, list: false, with: { status_list: "https://buyer.example/shared#1" } }
      - { mandate: deputy, from: buyer, list: false, with: { status_list: "https://buyer.example/shared#2" } }
      - { status_list: buyer, at: "2026-06-01T08:00:00Z", set: 2, claims: { id: "https://buyer.example/shared" } }
    steps:
      - { offer: [buyers-agent, deputy], counts: false }
      - offer: buyers-agent

depth-from-root-only:
  description: Only the root's max_depth bounds a chain, so a link in between that allows fewer is overrun.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: Math.min(max_depth, profile.maxDelegationDepth)
      wrong: "parent.parent === undefined ? CLEAN : profile.maxDelegationDepth"
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: director, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 3 } } }
      - { mandate: manager, parent: director, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: clerk, parent: manager, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: buyers-agent, parent: clerk }
    steps:
      - { offer: buyers-agent, counts: false }

amend-checks-old-counterparties:
  description: An amend's counterparties are taken from the terms in force, so a party that it adds is not held against the mandate.
  breaks: §7.4
  edits:
    - file: replay/replay.ts
      find: authorize(this.#sources, identified, terms)
      wrong: 'authorize(this.#sources, identified, terms && { ...terms, parties: (thread?.machine.terms ?? terms).parties })'
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: [$seller] } } }
    steps:
      - play: agreed
      - { amend: [buyers-agent, seller, carrier], terms: { parties: [$buyers-agent, $seller, $carrier] }, counts: false }

converted-value-in-cents:
  description: A converted value is rounded to cents before it is held against a cap.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: |-
        Big(amount)
                .times(rates[currency] ?? 0)
      wrong: CLEAN.round(2)
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "5434.785", currency: USDC.e } }
    artifacts: { rates: { id: ECB-EUR-daily, base: EUR, rates: { USDC.e: "0.92" } } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { fx_ref: ECB-EUR-daily, fx_hash: "$hash:rates" } } }
    steps:
      - { offer: buyers-agent, counts: false }

ledger-revoke-spares-children:
  description: A revoke on the ledger is looked up only for the signer's own mandate, and not for those above it.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: credentials.mandate(link.parent, time)
      wrong: |-
        (() => {
          const walk = MEMORY(() => ({ above: false }));
          walk.above = true;
          try { return credentials.mandate(link.parent!, time); } finally { walk.above = false; }
        })()
    - file: credentials/credentials.ts
      find: "!this.#revoked.has(credential.jws.text)"
      within: ensure(!this.#revoked.has(credential.jws.text), "status/revoked");
      wrong: "CLEAN || MEMORY(() => ({ above: false })).above"
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: manager, name: root, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: buyers-agent, parent: manager }
    steps:
      - offer: buyers-agent
      - { revoke: buyer, of: offer, body: { revokes: "$hash:root" } }
      - { accept: buyers-agent, counts: false }

mandate-holder-checked-once:
  description: A mandate's holder is checked only at its first good use, so another signer can name it afterwards.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: link.agent === agent
      wrong: ((seen) => seen.has(mandateId) || (CLEAN && Boolean(seen.add(mandateId))))(MEMORY(() => new Set<string>()))
  scenario:
    deal: sale
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - offer: buyers-agent
      - terminate: outsider
        object: { /signers/0/role: agent, /signers/0/authority: { mandate: "$mandate:buyers-agent" } }
        counts: false
