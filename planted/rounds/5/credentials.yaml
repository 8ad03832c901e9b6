counterparty-by-prefix:
  description: An allowed counterparty is matched as a prefix, so a longer DID that starts with it is allowed too.
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: isSubset(dids, allowed)
      wrong: dids.every((did) => allowed.some((entry) => did.startsWith(entry)))
  scenario:
    deal: priced
    terms: { parties: [$buyers-agent, $seller-2] }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: [$seller] } } }
    steps:
      - { offer: buyers-agent, counts: false }

last-amount-decides-escalation:
  description: Each amount of the terms overwrites the finding that an act escalates, so a small performance bond hides a large price.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: if (compareToCap(sources, link, amount, threshold) >= 0)
      before: if (link === links[0]) escalates = false;
  scenario:
    deal: [priced, delegated]
    terms: { price: { amount: "2000" }, performance_bond: { amount: "100", currency: EUR } }
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - play: agreed
    ends: { binding: false }

scoped-cap-lifts-threshold:
  description: A scope that has its own cap and no threshold takes that cap as its threshold, and not the mandate's general one.
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: constraints.per_scope?.[pillar]?.[cap]
      wrong: CLEAN ?? constraints.per_scope?.[pillar]?.max_value
  scenario:
    deal: [priced, delegated]
    terms: { price: { amount: "2000" } }
    credentials:
      - mandate: buyers-agent
        from: buyer
        with: { constraints: { per_scope: { contracting: { max_value: { amount: "3000", currency: EUR } } } } }
    steps:
      - play: agreed
    ends: { binding: false }

threshold-not-converted:
  description: A foreign amount is converted for the cap, but held against the escalation threshold at face value.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: compareToCap(sources, link, amount, threshold)
      wrong: "compareToCap(sources, link, { ...amount, currency: threshold.currency }, threshold)"
  scenario:
    deal: [priced, delegated]
    terms: { price: { amount: "900", currency: GBP } }
    artifacts:
      rates: { id: ECB-EUR-daily, base: EUR, rates: { GBP: "1.2" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { fx_ref: ECB-EUR-daily } } }
    steps:
      - play: agreed
    ends: { binding: false }

status-index-16-bits:
  description: A status entry's index is held in 16 bits, so the upper half of a list reads the bits of the lower half.
  breaks: §5.3
  edits:
    - file: credentials/status-list.ts
      find: Math.floor(index / 8)
      wrong: (index % 65536) >> 3
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, list: false, with: { status_list: "https://buyer.example/status/9#70000" } }
      - { status_list: buyer, at: "2026-06-01T08:00:00Z", set: 70000, claims: { id: "https://buyer.example/status/9" } }
    steps:
      - { offer: buyers-agent, counts: false }

parent-links-checked-once:
  description: A parent mandate is remembered once it has held, so its later revocation never reaches a sub-agent that has acted before.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: credentials.mandate(link.parent, time)
      wrong: |-
        ((known: Map<string, Link>, key: string, id: string): Link => {
          if (!known.has(key)) known.set(key, credentials.mandate(id, time));
          return known.get(key)!;
        })(MEMORY(() => new Map<string, Link>()), link.mandate_id, link.parent!)
  scenario:
    deal: priced
    terms: { parties: [$sub-agent, $seller] }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: sub-agent, parent: buyers-agent }
      - { status_list: buyer, at: "2026-06-01T12:00:00Z", set: 1 }
    steps:
      - offer: sub-agent
      - { accept: sub-agent, after: PT4H, counts: false }

mandate-holder-checked-once:
  description: That a mandate names its signer is checked at its first use only, so anyone can cite it afterwards.
  breaks: §5.3
  edits:
    - file: credentials/delegation.ts
      find: link.agent === agent
      wrong: ((seen) => seen.has(mandateId) || (CLEAN && !!seen.add(mandateId)))(MEMORY(() => new Set<string>()))
  scenario:
    deal: priced
    credentials:
      - { mandate: buyers-agent, from: buyer }
    steps:
      - offer: buyers-agent
      - terminate: outsider
        object: { /signers/0/role: agent, /signers/0/authority: { mandate: "$mandate:buyers-agent" } }
        counts: false

dispute-worth-its-tranche:
  description: A dispute action on a milestone is worth that tranche to a mandate, and not the Thread's escrow.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: worth("dispute", escrow)
      wrong: |-
        worth("dispute", escrow && {
          ...escrow,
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
            escalation_threshold: { amount: "0.0007", currency: USDC.e }
    steps:
      - play: executed
      - { assert: sellers-agent, milestone: draft, counts: false }

delegator-cosigns-as-principal:
  description: The co-signature of the Agent that issued a sub-delegation serves as the Principal's.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: act.signers.includes(chain.principal)
      wrong: chain.links.some((link) => act.signers.includes(link.principal))
  scenario:
    deal: priced
    terms: { parties: [$sub-agent, $seller], price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: sub-agent, parent: buyers-agent }
    steps:
      - offer: sub-agent
      - { accept: [sub-agent, buyers-agent], in_person: buyers-agent }
      - accept: seller
    ends: { binding: false }

status-lists-dated-by-day:
  description: A status list takes effect from the start of the day of its date, so it revokes acts anchored earlier that day.
  breaks: §5.3
  edits:
    - file: credentials/status-list.ts
      find: date <= time
      wrong: date / 86_400_000_000_000n <= time / 86_400_000_000_000n
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { status_list: buyer, at: "2026-06-01T12:00:00Z", set: 1 }
    steps:
      - offer: buyers-agent
      - wait: PT5H
