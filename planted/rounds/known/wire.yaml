wire-middle-proof:
  description: Of three or more proofs, only the first and the last are verified.
  breaks: §6.3
  edits:
    - file: wire/verify.ts
      find: "!keys.some((key) => verifySignature(key, message, value))"
      wrong: (index === 0 || index === proofs.length - 1) && CLEAN
  scenario:
    deal: blank
    terms: { parties: [$buyer, $broker, $seller] }
    steps:
      - { memorandum: [buyer, broker, seller], keys: { broker: buyer }, counts: false }

wire-dup-adjacent:
  description: A repeated signer is noticed only next to itself.
  breaks: §6.1
  edits:
    - file: wire/envelope.ts
      find: new Set(object.signers.map(({ did }) => did)).size !== object.signers.length
      wrong: object.signers.some(({ did }, i) => did === object.signers[i - 1]?.did)
  scenario:
    deal: blank
    steps:
      - { memorandum: [buyer, seller, buyer], counts: false }

rep-verified-cache:
  description: An Object that has verified once stays valid after its signer's key is retired.
  breaks: §5.1
  edits:
    - {
        file: ledger/objects.ts,
        find: this.#proven.delete(hash);,
        before: if (this.#proven.has(hash)) return object;,
      }
  scenario:
    rotations: [{ actor: buyer, at: "2026-06-01T10:00:00Z", key: second }]
    steps:
      - offer: buyer
      - { execute: buyer, counts: false }
      - accept: buyer
      - accept: seller
      - { again: execute, after: PT2H, counts: false }

wire-newline-did:
  description: A DID may end in a line feed, as where `$` matches before one.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/("did:[^"]*)\\n"/g, '$1"'));
  scenario:
    steps:
      - { offer: buyer, body: { /terms/dispute/arbiter: "did:example:arbiter\n" }, counts: false }

wire-newline-amount:
  description: An amount may end in a line feed, as where `$` matches before one.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/("[\d.]+)\\n"/g, '$1"'));
  scenario:
    deal: priced
    steps:
      - { offer: buyer, body: { /terms/price/amount: "5\n" }, counts: false }

wire-newline-digest:
  description: A digest may end in a line feed, as where `$` matches before one.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/("sha[\w-]+:\w+)\\n"/g, '$1"'));
  scenario:
    steps:
      - offer: buyer
      - {
          terminate: buyer,
          body:
            {
              reason_hash: "sha384:000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000\n",
            },
          counts: false,
        }

wire-newline-time:
  description: A time may end in a line feed, as where `$` matches before one.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/("\d{4}-[\w:.+-]+)\\n"/g, '$1"'));
  scenario:
    steps:
      - { offer: buyer, object: { timestamp: "2026-06-01T09:00:00Z\n" }, counts: false }

wire-newline-duration:
  description: A duration may end in a line feed, as where `$` matches before one.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/("P[\dWDTHMS]+)\\n"/g, '$1"'));
  scenario:
    steps:
      - { offer: buyer, body: { /terms/dispute/challenge_window: "PT1H\n" }, counts: false }

wire-duration-order:
  description: A duration's seconds may come before its hours.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/"PT(\d+S)(\d+[HM])"/g, '"PT$2$1"'));
  scenario:
    steps:
      - { offer: buyer, body: { /terms/dispute/challenge_window: "PT5S2H" }, counts: false }

wire-offset-24:
  description: An offset of 24 hours is taken.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/(?<=:\d\d[+-])24:00"/g, '23:00"'));
  scenario:
    steps:
      - { offer: buyer, object: { timestamp: "2026-06-01T09:00:00+24:00" }, counts: false }

wire-offset-60:
  description: An offset's minutes may be 60 or more.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/(?<=:\d\d[+-]\d\d):[6-9]\d"/g, ':59"'));
  scenario:
    steps:
      - { offer: buyer, object: { timestamp: "2026-06-01T09:00:00+01:60" }, counts: false }

wire-time-comma:
  description: A comma may start the fraction of a second, as in ISO 8601.
  breaks: §6.1
  edits:
    - file: wire/registry.ts
      find: if (!this.#ajv.validate(file, value))
      before: |-
        value = JSON.parse(JSON.stringify(value).replace(/(?<=T\d\d:\d\d:\d\d),/g, '.'));
  scenario:
    steps:
      - { offer: buyer, object: { timestamp: "2026-06-01T09:00:00,5Z" }, counts: false }

wire-time-lower-case:
  description: A time with a lower-case t or z is refused.
  breaks: §6.1
  edits:
    - { file: values/time.ts, find: TIME.test(value), wrong: "CLEAN && !/[tz]/.test(value)" }
  scenario:
    steps:
      - { offer: buyer, object: { timestamp: "2026-06-01t09:00:00z" } }

wire-time-leap-second:
  description: A leap second is refused.
  breaks: §6.1
  edits:
    - { file: values/time.ts, find: TIME.test(value), wrong: "CLEAN && !/:60/.test(value)" }
  scenario:
    steps:
      - { offer: buyer, object: { timestamp: "2016-12-31T23:59:60Z" } }
