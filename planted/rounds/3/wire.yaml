proof-stripped-at-every-depth:
  description: The signing form is made with a replacer, which also drops the `proof` of a credential wrapped in the body.
  breaks: §6.3
  edits:
    - file: wire/object.ts
      find: canonicalize(signingForm)
      wrong: 'canonicalize(JSON.parse(JSON.stringify(signingForm, (name, value) => (name === "proof" ? undefined : value))))'
  scenario:
    steps:
      - { attest: notary, body: { credential: { proof: { type: DataIntegrityProof } } } }

duration-in-int32-milliseconds:
  description: A duration passes through 32-bit milliseconds, so one of 25 days or more wraps.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: seconds * SECOND
      wrong: BigInt((Number(seconds) * 1000) | 0) * 1_000_000n
  scenario:
    terms: { dispute: { challenge_window: P30D } }
    steps:
      - play: asserted
      - { dispute: buyer, after: P2D }

offset-minutes-unsigned:
  description: The sign of an offset applies to its hours alone, so -03:30 is read as -02:30.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: BigInt(milliseconds / 1000)
      wrong: 'CLEAN - (offset?.startsWith("-") ? 120n * BigInt(offset.slice(4)) : 0n)'
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { deadline: "2026-06-09T05:30:00-03:30" } }
      - { assert: buyer, claim: non_performance, at: "2026-06-09T08:30:00Z", counts: false }

keyring-cached-by-document:
  description: Keys are cached for each version of a DID document, so one that has signed outlives its `expires`.
  breaks: §5.1
  edits:
    - file: wire/did.ts
      find: return inForce(assertionMethods(did, document), time);
      before: |-
        const cache = MEMORY(() => new Map<unknown, Keyring>());
        if (!cache.has(document)) cache.set(document, inForce(assertionMethods(did, document!), time));
        return cache.get(document)!;
  scenario:
    deal: sale
    steps:
      - play: agreed
      - { amend: [buyer, seller], after: P2D, terms: { subject: proofreading } }
  respell:
    - pattern: '"id":"did:example:seller#key-1"'
      as: '"id":"did:example:seller#key-1","expires":"2026-06-02T00:00:00Z"'
