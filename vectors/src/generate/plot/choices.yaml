# What a plot picks from, in a scenario's own words. A key lists the verbs or the parts that share
# its choices. Each is laid over the step or the credential in hand.

# Slips in a step. One that is `of` a step that has not happened is left out.

object:
  - {extends: offer}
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
  - {suite: x-slh-dsa-shake-128f}
  - {anchor: {locator: "https://objects.example/1"}}
  - {anchor: {note: paid}}
  - {anchor: {status: revoked}}
  - {anchor: {object_type: revoke}}
  - {anchor: {thread_ref: $thread:3}}
  - {produced: never}
  - {produced: never}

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

accept approve witness evidence revoke receipt:
  - {of: offer}
  - {of: counter_offer}
  - {of: accept}
  - {of: attest}
  - {of: assert}

accept: [{body: {accepts_hash: "$digest:other terms"}}]
approve: [{of: amend}, {of: memorandum}]
execute escrow.fund escrow.adjust escrow.settle bond.post status.finalize: [{escrow: other}]

escrow.open:
  - {of: offer}
  - call: {terms_hash: "$digest:other terms"}
  - call: {thread_ref: $thread:7}
  - call: {asset: EUR}
  - call: {conditions: {provider: buyer}}
  - call: {conditions: {provider: outsider}}
  - call: {conditions: {challenge_window: PT1S}}
  - call: {conditions: {bond_bps: 0}}
  - call: {conditions: {performance_bond: "1"}}
  - call: {conditions: {milestones: [{id: draft, amount: "1"}]}}
  - call: {amount: "2", conditions: {milestones: [{id: draft, amount: "1"}, {id: draft, amount: "1"}]}}

bond.post:
  - call: {asset: EUR}
  - call: {role: asserter}
  - call: {role: notary}
  - {amount: 1 unit}

assert dispute:
  - {bond: none}
  - {bond: performance}
  - {amount: 5000 units}
  - call: {object_hash: "$digest:another Object"}

assert dispute enforce: [{call: false}, {account: outsider}, {account: buyer}, {escrow: other}]

rule settle rescind enforce escrow.settle escrow.approve_settlement bond.slash:
  - {split: 70/90}
  - {split: 33.33/0.01}
  - {split: 50/50}
  - {penalty: 5%}

enforce escrow.settle escrow.approve_settlement bond.slash:
  - {basis: ruling}
  - {basis: uncontested_assertion}
  - {basis: formula_split}
  - {of: assert}
  - {outcome: {basis_anchor: "$digest:other grounds"}}

enforce: [{assents: []}, {assents: buyer}]

# Slips in a credential.

mandate:
  - with: {principal: $outsider}
  - with: {agent: $outsider}
  - with: {scope: [contracting]}
  - with: {scope: [dispute]}
  - with: {scope: null}
  - with: {parent: $id:9}
  - with: {sub_delegation: {allowed: false}}
  - with: {sub_delegation: {max_depth: 0}}
  - with: {not_before: 2026-06-01T09:03:00Z}
  - with: {expires: 2026-06-01T09:03:00Z}
  - with: {expires: 2026-06-01T09:10:00Z}
  - with: {constraints: {allowed_counterparties: [$buyer, $seller, $carrier]}}
  - with: {constraints: {allowed_counterparties: [$outsider]}}
  - with: {constraints: {allowed_counterparties: []}}
  - {from: outsider}
  - {list: false}
  - {withheld: true}

accreditation:
  - with: {id: $outsider}
  - with: {role: oracle}
  - claims: {validUntil: 2026-06-01T09:00:00Z}

status_list:
  - claims: {validUntil: 2026-06-01T09:04:00Z}
  - {bytes: 2}

mandate accreditation status_list:
  - {issuer: outsider}
  - {key: outsider}
  - {alg: EdDSA}
  - {alg: ML-DSA-44}

# Variety, which is no slip.

terms:
  - {}
  - {}
  - {governing_suite: null}
  - {penalty: {late: 10%}}
  - {penalty: {late: 250%}}

attestation:
  - {}
  - {subject_kind: event, statement: {value: null}}
  - {revoker: $outsider}
  - {fee: {amount: 10 units, currency: USDC.e}}
  - {fee: {amount: 1000 units, currency: USDC.e}}
  - {validity: {expires: 2026-06-01T09:05:00Z}}
  - {validity: {expires: 2026-06-02T09:00:00Z}}
