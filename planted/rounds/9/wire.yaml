names-folded-by-nfc:
  description: "Member names that are equal after Unicode normalization are refused as duplicates."
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: "names?.has(name)"
      wrong: "[...(names ?? [])].some((seen) => seen.normalize() === name.normalize())"
  request: {"method": "canonicalize", "params": {"input": {"text": "{\"\\u00e9\":1,\"e\\u0301\":2}"}}}

names-lost-after-array:
  description: "Duplicate names are missed across a member whose value is an array, since closing it clears the names seen."
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: "open.pop()"
      within: "onArrayEnd: () => open.pop()"
      wrong: "(open.pop(), open.at(-1)?.clear(), null)"
  request: {"method": "canonicalize", "params": {"input": {"text": "{\"a\":1,\"b\":[],\"a\":2}"}}}

line-separators-escaped:
  description: "The canonical form escapes U+2028 and U+2029, as script-safe encoders do."
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: "serialize(value) as string"
      wrong: "(CLEAN).replaceAll(\"\\u2028\", \"\\\\u2028\").replaceAll(\"\\u2029\", \"\\\\u2029\")"
  request: {"method": "canonicalize", "params": {"input": {"text": "\"a\\u2029b\""}}}

underflow-refused:
  description: "A subnormal number is refused as out of range, as after a strtod that reports ERANGE."
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: "!Number.isFinite(value)"
      wrong: "CLEAN || (value !== 0 && Math.abs(value as number) < 2.2250738585072014e-308)"
  request: {"method": "canonicalize", "params": {"input": {"text": "[1e-310]"}}}

proof-stripped-at-depth:
  description: "The signing form drops every member named proof, those in the body too."
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: "canonicalize(signingForm)"
      wrong: "canonicalize(JSON.parse(JSON.stringify(signingForm, (name, value) => (name === \"proof\" ? undefined : value))))"
  scenario:
    deal: sale
    steps:
      - { offer: buyer, body: {proof: delivery} }

fraction-read-as-nanoseconds:
  description: "The decimals of a time are padded on the left, so .5 is five nanoseconds."
  breaks: §5.3
  edits:
    - file: values/time.ts
      find: "fraction.padEnd(9, \"0\")"
      wrong: "fraction.padStart(9, \"0\")"
  scenario:
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer, with: {expires: "2026-06-01T10:00:00.5Z"}}]
    steps:
      - { offer: buyers-agent, at: "2026-06-01T10:00:00.25Z" }

keyring-cached-per-did:
  description: "A signer's keys are cached by document, so a key that expires during a History goes on signing."
  breaks: §5.1
  edits:
    - file: ledger/documents.ts
      find: "return keyringOf(did, this.#at(did, time), time);"
      before: "const cache = MEMORY(() => new Map<unknown, Keyring>()); const docs = this.#at(did, time); if (docs.length === 1) { if (!cache.has(docs[0])) cache.set(docs[0], keyringOf(did, docs, time)); return cache.get(docs[0])!; }"
  scenario:
    deal: sale
    document_patches: {buyer: {/verificationMethod/0/expires: "2026-06-01T10:00:00Z"}}
    steps:
      - { offer: buyer }
      - { accept: buyer, after: PT2H, counts: false }

revoked-hides-expires:
  description: "A key that has both revoked and expires is judged by revoked alone."
  breaks: §5.1
  edits:
    - file: wire/did.ts
      find: "[method.revoked, method.expires]"
      wrong: "[method.revoked ?? method.expires]"
  scenario:
    deal: sale
    document_patches: {buyer: {/verificationMethod/0/expires: "2026-06-01T08:00:00Z", /verificationMethod/0/revoked: "2027-01-01T00:00:00Z"}}
    steps:
      - { offer: buyer, counts: false }

proofs-checked-once:
  description: "An Object whose proofs held once is not checked again when it is anchored after a rotation."
  breaks: §5.1
  edits:
    - file: ledger/objects.ts
      find: "this.#proven.delete(hash);"
      before: "if (this.#proven.has(hash)) return object!;"
  scenario:
    deal: sale
    rotations: [{actor: buyer, at: "2026-06-01T10:00:00Z", key: second}]
    steps:
      - { offer: buyer, anchor: {object_type: accept}, counts: false }
      - { again: offer, after: PT2H, anchor: {object_type: offer}, counts: false }

ids-unique-among-chain-only:
  description: "An attachment's object_id is not recorded, so a later Object may reuse it."
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: "this.#ids.add(object_id);"
      before: "if (ATTACHMENT_TARGETS.has(type)) { this.#sequences.set(hash, sequence); return; }"
  scenario:
    deal: sale
    steps:
      - { offer: buyer }
      - { accept: buyer }
      - { accept: seller, object: {object_id: "$id:2"}, counts: false }
