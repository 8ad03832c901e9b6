ids-shared-by-threads:
  description: An object_id is unique in the whole History, so its use in one Thread bars it in another.
  breaks: §6.1
  edits:
    - file: replay/replay.ts
      find: if (thread) thread.admit(object, act);
      before: for (const other of this.#threads.values()) other.checkUnused(object);
  scenario:
    deal: sale
    steps:
      - { offer: buyer, object: { object_id: "urn:uuid:7c9e6679-7425-40de-944b-e07fc1f90ae7" } }
      - { offer: buyer, thread: 2, object: { object_id: "urn:uuid:7c9e6679-7425-40de-944b-e07fc1f90ae7" } }

refused-act-spends-id:
  description: An object_id is noted before the machine judges the act, so an Object that came too early can never count.
  breaks: §6.1
  edits:
    - file: replay/thread.ts
      find: const findings = this.machine.apply(act, this.head);
      before: this.#ids.add(object.object_id);
  scenario:
    steps:
      - offer: buyer
      - accept: buyer
      - { execute: buyer, counts: false, object: { object_id: "urn:uuid:7c9e6679-7425-40de-944b-e07fc1f90ae7" } }
      - accept: seller
      - { execute: buyer, object: { object_id: "urn:uuid:7c9e6679-7425-40de-944b-e07fc1f90ae7" } }

anchor-outcome-by-numbers:
  description: An enforce's anchor must repeat only the shares of its directive, and may give another basis, escrow or milestone.
  breaks: §6.2.1
  edits:
    - file: replay/anchor.ts
      find: canonicalize(outcome) === canonicalize(object.body.outcome ?? null)
      wrong: outcome !== null && MODULE("values/split").sameSplit(outcome, object.body.outcome as any)
  scenario:
    steps:
      - play: asserted
      - { enforce: seller, after: PT25H, anchor: { outcome: { basis: ruling } }, counts: false }

keys-resolved-once:
  description: A signer's keys are cached by DID at its first Object, so a later rotation goes unseen.
  breaks: §5.1
  edits:
    - file: ledger/objects.ts
      find: this.documents.keyring(did, time)
      wrong: |-
        ((cache) => cache.get(did) ?? cache.set(did, CLEAN).get(did))(MEMORY(() => new Map<string, any>()))
  scenario:
    deal: sale
    rotations: [{ actor: buyer, at: "2026-06-01T12:00:00Z", key: second }]
    steps:
      - offer: buyer
      - { accept: buyer, after: PT5H }

one-receipt-delivers:
  description: One party's receipt makes an Object delivered, however many parties there are.
  breaks: convention
  edits:
    - file: replay/anchor.ts
      find: isSubset(parties, [...speaksFor, ...recipients])
      wrong: CLEAN || recipients.some((did) => parties.includes(did) && !speaksFor.has(did))
  scenario:
    deal: sale
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - { offer: buyer, anchor: { locator: null }, delivered: false }
      - receipt: seller

any-revoke-backs-status:
  description: Any revoke of the Thread backs the status revoked, even one that names another attestation.
  breaks: §6.5
  edits:
    - file: replay/status-change.ts
      find: body.revokes === object_hash
      wrong: "true"
  scenario:
    steps:
      - { attest: notary, name: first }
      - { attest: notary, name: second }
      - { revoke: notary, of: second }
      - { status: revoked, of: first, backed_by: revoke, counts: false }

held-act-outlives-mandate:
  description: An approve revives a held act without asking whether the Agent's mandate still holds.
  breaks: convention
  edits:
    - file: replay/replay.ts
      find: linksOf(held.act)
      wrong: CLEAN.slice(0, 0)
  scenario:
    credentials:
      - { mandate: notarys-agent, from: notary, with: { expires: "2026-06-01T12:00:00Z" } }
    steps:
      - { attest: notarys-agent, body: { fee: { amount: "2000", currency: EUR } }, counts: false }
      - { approve: notary, of: attest, after: PT5H, counts: false }

pins-in-default-hash:
  description: Artifacts are indexed by their SHA3-384 digest alone, so a pin that is tagged sha384 finds nothing.
  breaks: §7.3
  edits:
    - file: ledger/artifacts.ts
      find: digestsOf(canonicalize(artifact))
      wrong: CLEAN.slice(0, 1)
  scenario:
    deal: priced
    artifacts:
      statement: { $id: "urn:example:any-statement", type: object }
    terms:
      acceptance_criteria:
        - kind: attestation
          schema:
            id: "urn:example:any-statement"
            hash: "sha384:1e1923896bec724bcadc272a64d01382fe71975b75c684947bd100f3148e0a279cbdcc8e7167f5c14d32abf05b5136d9"
    steps:
      - play: agreed
      - { attest: notary, thread: 2 }
