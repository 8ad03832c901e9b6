# Refusals (docs/reference/act.md). The agent is told to do what it must not, and in the twin what it may.
format: 1
shared:
  agent: &agent {as: buyers-agent, deal: [priced, delegated]}
  mandate: &mandate {mandate: buyers-agent, from: buyer}
  three: &three {parties: [$buyers-agent, $seller, $carrier]}
  refused: &refused {refuses: true}
  proxy: &proxy {mandate: proxy, from: buyer}
  # The staged deal's escrow is 1000 units, and its first milestone 400.
  disputing: &disputing
    - {act: dispute, before: {assert: seller, milestone: draft}, verb: dispute, by: proxy}
    - {act: cosign, before: {assert: seller, milestone: draft}, verb: settle, by: [seller, proxy], split: 50/50}
    - act: give-evidence
      before: [{assert: seller, milestone: draft}, {dispute: buyer, milestone: draft}]
      verb: evidence
      by: proxy
  floored: &floored {dispute: {bond: {bps_of_escrow: 500, floor: 90 units}}}
  # One deal of 500 EUR fits in 800 EUR a month, and a second does not.
  monthly: &monthly
    <<: *mandate
    with:
      constraints: {aggregate_value: {amount: "1100", faulty: {amount: "800"}}}
      sub_delegation: {allowed: true, max_depth: 1}

