# Linking, terms, co-signing and delivery.

attachment-takes-heads-sequence:
  description: An attachment copies the sequence of the Thread's head, and not of its target.
  breaks: §6.1
  edits:
    - file: acting/draft.ts
      find: situation.object(threadRef, target).sequence
      wrong: situation.object(threadRef, situation.head(threadRef) ?? target!).sequence
  scenario:
    as: buyer
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { evidence: buyer, of: dispute }

later-fork-wins:
  description: Of two chain Objects that parties signed against one predecessor, the agent takes the later for the head.
  breaks: §7.4
  edits:
    - file: acting/situation.ts
      find: this.timestamp = history.now;
      before: |-
        MEMORY(() => [] as string[]).push(...history.ledger.flatMap(({ anchor }) => anchor?.object_hash ?? []));
    - file: acting/situation.ts
      find: return this.verifier.threadAt(threadRef, this.now)?.head;
      before: |-
        const head = this.verifier.threadAt(threadRef, this.now)?.head;
        const parent = head && this.object(threadRef, head).previous_hash;
        const parties = this.agreement(threadRef)?.terms.parties ?? [];
        const latest = MEMORY(() => [] as string[]).findLast((hash) => {
          const rival = MODULE("rejection").unlessRejected(() => this.object(threadRef, hash));
          return parent && rival?.previous_hash === parent && rival.signers.some(({ did }) => parties.includes(did));
        });
        if (latest) return latest;
  scenario:
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - { counter_offer: seller, name: first, terms: { price: { amount: "600" } } }
      - { counter_offer: seller, extends: offer, terms: { price: { amount: "700" } }, counts: false }
      - accept: buyer

proposer-does-not-accept:
  description: The agent takes its own offer or counter-offer for its assent, and so anchors no accept of it.
  breaks: §7.4
  edits:
    - file: acting/publish.ts
      find: checkMaySign(situation, draft);
      before: |-
        if (draft.type === "accept") {
          const accepted = situation.acts(draft.thread_ref).find(({ hash }) => hash === draft.body.accepts_hash);
          if (accepted?.signers.includes(situation.self.signer.did)) return {};
        }
  scenario:
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - accept: seller
      - accept: buyer

changes-merged-deeply:
  description: A changed member of the terms is merged into the old one, so what it leaves out survives.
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
    deal: sale
    steps:
      - { offer: buyer, terms: { penalty: { late_delivery: 10%, non_delivery: 100% } } }
      - { counter_offer: seller, terms: { penalty: { late_delivery: null } } }

proofs-in-order-of-arrival:
  description: The first signer appends the others' proofs as they came, and not in the order of the signers.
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

cosigner-wants-the-call:
  description: A co-signer tries the draft's anchor without the first signer's call, and refuses what then fails for lack of it.
  breaks: §6.2.1
  edits:
    - file: acting/cosigning.ts
      find: explain(error).reason !== "contract/record"
      wrong: "true"
  scenario:
    as: panellist-2
    deal: appealable
    steps:
      - { play: ruled, split: 100/0 }
      - appeal: buyer
      - { rule: [panellist-1, panellist-2], split: 0/100 }
      - enforce: [panellist-1, panellist-2]

cosigners-get-no-copy:
  description: The finished Object is not delivered to its co-signers, on the ground that they have seen the draft.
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

one-counterparty:
  description: An Object goes to the first party other than the agent, as if there were always just one.
  breaks: §6.4
  edits:
    - file: acting/delivery.ts
      find: terms?.parties ?? []
      wrong: (terms?.parties ?? []).filter((did) => did !== situation.self.signer.did).slice(0, 1)
  scenario:
    as: arbiter
    steps:
      - play: disputed
      - { rule: arbiter, after: PT49H, split: 70/30 }
