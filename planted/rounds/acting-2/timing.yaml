# Deciding and waking, and the clocks of witnesses and arbiters.

works-before-top-up:
  description: The provider starts work once an execute has been funded, although an amendment still waits for the escrow to be raised.
  breaks: §7.4
  edits:
    - file: acting/wants-work.ts
      find: if (agreement?.report(situation.now).state !== "EXECUTED") return false;
      before: |-
        if (agreement?.tranches?.escrow && agreement.report(situation.now).state === "ACCEPTED") {
          const own = ownParty(situation, agreement.terms);
          const held = agreement.tranches.escrow;
          const isBound = held.opening.parties.some(({ did, account }) => did === own && account === situation.self.account);
          return isBound && conditionsAgree(held, situation.deal(threadRef));
        }
  scenario:
    as: seller
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: 1500 units } } }
      - { decide: seller, wants: work, for: PT1H, does: { perform: false } }

sleeps-by-clause-window:
  description: The asserter waits out the clause's challenge window before it decides to enforce, although its milestone has a shorter one.
  breaks: convention
  edits:
    - file: acting/wants-due.ts
      find: standsFrom(tranches, milestone)
      wrong: |-
        situation.acts(thread_ref).find(({ hash }) => hash === outcome!.anchor)!.time + (deal.whole.window ?? 0n)
  scenario:
    as: seller
    deal: staged
    steps:
      - play: executed
      - { decide: seller, wants: due, milestone: final, done: true, for: PT12H, does: { assert: true, enforce: true } }

agent-misses-own-assert:
  description: An Agent that stands for a party looks for its own DID as the asserter, so it never enforces what it asserted for its Principal.
  breaks: convention
  edits:
    - file: acting/wants-due.ts
      find: outcome.enforcers?.includes(party)
      wrong: outcome!.enforcers?.includes(situation.self.signer.did)
  scenario:
    as: sellers-agent
    credentials:
      - mandate: sellers-agent
        from: seller
        with:
          constraints:
            max_value: { amount: "5000", currency: USDC.e }
            escalation_threshold: { amount: "1000", currency: USDC.e }
    steps:
      - play: executed
      - { decide: sellers-agent, wants: due, done: true, for: P2D, does: { assert: true, enforce: true } }

one-ruling-deadline:
  description: An arbiter counts its deadline from the close of evidence in every turn, so a panel or a replacement thinks itself too late.
  breaks: §9.4
  edits:
    - file: acting/deadlines.ts
      find: now >= phase.schedule.opens
      wrong: CLEAN && now < phase.schedule.opens + MODULE("values/time").duration(phase.clause.ruling_deadline)
  scenario:
    as: panellist-1
    deal: appealable
    steps:
      - play: disputed
      - { rule: [panellist-1, panellist-2], after: PT121H, split: 0/100 }

witness-window-from-own-timestamp:
  description: A witness counts its window from the attestation's own timestamp, and not from its anchor.
  breaks: §8.3
  edits:
    - file: acting/deadlines.ts
      find: const tranches = situation.tranches(draft.thread_ref);
      before: |-
        if (draft.type === "witness") {
          const time = MODULE("values/time");
          const { timestamp, body } = situation.object(draft.thread_ref, draft.body.attestation_hash as string);
          const window = (body.quorum as { witness_window?: string } | undefined)?.witness_window;
          if (window && now >= time.instant(timestamp as string) + time.duration(window)) ensure(false, "witness/in-window");
        }
  scenario:
    as: ann
    artifacts:
      pool: { id: pool, members: [$ann, $bob, $cy] }
    steps:
      - attest: notary
        object: { timestamp: "2026-06-01T08:00:00Z" }
        body:
          quorum: { witness_pool: "$pin:pool", selection: explicit, witness_set: [$ann, $bob, $cy], n: 3, m: 2, witness_window: PT2H }
      - { witness: ann, after: PT90M }
