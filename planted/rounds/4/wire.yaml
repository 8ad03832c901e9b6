rows-of-rows-unsorted:
  description: The canonical form sorts the members of objects in an array, but not of objects in an array within an array.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: return serialize(value) as string;
      before: |-
        const write = (it: Json): string => {
          if (Array.isArray(it)) return `[${it.map((item) => (isObject(item) ? write(item) : JSON.stringify(item))).join(",")}]`;
          if (!isObject(it)) return JSON.stringify(it);
          return `{${Object.keys(it).sort().map((name) => `${JSON.stringify(name)}:${write(it[name]!)}`).join(",")}}`;
        };
        return write(value);
  request: { method: canonicalize, params: { input: { text: '{"rows":[[{"b":1,"a":2}]]}' } } }

members-sorted-once-written:
  description: Members are sorted after they are written out, so a closing quote or an escape takes part in the order.
  breaks: §6.3
  edits:
    - file: wire/json.ts
      find: return serialize(value) as string;
      before: |-
        const write = (it: Json): string => {
          if (Array.isArray(it)) return `[${it.map(write).join(",")}]`;
          if (!isObject(it)) return JSON.stringify(it);
          return `{${Object.entries(it).map(([name, each]) => `${JSON.stringify(name)}:${write(each)}`).sort().join(",")}}`;
        };
        return write(value);
  request: { method: canonicalize, params: { input: { text: '{"unit":1,"unit price":2}' } } }

nested-proof-unsigned:
  description: The signing form loses every member called proof, such as that of a credential which the body wraps.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: 'canonicalize(JSON.parse(JSON.stringify(signingForm, (name, it) => (name === "proof" ? undefined : it))))'
  scenario:
    steps:
      - { attest: notary, body: { credential: { id: "urn:example:report", proof: { type: DataIntegrityProof } } } }

empty-lists-unsigned:
  description: A member whose value is an empty array is left out of the signing form.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: |-
        canonicalize(JSON.parse(JSON.stringify(signingForm, function (this: unknown, _name, it) {
          return !Array.isArray(this) && Array.isArray(it) && it.length === 0 ? undefined : it;
        })))
  scenario:
    deal: priced
    steps:
      - { offer: buyer, terms: { acceptance_criteria: [] } }

proofs-checked-once:
  description: An Object whose proofs held at one anchor is not checked against the keys in force when it is anchored again.
  breaks: §5.1
  edits:
    - file: ledger/objects.ts
      find: this.#proven.delete(hash);
      before: if (this.#proven.has(hash)) return object!;
  scenario:
    rotations: [{ actor: seller, at: "2026-06-01T12:00:00Z", key: second }]
    steps:
      - offer: buyer
      - { execute: seller, name: early, counts: false }
      - accept: buyer
      - accept: seller
      - { again: early, after: PT5H, counts: false }

restored-document-dropped:
  description: A DID document that equals an earlier version is dropped as a copy, so a return to an earlier key never takes effect.
  breaks: §5.1
  edits:
    - file: ledger/documents.ts
      find: append(this.#versions, version.document.id, version);
      before: if (versions.some((it) => it.from < version.from && sameDocument(it.document, version.document))) continue;
  scenario:
    deal: priced
    rotations:
      - { actor: seller, at: "2026-06-01T10:00:00Z", key: second }
      - { actor: seller, at: "2026-06-01T11:00:00Z", key: third }
      - { actor: seller, at: "2026-06-01T12:00:00Z", key: second }
    steps:
      - offer: buyer
      - { accept: seller, after: PT5H }

western-offset-minutes:
  description: The sign of a time's offset applies to its hours only, so -03:30 is read as two and a half hours behind.
  breaks: §5.3
  edits:
    - file: values/time.ts
      find: BigInt(milliseconds / 1000)
      wrong: 'CLEAN - (offset?.startsWith("-") ? 120n * BigInt(offset.slice(4)) : 0n)'
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { expires: "2026-06-01T08:30:00-03:30" } }
    steps:
      - { offer: buyers-agent, at: "2026-06-01T11:30:00Z" }

amend-suite-unread:
  description: The governing suite is compared with the Object's only in terms that open or counter, and not in those of an amendment.
  breaks: §6.1
  edits:
    - file: wire/envelope.ts
      find: TYPES_WITH_TERMS.has(type)
      wrong: CLEAN && type !== "amend"
  scenario:
    deal: priced
    steps:
      - play: agreed
      - { amend: [buyer, seller], terms: { governing_suite: x-ml-dsa-87 }, counts: false }

cosigners-share-keys:
  description: The proofs of a co-signed Object are tried against the keys of all its signers together.
  breaks: §5.1
  edits:
    - file: wire/verify.ts
      find: all.filter((key) => key.algorithm.name === alg)
      wrong: "all.length === 0 ? [] : signers.flatMap((it) => keysOf(it.did).keys).filter((key) => key.algorithm.name === alg)"
  scenario:
    deal: priced
    steps:
      - { memorandum: [buyer, seller], keys: { seller: buyer }, counts: false }
