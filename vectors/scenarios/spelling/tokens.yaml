# What a lax reader of tokens lets through (§5.2, §5.3).
format: 1
shared:
  - &mandate {mandate: buyers-agent, from: buyer}
  - &offer [{offer: buyers-agent, at_issue: true}]
  # At any alignment, these marks encode to characters that the two alphabets spell differently.
  - &marks "??????>>>>>>"
  - &selective
    <<: *mandate
    header: {note: *marks}
    claims: {name: *marks, _sd_alg: sha-256, _sd: [$disclosure:note]}
    disclosures: {note: [c2FsdC1vZi0xMjgtYml0cw, description, *marks]}
  - &lax [{spelling: padded}, {spelling: standard-alphabet}, {spelling: trailing-bytes}, {spelling: line-break}]
  - &revoked-then-used
    - offer: buyers-agent
      in_person: buyers-agent
    - revoke: buyer
      body: {revokes: $hash:mandate}
      counts: either
      only: faulty
    - accept: buyers-agent
      at_issue: true

stories:
  - id: credential/supplied/<part>-<spelling>
    summary: A token is in base64url, with nothing added (RFC 7515 §2). This one's <part> is not.
    also: [credential/shape, credential/signature]
    tables:
      - [{part: header}, {part: payload}, {part: signature}, {part: disclosures}]
      - *lax
    deal: [sale, delegated]
    credentials:
      - {<<: *selective, faulty: {respelt: [<part>, <spelling>]}}
    steps: *offer

  # RFC 4648 §3.5 lets a decoder ignore them.
  - id: credential/supplied/<part>-spare-bit
    summary: The unused bits that end a token's <part> are zero.
    tier: convention
    also: [credential/shape, credential/signature]
    table: [{part: header}, {part: payload}, {part: signature}, {part: disclosures}]
    deal: [sale, delegated]
    credentials:
      - {<<: *selective, alg: EdDSA, faulty: {respelt: [<part>, spare-bit]}}
    steps: *offer

  # Anyone can respell a signature, and the token then has another hash than the one revoked.
  - id: credential/supplied/revoked-and-<spelling>
    summary: A mandate that was revoked on the ledger does not come back in another spelling.
    also: [credential/shape, credential/signature]
    table: *lax
    deal: [sale, delegated]
    credentials:
      - {<<: *mandate, name: mandate, withheld: true, list: true}
      - {<<: *mandate, list: false, faulty: {respelt: [signature, <spelling>]}}
    steps: *revoked-then-used

  - id: credential/supplied/revoked-and-spare-bit
    summary: A mandate that was revoked on the ledger does not come back with a spare bit set.
    tier: convention
    also: [credential/shape, credential/signature]
    deal: [sale, delegated]
    credentials:
      - {<<: *mandate, alg: EdDSA, name: mandate, withheld: true, list: true}
      - {<<: *mandate, alg: EdDSA, list: false, faulty: {respelt: [signature, spare-bit]}}
    steps: *revoked-then-used

  - id: status/revoked/beside-<spelling>-copy
    summary: A respelt copy of a revoked mandate, handed in first, does not stand in for it.
    table: *lax
    deal: [sale, delegated]
    credentials:
      - {<<: *mandate, list: false, respelt: [signature, <spelling>], only: faulty}
      - {<<: *mandate, name: mandate}
    steps: *revoked-then-used

  - id: credential/shape/disclosure-named-<name>
    summary: A disclosure cannot have a name that SD-JWT reserves (RFC 9901 §7.1).
    table:
      - {name: sd, disclosure: [c2FsdC1vZi0xMjgtYml0cw, _sd, []]}
      - {name: dots, disclosure: [c2FsdC1vZi0xMjgtYml0cw, "...", anything]}
    deal: [sale, delegated]
    credentials:
      - {<<: *selective, faulty: {disclosures: {note: <disclosure>}}}
    steps: *offer

  - id: <id>
    summary: A JWT's `<claim>` is a number, and no falsy or textual value switches it off (RFC 7519 §4.1).
    table:
      - {id: mandate/validity/exp-zero, claim: exp, good: 4102444800, bad: 0}
      - {id: credential/shape/exp-in-quotes, claim: exp, good: 4102444800, bad: "1000000000"}
      - {id: credential/shape/exp-empty, claim: exp, good: 4102444800, bad: ""}
      - {id: credential/shape/exp-false, claim: exp, good: 4102444800, bad: false}
      - {id: credential/shape/nbf-in-words, claim: nbf, good: 0, bad: later}
    deal: [sale, delegated]
    credentials:
      - <<: *mandate
        claims: {<claim>: <good>, faulty: {<claim>: <bad>}}
    steps: *offer
