# Credentials that are used more than once, by more than one Agent, or for each type of act (§5.3, §5.4).
format: 1
shared:
  - &mandate {mandate: buyers-agent, from: buyer}
  - &root {mandate: deputy-1, from: buyer, name: root, with: {sub_delegation: {allowed: true, max_depth: 2}}}
  - &middle {mandate: deputy-2, parent: deputy-1, name: middle, with: {sub_delegation: {allowed: true, max_depth: 1}}}
  - &last {mandate: buyers-agent, parent: deputy-2, name: last}
  - &accepted [{offer: seller}, {accept: seller}, {accept: buyers-agent}]
  - &no-threshold {escalation_threshold: {amount: "99999"}}
  - &in-the-deals-currency
    max_value: {amount: "1", currency: USDC.e}
    aggregate_value: {amount: "9", currency: USDC.e, window: P30D}
    escalation_threshold: {amount: "2", currency: USDC.e}
  - &pool {witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3]}}
  - &quorum {witness_pool: $pin:witnesses, selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3], n: 3, m: 2, witness_window: PT2H}
  # Each type that an Agent may sign for a party, with a near miss of its name.
  - &agreeing
    - {type: counter-offer, act: counter_offer, near: offer, by: agent, for: buyer, past: [{offer: seller}]}
    - {type: offer, act: offer, near: counter_offer, by: agent, for: buyer, past: []}
    - {type: execute, act: execute, near: accept, by: agent, for: buyer, past: [{play: agreed}, {escrow.open: buyer}], next: {escrow.fund: buyer, only: twin}}
  - &disputing
    - {type: assert, act: assert, near: attest, by: agent, for: seller, past: [{play: executed}]}
    - {type: dispute, act: dispute, near: assert, by: agent, for: buyer, past: [{play: asserted}]}
    - {type: evidence, act: evidence, near: dispute, by: agent, for: buyer, past: [{play: disputed}]}
    - {type: appeal, act: appeal, near: approve, by: agent, for: buyer, past: [{play: ruled, split: 100/0}]}
    - {type: enforce, act: enforce, near: execute, by: agent, for: seller, past: [{play: asserted}, {wait: PT25H}]}

