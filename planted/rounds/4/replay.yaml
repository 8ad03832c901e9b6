outsider-burns-object-id:
  description: An Object's id is used up before its signers are checked, so an outsider's anchor can block a party's.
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
    deal: priced
    steps:
      - offer: buyer
      - { terminate: outsider, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" }, counts: false }
      - { accept: seller, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" } }

attachment-rewinds-sequence:
  description: An attachment sets the Thread's sequence to its own, so one on an older Object winds the count back.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.#sequences.set(hash, sequence);
      before: this.#head.sequence = sequence;
  scenario:
    steps:
      - { attest: notary, name: first }
      - attest: notary
      - { revoke: notary, of: first }
      - attest: notary

ids-unique-by-class:
  description: Chain Objects and attachments keep their ids apart, so one of each may share an id.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.checkUnused(object)
      wrong: "ATTACHMENT_TARGETS.has(object.type) ? this.checkUnused({ ...object, object_id: `+${object.object_id}` }) : CLEAN"
    - file: replay/thread.ts
      find: this.#ids.add(object_id)
      wrong: "ATTACHMENT_TARGETS.has(type) ? this.#ids.add(`+${object_id}`) : CLEAN"
  scenario:
    deal: priced
    steps:
      - { offer: buyer, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" } }
      - { accept: seller, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" }, counts: false }

store-keyed-by-id:
  description: The store keeps one Object for each Thread and id, so a later one that is handed in displaces the anchored one.
  breaks: §6.1
  edits:
    - file: ledger/objects.ts
      find: this.#byHash.set(hash, object);
      before: |-
        for (const [key, other] of this.#byHash) {
          if (other.object_id === object.object_id && other.thread_ref === object.thread_ref) this.#byHash.delete(key);
        }
  scenario:
    deal: priced
    steps:
      - { offer: buyer, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" } }
      - { terminate: outsider, object: { object_id: "urn:uuid:11111111-1111-4111-8111-111111111111" }, counts: false }

revoke-backs-any-status:
  description: A revoke of one attestation backs the status revoked on any earlier attestation of its Thread.
  breaks: §6.5
  edits:
    - file: replay/status-change.ts
      find: body.revokes === object_hash
      wrong: CLEAN || (target!.type === "attest" && target!.sequence < backing!.sequence)
  scenario:
    steps:
      - { attest: notary, name: first }
      - attest: notary
      - revoke: notary
      - { status: revoked, of: first, backed_by: revoke, counts: false }

receipts-counted:
  description: Delivery is judged by the number of receipts from other parties, so two from one party stand for another's.
  breaks: convention
  edits:
    - file: replay/anchor.ts
      find: isSubset(parties, [...speaksFor, ...recipients])
      wrong: recipients.filter((did) => parties.includes(did) && !speaksFor.has(did)).length >= parties.filter((did) => !speaksFor.has(did)).length
  scenario:
    deal: priced
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - { offer: buyer, anchor: { locator: null }, delivered: false }
      - receipt: seller
      - receipt: seller

former-party-still-writes:
  description: The set of authorized writers only grows, so a party that an amendment removed can still act in the Thread.
  breaks: §6.1
  edits:
    - file: contracting/agreement.ts
      find: this.#current = amendment;
      before: |-
        const former = MEMORY(() => new Map<object, string[]>());
        former.set(this, [...(former.get(this) ?? []), ...this.terms.parties]);
    - file: contracting/agreement.ts
      find: BY_A_PARTY.includes(act.type)
      wrong: CLEAN && !MEMORY(() => new Map<object, string[]>()).get(this)?.some((did) => act.speaksFor.has(did))
  scenario:
    terms: { parties: [$buyer, $seller, $broker] }
    steps:
      - play: agreed
      - { amend: [buyer, seller, broker], terms: { parties: [$buyer, $seller] } }
      - { execute: broker, counts: false }

link-by-sequence:
  description: A chain Object with the next sequence may name any counted Object at the head's sequence, such as an accept, as its predecessor.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: object.previous_hash === this.head
      wrong: this.#sequences.get(object.previous_hash) === this.#head.sequence
  scenario:
    steps:
      - play: agreed
      - { execute: buyer, object: { previous_hash: "$hash:accept" }, counts: false }

held-act-keeps-its-time:
  description: An act that waited for its Principal is judged at the time of its own anchor, so its window starts before the approve.
  breaks: convention
  edits:
    - file: replay/replay.ts
      find: "{ ...held.act, time: act.time }"
      wrong: held.act
  scenario:
    credentials:
      - mandate: sellers-agent
        from: seller
        with: { constraints: { max_value: { amount: "1", currency: USDC.e }, escalation_threshold: { amount: "0.0005", currency: USDC.e } } }
    steps:
      - play: executed
      - { assert: sellers-agent, name: claim, counts: false }
      - { approve: seller, of: claim, after: PT10H }
      - wait: PT20H
    ends: { state: ASSERTED }
