ids-unique-per-class:
  description: Chain Objects and attachments have separate sets of ids, so one may reuse the other's object_id.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.#ids.add(object_id)
      wrong: this.#ids.add(`${ATTACHMENT_TARGETS.has(type)} ${object_id}`)
    - file: replay/thread.ts
      find: this.checkUnused(object)
      wrong: "this.checkUnused({ ...object, object_id: `${ATTACHMENT_TARGETS.has(object.type)} ${object.object_id}` })"
  scenario:
    steps:
      - { offer: buyer, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" } }
      - { accept: seller, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" }, counts: false }

ignored-anchor-burns-id:
  description: An object_id is used up before its signer's right to write is checked, so an outsider can block a party's Object.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.machine.admit(act);
      before: |-
        try {
          this.machine.admit(act);
        } catch (error) {
          this.#ids.add(object.object_id);
          throw error;
        }
  scenario:
    steps:
      - offer: buyer
      - { terminate: outsider, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" }, counts: false }
      - { accept: seller, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" } }

attachment-as-predecessor:
  description: A chain Object may name any counted Object with the head's sequence as its predecessor, an accept included.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: object.previous_hash === this.head
      wrong: this.#sequences.get(object.previous_hash) === this.#head.sequence
  scenario:
    steps:
      - play: agreed
      - { execute: buyer, object: { previous_hash: "$hash:accept" }, counts: false }

attachment-rewinds-sequence:
  description: An attachment sets the Thread's current sequence to its own, so one on an older Object makes the next chain Object fail.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.#sequences.set(hash, sequence);
      before: this.#head.sequence = sequence;
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - evidence: buyer
      - { rule: arbiter, milestone: draft, after: PT49H, split: 70/30 }

ties-put-chain-first:
  description: Anchors with one timestamp are replayed with chain Objects before the accepts that precede them.
  breaks: §7.4
  edits:
    - file: replay/replay.ts
      find: history.ledger.map((entry) => verifier.take(entry))
      wrong: |-
        (() => {
          const rank = ({ anchor }: Entry) => (anchor?.object_type === "accept" ? 1 : 0);
          const results: EntryResult[] = [];
          const order = [...history.ledger.entries()].sort(([, a], [, b]) => Number(entryTime(a) - entryTime(b)) || rank(a) - rank(b));
          for (const [index, entry] of order) results[index] = verifier.take(entry);
          return results;
        })()
  scenario:
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
      - { counter_offer: buyer, after: PT0S, terms: { subject: other }, counts: false }

signer-time-within-skew:
  description: Credentials are judged at the Object's own timestamp if that is within five minutes of the anchor.
  breaks: §5.3
  edits:
    - file: replay/replay.ts
      find: identify(this.#sources, object, time)
      wrong: |-
        identify(this.#sources, object, Math.abs(Number(time - instant(object.timestamp))) <= 300e9 ? instant(object.timestamp) : time)
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { expires: "2026-06-01T12:00:00Z" } }
    steps:
      - { offer: buyers-agent, at: "2026-06-01T12:01:00Z", object: { timestamp: "2026-06-01T11:59:00Z" }, counts: false }

receipts-counted-not-matched:
  description: Delivery counts the parties' receipts, so two from one party make up for another's that is missing.
  breaks: §6.4
  edits:
    - file: replay/anchor.ts
      find: isSubset(parties, [...speaksFor, ...recipients])
      wrong: |-
        recipients.filter((did) => parties.includes(did) && !speaksFor.has(did)).length >=
          parties.filter((did) => !speaksFor.has(did)).length
  scenario:
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - { offer: buyer, anchor: { locator: null }, delivered: false }
      - receipt: seller
      - receipt: seller

any-revoke-backs-status:
  description: A change to revoked is backed by a revoke of any attestation in the same Thread.
  breaks: §6.5
  edits:
    - file: replay/status-change.ts
      find: body.revokes === object_hash
      wrong: target.type === "attest"
  scenario:
    steps:
      - { attest: notary, name: first }
      - { attest: notary, name: second }
      - { revoke: notary, of: first }
      - { status: revoked, of: second, backed_by: revoke, counts: false }

false-record-squats-hash:
  description: Only the first record of a hash says its type and Thread, so an outsider's false record voids the party's true one.
  breaks: §6.1
  edits:
    - file: replay/anchor.ts
      find: const object = sources.objects.produce(
      before: |-
        const records = MEMORY(() => new Map<string, string>());
        const record = `${anchor.thread_ref} ${object_type}`;
        if (!records.has(anchor.object_hash)) records.set(anchor.object_hash, record);
        ensure(records.get(anchor.object_hash) === record, "anchor/agrees");
  scenario:
    steps:
      - { offer: buyer, anchor: { object_type: memorandum, anchored_by: $outsider }, counts: false }
      - { again: offer, anchor: { object_type: offer, anchored_by: $buyer } }

erasable-by-head-window:
  description: A notary's Thread is erasable once its newest attestation has no open window, whatever an earlier one has.
  breaks: convention
  edits:
    - file: notarization/notary.ts
      find: "[...this.#attestations.values()].some((each) => each.isWindowOpen(now))"
      wrong: this.#head.isWindowOpen(now)
  scenario:
    artifacts:
      pool: { id: "urn:anp:trustlist:pool", version: 1, members: [$witness-1, $witness-2] }
    steps:
      - attest: notary
        body: { quorum: { witness_pool: "$pin:pool", selection: vrf, n: 2, m: 2, witness_window: PT2H } }
      - attest: notary
    ends: { erasable: false }

held-act-backdated:
  description: A held act that is approved takes effect from its own anchor, so its window starts before the approve.
  breaks: convention
  edits:
    - file: replay/replay.ts
      find: this.#apply(held.object, again)
      wrong: "this.#apply(held.object, { ...again, time: held.act.time })"
  scenario:
    credentials:
      - mandate: sellers-agent
        from: seller
        with:
          constraints:
            max_value: { amount: "1", currency: USDC.e }
            escalation_threshold: { amount: "0.0005", currency: USDC.e }
    steps:
      - play: executed
      - { assert: sellers-agent, name: held, counts: false }
      - { approve: seller, of: held, after: PT20H }
      - wait: PT10H
    ends: { state: ASSERTED }
