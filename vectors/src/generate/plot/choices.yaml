# What a plot picks from, in a scenario's own words. A key lists the verbs or the parts that share
# its choices. Each is laid over the step or the credential in hand.

# Slips in a step. One that is `of` a step that has not happened is left out.

object:
  - {extends: offer}
  - {extends: accept}
  - {extends: evidence}
  - {extends: execute}
  - {extends: assert}
  - {extends: nothing}
  - {object: {sequence: 0}}
  - {object: {sequence: 7}}
  - {object: {object_id: $id:1}}
  - {object: {object_id: $id:3}}
  - {thread: 1}
  - {thread: 2}
  - {suite: anp-suite-2}
  - {suite: x-ml-dsa-87}
  - {anchor: {locator: "https://objects.example/1"}}
  - {anchor: {note: paid}}
  - {anchor: {status: revoked}}
  - {anchor: {object_type: revoke}}
  - {anchor: {thread_ref: $thread:3}}
  - {anchor: {anchored_by: $outsider}}
  - {anchor: {locator: null}}
  - {anchor: {locator: null, outcome: null}}
  - {anchor: {/locator: null}}
  - {anchor: {locator: ""}}
  - {anchor: {status: pending}}
  - {anchor: {outcome: {basis: ruling}}}
  - {anchor: {object_hash: "$digest:another Object"}}
  - {object: {timestamp: 2020-01-01T00:00:00Z}}
  - {object: {timestamp: 2031-01-01T00:00:00Z}}
  - {object: {previous_hash: "$digest:another head"}}
  - {object: {/signers/0/role: oracle}}
  - {body: {toJSON: 1, __proto__: {milestone: draft}}}
  - {body: {terms: {parties: [$outsider]}, milestone: final}}
  - {produced: never}
  - {produced: indented}
  - {produced: truncated}
  - {produced: {body: {note: added later}}}

offer counter_offer memorandum amend:
  - terms: {parties: [$buyer, $seller]}
  - terms: {parties: [$buyer, $seller, $carrier]}
  - terms: {escrow: {payer: $seller}}
  - terms: {escrow: {provider: $outsider}}
  - terms: {escrow: {required: false}}
  # The escrow is still opened for the amount that was meant.
  - object: {body: {terms: {escrow: {amount: "0.0010005"}, milestones: null}}}
  - terms: {performance_bond: {amount: 31 units, currency: USDC.e}}
  - terms: {performance_bond: {amount: 30 units, currency: EUR}}
  - terms: {milestones: [{id: draft, amount: 1 unit}]}
  - terms: {escrow: {amount: 2 units}, milestones: [{id: draft, amount: 1 unit}, {id: draft, amount: 1 unit}]}
  - terms: {dispute: {process_profile: "urn:anp:dispute:optimistic-v2"}}
  - terms: {dispute: {arbiter: null}}
  - terms: {dispute: {arbiter: $arbiter, evidence_window: null}}
  - terms: {dispute: {appeal: {appeal_window: null}}}
  - terms: {dispute: {appeal: {panel: {hash: "$digest:another version"}}}}
  - terms: {governing_suite: x-ml-dsa-87}
  - terms: {parties: [$seller, $buyer]}
  - terms: {parties: [$buyer, $carrier]}
  - terms: {parties: [$buyer]}
  - terms: {escrow: {payer: $seller, provider: $buyer}}
  - terms: {escrow: {currency: usdc.e}}
  - terms: {performance_bond: null}
  - terms: {milestones: null}
  - terms: {dispute: null}
  - terms: {dispute: {bond: null}}
  - terms: {dispute: {appeal: null}}
  - terms: {dispute: {ruling_deadline: null}}
  - terms: {dispute: {challenge_window: null}}
  - terms: {dispute: {challenge_window: PT0S}}
  - terms: {dispute: {arbiter: $seller}}
  - terms: {dispute: {arbiter_fee: "0.0000405"}}
  - terms: {dispute: {timeout_default: {release_bps: 5000, refund_bps: 4999}}}
  - terms: {dispute: {split: {release_bps: 5001, refund_bps: 5000}}}
  - terms: {acceptance_criteria: []}
  - terms: {acceptance_criteria: [{kind: inspection}]}
  - terms: {price: {amount: "9000000", currency: USDC.e}}
  - terms: {price: {amount: "1", currency: CHF}}

