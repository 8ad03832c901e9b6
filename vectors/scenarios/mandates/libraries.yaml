# Credentials as JOSE and W3C libraries write them (§5.2, §8.6).
format: 1
shared:
  offer: &offer [{offer: buyers-agent, at_issue: true}]
  later: &later 2026-06-01T08:00:00Z
  entry: &entry
    type: BitstringStatusListEntry
    statusPurpose: revocation
    statusListCredential: https://status.example/accreditor
    statusListIndex: "94"
stories:
  - id: credential/signature/fully-specified
    summary: RFC 9864's name for Ed25519 is an algorithm too.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - {mandate: buyers-agent, from: buyer, alg: EdDSA, header: {alg: Ed25519}, faulty: {key: outsider}}
    steps: *offer

  - id: credential/shape/<name>
    summary: <summary>
    tier: convention
    deal: [sale, delegated]
    table:
      - name: exp-null
        summary: An `exp` that is null does not switch expiry off.
        good: {exp: 4102444800}
        bad: {/exp: null}
      - name: exp-in-words
        summary: An `exp` that is no number does not switch expiry off.
        good: {exp: 4102444800}
        bad: {exp: later}
      - name: valid-until-null
        summary: A `validUntil` that is null does not switch expiry off.
        good: {validUntil: "2100-01-01T00:00:00Z"}
        bad: {/validUntil: null}
      - name: other-iss
        summary: A token's `iss` is its issuer.
        good: {iss: $buyer}
        bad: {iss: $outsider}
      - name: audience
        summary: A token that is meant for one audience convinces no other.
        good: {iat: 1780000000}
        bad: {aud: $outsider}
      - name: wrapped
        summary: A VC 2.0 has no claim named `vc`.
        good: {name: Purchasing}
        bad: {vc: {}}
      - name: older-by-its-type
        summary: A mandate does not escape VC 2.0 by calling itself a StatusList2021.
        good: {"@context": ["https://www.w3.org/ns/credentials/v2"]}
        bad:
          "@context": ["https://www.w3.org/2018/credentials/v1"]
          type: [VerifiableCredential, AnpMandate, StatusList2021Credential]
    credentials:
      - {mandate: buyers-agent, from: buyer, claims: <good>, faulty: {claims: <bad>}}
    steps: *offer

  - id: mandate/validity/both-names-<name>
    summary: Where a date has its old name and its new, the narrower holds.
    tier: convention
    deal: [sale, delegated]
    table:
      - name: start
        good: {validFrom: *later, issuanceDate: *later}
        bad: {validFrom: *later, issuanceDate: "2026-06-02T00:00:00Z"}
      - name: end
        good: {validUntil: "2026-06-02T00:00:00Z", expirationDate: "2026-06-02T00:00:00Z"}
        bad: {validUntil: "2026-06-02T00:00:00Z", expirationDate: *later}
    credentials:
      - {mandate: buyers-agent, from: buyer, claims: <good>, faulty: {claims: <bad>}}
    steps: *offer

  - id: credential/shape/sd-alg-<name>
    summary: An SD-JWT's hash is one that the verifier trusts, even if nothing is disclosed.
    deal: [sale, delegated]
    table: [{name: broken, alg: md5}, {name: number, alg: 256}]
    credentials:
      - mandate: buyers-agent
        from: buyer
        shown: []
        claims: {_sd_alg: sha-256}
        faulty: {claims: {_sd_alg: <alg>}}
    steps: *offer

  - id: credential/supplied/no-key-binding-jwt
    summary: What follows an SD-JWT's last tilde is nothing, or a JWT.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - {mandate: buyers-agent, from: buyer, shown: [], faulty: {suffix: junk}}
    steps: *offer

  - id: status/revoked/list-with-<name>
    summary: A list revokes although it has <what>.
    tier: convention
    deal: [sale, delegated]
    table:
      - {name: both-dates, what: two names for its date, claims: {issuanceDate: *later}}
      - {name: jwt-claims, what: a JWT's own claims, claims: {iss: $buyer, iat: 1780300800, nbf: 1780300800}}
      - {name: ed25519, what: RFC 9864's name for its algorithm, alg: EdDSA, header: {alg: Ed25519}}
      - {name: purposes, what: several purposes, with: {statusPurpose: [refresh, revocation]}}
    credentials:
      - {mandate: buyers-agent, from: buyer}
      - status_list: buyer
        at: *later
        alg: <alg>
        header: <header>
        claims: <claims>
        with: <with>
        set: 2
        faulty: {set: 1}
    steps: *offer

  # Bit 1 is set, and bit 2 is not. The list is in plain base64, as IOTA Identity writes it.
  - id: status/revoked/list-2021-in-a-jwt
    summary: A StatusList2021 may be a VC 1.1 under a JWT's `vc` (§13.2).
    tier: convention
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        list: false
        with: {status_list: "https://status.example/buyer#2"}
        faulty: {with: {status_list: "https://status.example/buyer#1"}}
      - status_list: buyer
        claims:
          {"@context": null, type: null, id: null, issuer: null, validFrom: null, credentialSubject: null,
           iss: $buyer, jti: "https://status.example/buyer", nbf: 1780218000,
           vc: {"@context": "https://www.w3.org/2018/credentials/v1",
                type: [VerifiableCredential, StatusList2021Credential],
                credentialSubject: {type: StatusList2021, statusPurpose: revocation, encodedList: "H4sIAAAAAAACA+3BIQEAAAACIKf5f5UzLEADAAAAAAAAAAAAAAAAAAAAvA03F1/NAEAAAA"}}}
    steps: *offer

  - id: status/revoked/credential-status
    summary: An accreditation is revoked through its `credentialStatus`.
    tier: convention
    also: [status/every-entry]
    credentials:
      - {accreditation: notary, claims: {credentialStatus: *entry}}
      - {status_list: accreditor, set: 95, faulty: {set: 94}}
    steps: [{attest: notary, at_issue: true}]

  - id: status/revoked/second-entry
    summary: A mandate is in good status only if each of its entries is.
    tier: convention
    also: [status/every-entry]
    deal: [sale, delegated]
    credentials:
      - mandate: buyers-agent
        from: buyer
        claims:
          credentialStatus:
            - {type: BitstringStatusListEntry, statusPurpose: refresh, statusListCredential: "https://status.example/none", statusListIndex: "0"}
            - {type: BitstringStatusListEntry, statusPurpose: revocation, statusListCredential: "https://status.example/buyer", statusListIndex: "94"}
            - {type: BitstringStatusListEntry, statusPurpose: revocation, statusListCredential: "https://status.example/buyer", statusListIndex: "96"}
      - {status_list: buyer, at: *later, set: 95, faulty: {set: 94}}
    steps: *offer

  - id: status/list-shape/other-purpose
    summary: A list of suspensions does not show that nothing was revoked.
    tier: convention
    credentials:
      - {accreditation: notary, claims: {credentialStatus: *entry}}
      - {status_list: accreditor, faulty: {purpose: suspension}}
    steps: [{attest: notary, at_issue: true}]

  - id: credential/shape/unknown-status
    summary: A status that cannot be looked up is not taken to be good.
    tier: convention
    credentials:
      - accreditation: notary
        claims: {credentialStatus: *entry}
        faulty: {claims: {credentialStatus: {type: RevocationBitmap2022, revocationBitmapIndex: "94"}}}
      - {status_list: accreditor}
    steps: [{attest: notary, at_issue: true}]

  - id: credential/disclosed/status-entry
    summary: A holder cannot leave out the entry that could revoke its credential.
    credentials:
      - accreditation: notary
        disclosures: {entry: [c2FsdC0x, *entry]}
        claims: {credentialStatus: [{"...": "$disclosure:entry"}]}
        faulty: {shown: []}
      - {status_list: accreditor}
    steps: [{attest: notary, at_issue: true}]
