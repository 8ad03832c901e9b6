proof-stripped-at-any-depth:
  description: The signing form drops every member called proof, also that of a credential wrapped in the body.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: 'canonicalize(JSON.parse(JSON.stringify(signingForm, (name, value) => (name === "proof" ? undefined : value))))'
  scenario:
    steps:
      - { attest: notary, body: { credential: { proof: { type: DataIntegrityProof } } } }

members-sorted-as-text:
  description: Members are sorted after they are serialised, so a name's closing quote and its escapes take part in the order.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: return serialize(value) as string;
      before: |-
        if (Array.isArray(value)) return `[${value.map((item) => canonicalize(item)).join(",")}]`;
        if (isObject(value)) {
          const members = Object.entries(value).map(([k, v]) => `${JSON.stringify(k)}:${canonicalize(v)}`);
          return `{${members.sort().join(",")}}`;
        }
  request: { method: canonicalize, params: { input: { text: '{"unit":1,"unit price":2}' } } }

verdict-cached-without-key:
  description: A good signature is remembered by its value and message, so a co-signer's proof can be a copy of the first.
  breaks: §6.3
  edits:
    - file: wire/keys.ts
      find: const verdict = verdicts.get(check)
      before: |-
        const good = MEMORY(() => new Set<string>());
        const seen = createHash("sha384").update(signature).update(message).digest("base64");
        if (good.has(seen)) return true;
        if (verdicts.get(check) ?? scheme.verify(signature, message, key.bytes)) good.add(seen);
  scenario:
    deal: priced
    steps:
      - { memorandum: [buyer, seller], keys: { seller: buyer }, counts: false }

offset-minutes-unsigned:
  description: The sign of a time's offset applies to its hours alone, so -03:30 is read as -02:30.
  breaks: §5.3
  edits:
    - file: values/time.ts
      find: BigInt(milliseconds / 1000)
      wrong: 'CLEAN - (offset?.startsWith("-") ? BigInt(120 * Number(offset.slice(4))) : 0n)'
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { expires: "2026-06-01T06:00:00-03:30" } }
    steps:
      - offer: buyers-agent

base-units-through-double:
  description: An amount of the terms is turned into base units through a double.
  breaks: §7.4
  edits:
    - file: values/money.ts
      find: BigInt(units.toFixed())
      wrong: BigInt(units.toNumber())
  scenario:
    terms: { escrow: { amount: "9007199254.740993" } }
    steps:
      - play: executed