accept approve witness evidence revoke receipt:
  - {of: offer}
  - {of: counter_offer}
  - {of: accept}
  - {of: attest}
  - {of: assert}

accept approve: [{of: first-accept}, {of: first-amend}]
witness revoke: [{of: first-attest}]
evidence: [{of: first-dispute}]
enforce escrow.settle bond.slash: [{of: first-assert}, {of: first-dispute}, {of: first-rule}]

accept: [{body: {accepts_hash: "$digest:other terms"}}, {accept: broker}]
approve: [{of: amend}, {of: memorandum}]
execute escrow.fund escrow.adjust escrow.settle bond.post status.finalize: [{escrow: other}]

escrow.open:
  - {of: offer}
  - call: {terms_hash: "$digest:other terms"}
  - call: {thread_ref: $thread:7}
  - call: {asset: EUR}
  - call: {asset: USDC}
  - call: {asset: usdc.e}
  - call: {conditions: {provider: buyer}}
  - call: {conditions: {provider: outsider}}
  - call: {conditions: {challenge_window: PT1S}}
  - call: {conditions: {bond_bps: 0}}
  - call: {conditions: {performance_bond: "1"}}
  - call: {conditions: {milestones: [{id: draft, amount: "1"}]}}
  - call: {conditions: {payer: outsider}}
  - call: {conditions: {payer: seller, provider: buyer}}
  - call: {conditions: {challenge_window: null}}
  - call: {conditions: {ruling_window: null}}
  - call: {conditions: {ruling_window: PT1H}}
  - call: {conditions: {due: null}}
  - call: {conditions: {due: 2026-06-01T09:00:00Z}}
  - call: {conditions: {arbiters: []}}
  - call: {conditions: {arbiters: [buyer, arbiter]}}
  - call: {conditions: {arbiters: [panellist-1, arbiter]}}
  - call: {conditions: {arbiter_fee: "41"}}
  - call: {conditions: {bond_floor: "150"}}
  - call: {conditions: {split: {release_bps: 5000, refund_bps: 4000}}}
  - call: {/conditions/milestones/0/challenge_window: PT2H}
  - call: {/conditions/milestones/1/due: 2026-06-03T09:00:00Z}
  - call: {/parties/1/account: buyer}
  - call: {/parties/1/did: $outsider}
  - call: {amount: "0"}
  - call: {amount: "2", conditions: {milestones: [{id: draft, amount: "1"}, {id: draft, amount: "1"}]}}

bond.post:
  - call: {asset: EUR}
  - call: {role: asserter}
  - call: {role: notary}
  - {amount: 1 unit}
  - {amount: 0 units}
  - {amount: 900 units}
  - {bond: asserter}
  - {bond: constructor}

escrow.fund escrow.adjust escrow.approve_adjustment:
  - {amount: 0 units}
  - {amount: 1 unit}
  - {amount: 1500 units}

assert dispute rule appeal settle enforce escrow.adjust escrow.approve_adjustment escrow.settle escrow.approve_settlement bond.slash status.challenge status.resolve status.finalize:
  - {milestone: null}
  - {milestone: draft}
  - {milestone: final}
  - {milestone: constructor}

assert:
  - {claim: non_performance}
  - {outcome: {milestone: final}}
  - {outcome: {release_bps: 5000, refund_bps: 5000}}
  - {body: {contract_head: "$digest:other terms"}}
  - {body: {evidence: ["$digest:no attestation"]}}
  - call: {claim: non_performance}