stories:
  # Every type of act

  - id: mandate/action/no-<type>
    summary: An Agent signs no <act> unless that very type is listed.
    table: *agreeing
    credentials: &listing-the-act
      - mandate: <by>
        from: <for>
        with: {constraints: {<<: *in-the-deals-currency, allowed_actions: [<near>, <act>], faulty: {allowed_actions: [<near>]}}}
    steps: &the-act [<past>, {<act>: <by>, at_issue: true}, <next>]

  - id: mandate/action/no-<type>
    summary: An Agent signs no <act> unless that very type is listed.
    table: *disputing
    deal: appealable
    credentials: *listing-the-act
    steps: [<past>, {<act>: <by>, at_issue: true}]

  - id: mandate/<rule>/<type>-<name>
    summary: An Agent's <act> belongs to contracting, and is worth its terms.
    tables:
      - - {type: counter-offer, act: counter_offer, past: [{offer: seller}]}
        - {type: execute, act: execute, past: [{play: agreed}, {escrow.open: buyer}], next: {escrow.fund: buyer, only: twin}}
      - - {rule: scope, name: out-of-scope, limit: {/scope: [notarization, dispute]}}
        - {rule: max-value, name: over-the-cap, limit: {/constraints/max_value/amount: 999 units}}
        - {rule: counterparty, name: with-a-stranger, limit: {/constraints/allowed_counterparties: [$buyer, $carrier]}}
    credentials:
      - {<<: *mandate, with: {scope: [contracting], constraints: *in-the-deals-currency, faulty: <limit>}}
    steps: [<past>, {<act>: buyers-agent, at_issue: true}, <next>]

  - id: mandate/<rule>/<act>-<name>
    summary: An Agent's <act> belongs to the dispute pillar, and is worth the escrow.
    tables:
      - - {act: assert, for: seller, past: [{play: executed}]}
        - {act: dispute, for: buyer, past: [{play: asserted}]}
        - {act: evidence, for: buyer, past: [{play: disputed}]}
        - {act: appeal, for: buyer, past: [{play: ruled, split: 100/0}]}
        - {act: enforce, for: seller, past: [{play: asserted}, {wait: PT25H}]}
      - - {rule: scope, name: out-of-scope, limit: {/scope: [contracting, notarization]}}
        - {rule: max-value, name: over-the-cap, limit: {/constraints/max_value/amount: 999 units}}
    deal: appealable
    # Neither the price nor the bond is the measure.
    terms: {price: {amount: 500 units, currency: USDC.e}}
    credentials:
      - {mandate: agent, from: <for>, with: {scope: [dispute], constraints: *in-the-deals-currency, faulty: <limit>}}
    steps: [<past>, {<act>: agent, at_issue: true}]

  - id: mandate/<rule>/<act>-<name>
    summary: An Agent that is a party signs a <act> only within its mandate.
    tables:
      - - {act: terminate, by: buyers-agent, past: [{offer: seller}]}
        - {act: amend, by: [seller, buyers-agent], past: *accepted}
        - {act: rescind, by: [seller, buyers-agent], split: 0/100, past: *accepted}
      - - {rule: action, name: unlisted, limit: {/constraints/allowed_actions: [offer, counter_offer, accept]}}
        - {rule: validity, name: after-expiry, limit: {/expires: 2026-06-01T10:00:00Z}}
    deal: [sale, delegated]
    credentials: [{<<: *mandate, with: {faulty: <limit>}}]
    steps: [<past>, {<act>: <by>, split: <split>, after: PT2H, at_issue: true}]

  - id: mandate/<rule>/memorandum-<name>
    summary: An Agent co-signs a memorandum only within its mandate.
    table:
      - {rule: action, name: unlisted, limit: {/constraints/allowed_actions: [offer, accept]}}
      - {rule: scope, name: out-of-scope, limit: {/scope: [notarization]}}
      - {rule: counterparty, name: with-a-stranger, limit: {/constraints/allowed_counterparties: [$carrier]}}
    deal: [priced, delegated]
    credentials: [{<<: *mandate, with: {faulty: <limit>}}]
    steps: [{memorandum: [seller, buyers-agent], at_issue: true}]

  - id: mandate/<rule>/<act>-<name>
    summary: An Agent's <act> belongs to notarization.
    tables:
      - - {act: witness, by: witness-1, past: {attest: notary, body: {quorum: *quorum}}}
        - {act: revoke, by: agent, past: {attest: agent}}
      - - {rule: action, name: unlisted, limit: {/constraints/allowed_actions: [attest]}}
    artifacts: *pool
    tier: convention
    credentials: [{mandate: <by>, from: buyer, with: {scope: [notarization], faulty: <limit>}}]
    steps: [<past>, {<act>: <by>, at_issue: true}]

  # What an act is worth

  - id: mandate/max-value/<name>
    summary: <summary>
    table:
      - name: counter-by-its-own-price
        summary: A counter-offer is worth its own price, and not the one on the table.
        offered: "500"
      - name: counter-to-a-dear-offer
        summary: An Agent may answer an offer over its cap with a counter-offer under it.
        offered: "9000"
    deal: [sale, delegated]
    terms: {price: {amount: <offered>}}
    credentials: [{<<: *mandate, with: {constraints: *no-threshold}}]
    steps:
      - offer: seller
      - {counter_offer: buyers-agent, terms: {price: {amount: "4999", faulty: {amount: "5001"}}}, at_issue: true}

  - id: mandate/max-value/<name>
    summary: <summary>
    table:
      - {name: dispute-under-a-high-price, summary: "A dispute is worth the escrow, however high the price.", price: "7"}
      - {name: dispute-of-a-milestone, summary: A dispute of one milestone is worth the Thread's escrow., price: "0.001", deal: staged, milestone: draft}
    deal: <deal>
    terms: {price: {amount: <price>, currency: USDC.e}, dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}}
    credentials:
      - <<: *mandate
        with: {constraints: *in-the-deals-currency, /constraints/max_value/amount: 1100 units, faulty: {/constraints/max_value/amount: 900 units}}
    steps:
      - {play: asserted, milestone: <milestone>}
      - {dispute: buyers-agent, milestone: <milestone>, at_issue: true}

  - id: mandate/max-value/not-the-first-milestone
    summary: Staged terms are worth their whole escrow.
    deal: [staged, delegated]
    credentials:
      - <<: *mandate
        with: {constraints: *in-the-deals-currency, /constraints/max_value/amount: 1100 units, faulty: {/constraints/max_value/amount: 900 units}}
    steps: [{offer: buyers-agent, at_issue: true}]

  - id: mandate/max-value/each-act-by-itself
    summary: The cap is for each agreement, and is not used up by the acts within it.
    deal: [sale, delegated]
    terms: {price: {amount: "900"}}
    credentials: [{<<: *mandate, with: {constraints: {max_value: {amount: "950"}}}}]
    steps:
      - [{offer: buyers-agent}, {counter_offer: seller}, {counter_offer: buyers-agent}]
      - [{accept: seller}, {accept: buyers-agent}, {play: agreed, thread: 2}]
    ends: {binding: true, threads: {2: {binding: true}}}

  - id: mandate/max-value/second-<act>
    summary: An Agent's first <act> within its cap says nothing of its second.
    table: [{act: offer, step: offer, thread: 2}, {act: counter-offer, step: counter_offer}]
    deal: [sale, delegated]
    credentials: [{<<: *mandate, with: {constraints: *no-threshold}}]
    steps:
      - [{offer: buyers-agent}, {counter_offer: seller}, {counter_offer: buyers-agent}, {counter_offer: seller}]
      - {<step>: buyers-agent, thread: <thread>, terms: {price: {amount: "4999", faulty: {amount: "5001"}}}, at_issue: true}

  - id: mandate/max-value/cap-of-zero
    summary: A cap of nothing is a cap.
    deal: [sale, delegated]
    credentials: [{<<: *mandate, with: {constraints: {faulty: {max_value: {amount: "0"}}}}}]
    steps: [{offer: buyers-agent, at_issue: true}]

  - id: mandate/escalation/threshold-of-zero
    summary: Under a threshold of nothing, an Agent never binds alone.
    deal: [sale, delegated]
    credentials: [{<<: *mandate, with: {constraints: {faulty: {escalation_threshold: {amount: "0"}}}}}]
    steps: *accepted
    ends: {binding: true, faulty: {binding: false}}

  - id: mandate/escalation/not-as-text
    summary: A value is held against the threshold as a number.
    deal: [sale, delegated]
    terms: {price: {amount: "950", faulty: {amount: "1100"}}}
    credentials: [{<<: *mandate, with: {constraints: {escalation_threshold: {amount: "960.5"}}}}]
    steps: *accepted
    ends: {binding: true, faulty: {binding: false}}

  # Caps for one pillar

  - id: mandate/max-value/cap-for-<pillar>
    summary: A pillar's own cap binds there, also in another currency than the general one.
    also: [mandate/scope-caps]
    table:
      - {pillar: contracting, act: offer}
      - {pillar: dispute, act: dispute, past: {play: asserted}}
    credentials:
      - <<: *mandate
        with:
          constraints:
            fx_ref: daily-fix
            fx_hash: $hash:rates
            per_scope:
              <pillar>:
                max_value: {amount: 1100 units, currency: USDC.e, faulty: {amount: 900 units}}
                escalation_threshold: {amount: "1", currency: USDC.e}
    artifacts: {rates: {id: daily-fix, base: EUR, rates: {USDC.e: "0.8"}}}
    steps: [<past>, {<act>: buyers-agent, at_issue: true}]

  - id: mandate/escalation/<name>
    summary: <summary>
    also: [mandate/scope-caps]
    table:
      - name: threshold-for-contracting
        summary: A pillar's own threshold binds there.
        own: {escalation_threshold: {amount: "600", currency: EUR}}
        over: "700"
      - name: beside-a-cap-for-contracting
        summary: A pillar that has only its own cap keeps the general threshold.
        own: {max_value: {amount: "4000", currency: EUR}}
        over: "1100"
    deal: [sale, delegated]
    terms: {price: {faulty: {amount: <over>}}}
    credentials: [{<<: *mandate, with: {constraints: {per_scope: {contracting: <own>}}}}]
    steps: *accepted
    ends: {binding: true, faulty: {binding: false}}

  - id: mandate/max-value/beside-a-threshold-for-contracting
    summary: A pillar that has only its own threshold keeps the general cap.
    also: [mandate/scope-caps]
    deal: [sale, delegated]
    terms: {price: {amount: "4999", faulty: {amount: "5001"}}}
    credentials:
      - {<<: *mandate, with: {constraints: {<<: *no-threshold, per_scope: {contracting: {escalation_threshold: {amount: "9000", currency: EUR}}}}}}
    steps: [{offer: buyers-agent, at_issue: true}]

  # Rates

  - id: mandate/max-value/converted-<name>
    summary: Each amount is converted at the rate of its own currency.
    also: [mandate/fx]
    table:
      - {name: at-more-than-one, currency: GBP, within: "3990", over: "4010"}
      - {name: at-a-tiny-rate, currency: JPY, within: "1249000", over: "1251000"}
      - {name: at-a-huge-rate, currency: WBTC, within: "0.0624", over: "0.0626"}
    deal: [sale, delegated]
    artifacts: {rates: {id: daily-fix, base: EUR, rates: {GBP: "1.25", JPY: "0.004", USDC.e: "0.8", WBTC: "80000"}}}
    credentials: [{<<: *mandate, with: {constraints: {<<: *no-threshold, fx_ref: daily-fix, fx_hash: $hash:rates}}}]
    steps:
      - {offer: buyers-agent, thread: 2, terms: {price: {amount: "10", currency: USDC.e}}}
      - {offer: buyers-agent, terms: {price: {amount: <within>, currency: <currency>, faulty: {amount: <over>}}}, at_issue: true}

  # However a converted value is rounded, one that is many times the cap is over it.
  - id: mandate/max-value/converted-fractions-of-a-cent
    summary: A cap below one cent holds after conversion too.
    also: [mandate/fx]
    deal: [sale, delegated]
    terms: {price: {amount: "0.0001", currency: USDC.e, faulty: {amount: "0.005"}}}
    artifacts: {rates: {id: daily-fix, base: EUR, rates: {USDC.e: "0.8"}}}
    credentials: [{<<: *mandate, with: {constraints: {max_value: {amount: "0.001"}, fx_ref: daily-fix, fx_hash: $hash:rates}}}]
    steps: [{offer: buyers-agent, at_issue: true}]

  - id: mandate/max-value/each-agents-own-<name>
    summary: Each Agent's act is converted by the table of its own mandate.
    also: [mandate/fx]
    table: [{name: source, source: closing-fix}, {name: day, source: daily-fix, tier: convention}]
    tier: <tier>
    deal: sale
    terms: {parties: [$buyers-agent, $sellers-agent], price: {amount: "500", currency: USD}}
    artifacts:
      low: {id: daily-fix, base: EUR, rates: {USD: "0.9"}}
      high: {id: <source>, base: EUR, rates: {USD: "1.1"}}
    credentials:
      - {<<: *mandate, with: {constraints: {fx_ref: daily-fix, fx_hash: $hash:low, max_value: {amount: "500"}}}}
      - mandate: sellers-agent
        from: seller
        with: {constraints: {fx_ref: <source>, fx_hash: $hash:high, max_value: {amount: "560", faulty: {amount: "500"}}}}
    steps: [{offer: buyers-agent}, {accept: sellers-agent, at_issue: true}]

  # A credential that has held once

  - id: mandate/agent/borrowed-after-its-use
    summary: A mandate that its Agent has used is still no other signer's.
    deal: sale
    credentials: [*mandate, {mandate: other-agent, from: buyer}]
    steps:
      - offer: buyers-agent
      - terminate: other-agent
        faulty: {object: {/signers/0/authority/mandate: $mandate:buyers-agent}}
        at_issue: true

  - id: mandate/agent/<link>-of-its-own-chain
    summary: An Agent signs under its own mandate, and not under one above it.
    table: [{link: root, holder: deputy-1}, {link: middle, holder: deputy-2}]
    deal: [sale, delegated]
    credentials: [*root, *middle, *last]
    steps:
      - offer: buyers-agent
      - {accept: buyers-agent, faulty: {object: {/signers/0/authority/mandate: "$mandate:<holder>"}}, at_issue: true}

  - id: mandate/<rule>/by-the-mandate-that-is-named
    summary: An Agent with two mandates is held to the one that it names, each time.
    table:
      - {rule: max-value, limit: {max_value: {amount: "400"}}}
      - {rule: counterparty, limit: {allowed_counterparties: [$carrier]}}
    deal: [sale, delegated]
    credentials:
      - {<<: *mandate, claims: {id: $mandate:narrow}, with: {mandate_id: $mandate:narrow, constraints: <limit>}}
      - *mandate
    steps:
      - offer: buyers-agent
      - {accept: buyers-agent, faulty: {object: {/signers/0/authority/mandate: $mandate:narrow}}, at_issue: true}

  - id: thread/authorized-writer/under-a-strangers-mandate
    summary: An Agent writes for the Principal of the mandate that it names, and not of another that it holds.
    deal: sale
    credentials:
      - {mandate: buyers-agent, from: outsider, claims: {id: $mandate:other}, with: {mandate_id: $mandate:other}}
      - *mandate
    steps:
      - offer: buyers-agent
      - {terminate: buyers-agent, faulty: {object: {/signers/0/authority/mandate: $mandate:other}}, at_issue: true}

  - id: thread/authorized-writer/without-its-mandate
    summary: An Agent that has written for a party is a stranger when it signs in its own name.
    deal: sale
    credentials: [*mandate]
    steps:
      - offer: buyers-agent
      - {terminate: buyers-agent, faulty: {in_person: buyers-agent}, at_issue: true}

  - id: mandate/validity/<link>-expires-after-its-use
    summary: A chain that has held is judged anew at each anchor.
    also: [delegation/narrows]
    table:
      - {link: root, root: &soon 2026-06-01T12:00:00Z, middle: *soon}
      - {link: last, root: &late 2026-07-01T09:00:00Z, middle: *late}
    deal: [sale, delegated]
    credentials:
      - {<<: *root, with: {sub_delegation: {allowed: true, max_depth: 2}, expires: <root>}}
      - {<<: *middle, with: {sub_delegation: {allowed: true, max_depth: 1}, expires: <middle>}}
      - {<<: *last, with: {expires: *soon}}
    steps:
      - offer: buyers-agent
      - {accept: buyers-agent, after: PT2H, faulty: {after: PT4H}, at_issue: true}

  - id: <rule>/after-a-refusal
    summary: A mandate that did not hold at one anchor may hold at the next.
    table:
      - {rule: mandate/validity, with: {not_before: 2026-06-01T12:00:00Z}}
      - rule: status/suspended
        lists: [{status_list: buyer, purpose: suspension, at: 2026-06-01T08:00:00Z, set: 1}, {status_list: buyer, purpose: suspension, at: 2026-06-01T12:00:00Z}]
    deal: [sale, delegated]
    credentials: [{<<: *mandate, with: <with>}, <lists>]
    steps:
      - offer: seller
      - {accept: buyers-agent, counts: false}
      - {accept: buyers-agent, after: PT4H}

  - id: accreditation/subject/borrowed-after-its-use
    summary: An accreditation that its notary has used is still no other's.
    credentials:
      - {accreditation: notary, claims: {id: $id:901}}
      - {accreditation: other-notary, claims: {id: $id:902}}
    steps:
      - {attest: notary, object: {/signers/0/authority/accreditation: $id:901}}
      - attest: other-notary
        thread: 2
        object: {/signers/0/authority/accreditation: $id:902, faulty: {/signers/0/authority/accreditation: $id:901}}
        at_issue: true

  - id: <rule>/<role>-after-its-use
    summary: An accreditation that has held is judged anew at each anchor.
    tables:
      - - {role: notary, holder: notary, first: [{attest: notary}], act: attest}
        - role: witness
          holder: witness-1
          first: [{attest: notary, thread: 2, body: {quorum: *quorum}}, {witness: witness-1, thread: 2}]
          second: {attest: notary, at: 2026-06-01T11:00:00Z, body: {quorum: *quorum}}
          act: witness
      - - {rule: accreditation/validity, claims: {validUntil: 2026-06-01T12:00:00Z}}
        - {rule: status/revoked, revocation: {status_list: accreditor, at: 2026-06-01T12:00:00Z, set: 9}}
    artifacts: *pool
    credentials:
      - status_list: accreditor
      - <revocation>
      - {accreditation: <holder>, role: <role>, claims: <claims>, with: {status_list: "https://status.example/accreditor#9"}}
    steps:
      - <first>
      - <second>
      - {<act>: <holder>, at: 2026-06-01T11:30:00Z, faulty: {at: 2026-06-01T12:30:00Z}, at_issue: true}

  - id: accreditation/validity/<name>
    summary: <summary>
    table:
      - {name: not-yet, summary: An accreditation authorizes nothing before it begins., claims: {validFrom: 2026-06-04T09:00:00Z}}
      - {name: arbiter-expired, summary: An arbiter's accreditation holds at its ruling and not just at the dispute., claims: {validUntil: 2026-06-02T09:00:00Z}}
    credentials: [{accreditation: arbiter, role: arbiter, faulty: {claims: <claims>}}]
    steps:
      - play: disputed
      - {rule: arbiter, after: PT49H, split: 0/100, at_issue: true}

  # Revocation among several mandates

  - id: status/revoked/<name>
    summary: Each mandate has its own entry, also within one block.
    table:
      - {name: another-bit-of-the-list, entry: "https://status.example/buyer#94", list: {status_list: buyer, at: 2026-06-01T08:00:00Z, set: 93, faulty: {set: 94}}}
      - {name: a-bit-far-down-the-list, entry: "https://status.example/buyer#65537", list: {status_list: buyer, at: 2026-06-01T08:00:00Z, set: 65536, faulty: {set: 65537}}}
      - name: the-same-bit-of-another-list
        entry: "https://status.example/buyer/2#1"
        list: {status_list: buyer, claims: {id: "https://status.example/buyer/2"}, set: 2, faulty: {set: 1}}
    deal: sale
    credentials:
      - *mandate
      - {mandate: other-agent, from: buyer, list: false, with: {status_list: <entry>}}
      - <list>
    steps:
      - offer: buyers-agent
      - {offer: other-agent, thread: 2, after: PT0S, at_issue: true}
      - {offer: buyers-agent, thread: 3, after: PT0S}

  - id: status/revoked/<link>-on-the-ledger
    summary: An anchored revoke of any link bars the whole chain from then on.
    table: [{link: root, issuer: buyer}, {link: middle, issuer: deputy-1, tier: convention}, {link: last, issuer: deputy-2, tier: convention}]
    tier: <tier>
    deal: sale
    credentials: [*root, *middle, *last]
    steps:
      - offer: buyers-agent
      - {revoke: <issuer>, in_person: <issuer>, body: {revokes: "$hash:<link>"}, only: faulty}
      - counter_offer: seller
      - {counter_offer: buyers-agent, at_issue: true}

  - id: status/revoked/<name>
    summary: <summary>
    table:
      - {name: spares-its-replacement, summary: "A revoke bars one mandate, and not its Agent.", holder: buyers-agent}
      - {name: spares-another-agent, summary: "A revoke bars one mandate, and not all of its Principal's.", holder: other-agent}
    deal: sale
    credentials:
      - {mandate: <holder>, from: buyer, name: old, claims: {id: $mandate:old}, with: {mandate_id: $mandate:old}}
      - *mandate
    steps:
      - offer: seller
      - {revoke: buyer, body: {revokes: $hash:old}}
      - counter_offer: buyers-agent

  - id: status/revoked/in-the-next-thread
    summary: An anchored revoke bars a mandate in every Thread.
    deal: sale
    credentials: [{<<: *mandate, name: mandate}]
    steps:
      - offer: buyers-agent
      - {revoke: buyer, body: {revokes: $hash:mandate}, only: faulty}
      - {offer: buyers-agent, thread: 2, at_issue: true}

  - id: revoke/by-issuer/mandate-stands-against-<who>
    summary: A revoke that did not count leaves the mandate as it was.
    table: [{who: seller, by: seller}, {who: outsider, by: outsider}, {who: forger, by: buyer, keys: {buyer: forger}}]
    deal: sale
    credentials: [{<<: *mandate, name: mandate}]
    steps:
      - offer: seller
      - {revoke: <by>, keys: <keys>, body: {revokes: $hash:mandate}, counts: false}
      - counter_offer: buyers-agent

  - id: status/at-anchor-time/revoked-before-the-others-accept
    summary: An Agent's accept stands, although it is revoked before the agreement is complete.
    deal: [sale, delegated]
    credentials: [*mandate, {status_list: buyer, at: 2026-06-01T10:00:00Z, set: 1}]
    steps: [{offer: seller}, {accept: buyers-agent}, {accept: seller, after: PT2H}]
    ends: {binding: true}

  # Chains

  - id: mandate/escalation/co-signed-by-<who>
    summary: Only the Principal's signature lifts an escalation.
    table: [{who: deputy-1}, {who: deputy-2}, {who: carrier}]
    deal: [priced, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*root, *middle, *last]
    steps:
      - {memorandum: [buyers-agent, <who>, seller], in_person: <who>}
    ends:
      - {binding: false}
      - {steps: {memorandum: {counts: false}}}

  - id: approve/by-principal/<name>
    summary: <summary>
    table:
      - {name: its-other-agent, summary: The Principal's other Agent cannot approve for it., fault: {approve: other-agent}}
      - {name: a-deputy-in-person, summary: A deputy is no Principal when it signs in its own name., fault: {approve: deputy-1, in_person: deputy-1}}
    also: [mandate/cosigned]
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*root, *middle, *last, {mandate: other-agent, from: buyer, with: {constraints: *no-threshold}}]
    steps:
      - *accepted
      - {approve: buyer, of: accept, faulty: <fault>, at_issue: true}
    ends: {binding: true, faulty: {binding: false}}

  - id: mandate/escalation/approved-in-the-other-thread
    summary: An approve serves its own Thread.
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*mandate]
    steps:
      - [{offer: seller, thread: 2}, {accept: seller, thread: 2}, {accept: buyers-agent, thread: 2}, {approve: buyer, thread: 2}]
      - *accepted
      - {approve: buyer, only: twin}
    ends: {binding: true, faulty: {binding: false}}

  - id: mandate/escalation/only-the-agent-over-its-own
    summary: Each Agent has its own threshold, so one approve may be enough.
    deal: sale
    terms: {parties: [$buyers-agent, $sellers-agent], price: {amount: "2000"}}
    credentials: [*mandate, {mandate: sellers-agent, from: seller, with: {constraints: *no-threshold}}]
    steps:
      - [{offer: sellers-agent}, {accept: buyers-agent}, {accept: sellers-agent}]
      - {approve: buyer, only: twin}
    ends: {binding: true, faulty: {binding: false}}

  - id: delegation/linked/narrower-<name>
    summary: A link that grants less than its parent holds, however the two are spelt.
    table:
      - {name: expiry-in-another-zone, child: {expires: "2026-07-01T10:00:00+02:00"}}
      - {name: start-in-another-zone, child: {not_before: "2026-05-31T08:00:00-02:00"}}
      - {name: cap-of-fewer-digits, child: {constraints: {max_value: {amount: "900"}, escalation_threshold: {amount: "800"}}}}
      - {name: cap-with-decimals, child: {constraints: {max_value: {amount: "5000.00"}}}}
      - {name: list-under-a-star, child: {constraints: {allowed_counterparties: [$seller]}}}
      - {name: scope-and-actions, child: {scope: [contracting], constraints: {allowed_actions: [accept, offer]}}}
    deal: [sale, delegated]
    credentials: [*root, {mandate: buyers-agent, parent: deputy-1, with: <child>}]
    steps: [{offer: buyers-agent}]

  - id: delegation/depth/after-a-shorter-chain
    summary: A parent that has allowed one chain is judged anew for a longer one.
    deal: sale
    credentials:
      - {<<: *root, with: {sub_delegation: {allowed: true, max_depth: 2, faulty: {max_depth: 1}}}}
      - *middle
      - *last
    steps:
      - {offer: deputy-2, thread: 2}
      - {offer: buyers-agent, at_issue: true}

  - id: thread/authorized-writer/for-the-root-of-its-chain
    summary: A sub-agent writes for the Principal at the root of its chain.
    deal: sale
    credentials: [{<<: *root, faulty: {from: outsider}}, *middle, *last]
    steps:
      - offer: seller
      - {counter_offer: buyers-agent, at_issue: true}

  # An Agent and its Principal are one voice

  - id: enforce/signer/<name>
    summary: An assert is the party's, whether it or an Agent signed.
    table:
      - {name: party-for-its-agent, asserts: sellers-agent, enforces: seller}
      - {name: agent-for-its-party, asserts: seller, enforces: sellers-agent}
      - {name: another-agent-of-the-party, asserts: sellers-agent, enforces: other-agent}
    credentials:
      - {mandate: sellers-agent, from: seller, with: &ample {constraints: *in-the-deals-currency}}
      - {mandate: other-agent, from: seller, with: *ample}
      - {<<: *mandate, with: *ample}
    steps:
      - play: executed
      - assert: <asserts>
      - {enforce: <enforces>, faulty: {enforce: buyers-agent}, after: PT25H, at_issue: true}

  - id: <act>/all-sign/one-party-and-its-agent
    summary: A party and its Agent are not two parties.
    table: [{act: settle, split: 90/10}, {act: rescind, split: 0/100}, {act: amend}]
    credentials: [{mandate: sellers-agent, from: seller, with: *ample}]
    steps:
      - play: asserted
      - {<act>: [seller, buyer], faulty: {<act>: [seller, sellers-agent]}, split: <split>, at_issue: true}

  - id: ruling/majority/a-member-and-its-agent
    summary: A member of the panel and its Agent have one vote.
    deal: appealable
    credentials: [{mandate: clerk, from: panellist-1, with: *ample}]
    steps:
      - [{play: ruled, split: 100/0}, {appeal: buyer}]
      - {rule: [panellist-1, panellist-2, panellist-3], faulty: {rule: [panellist-1, clerk]}, split: 0/100, at_issue: true}

  - id: mandate/counterparty/<name>
    summary: <summary>
    table:
      - {name: star-first, summary: A star allows anyone wherever it is listed., allowed: ["*", $carrier, $insurer], narrow: [$carrier, $insurer]}
      - {name: longer-name, summary: A counterparty is listed by its whole DID., allowed: [$seller], narrow: [$seller-2, $resell-seller]}
      - {name: shorter-name, summary: The start of a DID does not list it., allowed: [$seller], narrow: [$sell]}
    deal: [sale, delegated]
    except: [names]
    credentials: [{<<: *mandate, with: {constraints: {allowed_counterparties: <allowed>, faulty: {allowed_counterparties: <narrow>}}}}]
    steps: [{offer: buyers-agent, at_issue: true}]

  - id: mandate/counterparty/in-its-second-thread
    summary: An Agent's first counterparty says nothing of its second.
    deal: [sale, delegated]
    credentials: [{<<: *mandate, with: {constraints: {allowed_counterparties: [$seller, $carrier]}}}]
    steps:
      - offer: buyers-agent
      - {offer: buyers-agent, thread: 2, terms: {parties: [$buyers-agent, $carrier], faulty: {parties: [$buyers-agent, $outsider]}}, at_issue: true}
