index-names-first:
  description: The sorted members are put into a new object, which lists names such as "9" and "10" first and in numeric order.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: serialize(value) as string
      wrong: |-
        JSON.stringify(value, (_name, each) =>
          isObject(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each)
  request: { method: canonicalize, params: { input: { text: '{"9":1,"10":2}' } } }

names-forgotten-after-inner-object:
  description: The names seen so far are cleared when an inner object ends, so a duplicate that follows it passes.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      within: "onObjectEnd: () => open.pop()"
      find: open.pop()
      wrong: (open.pop(), open.at(-1)?.clear())
  request: { method: canonicalize, params: { input: { text: '{"a":1,"b":{},"a":2}' } } }

proof-stripped-at-every-depth:
  description: The signing form is made with a replacer, which also drops a member named proof inside the body.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: |-
        canonicalize(JSON.parse(JSON.stringify(signingForm, (name, each) => (name === "proof" ? undefined : each))))
  scenario:
    deal: sale
    steps:
      - { offer: buyer, terms: { input_spec: { proof: of delivery } } }

offset-minutes-unsigned:
  description: The sign of a time's offset applies to its hours alone, so -03:30 is read as -02:30.
  breaks: §5.3
  edits:
    - file: values/time.ts
      find: BigInt(milliseconds / 1000)
      wrong: |-
        BigInt(milliseconds / 1000 - (offset?.startsWith("-") ? 120 * Number(offset.slice(4)) : 0))
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { expires: "2026-06-01T08:30:00-03:30" } }
    steps:
      - { offer: buyers-agent, at: "2026-06-01T11:30:00Z" }

days-lost-before-time-part:
  description: A duration is split at its T and only the last piece is read, so P1DT12H lasts twelve hours.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: let seconds = 0n;
      before: text = text.split("T").at(-1)!;
  scenario:
    terms: { dispute: { challenge_window: P1DT12H } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT20H }

amend-names-any-suite:
  description: An amend is missing from the types whose governing_suite must be the Object's suite.
  breaks: §6.1
  edits:
    - file: wire/envelope.ts
      find: TYPES_WITH_TERMS.has(type)
      wrong: CLEAN && type !== "amend"
  scenario:
    deal: sale
    steps:
      - play: agreed
      - { amend: [buyer, seller], terms: { governing_suite: x-ml-dsa-87 }, counts: false }

first-key-only:
  description: A proof is tried against the signer's first key of its algorithm, and no other.
  breaks: §5.1
  edits:
    - file: wire/verify.ts
      find: all.filter((key) => key.algorithm.name === alg)
      wrong: CLEAN.slice(0, 1)
  scenario:
    deal: sale
    document_patches:
      buyer:
        assertionMethod:
          - { id: "#spare", publicKeyJwk: "$jwk:seller" }
          - { id: "#main", publicKeyJwk: "$jwk:buyer" }
    steps:
      - offer: buyer

revoked-hides-expires:
  description: A key ends at revoked, or else at expires, so one with both signs after an earlier expiry.
  breaks: convention
  edits:
    - file: wire/did.ts
      find: "[method.revoked, method.expires]"
      wrong: "[method.revoked === undefined ? method.expires : method.revoked]"
  scenario:
    deal: sale
    document_patches:
      buyer:
        assertionMethod:
          - id: "#main"
            publicKeyJwk: "$jwk:buyer"
            expires: "2026-05-01T00:00:00Z"
            revoked: "2026-07-01T00:00:00Z"
    steps:
      - { offer: buyer, counts: false }