witness: [{verdict: dissent}, {witness: [witness-1, witness-2]}]

attest:
  - body: {quorum: {m: 4}}
  - body: {quorum: {"n": 1}}
  - body: {quorum: {witness_window: PT1M}}
  - body: {quorum: null}

assert dispute:
  - {bond: none}
  - {bond: performance}
  - {amount: 5000 units}
  - call: {object_hash: "$digest:another Object"}
  - {bond: asserter}
  - {bond: challenger}
  - {bond: asserter-draft}
  - {bond: asserter-final}
  - {bond: challenger-draft}
  - {bond: challenger-final}
  - {amount: 1 unit}
  - {anchor: false}
  - call: {milestone: final}
  - call: {milestone: null}

assert dispute enforce: [{call: false}, {account: outsider}, {account: buyer}, {escrow: other}]

rule settle rescind enforce escrow.settle escrow.approve_settlement bond.slash:
  - {split: 70/90}
  - {split: 33.33/0.01}
  - {split: 50/50}
  - {penalty: 5%}
  - {split: 100/0}
  - {split: 0/100}
  - {outcome: {escrow_id: other}}
  - {outcome: {penalty_bps: null}}
  - {outcome: {fee_source: escrow}}

enforce escrow.settle escrow.approve_settlement bond.slash:
  - {basis: ruling}
  - {basis: uncontested_assertion}
  - {basis: formula_split}
  - {of: assert}
  - {outcome: {basis_anchor: "$digest:other grounds"}}

enforce:
  - {assents: []}
  - {assents: buyer}
  - {anchor: false}
  - {of: rule}
  - {basis: mutual_settlement}
  - anchor: {outcome: {penalty_bps: 1}}
  - anchor: {outcome: null}
  - call: {outcome: {release_bps: 0, refund_bps: 10000}}
  - call: {outcome: {penalty_bps: 100}}
  - call: {outcome: {basis_anchor: "$digest:other grounds"}}

# Slips in a credential.

mandate:
  - with: {principal: $outsider}
  - with: {agent: $outsider}
  - with: {scope: [contracting]}
  - with: {scope: [dispute]}
  - with: {scope: [notarization]}
  - with: {scope: null}
  - {disclosures: {extra: [c2FsdC0z, extra, unsigned]}, shown: null}
  - with: {parent: $id:9}
  - with: {sub_delegation: {allowed: false}}
  - with: {sub_delegation: {max_depth: 0}}
  - with: {not_before: 2026-06-01T09:03:00Z}
  - with: {expires: 2026-06-01T09:03:00Z}
  - with: {expires: 2026-06-01T09:10:00Z}
  - with: {expires: 2026-06-01T09:02:00.0005Z}
  - with: {not_before: 2026-06-01T09:01:00.0005Z}
  - with: {constraints: {allowed_counterparties: [$buyer, $seller, $carrier]}}
  - with: {constraints: {allowed_counterparties: [$outsider]}}
  - with: {constraints: {allowed_counterparties: []}}
  - with: {constraints: {allowed_counterparties: ["did:example:buy", "did:example:sell"]}}
  - with: {constraints: {allowed_counterparties: [$BUYER, $SELLER]}}
  - with: {expires: "2026-07-01T10:00:00+02:00"}
  - with: {expires: "2026-07-01T08:00:00-02:00"}
  - {disclosures: {odd: [c2FsdC0z, _sd, []]}, shown: null, claims: {_sd: [$disclosure:odd]}}
  - {disclosures: {odd: [c2FsdC0z, ..., 1]}, shown: null, claims: {_sd: [$disclosure:odd]}}
  - {disclosures: {odd: [c2FsdC0z, issuer, 1]}, shown: null, claims: {_sd: [$disclosure:odd]}}
  - {from: outsider}
  - {list: false}
  - {withheld: true}
  - with: {scope: [contracting, notarization]}
  - with: {sub_delegation: {allowed: true, max_depth: 3}}
  - with: {sub_delegation: null}
  - with: {not_before: 2026-05-01T09:00:00Z}
  - with: {expires: 2026-06-02T09:30:00Z}
  - with: {expires: 2028-01-01T00:00:00Z}
  - with: {mandate_id: $id:9}
  - with: {constraints: {allowed_counterparties: [$seller]}}
  - with: {constraints: {allowed_counterparties: [$buyer, $seller]}}
  - with: {constraints: {allowed_actions: [offer, accept, execute]}}
  - with: {constraints: {max_value: {amount: 1000 units}}}
  - with: {constraints: {max_value: {currency: CHF}}}
  - with: {constraints: {escalation_threshold: {amount: "0"}}}
  - with: {constraints: {escalation_threshold: null}}
  - with: {constraints: {per_scope: {}}}
  - with: {constraints: {fx_hash: null}}
  - with: {constraints: {fx_ref: null}}
  - with: {constraints: {_sd: [ZGVjb3k]}}
  - {shown: []}
  - {shown: [], claims: {_sd: [ZGVjb3k]}}
  - {claims: {_sd_alg: sha-512}}
  - {claims: {_sd_alg: md5}}
  - {respelt: [disclosures, padded]}
  - {suffix: e30.e30.AA}

