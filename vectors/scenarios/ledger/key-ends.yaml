# Keys that a DID document ends, or holds outside `verificationMethod` (§5.1).
format: 1
stories:
  - id: did/key-in-force/<member>
    summary: A key signs nothing that is anchored after its `<member>`.
    tier: convention
    deal: sale
    table: [{member: revoked}, {member: expires}]
    document_patches:
      buyer: {/verificationMethod/0/<member>: "2026-06-01T11:01:00Z"}
    steps:
      - offer: buyer
      - {accept: buyer, after: PT2H, window: closes, at_issue: true}

  - id: credential/signature/ended-key
    summary: A mandate that verified once holds no longer than its issuer's key.
    tier: convention
    also: [did/key-in-force]
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer}]
    document_patches:
      buyer: {/verificationMethod/0/revoked: "2026-06-01T11:00:00Z"}
    steps:
      - offer: buyers-agent
      - {accept: buyers-agent, after: PT1H, faulty: {after: PT3H}, at_issue: true}

  - id: did/resolves/<name>
    summary: <summary>
    tier: convention
    deal: sale
    table:
      - name: malformed-end
        summary: A key whose `revoked` is no time is not taken to be in force.
        method: {id: "#a", type: JsonWebKey, controller: $buyer, publicKeyJwk: "$jwk:buyer", revoked: true}
      - name: method-not-held
        summary: An `assertionMethod` names a method under any relationship, by its id.
        method: {id: "#b", type: JsonWebKey, controller: $buyer, publicKeyJwk: "$jwk:buyer"}
    document_patches:
      buyer:
        verificationMethod: null
        authentication: [{id: "#a", type: JsonWebKey, controller: $buyer, publicKeyJwk: "$jwk:buyer"}]
        assertionMethod: ["#a"]
        faulty: {authentication: [<method>]}
    steps: [{offer: buyer, at_issue: true}]
