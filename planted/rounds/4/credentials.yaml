parents-remembered:
  description: A parent mandate is checked when a chain first uses it, and is trusted from then on.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: credentials.mandate(link.parent, time)
      wrong: |-
        ((id: string): Link => {
          const seen = MEMORY(() => new Map<string, Link>());
          if (!seen.has(id)) seen.set(id, credentials.mandate(id, time));
          return seen.get(id)!;
        })(link.parent!)
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: manager, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: buyers-agent, from: manager, parent: manager }
      - { status_list: buyer, at: "2026-06-01T12:00:00Z", set: 1 }
    steps:
      - offer: buyers-agent
      - { accept: buyers-agent, after: PT4H, counts: false }

rate-in-cents:
  description: An exchange rate is held to two decimals, as if it were an amount of money.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: rates[currency] ?? 0
      wrong: Big(CLEAN).round(2)
  scenario:
    deal: [priced, delegated]
    terms: { price: { amount: "5420", currency: USDC.e } }
    artifacts: { rates: { id: ECB-EUR-daily, base: EUR, rates: { USDC.e: "0.9249" } } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { fx_ref: ECB-EUR-daily, fx_hash: "$hash:rates" } } }
    steps:
      - { offer: buyers-agent, counts: false }

scope-cap-is-its-threshold:
  description: A scope that sets its own cap and no threshold takes that cap as its threshold, instead of the general one.
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: constraints.per_scope?.[pillar]?.[cap]
      wrong: CLEAN ?? constraints.per_scope?.[pillar]?.max_value
  scenario:
    deal: [priced, delegated]
    terms: { price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { per_scope: { contracting: { max_value: { amount: "4000", currency: EUR } } } } } }
    steps:
      - play: agreed
    ends: { binding: false }

counterparty-by-prefix:
  description: An allowed counterparty also admits every DID that continues its own after a colon.
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: isSubset(dids, allowed)
      wrong: dids.every((did) => allowed.some((it) => did === it || did.startsWith(`${it}:`)))
  scenario:
    deal: [priced, delegated]
    terms: { parties: [$buyers-agent, "did:web:market.example:users:mallory"] }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: ["did:web:market.example"] } } }
    steps:
      - { offer: buyers-agent, counts: false }

action-by-substring:
  description: The allowed actions are searched as one string, so leave to counter is also leave to offer.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: link.constraints.allowed_actions.includes(content.type)
      wrong: link.constraints.allowed_actions.join(" ").includes(content.type)
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_actions: [counter_offer, accept] } } }
    steps:
      - { offer: buyers-agent, counts: false }

dispute-worth-its-tranche:
  description: An act on one milestone is held against the mandate at that milestone's amount, and not at the Thread's escrow.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: return worth("dispute", escrow);
      before: |-
        const stage = terms?.milestones?.find(({ id }) => id === (body as { milestone?: unknown }).milestone);
        if (escrow && stage) return worth("dispute", { amount: stage.amount, currency: escrow.currency });
  scenario:
    deal: staged
    credentials:
      - mandate: counsel
        from: buyer
        with: { constraints: { max_value: { amount: "0.0008", currency: USDC.e }, escalation_threshold: { amount: "0.0007", currency: USDC.e } } }
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: counsel, milestone: draft, counts: false }

cosigners-are-no-counterparties:
  description: A party that signs the same Object as an Agent is not held against that Agent's allowed counterparties.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: did !== agent && did !== principal
      wrong: CLEAN && !(content as Content & Authority).speaksFor.has(did)
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: [$supplier] } } }
    steps:
      - { memorandum: [buyers-agent, seller], counts: false }

any-principal-cosigns:
  description: When several Agents sign, the signature of one Agent's Principal stands for the co-signature of all their Principals.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: act.signers.includes(chain.principal)
      wrong: "[...act.chains.values()].some((it) => act.signers.includes(it.principal))"
  scenario:
    deal: priced
    terms: { parties: [$buyers-agent, $sellers-agent], price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { mandate: sellers-agent, from: seller }
    steps:
      - memorandum: [buyers-agent, sellers-agent, buyer]
    ends: { binding: false }

status-index-sixteen-bits:
  description: The index of a status entry is held in sixteen bits, so the upper half of a list is read from the lower.
  breaks: §8.6
  edits:
    - file: credentials/status-list.ts
      find: Math.floor(index / 8)
      wrong: "index < (bits?.length ?? 0) * 8 ? (index & 0xffff) >> 3 : CLEAN"
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, list: false, with: { status_list: "https://buyer.example/status/7#70001" } }
      - { status_list: buyer, at: "2026-06-01T08:00:00Z", set: 70001, claims: { id: "https://buyer.example/status/7" } }
    steps:
      - { offer: buyers-agent, counts: false }

depth-of-nearest-parent:
  description: A greater depth in the mandate just above the Agent overrides the smaller one that the Principal set.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: Math.min(max_depth, profile.maxDelegationDepth)
      wrong: "Math.min(max_depth > 0 ? (links[1]?.sub_delegation.max_depth ?? 0) > max_depth ? links[1]!.sub_delegation.max_depth : max_depth : 0, profile.maxDelegationDepth)"
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: director, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: manager, from: director, parent: director, with: { sub_delegation: { allowed: true, max_depth: 3 } } }
      - { mandate: buyers-agent, from: manager, parent: manager }
    steps:
      - { offer: buyers-agent, counts: false }

stale-list-forgets-revocation:
  description: A list that has expired is discarded before it is read, so an older clear list with no expiry undoes its revocation.
  breaks: §5.3
  edits:
    - file: credentials/status-list.ts
      find: versions.filter(({ date = time }) => date <= time)
      wrong: CLEAN.filter(({ until }) => until === undefined || time < until)
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { status_list: buyer, at: "2026-06-01T10:00:00Z", set: 1, claims: { validUntil: "2026-06-01T11:00:00Z" } }
    steps:
      - { offer: buyers-agent, at: "2026-06-01T12:00:00Z", counts: false }