status_entry:
  - with: {status_list: null}
  - with: {status_list: "https://status.example/patron#6"}
  - with: {status_list: "https://status.example/patron#131072"}
  - with: {status_list: "https://status.example/buyer#131072"}
  - with: {status_list: "https://status.example/buyer#01"}
  - with: {status_list: "https://status.example/patron"}
  - claims: {/credentialStatus: null}
  - claims: {credentialStatus: &entry {type: BitstringStatusListEntry, statusPurpose: revocation, statusListCredential: "https://status.example/patron", statusListIndex: "6"}}
  - claims: {credentialStatus: [*entry, {<<: *entry, statusListIndex: 0}]}
  - claims: {credentialStatus: {<<: *entry, statusPurpose: suspension}}
  - claims: {credentialStatus: {<<: *entry, statusPurpose: refresh}}
  - claims: {credentialStatus: {<<: *entry, statusSize: 2}}
  - claims: {credentialStatus: {<<: *entry, type: StatusList2021Entry}}
  - claims: {credentialStatus: {<<: *entry, type: Other}}

accreditation:
  - with: {id: $outsider}
  - with: {role: oracle}
  - {role: witness}
  - claims: {validFrom: 2026-06-01T09:01:00Z}
  - claims: {validFrom: 2026-06-02T09:00:00Z}
  - claims: {validUntil: 2026-06-01T09:01:00Z}
  - {from: outsider}
  - claims: {validUntil: 2026-06-01T09:00:00Z}

status_list:
  - claims: {validUntil: 2026-06-01T09:04:00Z}
  - {bytes: 2}
  - {bytes: 16383}
  - {prefix: ""}
  - {set: [0, 2, 7, 8, 9]}
  - {set: 1, purpose: suspension}
  - {set: 1, at: 2026-06-01T09:03:00Z}
  - {at: 2026-06-01T09:02:00Z}
  - claims: {validFrom: null}
  - claims: {type: [VerifiableCredential, StatusList2021Credential]}
  - {prefix: "", claims: {type: [VerifiableCredential, StatusList2021Credential], "@context": null}}
  - with: {statusPurpose: [suspension, revocation]}
  - with: {statusPurpose: message}
  - with: {statusSize: 2}
  - with: {encodedList: uAAAA}

