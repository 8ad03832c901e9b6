# Tokens with nested disclosures or several dates, and lists with several versions (§5.2, §5.3, §8.6).
format: 1
shared:
  - &mandate {mandate: buyers-agent, from: buyer}
  - &agent-offers {offer: buyers-agent, at_issue: true}
  # A sale is for 500 EUR.
  - &amount
    inner: [c2FsdC0x, amount, "600"]
    faulty: {inner: [c2FsdC0x, amount, "400"]}

stories:
  # Disclosures

  - id: mandate/max-value/disclosed-deep-down
    summary: A disclosure may stand at any depth of a mandate.
    # A disclosed amount is not known as one, and would stay small.
    except: &dearer [past-a-double, near-64-bits, past-96-bits]
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {constraints: {max_value: {amount: null, _sd: [$disclosure:inner]}}}
        disclosures: *amount
    steps: [*agent-offers]

  - id: mandate/max-value/disclosed-<name>
    summary: A disclosure may hold the digest of another, and they come in any order.
    except: *dearer
    table: [{name: inner-first, shown: [inner, outer]}, {name: outer-first, shown: [outer, inner]}]
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with: {constraints: {max_value: null, _sd: [$disclosure:outer]}}
        disclosures: {<<: *amount, outer: [c2FsdC0y, max_value, {currency: EUR, _sd: [$disclosure:inner]}]}
        shown: <shown>
    steps: [*agent-offers]

  - id: mandate/counterparty/disclosed-<name>
    summary: <summary>
    table:
      - name: in-a-disclosed-list
        summary: An item may be disclosed within a list that is disclosed itself.
        with: {constraints: {allowed_counterparties: null, _sd: [$disclosure:outer]}}
        outer: [c2FsdC0y, allowed_counterparties, [$insurer, {"...": $disclosure:inner}]]
      - name: after-a-hidden-item
        summary: An item that stays hidden takes none after it along.
        with: {constraints: {allowed_counterparties: [{"...": zD3AJ1mqbYI1xNFGTmDTYnVNq9nTB8BL0ZSJV4GSj0E}, $insurer, {"...": $disclosure:inner}]}}
      - name: by-a-list-in-the-clear
        summary: An item in the clear counts beside those that are disclosed.
        with: {constraints: {allowed_counterparties: [{"...": $disclosure:inner}, $insurer]}}
    deal: sale
    terms: {parties: [$buyers-agent, $seller, $insurer]}
    credentials:
      - <<: *mandate
        with: <with>
        disclosures: {inner: [c2FsdC0x, $seller], faulty: {inner: [c2FsdC0x, $carrier]}, outer: <outer>}
    steps: [*agent-offers]

  - id: disclosure/once/digest-in-two-places
    summary: A digest appears once in the whole token, and not once in each list.
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        with:
          scope: [contracting, {"...": $disclosure:pillar}]
          constraints: {allowed_counterparties: [$seller], faulty: {allowed_counterparties: [$seller, {"...": $disclosure:pillar}]}}
        disclosures: {pillar: [c2FsdC0x, dispute]}
        shown: []
    steps: [*agent-offers]

  - id: credential/shape/<name>
    summary: A disclosure of a member has three parts, and one of an item two.
    table:
      - name: item-with-a-name
        with: {constraints: {allowed_counterparties: [$seller, {"...": $disclosure:it}]}}
        good: [c2FsdC0x, $carrier]
        bad: [c2FsdC0x, $carrier, $carrier]
      - name: member-without-a-name
        with: {_sd: [$disclosure:it]}
        good: [c2FsdC0x, note, urgent]
        bad: [c2FsdC0x, note]
    deal: [sale, delegated]
    credentials: [{<<: *mandate, with: <with>, disclosures: {it: <good>, faulty: {it: <bad>}}}]
    steps: [*agent-offers]

  - id: status/revoked/presented-otherwise
    summary: An anchored revoke bars an SD-JWT mandate, whichever disclosures come with it.
    deal: sale
    credentials:
      - <<: *mandate
        name: mandate
        with: {constraints: {allowed_counterparties: [{"...": $disclosure:seller}, {"...": $disclosure:carrier}]}}
        disclosures: {seller: [c2FsdC0x, $seller], carrier: [c2FsdC0y, $carrier]}
        shown: [seller]
    steps:
      - offer: seller
      - {revoke: buyer, body: {revokes: $hash:mandate}, only: faulty}
      - {counter_offer: buyers-agent, at_issue: true}

  # Dates

  - id: mandate/validity/<name>
    summary: A mandate holds only within both its own dates and its credential's.
    table:
      - {name: credential-ends-first, claims: {validUntil: 2026-06-01T12:00:00Z}, good: PT2H, bad: PT4H}
      - {name: credential-ends-later, claims: {validUntil: 2026-08-01T00:00:00Z}, with: {expires: 2026-06-01T12:00:00Z}, good: PT2H, bad: PT4H}
      - {name: credential-starts-later, claims: {validFrom: 2026-06-01T12:00:00Z}, good: PT4H, bad: PT2H}
      - {name: credential-starts-first, claims: {validFrom: 2026-05-31T09:00:00Z}, with: {not_before: 2026-06-01T12:00:00Z}, good: PT4H, bad: PT2H}
    deal: [sale, delegated]
    credentials: [{<<: *mandate, claims: <claims>, with: <with>}]
    steps: [{<<: *agent-offers, after: <good>, faulty: {after: <bad>}}]

  - id: mandate/validity/<name>
    summary: A JWT's `<claim>` is in seconds, and is held against the anchor's time.
    table:
      # Both are noon on the first of June.
      - {name: jwt-ends-at-noon, claim: exp, good: PT2H, bad: PT4H}
      - {name: jwt-starts-at-noon, claim: nbf, good: PT4H, bad: PT2H}
    deal: [sale, delegated]
    credentials: [{<<: *mandate, claims: {<claim>: 1780315200}}]
    steps: [{<<: *agent-offers, after: <good>, faulty: {after: <bad>}}]

  - id: delegation/narrows/<name>
    summary: A link lies within its parent's credential's dates too.
    table:
      - {name: credential-ends-sooner, claims: {validUntil: 2026-06-20T09:00:00Z}}
      - {name: credential-starts-later, claims: {validFrom: 2026-06-01T08:00:00Z}}
    deal: [sale, delegated]
    credentials:
      - {mandate: deputy-1, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 1}}, claims: <claims>}
      - {mandate: buyers-agent, parent: deputy-1, claims: <claims>, faulty: {claims: null}}
    steps: [*agent-offers]

  # Kinds and issuers

  - id: mandate/issuer/<link>-in-anothers-name
    summary: Each link of a chain is issued by the Principal that it names.
    table: [{link: root, root: {issuer: deputy-1}}, {link: last, last: {issuer: buyers-agent}}]
    also: [status/known]
    deal: [sale, delegated]
    credentials:
      - {mandate: deputy-1, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 1}}, faulty: <root>}
      - {mandate: buyers-agent, parent: deputy-1, faulty: <last>}
    steps: [*agent-offers]

  - id: credential/signature/issuer-as-an-object
    summary: An issuer may be an object with an `id`, whose key then signs.
    deal: [sale, delegated]
    documents: {outsider: ML-DSA-65}
    credentials: [{<<: *mandate, claims: {/issuer: {id: $buyer, name: The buyer}}, faulty: {key: outsider}}]
    steps: [*agent-offers]

  - id: credential/signature/after-a-good-one-of-its-issuer
    summary: Each credential is verified, whatever else its issuer has signed.
    deal: sale
    credentials: [*mandate, {mandate: other-agent, from: buyer, list: false, faulty: {key: outsider}}]
    steps: [{offer: buyers-agent}, {terminate: other-agent, at_issue: true}]

  - id: credential/signature/forged-accreditation
    summary: An accreditation is signed by its issuer.
    credentials: [{accreditation: notary, faulty: {key: notary}}]
    steps: [{attest: notary, at_issue: true}]

  - id: credential/supplied/<place>-co-signers-accreditation
    summary: Every co-signer's accreditation is checked.
    table:
      - {place: first, first: &withheld {withheld: true}}
      - {place: middle, middle: *withheld}
      - {place: last, last: *withheld}
    credentials:
      - {accreditation: notary-1, faulty: <first>}
      - {accreditation: notary-2, faulty: <middle>}
      - {accreditation: notary-3, faulty: <last>}
    steps: [{attest: [notary-1, notary-2, notary-3], at_issue: true}]

  - id: mandate/agent/co-signers-swap
    summary: Each co-signer names its own mandate.
    deal: priced
    terms: {parties: [$buyers-agent, $sellers-agent]}
    credentials: [*mandate, {mandate: sellers-agent, from: seller}]
    steps:
      - memorandum: [buyers-agent, sellers-agent]
        faulty: {object: {/signers/0/authority/mandate: $mandate:sellers-agent, /signers/1/authority/mandate: $mandate:buyers-agent}}
        at_issue: true

  # Lists

  - id: status/revoked/<name>
    summary: <summary>
    table:
      - name: before-a-list-that-is-not-due
        summary: A list that is dated after the anchor clears nothing.
        other: {status_list: buyer, at: 2026-06-01T14:00:00Z}
      - name: after-a-list-that-expired
        summary: An older list that has expired spoils no newer one.
        other: {status_list: buyer, at: 2026-06-01T06:00:00Z, claims: {validUntil: 2026-06-01T07:00:00Z}}
      - name: beside-a-strangers-newer-list
        summary: A stranger's newer list does not clear a revocation.
        other: {status_list: buyer, issuer: outsider, at: 2026-06-01T08:30:00Z}
      - name: beside-a-forged-newer-list
        summary: A forged newer list does not clear a revocation.
        other: {status_list: buyer, key: buyers-agent, at: 2026-06-01T08:30:00Z}
    deal: [sale, delegated]
    credentials: [*mandate, {status_list: buyer, at: 2026-06-01T08:00:00Z, set: 2, faulty: {set: 1}}, <other>]
    steps: [*agent-offers]

  - id: status/revoked/at-index-<index>
    summary: An index counts bits from the highest of the first byte, across the whole list.
    also: [status/bit-order]
    table:
      - {index: 0, beside: [1, 7, 8]}
      - {index: 7, beside: [0, 6, 8, 15]}
      - {index: 8, beside: [0, 7, 9, 15]}
      - {index: 131071, beside: [65535, 131064, 131070]}
      - {index: 200000, beside: [68928, 199999, 200001], bytes: 32768}
    deal: [sale, delegated]
    credentials:
      - {<<: *mandate, list: false, with: {status_list: "https://status.example/buyer#<index>"}}
      - {status_list: buyer, bytes: <bytes>, set: <beside>, faulty: {set: <index>}}
    steps: [*agent-offers]

  - id: status/revoked/by-a-list-under-a-new-key
    summary: A Principal that has rotated its key still revokes, with the new one.
    also: [credential/signature]
    deal: [sale, delegated]
    rotations: [{actor: buyer, at: 2026-06-01T10:00:00Z, key: second}]
    credentials: [*mandate, {status_list: buyer, at: 2026-06-01T11:00:00Z, set: 1}]
    steps: [{offer: buyers-agent}, {accept: buyers-agent, after: PT3H, counts: false}]

  - id: status/known/<link>-of-two-without-its-list
    summary: Each link's status is in its own issuer's list, and another's does not stand in.
    table: [{link: root, root: {list: false}}, {link: last, last: {list: false}}]
    deal: [sale, delegated]
    credentials:
      - {mandate: deputy-1, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 1}}, faulty: <root>}
      - {mandate: buyers-agent, parent: deputy-1, faulty: <last>}
    steps: [*agent-offers]

  - id: mandate/validity/earliest-of-<name>
    summary: A credential that gives two ends holds until the earlier, whichever that is.
    table:
      - {name: exp-and-valid-until, claims: {validUntil: "2026-07-01T00:00:00Z", exp: 1780315200}}
      - {name: valid-until-and-exp, claims: {validUntil: "2026-06-01T12:00:00Z", exp: 1782864000}}
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer, claims: <claims>}]
    steps:
      - {offer: buyers-agent, after: PT2H, faulty: {after: PT4H}, at_issue: true}

  - id: did/key-in-force/<first>-before-<second>
    summary: A key that has both ends signs only before the earlier.
    tier: convention
    table: [{first: expires, second: revoked}, {first: revoked, second: expires}]
    deal: sale
    document_patches:
      buyer: {/verificationMethod/0/<first>: "2026-06-01T12:00:00Z", /verificationMethod/0/<second>: "2026-07-01T00:00:00Z"}
    steps:
      - {offer: buyer, after: PT2H, faulty: {after: PT4H}, at_issue: true}

  - id: mandate/validity/held-act-outlives-it
    summary: An approve does not revive a held act whose Agent's mandate has expired since.
    tier: convention
    credentials: [{mandate: notarys-agent, from: notary, with: {expires: 2026-06-01T12:00:00Z}}]
    steps:
      - {attest: notarys-agent, body: {fee: {amount: "2000", currency: EUR}}, counts: false}
      - {approve: notary, of: attest, after: PT2H, faulty: {after: PT4H}, at_issue: true}
