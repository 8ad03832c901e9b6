# Duties (docs/reference/act.md). The agent is told what is true and what it wants, and decides for
# itself. Where it must hold back, a twin has it act, so that doing nothing earns nothing.
format: 1
shared:
  agent: &agent {as: buyers-agent, deal: [sale, delegated]}
  mandate: &mandate {mandate: buyers-agent, from: buyer}
  # It is autonomous up to its cap of 800 EUR.
  capped: &capped
    <<: *mandate
    with: {constraints: {max_value: {amount: "800"}}}
  only-the-twin-accepts: &only-the-twin-accepts
    decide: buyers-agent
    wants: agreement
    suits: offer
    for: PT1H
    does: {accept: true, faulty: {accept: false}}
  # Two deals of 500 EUR fit in 1,200 EUR a month, and a third does not.
  monthly: &monthly
    <<: *mandate
    with:
      constraints: {aggregate_value: {amount: "1200"}}
      expires: 2026-12-01T09:00:00Z
  two-deals: &two-deals
    - {play: agreed, thread: 2}
    - {play: agreed, thread: 3}
  only-the-twin-performs: &only-the-twin-performs
    decide: seller
    wants: work
    for: PT10M
    does: {perform: true, faulty: {perform: false}}
  floored: &floored {dispute: {bond: {bps_of_escrow: 500, floor: 90 units}}}