credential:
  - {issuer: outsider}
  - {key: outsider}
  - {alg: EdDSA}
  - {alg: ML-DSA-44}
  - {alg: EdDSA, header: {alg: Ed25519}}
  - header: {alg: none}
  - header: {alg: ML-DSA-87}
  - header: {crit: [exp]}
  - header: {kid: null, typ: JWT}
  - header: {iss: $outsider}
  - claims: {iss: $outsider}
  - claims: {issuer: {id: $patron}}
  - claims: {aud: $seller}
  - claims: {vc: {}}
  - claims: {id: null}
  - claims: {"@context": "https://www.w3.org/ns/credentials/v2"}
  - claims: {"@context": ["https://example.com/v1", "https://www.w3.org/ns/credentials/v2"]}
  - claims: {/type/0: Credential}
  - claims: {/validUntil: null}
  - claims: {validFrom: 2026-06-01T09:02:00Z}
  - claims: {issuanceDate: 2026-06-01T09:02:00Z}
  - claims: {expirationDate: 2026-06-01T09:03:00Z, validUntil: 2027-01-01T00:00:00Z}
  - claims: {validUntil: 2027-01-01T00:00:00Z, exp: 1780304580}
  - claims: {validUntil: 2026-06-01T09:03:00Z, exp: 1790000000}
  - claims: {validFrom: 2026-05-01T00:00:00Z, nbf: 1780304520}
  - claims: {nbf: 1780304520}
  - claims: {exp: 1780304580}
  - claims: {exp: 1780304580.5}
  - claims: {exp: "1790000000"}
  - altered: {note: added later}
  - {signature: ""}
  - {suffix: "\n"}
  - {suffix: "~"}
  - claims: {exp: 0}
  - {suffix: "=AA"}
  - {respelt: [signature, padded]}
  - {respelt: [signature, standard-alphabet]}
  - {respelt: [signature, spare-bit], alg: EdDSA}
  - {respelt: [payload, standard-alphabet]}
  - {respelt: [header, spare-bit]}

# Variety, which is no slip.

terms:
  - {}
  - {}
  - {governing_suite: null}
  - {deadline: 2026-06-08t09:00:00z}
  - {deadline: 2026-06-08T09:00:00.0005Z}
  - {penalty: {late: 10%}}
  - {penalty: {late: 250%}}
  - {penalty: {late: 100%, defect: 103.5%, constructor: 1%}}
  - {price: {amount: 700 units, currency: USDC.e}}
  - {price: {amount: 40000 units, currency: USDC.e}}
  - {toJSON: 1, __proto__: {grace: P9D}, "10": a, "9": b}

attestation:
  - {}
  - {subject_kind: event, statement: {value: null}}
  - {revoker: $outsider}
  - {fee: {amount: 10 units, currency: USDC.e}}
  - {fee: {amount: 1000 units, currency: USDC.e}}
  - {validity: {expires: 2026-06-01T09:05:00Z}}
  - {validity: {expires: 2026-06-02T09:00:00Z}}
  - {validity: {not_before: 2026-06-01T09:30:00Z}}
  - {validity: {not_before: 2026-06-01T09:02:00Z, expires: 2026-06-01T10:02:00Z}}
  - {statement: {value: {quantity: "-12.50"}, toJSON: 1, weight: 19.99}}
  - {statement: {claim: "température 𝒳\n", tags: [a, a, 1.0]}}
  - {evidence: [{kind: c2pa, hash: "$digest:a manifest"}], confidence: {model: interval, lower: "3.8", upper: "4"}}

# How an attestation's own quorum can depart from the one that an agreement asks.

quorum:
  - {witness_window: P2D}
  - {witness_window: PT60M}
  - {witness_window: PT2H}
  - {m: 1}
  - {m: 1}
  - {m: 2}
  - {m: 3}
  - {witness_pool: {id: other, hash: "$digest:another pool"}}
  - {selection: explicit, "n": 3, witness_set: [$witness-3, $witness-2, $witness-1]}
  - {selection: explicit, "n": 2, witness_set: [$witness-1, $witness-2]}

