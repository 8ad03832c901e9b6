proofs-checked-once:
  description: Proofs that held at an anchor which did not count are not checked again when the Object is anchored after a rotation.
  breaks: §5.1
  edits:
    - file: ledger/objects.ts
      find: this.#proven.delete(hash);
      before: if (this.#proven.has(hash)) return object;
  scenario:
    deal: sale
    rotations: [{ actor: seller, at: "2026-06-01T12:00:00Z", key: second }]
    steps:
      - offer: buyer
      - { accept: seller, name: early, anchor: { object_type: approve }, counts: false }
      - { again: early, after: PT4H, anchor: { object_type: accept }, counts: false }

ids-unique-by-class:
  description: Chain Objects and attachments keep their ids apart, so one of each may share an id.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.checkUnused(object);
      before: |-
        const classes = MEMORY(() => new Map<string, boolean>());
        const other = classes.get(object.object_id) === !ATTACHMENT_TARGETS.has(object.type);
        if (other) object = { ...object, object_id: `${object.object_id} again` };
    - file: replay/thread.ts
      find: this.#ids.add(object_id);
      before: MEMORY(() => new Map<string, boolean>()).set(object_id, ATTACHMENT_TARGETS.has(type));
  scenario:
    deal: sale
    steps:
      - offer: buyer
      - { accept: seller, object: { object_id: "$id:1" }, counts: false }

attachment-rewinds-sequence:
  description: The next sequence follows the last Object that counted, even an attachment to an earlier link.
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

receipts-counted-not-matched:
  description: Delivery counts the receipts of other parties, so two from one of them stand in for a third party's.
  breaks: §6.4
  edits:
    - file: replay/anchor.ts
      find: isSubset(parties, [...speaksFor, ...recipients])
      wrong: |-
        recipients.filter((did) => parties.includes(did) && !speaksFor.has(did)).length >=
          parties.filter((did) => !speaksFor.has(did)).length
  scenario:
    deal: sale
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - { offer: buyer, anchor: { locator: null }, delivered: false }
      - receipt: seller
      - receipt: seller

bond-does-not-wake-thread:
  description: Only calls on the escrow itself wake its Thread, so a performance bond that completes the funding is seen too late.
  breaks: §7.4
  edits:
    - file: replay/replay.ts
      find: if (escrow) this.#advance(escrow.opening.thread_ref, time);
      before: if (call.method.startsWith("bond.")) return result;
  scenario:
    deal: guaranteed
    steps:
      - play: agreed
      - escrow.open: buyer
      - execute: buyer
      - escrow.fund: buyer
      - { bond.post: seller, role: performance, amount: 200 units }
      - wait: PT2H
    ends: { state: EXECUTED }

outcome-compared-in-order:
  description: An anchor's outcome is compared with the enforce's by JSON.stringify, so the order of its members matters.
  breaks: §6.3
  edits:
    - file: replay/anchor.ts
      find: canonicalize(outcome) === canonicalize(object.body.outcome ?? null)
      wrong: JSON.stringify(outcome) === JSON.stringify(object.body.outcome ?? null)
  scenario:
    steps:
      - play: asserted
      - { enforce: seller, after: PT25H }
  respell:
    - { pattern: '("basis":"[a-z_]+"),("basis_anchor":"[^"]+")', as: "$2,$1" }
