scope-entry-replaces-both-caps:
  description: A pillar's entry in per_scope replaces both general caps, so the one that it leaves out is unlimited.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: compareToCap(sources, link, amount, cap) <= 0
      wrong: (link.constraints.per_scope?.[pillar] && !link.constraints.per_scope[pillar]!.max_value) || CLEAN
    - file: credentials/authority.ts
      find: compareToCap(sources, link, amount, threshold) >= 0
      wrong: (link.constraints.per_scope?.[pillar] ?? link.constraints).escalation_threshold && CLEAN
  scenario:
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            max_value: { amount: "400" }
            per_scope: { contracting: { escalation_threshold: { amount: "100", currency: EUR } } }
    steps:
      - { offer: buyers-agent, counts: false }

last-amount-decides-escalation:
  description: Each amount overwrites whether the act escalates, so a small performance bond hides a large price.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: ensure(compareToCap(sources, link, amount, cap) <= 0, "mandate/max-value");
      before: if (links.indexOf(link) === 0) escalates = false;
  scenario:
    deal: [priced, delegated]
    terms:
      price: { amount: "2000" }
      performance_bond: { amount: "100", currency: EUR }
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - offer: buyers-agent
      - accept: buyers-agent
      - accept: seller
    ends: { binding: false }

depth-of-next-link-only:
  description: A parent's max_depth is held against the next link alone, and not against all the links below it.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: links.length <= depth
      wrong: depth >= 1 && links.length <= profile.maxDelegationDepth
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: manager, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: clerk, from: manager, parent: manager, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: buyers-agent, from: clerk, parent: clerk }
    steps:
      - { offer: buyers-agent, counts: false }

suspension-never-lifted:
  description: A suspension outlives its list as a revocation does, so no later list lifts it.
  breaks: §8.6
  edits:
    - file: credentials/status-list.ts
      find: const newest = latest(past.map(({ date }) => date));
      before: if (past.some((version) => read(version, entry) === "suspended")) return "suspended";
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { status_list: buyer, at: "2026-06-01T10:00:00Z", set: 1, with: { statusPurpose: suspension } }
      - { status_list: buyer, at: "2026-06-01T11:00:00Z", with: { statusPurpose: suspension } }
    steps:
      - { offer: buyers-agent, at: "2026-06-01T12:00:00Z" }

threshold-not-converted:
  description: An amount in another currency is converted for the cap, but compared with the threshold as it stands.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: compareToCap(sources, link, amount, threshold)
      wrong: "compareToCap(sources, link, { ...amount, currency: threshold.currency }, threshold)"
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "900", currency: GBP } }
    artifacts:
      rates: { id: daily, base: EUR, rates: { GBP: "1.2" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { fx_ref: daily, fx_hash: "$hash:rates" } } }
    steps:
      - offer: buyers-agent
      - accept: buyers-agent
      - accept: seller
    ends: { binding: false }

valid-until-hides-exp:
  description: A credential ends at the first of validUntil, expirationDate and exp that it has, and not at the earliest.
  breaks: §5.2
  edits:
    - file: credentials/credential.ts
      find: earliest([dateTime(validUntil), dateTime(expirationDate), numericDate(exp)])
      wrong: "[dateTime(validUntil), dateTime(expirationDate), numericDate(exp)].find((end) => end !== undefined)"
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, claims: { validUntil: "2026-07-01T00:00:00Z", exp: 1780315200 } }
    steps:
      - { offer: buyers-agent, at: "2026-06-01T13:00:00Z", counts: false }

hidden-item-left-in-place:
  description: An array item that an SD-JWT does not disclose stays as its placeholder, so a mandate that hides a counterparty fails.
  breaks: §5.3
  edits:
    - file: credentials/disclosure.ts
      find: take(item["..."], 2) ?? []
      wrong: take((item as JsonObject)["..."], 2) ?? [item]
  scenario:
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            allowed_counterparties: [$seller, { "...": w0I8EKcdCtUPkGCNUrfwVp2xEgNjtoIDlOxc9-PlOhs }]
    steps:
      - offer: buyers-agent

amend-valued-by-old-terms:
  description: An Agent's amend is held against its mandate at the value of the terms in force, and not of the new ones.
  breaks: §7.4
  edits:
    - file: replay/replay.ts
      find: ownTerms(identified) ?? thread?.machine.terms
      wrong: (identified.type === "amend" && thread?.machine.terms) || (CLEAN)
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - play: agreed
      - { amend: [buyers-agent, seller], terms: { price: { amount: "6000" } }, counts: false }

child-may-raise-threshold:
  description: A sub-delegation's cap is compared with its parent's, but its threshold is not.
  breaks: convention
  edits:
    - file: credentials/mandate.ts
      find: isNoHigher(p, "escalation_threshold")
      wrong: "true"
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: manager, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - mandate: buyers-agent
        from: manager
        parent: manager
        with: { constraints: { escalation_threshold: { amount: "2000" } } }
    steps:
      - { offer: buyers-agent, counts: false }
