object-id-unique-everywhere:
  description: One set of object ids serves all Threads, so an id used in one is refused in another.
  breaks: §6.1
  edits:
    - file: replay/replay.ts
      find: if (thread) thread.admit(object, act);
      before: ensure(![...this.#counted.values()].some((it) => it.object_id === object.object_id), "object/once");
  scenario:
    steps:
      - { offer: buyer, object: { object_id: "$id:77" } }
      - { offer: buyer, thread: 2, object: { object_id: "$id:77" } }

refused-object-uses-its-id:
  description: An object id is noted once the linkage holds, before the writer is checked, so an outsider can use it up.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.machine.admit(act);
      before: |-
        try { this.machine.admit(act); } catch (error) { this.#ids.add(object.object_id); throw error; }
  scenario:
    steps:
      - offer: buyer
      - { terminate: outsider, object: { object_id: "$id:77" }, counts: false }
      - { accept: seller, object: { object_id: "$id:77" } }

attachment-sequence-of-head:
  description: An attachment's sequence is held against the head's, and not its target's.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: object.sequence === sequence
      wrong: object.sequence === this.#head.sequence
  scenario:
    steps:
      - { attest: notary, name: first }
      - attest: notary
      - { revoke: notary, of: first }

proofs-checked-once:
  description: An Object whose proofs have held once is not checked again, although its key is gone by the anchor that would count.
  breaks: §5.1
  edits:
    - file: ledger/objects.ts
      find: this.#proven.delete(hash);
      before: if (this.#proven.has(hash)) return object!;
  scenario:
    rotations: [{ actor: buyer, at: "2026-06-01T10:00:00Z", key: second }]
    steps:
      - offer: buyer
      - accept: buyer
      - { execute: buyer, name: early, counts: false }
      - accept: seller
      - { again: early, after: PT2H, counts: false }

beacon-before-deadlines:
  description: A beacon is handed to a Thread before its deadlines have passed, so it draws no replacement unless another entry came first.
  breaks: §9.4
  edits:
    - file: replay/replay.ts
      find: machine.advance?.(time);
      within: |-
        machine.advance?.(time);
                  machine.beacon(
      before: machine.beacon(beacon!.value, time); machine.advance?.(time); continue;
  scenario:
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-1
      - { beacon: arbiter-2, after: PT121H }
      - { rule: arbiter-2, split: 100/0 }
