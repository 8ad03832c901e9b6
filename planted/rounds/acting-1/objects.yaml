# Linking, what Objects say, co-signing and delivery.

evidence-takes-sequence-of-head:
  description: Evidence takes the head's sequence, which is not its dispute's once another milestone has moved. The trial then refuses it.
  breaks: §6.1
  edits:
    - file: acting/draft.ts
      find: situation.object(threadRef, target).sequence
      wrong: 'situation.object(threadRef, type === "evidence" ? (situation.head(threadRef) ?? target) : target).sequence'
  scenario:
    as: buyer
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { evidence: buyer, of: dispute }

dispute-extends-its-assert:
  description: A dispute is linked to the assert that it answers, although the head has moved on. The trial then refuses it.
  breaks: §6.1
  edits:
    - file: acting/draft.ts
      find: const head = situation.head(threadRef);
      before: |-
        const phase = situation.tranches(threadRef)?.phaseOf(MODULE("acting/tranche").milestoneOf(body));
        if (type === "dispute" && phase?.state === "ASSERTED" && "asserter" in phase) {
          const answered = phase.outcome.anchor;
          return { sequence: situation.object(threadRef, answered).sequence + 1, previous_hash: answered };
        }
  scenario:
    as: buyer
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: draft }

amend-builds-on-terms-in-force:
  description: Changes are made to the terms in force, so a second amend silently undoes one that still waits.
  breaks: convention
  edits:
    - file: acting/body.ts
      find: situation.latestTerms(thread_ref)
      wrong: situation.agreement(thread_ref)?.terms
  scenario:
    as: buyer
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: 1500 units } } }
      - { amend: [buyer, seller], terms: { subject: gift wrapped } }

changes-are-merged-into-members:
  description: A changed member that is an object is merged into the old one, so what the change leaves out survives.
  breaks: convention
  edits:
    - file: acting/body.ts
      find: terms.set(name, value)
      wrong: |-
        terms.set(
          name,
          MODULE("wire/json").isObject(value) && MODULE("wire/json").isObject(terms.get(name))
            ? { ...(terms.get(name) as JsonObject), ...(value as JsonObject) }
            : value,
        )
  scenario:
    as: seller
    terms: { penalty: { late_delivery: 10%, non_delivery: 50% } }
    steps:
      - offer: buyer
      - { counter_offer: seller, terms: { penalty: { late_delivery: null } } }

proofs-stay-in-order-of-arrival:
  description: The first signer appends the others' proofs as they came, and not in the signers' order. Its own check then refuses the Object.
  breaks: §6.3
  edits:
    - file: acting/publish.ts
      find: draft.signers.flatMap(({ did }) => proofs.find((each) => each.did === did) ?? [])
      wrong: "[...proofs]"
  scenario:
    as: buyer
    deal: blank
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - memorandum: [buyer, seller, carrier]

cosigner-leaves-the-trial-to-the-lead:
  description: A co-signer checks its own authority and leaves the Thread's state to the first signer, so it signs an amend of a rescinded agreement.
  breaks: §7.4
  edits:
    - file: acting/cosigning.ts
      find: rehearseAnchor(situation, draft)
      wrong: undefined
  scenario:
    as: seller
    steps:
      - play: executed
      - { rescind: [buyer, seller], split: 50/50 }
      - { amend: [buyer, seller], terms: { subject: gift wrapped }, refuses: true }

cosigners-get-no-final-object:
  description: Co-signers are taken to have the Object, though they have seen only a draft with no proofs.
  breaks: §6.4
  edits:
    - file: acting/delivery.ts
      find: return [...recipients];
      before: for (const { did } of draft.signers) recipients.delete(did);
  scenario:
    as: buyer
    deal: sale
    steps:
      - play: agreed
      - { amend: [buyer, seller], terms: { subject: gift wrapped } }

disputes-reach-only-payer-and-provider:
  description: Once a Thread is executed, Objects go to the payer and the provider, and to no further party.
  breaks: §6.4
  edits:
    - file: acting/delivery.ts
      find: terms?.parties ?? []
      wrong: |-
        (CLEAN).filter((did) => {
          if (!situation.tranches(thread_ref)?.escrow) return true;
          const { payer, provider } = situation.deal(thread_ref);
          return did === payer || did === provider;
        })
  scenario:
    as: seller
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - play: executed
      - assert: seller
