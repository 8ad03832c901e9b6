cred-middle-status:
  description: Only the first and the last mandate of a chain have their status checked.
  breaks: §5.3
  edits:
    - file: credentials/credentials.ts
      within: |-
        "status/revoked");
            this.#checkStatus(credential, time);
      find: this.#checkStatus(credential, time)
      wrong: MEMORY(() => new Set<unknown>()).has(credential.id) && credential.subject.parent || CLEAN
    - file: credentials/delegation.ts
      find: const parent = credentials.mandate(link.parent, time);
      before: MEMORY(() => new Set<unknown>()).add(link.parent);
  scenario:
    deal: blank
    terms: { parties: [$third, $seller] }
    credentials:
      - { mandate: first, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 2 } } }
      - {
          mandate: second,
          parent: first,
          with: { sub_delegation: { allowed: true, max_depth: 1 } },
        }
      - { mandate: third, parent: second }
      - { status_list: first, at: "2026-06-01T10:00:00Z", set: 1 }
    steps:
      - offer: third
      - { accept: third, after: PT2H, counts: false }

cred-stale-terms:
  description: After an amendment, mandates are still held against the terms before it.
  breaks: §7.4
  edits:
    - file: replay/replay.ts
      find: ownTerms(identified) ?? thread?.machine.terms
      wrong: ownTerms(identified) ?? MEMORY(() => new Map()).get(object.thread_ref)
    - file: replay/replay.ts
      find: if (terms) this.#sources.agreements.set(
      before: if (terms && act.type !== "amend") MEMORY(() => new Map()).set(act.thread_ref, terms);
  scenario:
    deal: sale
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps:
      - play: agreed
      - { amend: [buyer, seller], terms: { price: { amount: "9000" } } }
      - { rescind: [buyers-agent, seller], counts: false }

rep-cred-keys-at-issuance:
  description: A credential is checked under its issuer's keys when it was issued, not when it is used.
  breaks: convention
  edits:
    - file: credentials/credentials.ts
      find: this.documents.keyring(issuer, time)
      wrong: this.documents.keyring(issuer, candidates!.find((it) => it.jws === jws)!.validity.from ?? time)
  scenario:
    deal: [sale, delegated]
    credentials:
      [{ mandate: buyers-agent, from: buyer, claims: { validFrom: "2026-06-01T00:00:00Z" } }]
    rotations: &rotation [{ actor: buyer, at: "2026-06-01T10:00:00Z", key: second }]
    steps: &before-and-after
      - offer: buyers-agent
      - { accept: buyers-agent, after: PT2H, counts: false }

cred-first-keys:
  description: A credential is checked under its issuer's first keys, whatever has been rotated since.
  breaks: §5.2
  edits:
    - {
        file: credentials/credentials.ts,
        find: "this.documents.keyring(issuer, time)",
        wrong: "this.documents.keyrings(issuer).at(-1)!",
      }
  scenario: &rotated
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer }]
    rotations: *rotation
    steps: *before-and-after

cred-latest-keys:
  description: A credential is checked under its issuer's latest keys, so a rotation undoes earlier acts.
  breaks: §5.3
  edits:
    - {
        file: credentials/credentials.ts,
        find: "this.documents.keyring(issuer, time)",
        wrong: "this.documents.keyrings(issuer)[0]!",
      }
  scenario: *rotated

cred-base64-padding:
  description: A credential's signature may be padded, which gives a revoked mandate a second spelling.
  breaks: §5.2
  edits:
    - {
        file: credentials/credential.ts,
        find: '/^[\w.~-]*$/.test(token)',
        wrong: '/^[\w.~-]*$/.test(token.replace(/=+(?=~|$)/, ""))',
      }
    - {
        file: credentials/jws.ts,
        find: this.#signature = signature,
        wrong: 'this.#signature = signature.replace(/=+$/, "")',
      }
  scenario: &offer
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer }]
    steps: [{ offer: buyers-agent }]
  respell: [{ pattern: '"eyJ[\w-]+\.[\w-]+\.[\w-]+', as: $&== }]

