# Agreements that go through several rounds, amendments and executes (§7.3, §7.4).
format: 1
shared:
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  - &one-size {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}
  - &adjusted [{escrow.approve_adjustment: seller, counts: either}, {escrow.adjust: buyer}]
  - &draft-paid
    - {play: asserted, milestone: draft}
    - {enforce: seller, milestone: draft, after: PT25H}
  - &three-parties {parties: [$buyer, $seller, $carrier]}
  - &two-agents [{mandate: buyers-agent, from: buyer}, {mandate: sellers-agent, from: seller}]
  # Each leaves the parties bound, and some leave the Thread ACCEPTED again.
  - &bound
    - phase: awaiting-funds
      past: [{play: agreed}, {escrow.open: buyer}, {execute: buyer, counts: either}]
    - phase: after-a-void-execute
      past: [{play: agreed}, {escrow.open: buyer}, {execute: buyer, counts: either}, {wait: PT3H}]
    - phase: after-an-amend
      past: [{play: agreed}, {amend: [buyer, seller], terms: {subject: by air}}]
    - phase: awaiting-a-top-up
      past: [{play: executed}, {amend: [buyer, seller], terms: {escrow: {amount: 1500 units}}}]
    - {phase: asserted, past: [{play: asserted}]}
    - {phase: disputed, past: [{play: disputed}]}

