sorted-into-an-object:
  description: Members are sorted into a fresh object and then stringified, so names that look like array indexes come first, by number.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: serialize(value) as string
      wrong: JSON.stringify(JSON.parse(CLEAN))
  request: { method: canonicalize, params: { input: { text: '{"9":1,"10":2}' } } }

c1-controls-escaped:
  description: The canonical form escapes all that Unicode calls a control character, so also U+007F to U+009F.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: serialize(value) as string
      wrong: |-
        (CLEAN).replace(/[\u007f-\u009f]/g, (c) => "\\u00" + c.charCodeAt(0).toString(16))
  request: { method: canonicalize, params: { input: { text: '"a\u0085b"' } } }

names-forgotten-after-a-child:
  description: The names seen so far are dropped when a nested object ends, so a duplicate that follows one is missed.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      within: "onObjectEnd: () => open.pop(),"
      find: open.pop()
      wrong: (open.pop(), open.at(-1)?.clear(), undefined)
  request: { method: canonicalize, params: { input: { text: '{"a":1,"b":{"c":2},"a":3}' } } }

proof-stripped-at-any-depth:
  description: The signing form is made by a filter that drops every member named proof, also that of a credential wrapped in the body.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: |-
        canonicalize(JSON.parse(JSON.stringify(signingForm, (name, value) => (name === "proof" ? undefined : value))))
  scenario:
    steps:
      - { attest: notary, body: { credential: { proof: { type: DataIntegrityProof } } } }

store-keeps-one-object-an-id:
  description: The store of Objects skips one whose Thread and object_id it has seen, although the first may never count.
  breaks: §6.1
  edits:
    - file: ledger/objects.ts
      find: this.#byHash.has(hash)
      wrong: |-
        [...this.#byHash.values()].some((it) => it.object_id === object.object_id && it.thread_ref === object.thread_ref)
  scenario:
    deal: sale
    steps:
      - offer: buyer
      - { accept: outsider, object: { object_id: "$id:90" }, counts: false }
      - { accept: seller, object: { object_id: "$id:90" } }

offset-minutes-lose-their-sign:
  description: The sign of a UTC offset is applied to its hours alone, so -03:30 is read as -02:30.
  breaks: §5.3
  edits:
    - file: values/time.ts
      find: milliseconds / 1000
      wrong: |-
        (CLEAN) - (offset!.startsWith("-") ? 120 * Number(offset!.slice(4)) : 0)
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { expires: "2026-06-01T06:00:00-03:30" } }
    steps:
      - offer: buyers-agent

attachment-takes-the-heads-sequence:
  description: An attachment's sequence is held against the head's, which is its target's only until the chain moves on.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: object.sequence === sequence
      wrong: object.sequence === this.#head.sequence
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { evidence: buyer, of: dispute }

receipt-read-for-its-first-signer:
  description: A receipt that several parties sign acknowledges the Object for the first of them only.
  breaks: convention
  edits:
    - file: replay/anchor.ts
      find: ({ signers }) => signers
      wrong: "({ signers }: AnpObject) => signers.slice(0, 1)"
  scenario:
    deal: sale
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - { offer: buyer, anchor: { locator: null }, delivered: true }
      - receipt: [seller, carrier]
