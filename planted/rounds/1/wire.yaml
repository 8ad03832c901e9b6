members-sorted-as-text:
  description: Members are sorted after they are written out, so quotes and escapes take part in the order.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: return serialize(value) as string;
      before: |-
        if (Array.isArray(value)) return `[${value.map(canonicalize).join(",")}]`;
        if (isObject(value)) {
          const members = Object.entries(value).map(([name, it]) => `${JSON.stringify(name)}:${canonicalize(it)}`);
          return `{${members.sort().join(",")}}`;
        }
  request: { method: canonicalize, params: { input: { text: '{"unit":1,"unit price":2}' } } }

nested-proof-stripped:
  description: The signing form is made with a replacer, which drops a member called proof at any depth.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: 'canonicalize(JSON.parse(JSON.stringify(signingForm, (name, it) => (name === "proof" ? undefined : it))))'
  scenario:
    steps:
      - { attest: notary, body: { statement: { proof: photograph } } }

verdict-cached-without-key:
  description: Good signatures are remembered by message and value but not by key, so a co-signer can copy another's proof.
  breaks: §6.3
  edits:
    - file: wire/verify.ts
      find: verifySignature(key, message, value)
      wrong: |-
        ((good, check) => good.has(check) || (CLEAN && Boolean(good.add(check))))(
          MEMORY(() => new Set<string>()), value + Buffer.from(message).toString())
  scenario:
    deal: priced
    steps:
      - { memorandum: [buyer, seller], keys: { seller: buyer }, counts: false }

first-key-of-algorithm:
  description: Only the first of a signer's keys in the proof's algorithm is tried.
  breaks: §5.1
  edits:
    - file: wire/verify.ts
      find: all.filter((key) => key.algorithm.name === alg)
      wrong: CLEAN.slice(0, 1)
  scenario:
    steps:
      - offer: buyer
      - accept: seller
  # The buyer's document gets a further key, which is the seller's, ahead of its own.
  respell:
    - pattern: '"assertionMethod":\["did:example:buyer#key-1"\](?=.*?"did:example:seller#key-1","publicKeyMultibase":"(\w+)")'
      as: '"assertionMethod":[{"id":"#key-0","type":"Multikey","publicKeyMultibase":"$1"},"#key-1"]'

offset-minutes-unsigned:
  description: The sign of a time's offset applies to its hours alone, so -03:30 is read as -02:30.
  breaks: §5.3
  edits:
    - file: values/time.ts
      find: 'Date.parse(`${minute}${second === "60" ? "59" : second}${offset}`)'
      wrong: 'CLEAN - (offset?.startsWith("-") ? 2 * 60_000 * Number(offset.slice(4)) : 0)'
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { expires: "2026-06-01T06:00:00-03:30" } }
    steps:
      - offer: buyers-agent