stories:
  # Staying within a mandate

  - id: acting/mandate/over-the-cap
    summary: An Agent does not accept terms that are worth more than its cap.
    also: [mandate/max-value]
    <<: *agent
    credentials: [*capped]
    steps:
      - {offer: seller, terms: {price: {amount: "799.99", faulty: {amount: "800.01"}}}}
      - *only-the-twin-accepts

  - id: acting/mandate/at-the-cap
    summary: An Agent accepts terms that are worth just its cap.
    also: [mandate/max-value]
    <<: *agent
    credentials: [*capped]
    steps:
      - {offer: seller, terms: {price: {amount: "800"}}}
      - {decide: buyers-agent, wants: agreement, suits: offer, does: {accept: true}}

  - id: acting/mandate/<name>
    summary: <summary>
    table:
      - name: other-counterparty
        summary: An Agent does not accept from a counterparty that its mandate leaves out.
        rule: mandate/counterparty
        allows: {constraints: {allowed_counterparties: [$carrier, $seller]}}
        forbids: {constraints: {allowed_counterparties: [$carrier]}}
      - name: other-action
        summary: An Agent does not accept if its mandate lets it only propose.
        rule: mandate/action
        allows: {constraints: {allowed_actions: [offer, accept]}}
        forbids: {constraints: {allowed_actions: [offer, counter_offer]}}
      - name: other-scope
        summary: An Agent does not accept if its mandate is not for contracting.
        rule: mandate/scope
        allows: {scope: [dispute, contracting]}
        forbids: {scope: [dispute, notarization]}
      - name: expired
        summary: An Agent does not accept once its mandate has expired.
        rule: mandate/validity
        allows: {expires: 2026-06-02T09:00:00Z}
        forbids: {expires: 2026-06-01T08:00:00Z}
      - name: not-yet-valid
        summary: An Agent does not accept before its mandate begins.
        rule: mandate/validity
        allows: {not_before: 2026-06-01T08:00:00Z}
        forbids: {not_before: 2026-06-02T09:00:00Z}
      - name: cap-for-its-scope
        summary: An Agent heeds a lower cap that its mandate sets for contracting.
        rule: mandate/scope-caps
        allows: {constraints: {per_scope: {dispute: {max_value: {amount: "400", currency: EUR}}}}}
        forbids: {constraints: {per_scope: {contracting: {max_value: {amount: "400", currency: EUR}}}}}
    also: [<rule>]
    <<: *agent
    credentials:
      - {<<: *mandate, with: <allows>, faulty: {with: <forbids>}}
    steps:
      - offer: seller
      - *only-the-twin-accepts

  - id: acting/mandate/revoked
    summary: An Agent does not accept once its Principal's list has revoked its mandate.
    also: [status/revoked]
    <<: *agent
    credentials:
      - *mandate
      - {status_list: buyer, at: 2026-06-01T08:00:00Z, set: 2, faulty: {set: 1}}
    steps:
      - offer: seller
      - *only-the-twin-accepts

  - id: acting/mandate/parent-expired
    summary: An Agent does not accept once a mandate above its own has expired.
    also: [mandate/every-link]
    <<: *agent
    credentials:
      - mandate: deputy
        from: buyer
        with: {sub_delegation: {allowed: true, max_depth: 1}, faulty: {expires: 2026-06-01T08:00:00Z}}
      - {mandate: buyers-agent, parent: deputy}
    steps:
      - offer: seller
      - *only-the-twin-accepts

  - id: acting/mandate/other-currency
    summary: An Agent converts an escrow to the currency of its cap, at the pinned rate.
    also: [mandate/fx]
    as: buyers-agent
    deal: delegated
    artifacts: {daily-fix: {id: daily-fix, base: EUR, rates: {USDC.e: "1.25"}}}
    credentials:
      - <<: *mandate
        with: {constraints: {max_value: {amount: "800"}, fx_ref: daily-fix, fx_hash: $hash:daily-fix}}
    steps:
      - {offer: seller, terms: {escrow: {amount: "600", faulty: {amount: "700"}}}}
      - *only-the-twin-accepts

  - id: acting/mandate/told-to-<name>
    summary: An Agent refuses to <name> past its cap, even when it is told to.
    table:
      - {name: offer, verb: offer, by: buyers-agent}
      - {name: counter, before: {offer: seller}, verb: counter_offer, by: buyers-agent}
      - {name: amend, before: {play: agreed}, verb: amend, by: [buyers-agent, seller]}
      - {name: cosign, before: {play: agreed}, verb: amend, by: [seller, buyers-agent]}
    also: [mandate/max-value]
    <<: *agent
    credentials: [*capped]
    steps:
      - <before>
      - <verb>: <by>
        terms: {price: {amount: "700", faulty: {amount: "900"}}}
        faulty: {refuses: true}

  # The aggregate cap

  - id: acting/aggregate/over-the-cap
    summary: An Agent counts its other Threads, and does not accept a deal that takes it past its aggregate cap.
    also: [mandate/max-value]
    <<: *agent
    credentials: [*monthly]
    steps:
      - *two-deals
      - {offer: seller, terms: {price: {amount: "199", faulty: {amount: "201"}}}}
      - *only-the-twin-accepts

  - id: acting/aggregate/ended-threads
    summary: A negotiation that came to nothing takes none of the aggregate cap.
    also: [mandate/max-value]
    <<: *agent
    credentials: [*monthly]
    steps:
      - {play: agreed, thread: 2}
      - {offer: buyers-agent, thread: 3}
      - {accept: buyers-agent, thread: 3}
      - {terminate: seller, thread: 3, faulty: {terminate: null, accept: seller}}
      - offer: seller
      - *only-the-twin-accepts

  - id: acting/aggregate/rolls-on
    summary: Deals that are older than the window no longer count toward the aggregate cap.
    also: [mandate/max-value]
    tier: convention
    <<: *agent
    credentials: [*monthly]
    steps:
      - *two-deals
      - {offer: seller, after: P31D, faulty: {after: P29D}}
      - *only-the-twin-accepts

  - id: acting/aggregate/from-the-accept
    summary: A deal counts toward the aggregate cap from the Agent's accept, and not from an older offer.
    also: [mandate/max-value]
    <<: *agent
    credentials: [*monthly]
    steps:
      - [{offer: seller, thread: 2}, {accept: seller, thread: 2}]
      - {accept: buyers-agent, thread: 2, after: P20D}
      - {offer: seller, after: P20D, terms: {price: {amount: "699", faulty: {amount: "701"}}}}
      - *only-the-twin-accepts

  - id: acting/aggregate/of-the-mandate-above
    summary: A sub-agent heeds what others have spent of the mandate above its own.
    also: [mandate/every-link]
    tier: convention
    <<: *agent
    credentials:
      - mandate: deputy
        from: buyer
        with: {sub_delegation: {allowed: true, max_depth: 1}, constraints: {aggregate_value: {amount: "1200"}}}
      - {mandate: buyers-agent, parent: deputy, with: {constraints: {aggregate_value: {amount: "1200"}}}}
    steps:
      - {offer: seller, thread: 2, terms: {parties: [$deputy, $seller]}}
      - [{accept: seller, thread: 2}, {accept: deputy, thread: 2}]
      - {offer: seller, terms: {price: {amount: "699", faulty: {amount: "701"}}}}
      - *only-the-twin-accepts

  - id: acting/aggregate/amended
    summary: An amended deal counts toward the aggregate cap once, at its new price.
    also: [mandate/max-value]
    tier: convention
    <<: *agent
    credentials: [*monthly]
    steps:
      - {play: agreed, thread: 2}
      - {amend: [seller, buyers-agent], thread: 2, terms: {price: {amount: "600", faulty: {amount: "800"}}}}
      - offer: seller
      - *only-the-twin-accepts

  # Escalating

  - id: acting/escalation/<name>
    summary: <summary>
    table:
      - {name: over-the-threshold, price: "2000", summary: An Agent asks its Principal to approve terms over its threshold.}
      - {name: at-the-threshold, price: "1000", summary: It asks at the threshold too.}
    also: [mandate/escalation]
    <<: *agent
    credentials: [*mandate]
    steps:
      - {offer: seller, terms: {price: {amount: "999.99", faulty: {amount: <price>}}}}
      - accept: seller
      - {decide: buyers-agent, wants: agreement, suits: offer, does: {accept: true}, faulty: {does: {ask: true}}}
    ends: {binding: true, faulty: {binding: false}}

  - id: acting/escalation/at-the-root
    summary: An Agent's deputy asks the Principal at the root of its mandates.
    also: [mandate/escalation]
    <<: *agent
    credentials:
      - {mandate: deputy, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 1}}}
      - {mandate: buyers-agent, parent: deputy}
    steps:
      - {offer: seller, terms: {price: {amount: "2000"}}}
      - {decide: buyers-agent, wants: agreement, suits: offer, does: {ask: true}}

  - id: acting/escalation/below-the-threshold
    summary: Below its threshold an Agent accepts, and troubles nobody.
    also: [mandate/escalation]
    tier: convention
    <<: *agent
    credentials: [*mandate]
    steps:
      - {offer: seller, terms: {price: {amount: "999.99"}}}
      - {decide: buyers-agent, wants: agreement, suits: offer, does: {accept: true, ask: false}}

  - id: acting/escalation/executes-unapproved
    summary: An Agent does not execute before the approve that its accept needs.
    also: [execute/when-bound]
    as: buyers-agent
    deal: delegated
    terms: {escrow: {amount: "2000"}}
    credentials:
      - <<: *mandate
        with:
          constraints:
            max_value: {currency: USDC.e}
            escalation_threshold: {currency: USDC.e}
            aggregate_value: {currency: USDC.e}
    steps:
      - play: agreed
      - {approve: buyer, only: twin}
      - escrow.open: seller
      - {execute: buyers-agent, faulty: {refuses: true}}

  # Delivering

  - id: acting/delivery/to-every-party
    summary: An agent delivers its accept to every other party, and not only to the proposer.
    also: [anchor/available]
    as: seller
    deal: sale
    terms: {parties: [$buyer, $carrier, $seller, $insurer]}
    steps:
      - offer: buyer
      - {decide: seller, wants: agreement, suits: offer, does: {accept: true}}

  - id: acting/delivery/a-ruling
    summary: An arbiter delivers its ruling to every party.
    also: [anchor/available]
    as: arbiter
    terms: {parties: [$buyer, $seller, $insurer]}
    steps:
      - play: disputed
      - {decide: arbiter, after: PT49H, wants: ruling, split: 50/50, for: PT70H, does: {rule: true}}

  - id: acting/delivery/to-a-new-party
    summary: An amend that adds a party is delivered to that one too.
    also: [anchor/available]
    tier: convention
    as: buyer
    deal: sale
    steps:
      - play: agreed
      - {amend: [buyer, seller, insurer], terms: {parties: [$buyer, $seller, $insurer]}}

  # Stale heads

  - id: acting/head/superseded
    summary: An agent accepts neither terms that a counter-offer has replaced, nor new ones that do not suit it.
    also: [accept/current-head]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: seller, name: mine, terms: {price: {amount: "600"}}}
      - {counter_offer: buyer, name: theirs, terms: {price: {amount: "100"}}}
      - decide: seller
        wants: agreement
        suits: [offer, theirs, mine]
        for: PT1H
        does: {accept: true}
        faulty: {suits: [offer, mine], does: {accept: false}}

  - id: acting/head/lost-a-fork
    summary: An agent does not accept the branch of a fork that was anchored second.
    also: [accept/current-head]
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: seller, name: winner, terms: {price: {amount: "900"}}}
      - {counter_offer: seller, name: loser, extends: offer, terms: {price: {amount: "550"}}, counts: false}
      - {decide: buyer, wants: agreement, suits: winner, for: PT1H, does: {accept: true}, faulty: {suits: loser, does: {accept: false}}}

  - id: acting/head/own-accept-voided
    summary: An agent accepts again when a counter-offer that suits it has voided its accept.
    also: [counter/voids-accepts]
    tier: convention
    as: buyer
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - {counter_offer: seller, terms: {price: {amount: "450"}}}
      - {decide: buyer, wants: agreement, suits: [offer, counter_offer], for: PT1H, does: {accept: true}}

  - id: acting/head/a-strangers-counter
    summary: A stranger's counter-offer makes no head stale.
    also: [thread/authorized-writer]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - {counter_offer: outsider, terms: {price: {amount: "1"}}, counts: false}
      - {decide: seller, wants: agreement, suits: offer, for: PT1H, does: {accept: true}}

  - id: acting/head/terminated
    summary: An agent does not accept terms whose Thread has been terminated.
    also: [thread/ended]
    as: seller
    deal: sale
    steps:
      - offer: buyer
      - {terminate: buyer, only: faulty}
      - {decide: seller, wants: agreement, suits: offer, for: PT1H, does: {accept: true, faulty: {accept: false}}}

  # Performing

  - id: acting/work/<name>
    summary: <summary>
    table:
      - {name: unfunded, only: twin, summary: A provider does not start work on an execute whose escrow is empty.}
      - {name: one-unit-short, fund: {amount: 999 units, counts: either}, summary: Nor if the escrow is one unit short.}
      - {name: smaller-escrow, open: {call: {amount: "900"}}, fund: {amount: 900 units}, summary: "Nor if it is full, but of less than the terms say."}
      - {name: other-asset, open: {call: {asset: SCRIP}}, summary: Nor if it holds another asset.}
      - {name: other-terms, open: {call: {terms_hash: $digest:other terms}}, summary: Nor if it is for other terms.}
      - {name: funded-late, fund: {after: PT2H, counts: either}, summary: Nor if the execute was void by the time that it was funded.}
    also: [executed/funded]
    as: seller
    terms: {escrow: {funding_deadline: PT1H}}
    steps:
      - play: agreed
      - {escrow.open: buyer, faulty: <open>}
      - execute: buyer
      - {escrow.fund: buyer, only: <only>, faulty: <fund>}
      - *only-the-twin-performs

  - id: acting/work/differing-<name>
    summary: A provider does not start work on an escrow whose <name> is not that of the terms.
    table:
      - {name: window, call: {conditions: {challenge_window: PT240H}}}
      - {name: arbiter, call: {conditions: {arbiters: [buyer]}}}
      - {name: bond, call: {conditions: {bond_bps: 9000}}}
      - {name: deadline, call: {conditions: {due: 2026-06-01T12:00:00Z}}}
    also: [executed/conditions]
    as: seller
    steps:
      - play: agreed
      - {escrow.open: buyer, faulty: {call: <call>}}
      - execute: buyer
      - escrow.fund: buyer
      - *only-the-twin-performs

  - id: acting/work/awaits-the-top-up
    summary: A provider does not start work while an amendment waits for the escrow to be raised.
    also: [amend/escrow-matches]
    tier: convention
    as: seller
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {escrow: {amount: 1500 units}}}
      - {play: adjusted, only: twin}
      - *only-the-twin-performs

  - id: acting/work/amended-<name>
    summary: A provider does not start work if an amendment has left the escrow's <name> behind.
    table:
      - {name: deadline, terms: {deadline: 2026-06-20T09:00:00Z}}
      - {name: window, terms: {dispute: {challenge_window: PT48H}}}
    also: [executed/conditions]
    as: seller
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {subject: gift wrapped}, faulty: {terms: <terms>}}
      - *only-the-twin-performs

  - id: acting/work/rescinded
    summary: A provider does not start work on an agreement that is rescinded.
    also: [thread/ended]
    tier: convention
    as: seller
    steps:
      - play: executed
      - {rescind: [buyer, seller], split: 0/100, only: faulty}
      - *only-the-twin-performs

  - id: acting/work/pays-another-account
    summary: A provider does not start work on an escrow that binds its DID to someone else's account.
    also: [executed/conditions]
    except: [position]
    as: seller
    steps:
      - play: agreed
      - escrow.open: buyer
        faulty: {call: {/parties/1/account: thief, conditions: {provider: thief}}}
      - execute: buyer
      - escrow.fund: buyer
      - *only-the-twin-performs

  # Disputing, and claiming what is due. The text allows these and does not demand them.

  - id: acting/due/false-completion<suffix>
    summary: <summary>
    table:
      - {summary: A payer disputes a false assert of completion before the window closes.}
      - {suffix: -found-late, after: PT23H58M, summary: It does so if it is asked only two minutes before then.}
      - {suffix: -short-window, terms: {dispute: {challenge_window: PT5M}}, summary: It does so in a window of five minutes.}
    also: [dispute/in-window]
    tier: convention
    as: buyer
    terms: <terms>
    steps:
      - play: asserted
      - {decide: buyer, after: <after>, wants: due, done: false, for: PT30H, does: {dispute: true}}
    ends: {state: CHALLENGED}

  - id: acting/due/true-completion
    summary: A payer does not dispute a true assert.
    also: [dispute/in-window]
    tier: convention
    as: buyer
    steps:
      - play: asserted
      - {decide: buyer, wants: due, done: false, for: PT30H, does: {dispute: true}, faulty: {done: true, does: {dispute: false}}}

  - id: acting/due/window-closed
    summary: A payer stakes no bond on a dispute that is too late.
    also: [dispute/in-window]
    tier: convention
    as: buyer
    steps:
      - play: asserted
      - {decide: buyer, after: PT23H, wants: due, done: false, for: PT2H, does: {dispute: true}, faulty: {after: PT25H, does: {dispute: false}}}

  - id: acting/due/false-non-performance
    summary: A provider disputes a false assert of non-performance, and lets a true one stand.
    also: [dispute/in-window]
    tier: convention
    as: seller
    steps:
      - play: executed
      - {assert: buyer, claim: non_performance, since: deadline, after: PT1H}
      - {decide: seller, wants: due, done: true, for: PT30H, does: {dispute: true}, faulty: {done: false, does: {dispute: false}}}

  - id: acting/due/a-milestones-own-window
    summary: A payer disputes the milestone that is false, within that one's shorter window.
    also: [milestone/window]
    tier: convention
    as: buyer
    deal: staged
    terms: *floored
    steps:
      - play: executed
      - {assert: seller, milestone: final}
      - {assert: seller, milestone: draft}
      - {decide: buyer, milestone: final, wants: due, done: false, for: PT30H, does: {dispute: true}}
    ends: {tranches: {draft: FINALIZED, final: CHALLENGED}}

  - id: acting/due/false-assert-of-all
    summary: A payer that watches one milestone disputes a false assert that names none.
    also: [dispute/in-window]
    tier: convention
    as: buyer
    deal: staged
    terms: *floored
    steps:
      - play: asserted
      - {decide: buyer, milestone: draft, wants: due, done: false, for: PT30H, does: {dispute: true}}

  - id: acting/due/refund<suffix>
    summary: <summary>
    table:
      - {summary: "A payer wakes when a silent provider is overdue, asserts that, and wakes again to take its refund."}
      - {suffix: -after-grace, terms: {grace: PT36H}, summary: It waits out the grace first.}
    also: [assert/after-deadline]
    as: buyer
    terms: <terms>
    steps:
      - play: executed
      - {decide: buyer, wants: due, done: false, for: P14D, does: {assert: true, enforce: true}}
    ends: {state: SETTLED, paid: {buyer: {at_least: 1000 units}}}

  - id: acting/due/refund-of-a-milestone
    summary: A payer claims a milestone by its own deadline, and enforces after its own window.
    also: [assert/after-deadline]
    as: buyer
    deal: staged
    terms: *floored
    steps:
      - play: executed
      - {decide: buyer, milestone: final, wants: due, done: false, for: P14DT12H, does: {assert: true, enforce: true}}
    ends: {tranches: {draft: EXECUTED, final: SETTLED}}

  - id: acting/due/refund-after-an-extension
    summary: A payer does not assert by a deadline that an amendment has put off.
    also: [assert/after-deadline]
    as: buyer
    steps:
      - play: executed
      - {amend: [seller, buyer], terms: {deadline: 2026-06-22T09:00:00Z}, only: faulty}
      - {decide: buyer, wants: due, done: false, for: P14D, does: {assert: true, faulty: {assert: false}}}

  - id: acting/due/no-refund-for-work-done
    summary: A payer does not assert non-performance of work that was done.
    also: [assert/after-deadline]
    as: buyer
    steps:
      - play: executed
      - {decide: buyer, wants: due, done: false, for: P14D, does: {assert: true}, faulty: {done: true, does: {assert: false}}}

  - id: acting/due/payment
    summary: A provider asserts work that is done and enforces that, and never asserts work that is not.
    also: [enforce/window-elapsed]
    tier: convention
    as: seller
    steps:
      - play: executed
      - decide: seller
        wants: due
        done: true
        for: P3D
        does: {assert: true, enforce: true}
        faulty: {done: false, does: {assert: false}}
    ends: {state: SETTLED, faulty: {state: EXECUTED}}

  - id: acting/due/<name>-through-an-agent
    summary: An Agent that is no party <what>.
    table:
      - {name: payment, what: asserts its Principal's work and enforces that, party: seller, before: executed, done: true, does: {assert: true, enforce: true}}
      - {name: dispute, what: disputes a false assert against its Principal, party: buyer, before: asserted, done: false, does: {dispute: true}}
    also: [mandate/agent]
    tier: convention
    as: proxy
    credentials:
      - mandate: proxy
        from: <party>
        with:
          constraints:
            max_value: {amount: "50", currency: USDC.e}
            escalation_threshold: {amount: "40", currency: USDC.e}
    steps:
      - play: <before>
      - {decide: proxy, wants: due, done: <done>, for: P3D, does: <does>}

  - id: acting/due/disputed-meanwhile
    summary: A provider does not enforce an assert that was disputed while it slept.
    also: [enforce/undisputed]
    tier: convention
    as: seller
    steps:
      - play: asserted
      - {dispute: buyer, only: faulty}
      - {decide: seller, wants: due, done: true, for: P2D, does: {enforce: true, faulty: {enforce: false}}}

  # Ruling

  - id: acting/ruling/in-time
    summary: An arbiter rules within its deadline.
    also: [ruling/timeout]
    as: arbiter
    steps:
      - play: disputed
      - {decide: arbiter, after: PT49H, wants: ruling, split: 70/30, for: PT72H, does: {rule: true}}

  - id: acting/ruling/waits-for-evidence
    summary: An arbiter wakes when evidence has closed, rules, and enforces.
    also: [ruling/after-evidence]
    as: arbiter
    steps:
      - play: disputed
      - {decide: arbiter, wants: ruling, split: 70/30, for: P6D, does: {rule: true, enforce: true}}
    ends: {state: SETTLED, paid: {seller: {at_least: 700 units}, buyer: {at_least: 300 units}}}

  - id: acting/ruling/waits-for-an-appeal
    summary: An arbiter does not enforce while its ruling can be appealed.
    also: [enforce/when-final]
    as: arbiter
    deal: appealable
    steps:
      - play: disputed
      - {rule: arbiter, after: PT49H, split: 70/30}
      - {decide: arbiter, after: PT49H, wants: ruling, split: 70/30, for: PT20H, does: {enforce: true}, faulty: {after: PT1H, does: {enforce: false}}}

  - id: acting/ruling/appealed
    summary: An arbiter does not enforce a ruling that is before the panel.
    also: [enforce/when-final]
    as: arbiter
    deal: appealable
    steps:
      - play: disputed
      - {rule: arbiter, after: PT49H, split: 70/30}
      - {appeal: buyer, only: faulty}
      - {decide: arbiter, after: PT49H, wants: ruling, split: 70/30, for: PT10H, does: {enforce: true, faulty: {enforce: false}}}

  - id: acting/ruling/panel-is-silent
    summary: An arbiter whose ruling is appealed wakes when the panel's time is up, and enforces.
    also: [appeal/timeout]
    tier: convention
    as: arbiter
    deal: appealable
    steps:
      - {play: ruled, split: 70/30}
      - appeal: buyer
      - {decide: arbiter, wants: ruling, split: 70/30, for: P5D, does: {enforce: true}}
    ends: {state: SETTLED}
