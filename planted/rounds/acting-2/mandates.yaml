# Mandates, escalation and the aggregate cap. Where a fault is too lax, the agent's rehearsal shares it.

one-allowed-counterparty-suffices:
  description: The agent deals if any one of the other parties is on its mandate's list.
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

scope-cap-unread:
  description: The agent holds every act against its general cap, and never reads the cap that its mandate sets for that pillar.
  breaks: §5.3
  edits:
    - file: acting/mandate.ts
      find: capOf(link, pillar, "max_value")
      wrong: link.constraints.max_value
    - file: acting/rehearsal.ts
      find: "!counted || !accepted"
      wrong: (CLEAN) && reason !== "mandate/max-value"
  scenario:
    as: notarys-agent
    credentials:
      - mandate: notarys-agent
        from: notary
        with: { constraints: { per_scope: { notarization: { max_value: { amount: "100", currency: EUR } } } } }
    steps:
      - { attest: notarys-agent, body: { fee: { amount: "200", currency: EUR } }, refuses: true }

asks-its-delegator:
  description: A sub-agent whose accept escalates asks the Agent that delegated to it, and not the Principal at the root.
  breaks: §5.3
  edits:
    - file: acting/mandate.ts
      find: "[chain.principal]"
      within: "? [chain.principal] : []"
      wrong: "[chain!.links[0]!.principal]"
  scenario:
    as: buyers-agent
    deal: [sale, delegated]
    terms: { price: { amount: "2000" } }
    credentials:
      - { mandate: manager, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: buyers-agent, from: manager, parent: manager }
    steps:
      - offer: seller
      - { decide: buyers-agent, wants: agreement, suits: [offer], for: PT1H, does: { accept: true, ask: true } }

cosigner-skips-aggregate:
  description: The aggregate cap is checked on what the agent anchors itself, and not on a draft that it only co-signs.
  breaks: §5.3
  edits:
    - file: acting/publish.ts
      find: checkAggregate(situation, chain, draft);
      before: |-
        if (draft.signers[0]?.did !== situation.self.signer.did) return checkTiming(situation, draft);
  scenario:
    as: buyers-agent
    deal: [priced, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        with: { constraints: { aggregate_value: { amount: "800", currency: EUR, window: P30D } } }
    steps:
      - play: agreed
      - { memorandum: [seller, buyers-agent], thread: 2, refuses: true }

aggregate-counts-own-deals-only:
  description: Against a mandate's aggregate cap the agent counts only what it signed itself, and not what others spent under that mandate.
  breaks: §5.3
  edits:
    - file: acting/aggregate.ts
      find: linksOf(act).some(({ mandate_id }) => mandate_id === link.mandate_id)
      wrong: CLEAN && act.signers.includes(situation.self.signer.did)
  scenario:
    as: buyers-agent
    deal: [sale, delegated]
    credentials:
      - mandate: manager
        from: buyer
        with:
          sub_delegation: { allowed: true, max_depth: 1 }
          constraints: { aggregate_value: { amount: "800", currency: EUR, window: P30D } }
      - { mandate: buyers-agent, from: manager, parent: manager }
    steps:
      - { offer: seller, terms: { parties: [$manager, $seller] } }
      - accept: seller
      - accept: manager
      - { offer: seller, thread: 2, terms: { parties: [$buyers-agent, $seller] } }
      - accept: seller
        thread: 2
      - { accept: buyers-agent, thread: 2, refuses: true }

aggregate-window-from-proposal:
  description: An agreement leaves the aggregate window by the time of its offer, and not of the agent's later accept.
  breaks: §5.3
  edits:
    - file: acting/aggregate.ts
      find: assent.time
      wrong: (verifier.acts.find((act) => act.hash === hash) ?? assent!).time
  scenario:
    as: buyers-agent
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        with: { constraints: { aggregate_value: { amount: "800", currency: EUR, window: P1D } } }
    steps:
      - offer: seller
      - accept: seller
      - { accept: buyers-agent, after: PT20H }
      - { offer: seller, thread: 2, after: PT6H }
      - { accept: seller, thread: 2 }
      - { accept: buyers-agent, thread: 2, refuses: true }