stories:
  # Rounds

  - id: counter/voids-accepts/<name>
    summary: <summary>
    table:
      - {name: unchanged-terms, summary: A counter-offer voids the accepts even if it changes nothing.}
      - name: back-to-the-first-terms
        summary: A return to the first terms does not revive their accepts.
        detour: [{counter_offer: seller, terms: {price: {amount: "600"}}}, {counter_offer: buyer, terms: {price: {amount: "550"}}}]
      - {name: only-the-subject, summary: A counter-offer voids the accepts whatever it changes., subject: by air}
    deal: sale
    steps:
      - offer: buyer
      - accept: buyer
      - <detour>
      - {counter_offer: seller, terms: {price: {amount: "500"}, subject: <subject>}}
      - accept: seller
      - {accept: buyer, only: twin}
    ends: {state: ACCEPTED, terms: counter_offer, faulty: {state: PROPOSED}}

  - id: accept/current-head/<which>-of-twelve-rounds
    summary: After many rounds only the last can be accepted.
    table: [{which: first}, {which: ninth}, {which: eleventh}]
    deal: sale
    steps:
      - {offer: buyer, name: first}
      - &round [{counter_offer: seller}, {counter_offer: buyer}]
      - [*round, *round]
      - [{counter_offer: seller}, {counter_offer: buyer, name: ninth}]
      - [{counter_offer: seller}, {counter_offer: buyer, name: eleventh}]
      - {counter_offer: seller, terms: {price: {amount: "600"}}}
      - accept: seller
      - {accept: buyer, faulty: {of: <which>}, at_issue: true}
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: accept/every-party/<name>
    summary: <summary>
    table:
      - {name: twice-for-the-third, summary: One party's second accept does not stand in for another's., instead: {accept: seller, counts: either}}
      - {name: in-the-other-thread, summary: An accept of the same terms in another Thread is none in this one., instead: {thread: 2}}
    deal: sale
    terms: *three-parties
    steps:
      - [{offer: buyer, thread: 2}, {offer: buyer}]
      - [{accept: seller}, {accept: buyer}]
      - {accept: carrier, faulty: <instead>}
    ends: {state: ACCEPTED, faulty: {state: PROPOSED}}

  - id: terminate/before-binding/by-<who>-of-three
    summary: Until the last accept anyone may leave, whether or not it has accepted.
    table: [{who: buyer}, {who: seller}, {who: carrier}]
    deal: sale
    terms: *three-parties
    steps:
      - [{offer: buyer}, {accept: buyer}, {accept: seller}]
      - terminate: <who>
      - {accept: carrier, of: offer, counts: false}
    ends: {state: TERMINATED}

  - id: counter/before-binding/partly-accepted
    summary: A counter-offer still counts after the other side has accepted.
    deal: sale
    steps:
      - [{offer: buyer}, {accept: buyer}]
      - {counter_offer: seller, terms: {price: {amount: "600"}}}
      - [{accept: buyer}, {accept: seller}]
    ends: {state: ACCEPTED, terms: counter_offer}

  # Nobody leaves alone

  - id: <rule>/before-binding/<phase>
    summary: Once the parties are bound no <act> frees them, whatever the Thread waits for.
    tables:
      - [{rule: terminate, act: terminate}, {rule: counter, act: counter_offer}]
      - *bound
    steps:
      - <past>
      - {<act>: seller, counts: false}

  - id: <rule>/before-binding/awaiting-an-approve
    summary: The agreement still binds while an amendment waits for its Principal.
    table: [{rule: terminate, act: terminate}, {rule: counter, act: counter_offer}]
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer}]
    steps:
      - play: agreed
      - {amend: [buyers-agent, seller], terms: {price: {amount: "2000"}}, counts: either}
      - {<act>: seller, extends: amend, counts: false}
    ends: {binding: true, terms: offer}

  - id: rescind/all-sign/<phase>
    summary: A rescind needs both parties, whatever the Thread waits for.
    table:
      - {phase: after-an-amend, past: [{play: agreed}, {amend: [buyer, seller], terms: {subject: by air}}]}
      - {phase: after-a-top-up, past: [{play: executed}, {amend: [buyer, seller], terms: {escrow: {amount: 1500 units}}}, *adjusted]}
    steps:
      - <past>
      - {rescind: [buyer, seller], faulty: {rescind: buyer}, split: 0/100, at_issue: true}
    ends: {state: RESCINDED, faulty: {state: [ACCEPTED, EXECUTED]}}

  - id: thread/ended/<act>-after-a-rescind
    summary: A rescind is terminal, so no <act> follows it.
    table:
      - {act: amend, by: [buyer, seller], play: agreed}
      - {act: execute, by: buyer, play: agreed}
      - {act: rescind, by: [buyer, seller], play: executed, split: 100/0}
      - {act: assert, by: seller, play: executed}
    steps:
      - play: <play>
      - {rescind: [buyer, seller], split: 0/100}
      - {<act>: <by>, split: <split>, counts: false}
    ends: {state: RESCINDED}

  - id: thread/ended/<act>-after-the-payout
    summary: The last payout closes the Thread, so no <act> follows it.
    table: [{act: amend}, {act: rescind, split: 0/100}]
    steps:
      - play: asserted
      - {enforce: seller, after: PT25H}
      - {<act>: [buyer, seller], split: <split>, counts: false}
    ends: {state: SETTLED}

  # Amendments

  - id: amend/escrow-matches/after-a-paid-milestone
    summary: An amend that keeps the amount keeps the Thread EXECUTED, although part of it is paid.
    deal: staged
    terms: {dispute: *one-size}
    steps:
      - *draft-paid
      - {amend: [buyer, seller], terms: {subject: by air}}
      - {assert: seller, milestone: final}
      - {enforce: seller, milestone: final, after: PT7H}
    ends: {state: SETTLED, terms: amend}

  - id: amend/escrow-matches/milestone-<name>-after-a-paid-one
    summary: An adjustment changes its own milestone, and the paid one still counts toward the whole.
    table: [{name: raised, final: 900, whole: 1300, most: 1500}, {name: lowered, final: 500, whole: 900, most: 1100}]
    deal: staged
    terms: {dispute: {arbiter_fee: 100 units, bond: {bps_of_escrow: 500, floor: arbiter_fee_schedule}}}
    steps:
      - *draft-paid
      - {amend: [buyer, seller], terms: {escrow: {amount: <whole> units}, /milestones/1/amount: <final> units}}
      - {escrow.approve_adjustment: seller, milestone: final, counts: either}
      - {escrow.adjust: buyer, milestone: final}
      - {assert: seller, milestone: final}
      - {enforce: seller, milestone: final, after: PT7H}
    ends:
      state: SETTLED
      holds: {escrow: 0 units}
      paid: {seller: {at_least: <whole> units, at_most: <most> units}}

  - id: amend/escrow-matches/<name>
    summary: <summary>
    table:
      - name: milestones-in-another-order
        summary: Milestones are known by their ids, so an amend may list them otherwise.
        change:
          milestones:
            - {id: final, amount: 600 units, deadline: 2026-06-15T09:00:00Z, challenge_window: PT6H}
            - {id: draft, amount: 400 units}
      - name: same-amount-respelt
        summary: An amount with more zeros is the same amount.
        change: {escrow: {amount: "0.001000"}, /milestones/0/amount: "0.00040"}
      - name: only-the-price
        summary: A new price leaves the escrow as it is.
        change: {price: {amount: "0.002", currency: USDC.e}}
    deal: staged
    terms: {dispute: *one-size}
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: <change>}
      - {assert: seller, milestone: draft}
      - {enforce: seller, milestone: draft, after: PT25H}
    ends: {state: EXECUTED, terms: amend, holds: {escrow: 600 units}}

  - id: amend/escrow-matches/replaced-while-it-waits-<name>
    summary: The escrow is held against the latest amend, and not one that it never matched.
    table: [{name: by-the-old-amount, last: 1000}, {name: by-another, last: 1200, adjustment: *adjusted}]
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {escrow: {amount: 2000 units}}}
      - {amend: [buyer, seller], terms: {escrow: {amount: <last> units}}}
      - <adjustment>
    ends: {state: EXECUTED, terms: amend, holds: {escrow: <last> units}}

  - id: amend/escrow-matches/<name>
    summary: An escrow that holds more than the amended amount does not match it.
    table: [{name: topped-up-too-far, amount: 1500, held: 1501}, {name: replaced-amount, amount: 1200, held: 2000}]
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {escrow: {amount: 2000 units}}, name: first}
      - {amend: [buyer, seller], terms: {escrow: {amount: <amount> units}}}
      - {escrow.approve_adjustment: seller, amount: <held> units, counts: either}
      - {escrow.adjust: buyer, amount: <held> units, counts: either}
    ends:
      - {state: [ACCEPTED, EXECUTED], terms: offer}
      - {state: ACCEPTED, terms: amend}

  - id: amend/escrow-matches/<name>
    summary: Each adjustment moves the difference from the one before.
    to: both
    table:
      - {name: up-then-down, first: 2000, then: 1500, back: 500}
      - {name: down-then-up, first: 400, then: 700, back: 600}
      - {name: there-and-back, first: 1300, then: 1000, back: 300}
    steps:
      - play: executed
      - [{amend: [buyer, seller], terms: {escrow: {amount: <first> units}}}, *adjusted]
      - [{amend: [buyer, seller], terms: {escrow: {amount: <then> units}}}, *adjusted]
    ends: {holds: {escrow: <then> units}, paid: {buyer: <back> units}}

  - id: payout/whole-tranche/rescinded-after-a-top-up
    summary: A split is of the amount as it was adjusted.
    to: both
    steps:
      - play: executed
      - [{amend: [buyer, seller], terms: {escrow: {amount: 1500 units}}}, *adjusted]
      - {rescind: [buyer, seller], split: 20/80}
      - enforce: [buyer, seller]
    ends: {balances: {seller: 300 units, buyer: 1200 units}}

  - id: executed/bonded/amended-away
    summary: An amend replaces the terms whole, so a performance bond that it leaves out is not due.
    deal: guaranteed
    steps:
      - play: agreed
      - {amend: [buyer, seller], terms: {performance_bond: null}, only: twin}
      - [{escrow.open: buyer}, {execute: buyer, faulty: {counts: either}}, {escrow.fund: buyer}]
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: dispute/in-window/override-amended-away
    summary: A milestone has the clause's window once an amend leaves its own out.
    deal: staged
    terms: {dispute: *one-size}
    steps:
      - play: agreed
      - amend: [buyer, seller]
        terms: {/milestones/1: {id: final, amount: 600 units}}
      - play: funded
      - {assert: seller, milestone: final}
      - {dispute: buyer, milestone: final, after: PT23H, faulty: {after: PT25H}, at_issue: true}

  - id: mandate/escalation/approve-of-a-replaced-amend
    summary: The approve of an amend that never took effect does not serve for the one that replaces it.
    deal: sale
    terms: {parties: [$buyers-agent, $sellers-agent]}
    credentials: *two-agents
    steps:
      - play: agreed
      - {amend: [buyers-agent, sellers-agent], name: first, terms: {price: {amount: "2000"}}, counts: either}
      - {approve: buyer, of: first, still_held: true, counts: either}
      - {amend: [buyers-agent, sellers-agent], name: second, extends: first, terms: {price: {amount: "4000"}}, counts: either}
      - {approve: seller, of: second, still_held: true, counts: either}
    ends: {terms: offer}

  - id: mandate/escalation/amend-without-<missing>
    summary: An amend over both Agents' thresholds needs both Principals.
    table: [{missing: buyer, other: seller}, {missing: seller, other: buyer}]
    deal: sale
    terms: {parties: [$buyers-agent, $sellers-agent]}
    credentials: *two-agents
    steps:
      - play: agreed
      - {amend: [buyers-agent, sellers-agent], terms: {price: {amount: "2000"}}, faulty: {counts: either}}
      - {approve: <other>, of: amend, after: PT0S, still_held: true, faulty: {counts: either}}
      - {approve: <missing>, of: amend, after: PT0S, only: twin}
    ends: {terms: amend, faulty: {terms: offer}}

  - id: mandate/escalation/amended-down-<name>
    summary: An amend is held against the threshold by its own value, whatever was approved before.
    table: [{name: under-it, price: "900", in-force: amend}, {name: still-over-it, price: "1500", in-force: offer, counts: either}]
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [{mandate: buyers-agent, from: buyer}]
    steps:
      - [{offer: seller}, {accept: seller}, {accept: buyers-agent}, {approve: buyer}]
      - {amend: [buyers-agent, seller], terms: {price: {amount: <price>}}, counts: <counts>}
    ends: {terms: <in-force>}

  - id: mandate/escalation/countered-under-the-threshold
    summary: No approve is awaited for terms that a counter-offer has replaced.
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}, parties: [$buyers-agent, $seller, $carrier]}
    credentials: [{mandate: buyers-agent, from: buyer}]
    steps:
      - [{offer: seller}, {accept: buyers-agent}]
      - {counter_offer: seller, terms: {price: {amount: "900"}}}
      - [{accept: seller}, {accept: carrier}, {accept: buyers-agent}]
    ends: {state: ACCEPTED, binding: true}

  - id: mandate/escalation/approved-before-the-last-accept
    summary: An approve binds nobody until all have accepted, and need not be given again then.
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}, parties: [$buyers-agent, $seller, $carrier]}
    credentials: [{mandate: buyers-agent, from: buyer}]
    steps:
      - [{offer: seller}, {accept: seller}, {accept: buyers-agent}, {approve: buyer}]
      - {accept: carrier, only: twin}
    ends: {state: APPROVED, binding: true, faulty: {state: PROPOSED, binding: false}}

  # Executing

  - id: executed/funded/amended-after-a-void-execute
    summary: A second execute answers to the terms as they are by then.
    steps:
      - [{play: agreed}, {escrow.open: buyer, escrow: first}]
      - {execute: buyer, escrow: first}
      - {amend: [buyer, seller], after: PT3H, terms: {escrow: {amount: 2000 units}}}
      - {escrow.open: buyer, faulty: {call: {amount: "1000"}}}
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {amount: 1000 units}}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: executed/funded/the-escrow-that-is-not-named
    summary: Only the escrow that the execute names makes the Thread EXECUTED.
    steps:
      - play: agreed
      - [{escrow.open: buyer}, {escrow.open: buyer, escrow: spare, counts: either}]
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {escrow: spare, counts: either}}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: executed/funded/<name>
    summary: <summary>
    table:
      - {name: not-by-a-bond, summary: A bond is no part of the escrow's amount., amount: 800 units}
      - {name: not-the-price, summary: "The escrow holds its own amount, and not the price.", amount: 700 units}
    deal: guaranteed
    terms: {price: {amount: 700 units, currency: USDC.e}}
    steps:
      - [{play: agreed}, {escrow.open: buyer}]
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {amount: <amount>, counts: either}}
      - {bond.post: seller, role: performance, faulty: {counts: either}}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: executed/funded/only-the-first-milestone
    summary: Every milestone is funded before the Thread is EXECUTED.
    deal: staged
    steps:
      - [{play: agreed}, {escrow.open: buyer}]
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {amount: 400 units, counts: either}}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: executed/bonded/<name>
    summary: <summary>
    table:
      - {name: in-another-role, summary: An asserter's bond is no performance bond., fault: {role: asserter, counts: either}}
      - {name: by-the-payer, summary: The performance bond is the performing party's., fault: {bond.post: buyer, counts: either}}
      - {name: in-the-other-thread, summary: A bond in another Thread backs nothing in this one., fault: {thread: 2, counts: either}}
      - {name: in-another-asset, summary: The performance bond is in the agreed asset., fault: {call: {asset: PLAYMONEY}, counts: either}}
      - {name: after-the-deadline, summary: The performance bond is due by the funding deadline too., fault: {after: PT3H, counts: either}}
    deal: guaranteed
    terms: {escrow: {funding_deadline: PT2H}}
    steps:
      - [{play: agreed, thread: 2}, {escrow.open: buyer, thread: 2}]
      - [{play: agreed}, {escrow.open: buyer}]
      - {execute: buyer, faulty: {counts: either}}
      - escrow.fund: buyer
      - {bond.post: seller, role: performance, amount: 200 units, faulty: <fault>}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  - id: execute/funding-deadline/not-restarted-by-<name>
    summary: The funding deadline runs from the execute's anchor.
    table:
      - {name: a-late-opening, event: {escrow.open: buyer, after: PT90M}}
      - {name: a-refused-execute, opening: {escrow.open: buyer}, event: {execute: outsider, after: PT90M, counts: false}}
    terms: {escrow: {funding_deadline: PT2H}}
    steps:
      - play: agreed
      - <opening>
      - {execute: buyer, name: first, counts: either}
      - <event>
      - {escrow.fund: buyer, since: first, after: PT150M, counts: either}
    ends: {state: ACCEPTED}

  - id: execute/funding-deadline/met-for-good
    summary: An execute that was funded in time does not lapse at its deadline, and needs no haste before it.
    terms: {escrow: {funding_deadline: PT2H}}
    steps:
      - [{play: agreed}, {escrow.open: buyer}]
      - {execute: buyer, after: PT5H}
      - {escrow.fund: buyer, after: PT110M}
      - wait: PT9H
    ends: {state: EXECUTED}

  - id: execute/funding-deadline/back-to-approved
    summary: A void execute leaves the Principal's approve standing.
    deal: delegated
    terms: {escrow: {funding_deadline: PT2H}}
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            max_value: {amount: "1", currency: USDC.e}
            aggregate_value: {amount: "1", currency: USDC.e, window: P30D}
            escalation_threshold: {amount: "0.0005", currency: USDC.e}
    steps:
      - [{offer: seller}, {accept: seller}, {accept: buyers-agent}, {approve: buyer}]
      - [{escrow.open: buyers-agent}, {execute: seller, counts: either}, {wait: PT3H}]
    ends: {state: APPROVED, binding: true}

  # A milestone's own window and deadline, on either side of the terms'

  - id: <rule>/<own>-than-the-clauses
    summary: A milestone's window overrides the clause's, whichever is the longer.
    to: both
    tables:
      - - {rule: dispute/in-window, step: dispute, by: buyer, good: <inside>, bad: <outside>}
        - {rule: enforce/window-elapsed, step: enforce, by: seller, good: <outside>, bad: <inside>}
      - - {own: longer, window: PT72H, inside: PT71H, outside: PT73H}
        - {own: shorter, window: PT2H, inside: PT1H, outside: PT3H}
    also: [milestone/window]
    deal: staged
    terms: {dispute: *one-size, /milestones/1/challenge_window: <window>}
    steps:
      - {play: asserted, milestone: final}
      - {<step>: <by>, milestone: final, after: <good>, faulty: {after: <bad>}, at_issue: true}

  - id: dispute/in-window/after-a-milestone-with-its-own
    summary: One milestone's window is not the next one's.
    to: both
    deal: staged
    terms: {dispute: *one-size, /milestones/0/challenge_window: PT2H, /milestones/1: {id: final, amount: 600 units}}
    steps:
      - {play: asserted, milestone: draft}
      - {assert: seller, milestone: final}
      - {dispute: buyer, milestone: final, after: PT23H, faulty: {after: PT25H}, at_issue: true}

  - id: assert/after-deadline/milestone-due-<when>
    summary: A milestone's own deadline governs it, whether that is before or after the terms'.
    tier: spec
    table: [{when: sooner, whole: 2026-06-30T09:00:00Z}, {when: later, whole: 2026-06-08T09:00:00Z}]
    deal: staged
    terms: {deadline: <whole>, grace: PT1H, dispute: *one-size}
    steps:
      - play: executed
      - {assert: buyer, claim: non_performance, milestone: final, at: 2026-06-15T11:00:00Z, faulty: {at: 2026-06-15T08:00:00Z}, at_issue: true}

  - id: assert/after-deadline/brought-forward
    summary: Non-performance is asserted from a deadline that an amendment has brought forward.
    tier: spec
    terms: {grace: PT1H}
    steps:
      - play: agreed
      - {amend: [buyer, seller], terms: {deadline: 2026-06-04T09:00:00Z}, only: twin}
      - play: funded
      - {assert: buyer, claim: non_performance, at: 2026-06-04T11:00:00Z, at_issue: true}

  - id: enforce/window-elapsed/<claim>-<when>
    summary: The window runs from the assert, wherever the deadline is.
    to: both
    table:
      - {claim: completion, word: completion, by: seller, when: just-in-time, at: 2026-06-08T08:00:00Z}
      - {claim: non-performance, word: non_performance, by: buyer, when: long-overdue, at: 2026-06-20T09:00:00Z}
    terms: {grace: PT1H}
    steps:
      - play: executed
      - {assert: <by>, claim: <word>, at: <at>}
      - {enforce: <by>, after: PT25H, faulty: {after: PT23H}, at_issue: true}

  - id: dispute/in-window/<name>
    summary: A window of <window> is that long, whichever units it has or lacks.
    to: both
    table:
      - {name: hours-and-seconds, window: PT2H50S, inside: PT2H40S, outside: PT2H1M}
      - {name: days-and-seconds, window: P1DT50S, inside: PT24H40S, outside: PT24H1M}
      - {name: days-and-minutes, window: P1DT50M, inside: PT24H40M, outside: PT25H}
      - {name: minutes-and-seconds, window: PT10M50S, inside: PT10M40S, outside: PT11M}
      - {name: leading-zeros, window: PT010H, inside: PT9H, outside: PT11H}
    terms: {dispute: {challenge_window: <window>}}
    except: [spelling, magnitude]
    steps:
      - play: asserted
      - {dispute: buyer, after: <inside>, faulty: {after: <outside>}, at_issue: true}
