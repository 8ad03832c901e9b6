attachment-ids-lapse-with-head:
  description: The ids of attachments are kept with the head, and are forgotten when it moves.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.#ids.add(object_id);
      before: |-
        const all = MEMORY(() => new Map<unknown, string[]>());
        if (ATTACHMENT_TARGETS.has(type)) all.set(this, [...(all.get(this) ?? []), object_id]);
        else { for (const id of all.get(this) ?? []) this.#ids.delete(id); all.delete(this); }
  scenario:
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - { counter_offer: seller, terms: { price: { amount: "600" } } }
      - { accept: buyer, object: { object_id: "$id:2" }, counts: false }

attachment-rewinds-sequence:
  description: Every Object sets the Thread's last sequence, so an attachment to an older Object rewinds it.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.#sequences.set(hash, sequence);
      before: "this.#head = { hash: this.#head.hash, sequence };"
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - evidence: buyer
      - { dispute: buyer, milestone: final }

receipt-of-first-signer:
  description: A co-signed receipt acknowledges for its first signer alone.
  breaks: convention
  edits:
    - file: replay/anchor.ts
      find: ({ signers }) => signers
      wrong: '({ signers }: AnpObject) => signers.slice(0, 1)'
  scenario:
    deal: sale
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - { offer: buyer, anchor: { locator: null } }
      - receipt: [seller, carrier]

any-revoke-backs-status:
  description: Any revoke of the Thread backs the status `revoked` of any of its attestations.
  breaks: §6.5
  edits:
    - file: replay/status-change.ts
      find: body.revokes === object_hash
      wrong: target!.type === "attest"
  scenario:
    steps:
      - { attest: notary, name: first }
      - { attest: notary, name: second }
      - { revoke: notary, of: first }
      - { status: revoked, of: second, backed_by: revoke, counts: false }

failed-proof-remembered:
  description: An Object whose proof failed once is not checked again, although its signer's key may be published by then.
  breaks: convention
  edits:
    - file: ledger/objects.ts
      find: this.#proven.delete(hash);
      before: |-
        const tried = MEMORY(() => new Set<string>());
        ensure(!tried.has(hash) || this.#proven.has(hash), "anchor/available");
        tried.add(hash);
  scenario:
    deal: sale
    rotations: [{ actor: seller, at: "2026-06-01T12:00:00Z", key: second }]
    steps:
      - offer: buyer
      - { accept: seller, keys: { seller: second }, counts: false }
      - { again: accept, after: PT4H }
