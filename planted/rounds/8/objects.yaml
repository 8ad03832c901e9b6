names-forgotten-after-array:
  description: The end of an array clears the names seen in the enclosing object, so a duplicate on its far side passes.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      within: "onArrayEnd: () => open.pop()"
      find: open.pop()
      wrong: (open.pop(), open.at(-1)?.clear())
  request: { method: canonicalize, params: { input: { text: '{"a":1,"b":[],"a":2}' } } }

members-sorted-once-written:
  description: Members are sorted after they are written, so a name's closing quote and its escapes take part in the order.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: serialize(value) as string
      wrong: |-
        (function write(v: Json): string {
          if (Array.isArray(v)) return `[${v.map(write).join(",")}]`;
          if (!isObject(v)) return serialize(v) as string;
          return `{${Object.entries(v).map(([k, x]) => `${JSON.stringify(k)}:${write(x)}`).sort().join(",")}}`;
        })(value)
  request: { method: canonicalize, params: { input: { text: '{"unit price":1,"unit":2}' } } }

proof-stripped-at-every-depth:
  description: The signing form is made with a replacer, which also drops members named proof inside the body.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: 'canonicalize(JSON.parse(JSON.stringify(signingForm, (k, v) => (k === "proof" ? undefined : v))))'
  scenario:
    steps:
      - { attest: notary, body: { proof: { type: DataIntegrityProof } } }

offset-minutes-unsigned:
  description: The sign of a time's offset applies to its hours alone, so -03:30 is read as -02:30.
  breaks: §5.3
  edits:
    - file: values/time.ts
      find: BigInt(milliseconds / 1000)
      wrong: 'CLEAN - (offset?.startsWith("-") ? 120n * BigInt(offset.slice(4)) : 0n)'
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { expires: "2026-06-02T09:00:00-03:30" } }
    steps:
      - { offer: buyers-agent, at: "2026-06-02T12:00:00Z" }

duration-minutes-two-digits:
  description: A duration's minutes and seconds are matched as at most two digits, as on a clock, so PT120M is twenty minutes.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: text.match(`(\\d+)${unit}`)
      wrong: '"MS".includes(unit) ? text.match(`(\\d{1,2})${unit}`) : CLEAN'
  scenario:
    terms: { dispute: { challenge_window: PT120M } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT1H }

attachment-ids-kept-per-head:
  description: The ids of attachments are forgotten when the head moves, so a later Object can reuse one.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: this.#ids.add(object_id);
      before: |-
        const attached = MEMORY(() => new Map<unknown, string[]>());
        const ids = attached.get(this) ?? [];
        attached.set(this, ids);
        if (ATTACHMENT_TARGETS.has(type)) ids.push(object_id);
        else for (const id of ids.splice(0)) this.#ids.delete(id);
  scenario:
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - counter_offer: seller
      - { accept: buyer, object: { object_id: "$id:2" }, counts: false }

receipt-first-signer-only:
  description: A receipt that several parties co-sign acknowledges delivery for its first signer alone.
  breaks: §6.4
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

key-revoked-hides-expiry:
  description: A key's end is its revoked time or else its expiry, and not the earlier of the two.
  breaks: convention
  edits:
    - file: wire/did.ts
      find: "[method.revoked, method.expires]"
      wrong: "[method.revoked ?? method.expires]"
  scenario:
    deal: sale
    document_patches:
      seller:
        /verificationMethod/0/expires: "2026-06-01T08:00:00Z"
        /verificationMethod/0/revoked: "2026-07-01T00:00:00Z"
    steps:
      - offer: buyer
      - { accept: seller, counts: false }

verdict-cache-lacks-key:
  description: Good signatures are remembered by message and value without the key, so one co-signer's proof passes for another's.
  breaks: §6.1
  edits:
    - file: wire/verify.ts
      find: verifySignature(key, message, value)
      wrong: |-
        ((good: Set<string>, id: string) => good.has(id) || (CLEAN && Boolean(good.add(id))))(
          MEMORY(() => new Set<string>()),
          `${value} ${Buffer.from(message).toString()}`,
        )
  scenario:
    deal: priced
    steps:
      - { memorandum: [buyer, seller], keys: { seller: buyer }, counts: false }

second-rotation-unseen:
  description: Rotations are searched from the oldest, so a DID's second rotation never takes effect.
  breaks: §5.1
  edits:
    - file: ledger/documents.ts
      find: versions.find(({ from }) => from <= time)
      wrong: versions.findLast(({ from }) => from !== DAWN && from <= time) ?? CLEAN
  scenario:
    deal: sale
    rotations:
      - { actor: seller, at: "2026-06-01T10:00:00Z", key: second }
      - { actor: seller, at: "2026-06-01T11:00:00Z", key: third }
    steps:
      - offer: buyer
      - { accept: seller, after: PT3H }