schema:
  - {properties: {value: {properties: {quantity: {type: number}}}}}
  - {properties: {value: {properties: {scale: {type: [integer, boolean]}}}}}
  - {properties: {claim: {type: array}}}
  - {properties: {weight: {multipleOf: 0.01}}}
  - {properties: {value: {properties: {scale: {type: string}}}}}
  - {properties: {weight: {default: 1}}, required: [weight]}
  - {properties: {claim: true, value: true}, additionalProperties: false}
  - {not: {required: [method]}}
  - {oneOf: [{required: [claim]}, {required: [method]}]}
  - {if: {required: [value]}, then: {required: [weight]}}
  - {required: [claim]}
  - {required: [claim]}
  - {required: [weight]}
  - {required: [constructor]}
  - {properties: {claim: {pattern: "^temp"}}}
  - {properties: {claim: {pattern: "tank \\d$"}}}
  - {properties: {claim: {pattern: "^\\p{L}+ .\\s$"}}}
  - {properties: {claim: {pattern: "(?=temp)"}}}
  - {properties: {claim: {pattern: "\\btank"}}}
  - {properties: {claim: {maxLength: 14}}}
  - {properties: {claim: {format: email}}}
  - {properties: {value: {properties: {unit: {enum: [Cel, K]}, quantity: {const: "3.9"}}}}}
  - {properties: {tags: {uniqueItems: true, prefixItems: [{type: string}]}}}
  - {properties: {claim: true}, unevaluatedProperties: false}
  - {dependentRequired: {value: [weight]}}
  - {$ref: "#/$defs/it", $defs: {it: {required: [method]}}}
  - {$ref: "#"}
  - {$ref: "https://schemas.example/other"}
  - {$schema: "http://json-schema.org/draft-07/schema#", $ref: "#/$defs/it", $defs: {it: true}, required: [weight]}
  - {type: thing}

amendment:
  - {subject: gift wrapped}
  - {deadline: 2026-06-02T09:00:00Z}
  - {deadline: 2026-06-20T09:00:00Z}
  - {deadline: 2026-06-30T23:59:60Z}
  - {grace: PT30H}
  - {dispute: {arbiter: $panellist-1}}
  - {dispute: {arbiter_fee: 90 units}}
  - {dispute: {bond: {bps_of_escrow: 2500}}}
  - {dispute: {appeal: {allowed: false}}}
  - {dispute: {timeout_default: {release_bps: 0, refund_bps: 10000}}}
  - {price: {amount: 90000 units, currency: USDC.e}}
  - {acceptance_criteria: null}
  - {acceptance_criteria: [{kind: attestation}]}

# A DID document's first key.

document:
  - {/verificationMethod/0/revoked: 2026-06-01T09:03:00Z}
  - {/verificationMethod/0/expires: 2026-06-01T09:02:00Z}
  - {/verificationMethod/0/expires: "2026-06-01T11:06:00+02:00", /verificationMethod/0/revoked: 2027-01-01T00:00:00Z}
  - {/verificationMethod/0/expires: 2027-01-01T00:00:00Z, /verificationMethod/0/revoked: 2026-06-02T09:00:00Z}
  - {/verificationMethod/0/revoked: soon}
  - {/verificationMethod/0/controller: $outsider, /verificationMethod/0/type: JsonWebKey}
  - {/verificationMethod/0/publicKeyJwk: $jwk:buyer}
  - {/verificationMethod/0/id: "#key-1"}
  - {assertionMethod: "#key-1"}
  - {assertionMethod: ["#key-2", "#key-1"]}
  - {assertionMethod: ["did:example:outsider#key-1"]}
  - {assertionMethod: null, authentication: ["#key-1"]}
  - {assertionMethod: [{id: "#a", publicKeyJwk: $jwk:seller}, {id: "#b", publicKeyJwk: $jwk:buyer}]}

# For a deal with no escrow.

clause:
  - process_profile: urn:anp:dispute:optimistic-v1
    arbiter: $arbiter
    challenge_window: PT24H
    evidence_window: PT48H
    ruling_deadline: PT72H
    appeal: {allowed: false}