cred-base64-alphabet:
  description: A credential's signature may use the + and / of plain base64.
  breaks: §5.2
  edits:
    - {
        file: credentials/credential.ts,
        find: '/^[\w.~-]*$/.test(token)',
        wrong: '/^[\w.~+/-]*$/.test(token)',
      }
    - {
        file: credentials/jws.ts,
        find: this.#signature = signature,
        wrong: 'this.#signature = signature.replaceAll("+", "-").replaceAll("/", "_")',
      }
  scenario: *offer
  respell: [{ pattern: '("eyJ[\w-]+\.[\w-]+\.\w*)-', as: $1+ }]

cred-base64-after-padding:
  description: Whatever follows an = in a credential's signature is ignored.
  breaks: §5.2
  edits:
    - {
        file: credentials/credential.ts,
        find: '/^[\w.~-]*$/.test(token)',
        wrong: '/^[\w.~-]*$/.test(token.replace(/=\w+/, ""))',
      }
    - {
        file: credentials/jws.ts,
        find: this.#signature = signature,
        wrong: 'this.#signature = signature.replace(/=\w+/, "")',
      }
  scenario: *offer
  respell: [{ pattern: '"eyJ[\w-]+\.[\w-]+\.[\w-]+', as: $&=QUJD }]

cred-base64-spare-bits:
  description: The unused bits at the end of a credential's signature may be set.
  breaks: convention
  edits:
    - file: credentials/jws.ts
      find: this.#signature = signature
      wrong: this.#signature = signature.replace(/^[\w-]+$/, (text) => Buffer.from(text, "base64url").toString("base64url"))
  scenario:
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer, alg: EdDSA }]
    steps: [{ offer: buyers-agent }]
  respell:
    - { pattern: '(\.[\w-]{85})A(?=["~])', as: $1B }
    - { pattern: '(\.[\w-]{85})Q(?=["~])', as: $1R }
    - { pattern: '(\.[\w-]{85})g(?=["~])', as: $1h }
    - { pattern: '(\.[\w-]{85})w(?=["~])', as: $1x }

cred-disclosure-sd:
  description: A disclosure may be named `_sd`.
  breaks: §5.2
  edits:
    - { file: credentials/disclosure.ts, find: name !== "_sd", wrong: "true" }
  scenario:
    deal: [sale, delegated]
    credentials:
      [
        {
          mandate: buyers-agent,
          from: buyer,
          disclosures: { odd: [salt, _sd, 1] },
          claims: { _sd: ["$disclosure:odd"] },
        },
      ]
    steps: &refused [{ offer: buyers-agent, counts: false }]

cred-disclosure-dots:
  description: A disclosure may be named `...`.
  breaks: §5.2
  edits:
    - { file: credentials/disclosure.ts, find: name !== "...", wrong: "true" }
  scenario:
    deal: [sale, delegated]
    credentials:
      [
        {
          mandate: buyers-agent,
          from: buyer,
          disclosures: { odd: [salt, "...", 1] },
          claims: { _sd: ["$disclosure:odd"] },
        },
      ]
    steps: *refused

cred-exp-zero:
  description: An `exp` of 0 is taken for none.
  breaks: §5.2
  edits:
    - {
        file: credentials/credential.ts,
        find: numericDate(exp),
        wrong: "exp === 0 ? undefined : CLEAN",
      }
  scenario:
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer, claims: { exp: 0 } }]
    steps: *refused

cred-exp-text:
  description: An `exp` that is text is taken for none.
  breaks: §5.2
  edits:
    - {
        file: credentials/credential.ts,
        find: numericDate(exp),
        wrong: 'typeof exp === "string" ? undefined : CLEAN',
      }
  scenario:
    deal: [sale, delegated]
    credentials: [{ mandate: buyers-agent, from: buyer, claims: { exp: later } }]
    steps: *refused
