# Anchor records, availability, keys, status changes and commitments (§5.1, §6.2, §6.4 to §6.6).
format: 1
shared:
  - &sealed-bid
    counter_offer: seller
    name: bid
    terms: {price: {amount: "450"}}
    anchor: false

stories:
  # Records

  - id: anchor/<rule>/<name>
    summary: <summary>
    table:
      - rule: no-payload
        name: terms
        summary: An anchor that carries terms does not count.
        anchor: {terms: {price: "500"}}
      - rule: no-payload
        name: outcome
        summary: Only an enforce's anchor has an outcome.
        anchor:
          outcome: {escrow_id: "0x1", basis: ruling, release_bps: 0, refund_bps: 10000, basis_anchor: "$digest:"}
      - rule: agrees
        name: other-type
        summary: An anchor that mislabels its Object does not count.
        anchor: {object_type: evidence}
      - rule: agrees
        name: other-thread
        summary: An anchor in another Thread does not count in its Object's.
        anchor: {thread_ref: $thread:2}
      - rule: shape
        name: untagged-hash
        summary: An anchor with an untagged hash costs only itself.
        anchor:
          object_hash: abababababababababababababababababababababababababababababababababababababababababababababababab
      - rule: shape
        name: unknown-status
        summary: An anchor's status is one of five.
        anchor: {status: pending}
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
        faulty: {anchor: <anchor>}
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: anchor/agrees/attestation
    summary: A mislabelled attestation opens no Thread.
    steps:
      - attest: notary
        faulty: {anchor: {object_type: offer}}
        at_issue: true

  - id: anchor/agrees/sponsored
    summary: Anyone may anchor an Object; only its signatures give authority.
    tier: convention
    deal: sale
    steps:
      - offer: buyer
      - accept: seller
      - accept: buyer
        anchor: {anchored_by: $outsider, /outcome: null, /locator: null}
    ends: {state: ACCEPTED}

  - id: receipt/not-anchored/anchored
    summary: A receipt is exchanged, and does not count when anchored.
    deal: sale
    steps:
      - offer: buyer
      - receipt: seller
        faulty: {anchor: true, at_issue: true}
    ends: {state: PROPOSED}

  # Availability

  - id: anchor/available/<name>
    summary: <summary>
    table:
      - name: withheld
        summary: An anchor whose Object is withheld is void.
        produced: never
      - name: altered
        summary: An altered Object is not the one that was anchored.
        produced: {/body/terms/price/amount: "6"}
      - name: truncated
        summary: An Object that is not JSON does not abort the replay.
        produced: truncated
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
        terms: {price: {amount: "600"}}
        faulty: {produced: <produced>}
        at_issue: true
      - terminate: buyer
    ends: {state: TERMINATED}

  - id: anchor/available/erased-attestation
    summary: Once an attestation is erased, its anchor is void (§12).
    steps:
      - attest: notary
        faulty: {produced: never}
        at_issue: true

  - id: proof/signature/forged-accept
    summary: An accept that its party did not sign binds nobody.
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - accept: seller
        faulty: {keys: {seller: buyer}}
        at_issue: true
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: proof/signature/forged-attestation
    summary: An attestation that its notary did not sign opens no Thread.
    steps:
      - attest: notary
        faulty: {keys: {notary: outsider}}
        at_issue: true

  - id: body/schema/anchored
    summary: An Object that breaks its schema costs only its own entry.
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
        terms: {price: {amount: "600"}}
        faulty: {terms: {/price/amount: six hundred}}
        at_issue: true
      - accept: seller
        only: faulty

  - id: anchor/available/any-order
    summary: Objects come in any order and spelling, with strays among them.
    deal: sale
    strays: [{base64: /v8=}]
    steps:
      - offer: buyer
      - accept: seller
      - accept: buyer
        produced: indented
      - terminate: buyer
        anchor: false
    ends: {state: ACCEPTED}

  - id: anchor/delivered/by-receipt
    summary: The other party's receipt shows delivery.
    deal: sale
    steps:
      - offer: buyer
        anchor: {locator: null}
        delivered: true
      - receipt: seller

  - id: anchor/delivered/no-receipt
    summary: With no receipt and no locator it counts, but is not shown delivered.
    deal: sale
    steps:
      - offer: buyer
        anchor: {locator: null}
        delivered: false

  - id: anchor/delivered/strangers-receipt
    summary: A stranger's receipt shows nothing.
    deal: sale
    steps:
      - offer: buyer
        anchor: {locator: null}
        delivered: false
      - receipt: outsider

  - id: anchor/delivered/by-locator
    summary: A locator stands in for receipts.
    deal: sale
    steps:
      - offer: buyer
        anchor: {locator: bafyexample}
        delivered: true

  # Rotation

  - id: proof/signature/retired-key
    summary: A key signs only until it is rotated out.
    also: [did/key-at-anchor-time]
    deal: sale
    rotations: [{actor: seller, at: 2026-06-01T10:00:00Z, key: a-new-key}]
    steps:
      - offer: buyer
      - accept: seller
        keys: {seller: seller} # The old key, whatever the time.
        at: 2026-06-01T10:00:00Z
        window: closes
        at_issue: true

  - id: proof/signature/future-key
    summary: A key signs only once it is rotated in.
    rotations: [{actor: notary, at: 2026-06-01T10:00:00Z, key: a-new-key}]
    steps:
      - attest: notary
        keys: {notary: a-new-key}
        after: PT2H
        faulty: {after: PT0S}
        at_issue: true

  - id: did/key-at-anchor-time/across-a-rotation
    summary: What was anchored under an old key still stands.
    deal: sale
    rotations: [{actor: buyer, at: 2026-06-01T10:00:00Z, key: a-new-key}]
    steps:
      - offer: buyer
      - accept: seller
      - accept: buyer
        after: PT2H
    ends: {state: ACCEPTED}

  # Status changes

  - id: status-change/backed/chain-key-alone
    summary: A chain key alone cannot revoke an attestation.
    steps:
      - attest: notary
      - revoke: notary
        only: twin
      - status: revoked
        backed_by: revoke
        faulty: {backed_by: null}
        at_issue: true
    ends: {state: REVOKED, faulty: {state: ANCHORED}}

  - id: status-change/backed/strangers-revoke
    summary: A revoke that did not count backs no status.
    steps:
      - attest: notary
      - revoke: notary
        faulty: {revoke: outsider, counts: false}
      - status: revoked
        backed_by: revoke
        at_issue: true

  - id: status-change/backed/superseded<suffix>
    summary: An accept does not entitle anyone to mark its offer superseded.
    table: [{counts: either}, {suffix: -exactly, tier: convention}]
    tier: <tier>
    deal: sale
    steps:
      - offer: buyer
      - counter_offer: seller
        terms: {price: {amount: "600"}}
        only: twin
      - accept: seller
        only: faulty
      - status: superseded
        counts: <counts>
        of: offer
        backed_by: counter_offer
        faulty: {backed_by: accept}
        at_issue: true
    # Whether the offer is its signer's accept is not the point here.
    ends: {state: PROPOSED, faulty: {state: [PROPOSED, ACCEPTED]}}

  - id: status-change/backed/flags-decide-nothing
    summary: No status on the ledger undoes an agreement.
    deal: sale
    steps:
      - play: agreed
      - {status: superseded, counts: false}
      - {status: disputed, counts: false}
      - {status: enforced, counts: false}
    ends: {state: ACCEPTED}

  # Commitments

  - id: commitment/opens/other-salt
    summary: A commitment opens only with its own salt.
    deal: sale
    steps:
      - offer: buyer
      - *sealed-bid
      - commitment: bid
        faulty: {revealed: a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5}
        at_issue: true

  - id: commitment/salted/short-salt
    summary: Fifteen bytes of salt are too few.
    deal: sale
    steps:
      - offer: buyer
      - *sealed-bid
      - commitment: bid
        faulty: {salt: 5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a}
        at_issue: true

  - id: commitment/opens/wins-no-fork
    summary: A commitment that is opened later does not move the head backward.
    deal: sale
    steps:
      - offer: buyer
      - *sealed-bid
      - commitment: bid
      - accept: seller
      - accept: buyer
    ends: {state: ACCEPTED}
