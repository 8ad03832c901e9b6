# Status lists, and revocation that is never retroactive (§5.3, §8.6).
format: 1
shared:
  # An offer, and then the same with an attestation, for implementations that have only that pillar.
  - &each-pillar
    - {act: offer}
    - {act: attest, suffix: -attest}
  - &agent-acts {<act>: buyers-agent, at_issue: true}
  - &agent-offers {offer: buyers-agent, at_issue: true}
  - &mandate {mandate: buyers-agent, from: buyer}
  # The same, without the clear list that comes with it.
  - &mandate-alone {<<: *mandate, list: false}
  - &list {status_list: buyer, at: 2026-06-01T08:00:00Z}
  - &later-list {status_list: buyer, at: 2026-06-01T14:00:00Z}
  - &revoked-later {<<: *later-list, set: 1}

stories:
  # Over time

  - id: status/revoked/by-list
    summary: An Object anchored after the revocation is published is not authorized.
    deal: [sale, delegated]
    credentials: [*mandate, *revoked-later]
    steps:
      - offer: buyers-agent
        at: 2026-06-01T14:00:00Z
        window: closes
        at_issue: true

  - id: status/at-anchor-time/no-repudiation
    summary: A Principal cannot undo an agreement by revoking afterwards.
    deal: [sale, delegated]
    credentials: [*mandate, *revoked-later]
    steps:
      - play: agreed
      - rescind: [buyers-agent, seller]
        split: 0/100
        after: PT9H
        counts: false
    ends: {state: ACCEPTED, binding: true}

  - id: status/at-anchor-time/attestation-stands
    summary: What an Agent attested before its revocation stands.
    credentials: [*mandate, *revoked-later]
    steps:
      - attest: buyers-agent
      - wait: PT9H
    ends: {state: ANCHORED}

  - id: status/suspended/until-lifted<suffix>
    summary: A mandate is of no use while suspended, and of use again afterwards.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - *mandate
      - {<<: *list, purpose: suspension, set: 1}
      - {<<: *later-list, purpose: suspension}
    steps:
      - <<: *agent-acts
        after: PT6H
        faulty: {after: PT4H}

  - id: status/revocation-final/rolled-back
    summary: Clearing the bit does not bring a revoked mandate back.
    also: [status/revoked]
    deal: [sale, delegated]
    credentials:
      - *mandate
      - {<<: *list, set: 2, faulty: {set: 1}}
      - *later-list
    steps:
      - offer: buyers-agent
        after: PT6H
        at_issue: true

  # On the ledger

  - id: status/revoked/by-anchor
    summary: An anchored revoke bars what follows it, and not what came before.
    deal: sale
    credentials:
      - {<<: *mandate, name: mandate}
    steps:
      - offer: buyers-agent
      - revoke: buyer
        body: {revokes: $hash:mandate}
        only: faulty
      - counter_offer: seller
        terms: {price: {amount: "600"}}
      - counter_offer: buyers-agent
        terms: {price: {amount: "550"}}
        at_issue: true

  - id: status/revoked/by-anchor-of-no-party
    summary: A Principal anchors its revoke in its Agent's Thread, although it is no party.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - {<<: *mandate, name: mandate}
    steps:
      - offer: buyers-agent
      - revoke: buyer
        body: {revokes: $hash:mandate}
        only: faulty
      - accept: buyers-agent
        at_issue: true

  - id: revoke/by-issuer/mandate
    summary: Only its issuer revokes a mandate on the ledger.
    deal: sale
    credentials:
      - {<<: *mandate, name: mandate}
    steps:
      - offer: buyers-agent
      - revoke: buyer
        faulty: {revoke: seller}
        body: {revokes: $hash:mandate}
        at_issue: true

  - id: mandate/issuer/revoked
    summary: A mandate that its Principal did not issue is none, and cannot be revoked.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - <<: *mandate-alone
        name: mandate
        faulty: {issuer: seller}
    steps:
      - offer: buyers-agent
        in_person: buyers-agent
      - revoke: buyer
        faulty: {revoke: seller}
        body: {revokes: $hash:mandate}
        at_issue: true

  - id: credential/shape/revoked
    summary: A credential that is no well-formed mandate cannot be revoked as one.
    tier: convention
    deal: sale
    terms: {price: null}
    credentials:
      - <<: *mandate-alone
        name: mandate
        faulty: {with: {scope: everything}}
    steps:
      - offer: buyer
      - revoke: buyer
        body: {revokes: $hash:mandate}
        at_issue: true

  # The lists themselves

  - id: status/revoked/bit-order<suffix>
    summary: In a first byte of 0x40, index 1 is set and index 6 is not.
    also: [status/bit-order]
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - &at-index-6-or-1
        <<: *mandate-alone
        with:
          status_list: https://status.example/buyer#6
          faulty: {status_list: "https://status.example/buyer#1"}
      - {<<: *list, set: 1}
    steps: [*agent-acts]

  - id: status/revoked/list-2021
    summary: A StatusList2021 revokes too.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - *at-index-6-or-1
      - status_list: buyer
        set: 1
        prefix: ""
        with: {type: StatusList2021}
        claims:
          "@context": ["https://www.w3.org/2018/credentials/v1", "https://w3id.org/vc/status-list/2021/v1"]
          type: [VerifiableCredential, StatusList2021Credential]
          validFrom: null
          issuanceDate: 2026-06-01T09:00:00Z
    steps: [*agent-offers]

  - id: status/known/no-list<suffix>
    summary: With no status list, a mandate is not taken to be unrevoked.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - *mandate-alone
      - <<: *list
        faulty: {claims: {id: "https://status.example/another"}}
    steps: [*agent-acts]

  - id: status/known/list-expired<suffix>
    summary: A list that has expired proves nothing.
    table: *each-pillar
    deal: [sale, delegated]
    credentials: &under-an-expiring-list
      - *mandate-alone
      - <<: *list
        claims: {validUntil: 2026-06-01T14:00:00Z}
    steps:
      - <<: *agent-acts
        after: PT4H
        faulty: {after: PT6H}

  - id: status/known/list-expired-on-the-edge
    summary: A list proves nothing from the very second at which it expires.
    tier: convention
    deal: [sale, delegated]
    credentials: *under-an-expiring-list
    steps:
      - offer: buyers-agent
        at: 2026-06-01T13:59:59Z
        faulty: {at: 2026-06-01T14:00:00Z}
        at_issue: true

  - id: status/known/strangers-list<suffix>
    summary: A stranger's list clears nobody.
    also: [status/list-issuer]
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - *mandate-alone
      - <<: *list
        faulty: {issuer: outsider}
    steps: [*agent-acts]

  - id: status/list-issuer/revokes-nobody
    summary: A stranger's list revokes nobody.
    deal: [sale, delegated]
    credentials:
      - *mandate
      - {<<: *list, set: 1, key: outsider}
      - {<<: *list, set: 1, issuer: outsider}
    steps:
      - offer: buyers-agent

  - id: status/list-shape/index-out-of-range<suffix>
    summary: An index past the end is not read as clear.
    table: *each-pillar
    deal: [sale, delegated]
    credentials:
      - <<: *mandate-alone
        with:
          status_list: https://status.example/buyer#131071
          faulty: {status_list: "https://status.example/buyer#131072"}
      - *list
    steps: [*agent-acts]

  - id: status/list-shape/<name><suffix>
    summary: <summary>
    tables:
      - - name: no-prefix
          summary: A list without its multibase prefix is not read as clear.
          fault: {prefix: ""}
        - name: not-gzip
          summary: A list that does not unpack is not read as clear.
          fault: {with: {encodedList: uAAAAAAAA}} # Six bytes of zero.
        - name: too-small
          summary: A list has at least 131,072 bits.
          fault: {bytes: 16383}
      - *each-pillar
    deal: [sale, delegated]
    credentials:
      - *mandate-alone
      - <<: *list
        faulty: <fault>
    steps: [*agent-acts]

  - id: limit/status-list/one-byte-over
    summary: A list that unpacks to 16 MiB is read, and a larger one is not.
    deal: [sale, delegated]
    credentials:
      - *mandate-alone
      - <<: *list
        bytes: 16777216
        faulty: {bytes: 16777217}
    steps: [*agent-offers]

  # Attestations

  - id: status/<status>/attestation
    summary: A notary's <purpose> list holds from its date, and the attestation's anchor stays counted.
    table:
      - {status: revoked, purpose: revocation, effect: {state: REVOKED}, tier: convention}
      - {status: suspended, purpose: suspension, effect: {suspended: true}}
    tier: <tier>
    credentials:
      - status_list: notary
      - status_list: notary
        purpose: <purpose>
        at: 2026-06-01T14:00:00Z
        set: 7
    steps:
      - attest: notary
        body: {status_list: "https://status.example/notary#7"}
      - wait: PT4H
        faulty: {wait: PT6H}
    ends: {state: ANCHORED, suspended: false, faulty: <effect>}
