# An issuer's list that cannot be used never gives way to an older one (§5.3, §8.6).
format: 1
shared:
  offer: &offer [{offer: buyers-agent, at_issue: true}]
  later: &later 2026-06-01T08:00:00Z
stories:
  - id: status/list-shape/newer-<name>
    summary: The issuer's newest list <fault>, so an older one does not clear the mandate.
    tier: convention
    also: [status/unusable-list]
    deal: [sale, delegated]
    table:
      - {name: newline, fault: ends in a newline, change: {suffix: "\n"}}
      - {name: padded, fault: has a padded signature, change: {suffix: "=="}}
      - {name: extension, fault: demands an unknown extension, change: {header: {crit: [x], x: 1}}}
      - {name: misnamed-algorithm, fault: misnames its algorithm, change: {header: {alg: Dilithium3}}}
      - {name: undated, fault: has no date, change: {claims: {validFrom: null}}}
      - {name: misdated, fault: has a malformed date, change: {claims: {validFrom: "2026-06-01"}}}
      - {name: nameless, fault: has no id, change: {claims: {id: null}}}
      - {name: url-issuer, fault: has a URL for its issuer, change: {claims: {issuer: "https://buyer.example"}}}
      - {name: not-gzip, fault: does not unpack, change: {with: {encodedList: uAAAAAAAA}}}
    credentials:
      - {mandate: buyers-agent, from: buyer}
      - {status_list: buyer, at: *later, faulty: <change>}
    steps: *offer

  - id: status/list-shape/unchecked-key
    summary: A list that nothing verifies voids the mandate only if the issuer holds a key that cannot be checked.
    tier: convention
    also: [status/unusable-list]
    deal: [sale, delegated]
    credentials:
      - {mandate: buyers-agent, from: buyer}
      - {status_list: buyer, at: *later, set: 1, header: {alg: ES256}, signature: AAAA}
    document_patches:
      faulty:
        buyer:
          /assertionMethod/-: {id: "#p256", type: JsonWebKey, controller: $buyer, publicKeyJwk: {kty: EC, crv: P-256}}
    steps: *offer

  - id: status/unusable-list/strangers
    summary: A stranger's damaged list voids nothing, although it names the issuer.
    deal: [sale, delegated]
    credentials:
      - {mandate: buyers-agent, from: buyer}
      - {status_list: buyer, at: *later, set: 1, key: outsider, suffix: "\n"}
    steps: [{offer: buyers-agent}]

  - id: status/unusable-list/until-the-next
    summary: An unusable list voids from its own date, and until a newer list's.
    tier: convention
    deal: [sale, delegated]
    credentials:
      - {mandate: buyers-agent, from: buyer}
      - {status_list: buyer, at: "2026-06-01T10:00:00Z", suffix: "\n"}
      - {status_list: buyer, at: "2026-06-01T12:00:00Z"}
    steps:
      - offer: buyers-agent
      - {accept: buyers-agent, after: PT2H, counts: false}
      - {accept: buyers-agent, after: PT2H}