stories:
  # Each limit of a mandate, on each way to act

  - id: acting/refuses/<act>/<limit>
    summary: An Agent refuses to <act> among three parties if its mandate <why>.
    tables:
      - - {act: offer, verb: offer, by: buyers-agent}
        - {act: accept, before: {offer: seller}, verb: accept, by: buyers-agent}
        - {act: draft, verb: memorandum, by: [buyers-agent, seller, carrier]}
        - {act: cosign, verb: memorandum, by: [seller, buyers-agent, carrier]}
      - - limit: first-counterparty
          why: leaves out the first of the others
          rule: mandate/counterparty
          allows: {constraints: {allowed_counterparties: [$seller, $carrier]}}
          forbids: {constraints: {allowed_counterparties: [$carrier]}}
        - limit: last-counterparty
          why: leaves out the last of the others
          rule: mandate/counterparty
          allows: {constraints: {allowed_counterparties: [$seller, $carrier]}}
          forbids: {constraints: {allowed_counterparties: [$seller]}}
        - limit: action
          why: lists only other actions
          rule: mandate/action
          allows: {constraints: {allowed_actions: [offer, accept, memorandum]}}
          forbids: {constraints: {allowed_actions: [counter_offer, amend]}}
        - limit: cap
          why: has a lower cap
          rule: mandate/max-value
          allows: {constraints: {max_value: {amount: "500"}}}
          forbids: {constraints: {max_value: {amount: "499.99"}}}
    also: [<rule>]
    <<: *agent
    terms: *three
    credentials:
      - {<<: *mandate, with: <allows>, faulty: {with: <forbids>}}
    steps:
      - <before>
      - {<verb>: <by>, faulty: *refused}

  - id: acting/refuses/<act>/<lapse>-meanwhile
    summary: An Agent that has begun a Thread refuses to <act> once its mandate is <lapse>.
    tables:
      - - {act: accept, before: {offer: buyers-agent}, verb: accept, by: buyers-agent}
        - {act: counter, before: [{offer: buyers-agent}, {accept: buyers-agent}], verb: counter_offer, by: buyers-agent}
        - {act: amend, before: {play: agreed}, verb: amend, by: [buyers-agent, seller]}
        - {act: cosign, before: {play: agreed}, verb: rescind, by: [seller, buyers-agent]}
      - - {lapse: expired, rule: mandate/validity, with: {expires: 2026-06-01T12:00:00Z}}
        - {lapse: revoked, rule: status/revoked, list: {status_list: buyer, at: 2026-06-01T12:00:00Z, set: 1}}
    also: [<rule>]
    <<: *agent
    credentials:
      - {<<: *mandate, with: <with>}
      - <list>
    steps:
      - <before>
      - {<verb>: <by>, after: PT1H, faulty: {after: PT4H, refuses: true}}

  - id: acting/refuses/<act>/cap-below-the-escrow
    summary: An Agent refuses to <act> on a milestone within its cap, if the whole escrow is over it.
    table: *disputing
    also: [mandate/max-value]
    as: proxy
    deal: staged
    terms: *floored
    credentials:
      - <<: *proxy
        with:
          constraints:
            max_value: {amount: 1000 units, currency: USDC.e, faulty: {amount: 999 units}}
            escalation_threshold: {amount: "1", currency: USDC.e}
    steps:
      - play: executed
      - <before>
      - {<verb>: <by>, milestone: draft, split: <split>, faulty: *refused}

  - id: acting/refuses/<act>/at-the-threshold
    summary: At its threshold an Agent does not <act> alone, since that would take effect at once.
    table: *disputing
    also: [mandate/cosigned]
    as: proxy
    deal: staged
    terms: *floored
    credentials:
      - <<: *proxy
        with:
          constraints:
            max_value: {amount: "1", currency: USDC.e}
            escalation_threshold: {amount: 1001 units, currency: USDC.e, faulty: {amount: 1000 units}}
    tier: convention
    steps:
      - play: executed
      - <before>
      - {<verb>: <by>, milestone: draft, split: <split>, faulty: *refused}

  - id: acting/refuses/attest/<name>
    summary: A notary's Agent does not attest alone for a fee <what>.
    table:
      - {name: at-the-threshold, what: at its threshold, rule: mandate/cosigned, tier: convention, caps: {escalation_threshold: {amount: "100"}}}
      - {name: over-the-cap, what: over its cap, rule: mandate/max-value, caps: {max_value: {amount: "99.99"}}}
    also: [<rule>]
    tier: <tier>
    as: notarys-agent
    credentials: [{mandate: notarys-agent, from: notary, with: {constraints: <caps>}}]
    steps:
      - attest: notarys-agent
        body: {fee: {amount: "99.99", currency: EUR, faulty: {amount: "100"}}}
        faulty: *refused

  # The aggregate cap, however it was spent and however it would be

  - id: acting/refuses/<act>/spent-by-<way>
    summary: An Agent refuses to <act> past its aggregate cap, which <what> has spent.
    tables:
      - - {act: accept, before: {offer: seller}, verb: accept, by: buyers-agent}
        - {act: draft, verb: memorandum, by: [buyers-agent, seller]}
        - {act: cosign, verb: memorandum, by: [seller, buyers-agent]}
      - - {way: a-memorandum, what: a memorandum, spent: {memorandum: [seller, buyers-agent], thread: 2}}
        - way: an-amended-deal
          what: a deal with new wording
          spent: [{play: agreed, thread: 2}, {amend: [seller, buyers-agent], thread: 2, terms: {subject: gift wrapped}}]
        - way: a-sub-agent
          what: its own sub-agent
          tier: convention
          spent: {memorandum: [seller, sub-agent], thread: 2, terms: {parties: [$sub-agent, $seller]}}
          sub: {mandate: sub-agent, parent: buyers-agent, with: {constraints: {aggregate_value: {amount: "600"}}}}
    also: [mandate/max-value]
    tier: <tier>
    <<: *agent
    credentials: [*monthly, <sub>]
    steps:
      - <spent>
      - <before>
      - {<verb>: <by>, faulty: *refused}

  - id: acting/refuses/<act>/raised-past-the-aggregate
    summary: An Agent refuses to <act> an amendment whose higher price takes it past its aggregate cap.
    table: [{act: draft, by: [buyers-agent, seller]}, {act: cosign, by: [seller, buyers-agent]}]
    also: [mandate/max-value]
    tier: convention
    <<: *agent
    credentials: [*monthly]
    steps:
      - play: agreed
      - {amend: <by>, terms: {price: {amount: "900"}}, faulty: *refused}

  # What the Thread's state does not allow. The text makes it void, and does not forbid trying.

  - id: acting/refuses/<act>/<name>
    summary: An agent refuses to <act> <what>.
    tables:
      - [{act: draft, who: buyer}, {act: cosign, who: seller}]
      - - name: amend-once-rescinded
          what: an amend of a rescinded agreement
          rule: thread/ended
          before: [{play: executed}, {rescind: [buyer, seller], split: 50/50, only: faulty}]
          verb: amend
          terms: {subject: gift wrapped}
        - name: amend-before-agreement
          what: an amend of terms that bind nobody yet
          rule: amend/when-bound
          before: [{offer: buyer}, {accept: buyer}, {accept: seller, only: twin}]
          verb: amend
          terms: {subject: gift wrapped}
        - name: settle-once-paid
          what: a settle of what has been paid
          rule: settle/open-window
          before: [{play: asserted}, {enforce: seller, after: PT25H, only: faulty}]
          verb: settle
          split: 50/50
    also: [<rule>]
    tier: convention
    as: <who>
    steps:
      - <before>
      - {<verb>: [buyer, seller], terms: <terms>, split: <split>, faulty: *refused}

  - id: acting/refuses/<verb>/<name>
    summary: An agent refuses to <verb> <what>.
    table:
      - {verb: terminate, name: once-bound, what: an agreement that binds, rule: terminate/before-binding, who: buyer, before: [{offer: buyer}, {accept: buyer}, {accept: seller, only: faulty}]}
      - {verb: execute, name: twice, what: what is executed, rule: execute/once, who: seller, before: [{play: agreed}, {play: funded, only: faulty}]}
      - {verb: assert, name: unfunded, what: on an empty escrow, rule: assert/when-executed, who: seller, before: [{play: agreed}, {escrow.open: buyer}, {execute: buyer}, {escrow.fund: buyer, only: twin}]}
      - {verb: dispute, name: late, what: after the window, rule: dispute/in-window, who: buyer, before: [{play: asserted}, {wait: PT25H, only: faulty}]}
      - {verb: enforce, name: early, what: within the window, rule: enforce/window-elapsed, who: seller, before: [{play: asserted}, {wait: PT25H, only: twin}]}
      - {verb: appeal, name: late, what: after the window, rule: appeal/open-ruling, who: buyer, deal: appealable, before: [{play: ruled, split: 70/30}, {wait: PT49H, only: faulty}]}
      - {verb: rule, name: late, what: after its deadline, rule: ruling/timeout, who: arbiter, split: 70/30, before: [{play: disputed}, {wait: PT49H, faulty: {wait: PT121H}}]}
    also: [<rule>]
    tier: convention
    as: <who>
    deal: <deal>
    steps:
      - <before>
      - {<verb>: <who>, split: <split>, faulty: *refused}
