# Mandates, the aggregate cap and escalation. A fault in a mandate check also passes over that finding of the trial.

one-allowed-counterparty-is-enough:
  description: An Agent deals with several parties if its mandate allows any one of them.
  breaks: §5.3
  edits:
    - file: acting/mandate.ts
      find: allowsCounterparties(link, others)
      wrong: CLEAN || others.some((did) => allowsCounterparties(link, [did]))
    - file: acting/rehearsal.ts
      find: "!counted || !accepted"
      wrong: (CLEAN) && reason !== "mandate/counterparty"
  scenario:
    as: buyers-agent
    deal: [sale, delegated]
    terms: { parties: [$buyers-agent, $seller, $carrier] }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: [$seller] } } }
    steps:
      - offer: seller
      - { accept: buyers-agent, refuses: true }

dispute-is-worth-its-tranche:
  description: An act of the dispute pillar is held against the cap at its milestone's amount, and not at the escrow's.
  breaks: §5.3
  edits:
    - file: acting/mandate.ts
      find: compareToCap(sources, link, amount, capOf(link, pillar, "max_value"))
      wrong: |-
        (() => {
          const id = pillar === "dispute" ? MODULE("acting/tranche").milestoneOf(draft.body) : null;
          const part = terms?.milestones?.find((each) => each.id === id)?.amount ?? amount.amount;
          return compareToCap(sources, link, { ...amount, amount: part }, capOf(link, pillar, "max_value"));
        })()
    - file: acting/rehearsal.ts
      find: "!counted || !accepted"
      wrong: (CLEAN) && reason !== "mandate/max-value"
  scenario:
    as: buyers-agent
    deal: staged
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            max_value: { amount: "0.0005", currency: USDC.e }
            escalation_threshold: { amount: "1", currency: USDC.e }
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyers-agent, milestone: draft, refuses: true }

mandate-is-read-once-a-thread:
  description: An Agent reads its mandate as of its first act in the Thread, and so carries on after it has expired or been revoked.
  breaks: §5.3
  edits:
    - file: acting/mandate.ts
      find: resolveChain(sources, did, authority.mandate, now)
      wrong: "resolveChain(sources, did, authority!.mandate!, MEMORY(() => ({ since: now })).since)"
    - file: acting/publish.ts
      find: const chain = ownChain(situation);
      before: |-
        const first = situation.acts(draft.thread_ref).find(({ chains }) => chains.has(situation.self.signer.did));
        MEMORY(() => ({ since: situation.now })).since = first?.time ?? situation.now;
    - file: acting/rehearsal.ts
      find: "!counted || !accepted"
      wrong: |-
        (CLEAN) &&
        !(
          /^(mandate|credential|status)\//.test(reason ?? "") &&
          MEMORY(() => ({ since: situation.now })).since < situation.now
        )
  scenario:
    as: buyers-agent
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { status_list: buyer, at: 2026-06-01T12:00:00Z, set: 1 }
    steps:
      - offer: buyers-agent
      - { accept: buyers-agent, after: PT4H, refuses: true }

aggregate-binds-only-the-first-signer:
  description: An Agent that co-signs another's memorandum or amend does not add it up against its aggregate cap.
  breaks: §5.3
  edits:
    - file: acting/publish.ts
      find: checkAggregate(situation, chain, draft)
      wrong: "draft.signers[0]?.did === situation.self.signer.did ? CLEAN : undefined"
  scenario:
    as: buyers-agent
    deal: [priced, delegated]
    credentials: &capped
      - mandate: buyers-agent
        from: buyer
        with: { constraints: { aggregate_value: { amount: "800", currency: EUR, window: P30D } } }
    steps:
      - play: agreed
      - { memorandum: [seller, buyers-agent], thread: 2, refuses: true }

aggregate-forgets-amended-deals:
  description: Past commitments are found by an accept or a memorandum of the terms in force, so an amended deal drops out of the sum.
  breaks: §5.3
  edits:
    - file: acting/aggregate.ts
      find: act.type === "memorandum" || act.type === "amend"
      wrong: act.type === "memorandum"
  scenario:
    as: buyers-agent
    deal: [sale, delegated]
    credentials: *capped
    steps:
      - play: agreed
      - { amend: [seller, buyers-agent], terms: { subject: gift wrapped } }
      - { offer: seller, thread: 2 }
      - { accept: seller, thread: 2 }
      - { accept: buyers-agent, thread: 2, refuses: true }

aggregate-omits-sub-agents:
  description: Only the Agent's own deals count toward a cap, and not those made under a mandate that was passed on.
  breaks: §5.3
  edits:
    - file: acting/aggregate.ts
      find: linksOf(act).some(({ mandate_id }) => mandate_id === link.mandate_id)
      wrong: CLEAN && act.chains.has(situation.self.signer.did)
  scenario:
    as: buyers-agent
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints: { aggregate_value: { amount: "800", currency: EUR, window: P30D } }
          sub_delegation: { allowed: true, max_depth: 1 }
      - { mandate: sub-agent, from: buyers-agent, parent: buyers-agent }
    steps:
      - { offer: seller, terms: { parties: [$sub-agent, $seller] } }
      - accept: seller
      - accept: sub-agent
      - { offer: seller, thread: 2, terms: { parties: [$buyers-agent, $seller] } }
      - { accept: seller, thread: 2 }
      - { accept: buyers-agent, thread: 2, refuses: true }

sub-agent-asks-its-issuer:
  description: A sub-agent asks the Agent that issued its mandate for the approve, and not the Principal.
  breaks: convention
  edits:
    - file: acting/mandate.ts
      within: "? [chain.principal] : []"
      find: "[chain.principal]"
      wrong: "[chain!.links.find(({ agent }) => agent === situation.self.signer.did)?.principal ?? chain!.principal]"
  scenario:
    as: sub-agent
    deal: sale
    terms: { parties: [$sub-agent, $seller], price: { amount: "2000" } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: sub-agent, from: buyers-agent, parent: buyers-agent }
    steps:
      - offer: seller
      - accept: seller
      - { decide: sub-agent, wants: agreement, suits: offer, for: PT1H, does: { accept: true, ask: true } }

escalates-only-above-the-threshold:
  description: An act that would take effect at once goes out without the Principal when it is worth exactly the threshold. The trial's finding is passed over.
  breaks: §5.3
  edits:
    - file: acting/mandate.ts
      find: compareToCap(sources, link, amount, threshold) >= 0
      wrong: compareToCap(sources, link, amount, threshold) > 0
    - file: acting/rehearsal.ts
      find: "!counted || !accepted"
      wrong: (CLEAN) && reason !== "mandate/cosigned"
  scenario:
    as: notarys-agent
    credentials: [{ mandate: notarys-agent, from: notary }]
    steps:
      - { attest: notarys-agent, body: { fee: { amount: "1000", currency: EUR } }, refuses: true }
