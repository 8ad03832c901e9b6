index-names-sort-first:
  description: Members are sorted into a new object before it is written, so names that look like array indexes come first and in numeric order.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: serialize(value) as string
      wrong: JSON.stringify(JSON.parse(CLEAN))
  request: { method: canonicalize, params: { input: { text: '{"9":1,"10":2}' } } }

line-separators-escaped:
  description: The canonical form escapes U+2028 and U+2029, as serializers that are safe for scripts do.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: serialize(value) as string
      wrong: CLEAN.replace(/[\u2028\u2029]/g, (mark) => "\\u" + mark.charCodeAt(0).toString(16))
  request: { method: canonicalize, params: { input: { text: '["a\u2028b"]' } } }

wrapped-proof-not-signed:
  description: The signing form drops a member named proof at every depth, so also that of a credential wrapped in the body.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: |-
        canonicalize(JSON.parse(JSON.stringify(signingForm, (name, member) => (name === "proof" ? undefined : member))))
  scenario:
    steps:
      - { attest: notary, body: { credential: { proof: { type: DataIntegrityProof } } } }

hash-omits-empty-lists:
  description: An Object's hash is taken over a model that leaves out members whose value is an empty list.
  breaks: §6.3
  edits:
    - file: ledger/objects.ts
      find: digest(registry.suite(object.suite).hash, object)
      wrong: &without-empty |-
        digest(registry.suite(object.suite).hash, JSON.parse(JSON.stringify(object), function (this: unknown, _name, member) {
          return !Array.isArray(this) && Array.isArray(member) && member.length === 0 ? undefined : member;
        }))
    - file: wire/verify.ts
      find: digest(registry.suite(object.suite).hash, object)
      wrong: *without-empty
  scenario:
    steps:
      - { offer: buyer, body: { /terms/acceptance_criteria: [] } }

cosigners-keys-pooled:
  description: The keys of all signers go into one key set, so one signer's key verifies another's proof.
  breaks: §5.1
  edits:
    - file: wire/verify.ts
      find: all.filter((key) => key.algorithm.name === alg)
      wrong: signers.flatMap((signer) => keysOf(signer.did).keys).filter((key) => key.algorithm.name === alg)
  scenario:
    deal: blank
    steps:
      - { memorandum: [buyer, seller], keys: { seller: buyer }, counts: false }

null-passes-for-absent:
  description: A body is validated with its null members taken as absent, so null passes for any optional member.
  breaks: §6.1
  edits:
    - file: wire/envelope.ts
      find: object.body
      wrong: |-
        JSON.parse(JSON.stringify(object.body), function (this: unknown, _name, member) {
          return member === null && !Array.isArray(this) ? undefined : member;
        })
  scenario:
    steps:
      - { offer: buyer, body: { /terms/price: null }, counts: false }

western-offset-minutes:
  description: The sign of a time's offset is applied to its hours only, so -03:30 is read as -02:30.
  breaks: §5.3
  edits:
    - file: values/time.ts
      find: BigInt(milliseconds / 1000)
      wrong: |-
        CLEAN - (offset?.startsWith("-") ? BigInt(Number(offset.slice(4)) * 120) : 0n)
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { expires: "2026-06-01T06:00:00-03:30" } }
    steps:
      - offer: buyers-agent

seconds-lost-after-hours:
  description: A duration's seconds are read only if they follow the T or the minutes, so PT1H30S is one hour.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: seconds += BigInt(
      before: if (unit === "S" && !/[TM]\d+S/.test(text)) continue;
  scenario:
    terms: { dispute: { challenge_window: PT1H900S } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT1H10M }

middle-document-skipped:
  description: Only a DID's original and newest documents are kept, so the original stands in for those between them.
  breaks: §5.1
  edits:
    - file: ledger/documents.ts
      find: versions.find(({ from }) => from <= time)
      wrong: "[...versions.slice(0, 1), ...versions.slice(-1)].find(({ from }) => from <= time)"
  scenario:
    rotations:
      - { actor: buyer, at: "2026-06-01T10:00:00Z", key: second }
      - { actor: buyer, at: "2026-06-01T14:00:00Z", key: third }
    steps:
      - { offer: buyer, at: "2026-06-01T11:00:00Z" }
      - { accept: buyer, at: "2026-06-01T15:00:00Z" }
