# What happens while a window runs neither starts it anew nor cuts it short (§7.4, §8.3, §9.4).
format: 1
shared:
  - &quorum {witness_pool: $pin:witnesses, selection: explicit, witness_set: [$witness-1, $witness-2, $witness-3], n: 3, m: 2, witness_window: PT2H}
  - &executed-in-the-twin {state: EXECUTED, faulty: {state: ACCEPTED}}
  - &meanwhile
    # The text does not say whether an amend may follow an assert.
    - {name: an-amend, tier: convention, event: {amend: [buyer, seller], terms: {subject: reworded}, after: PT10H}}
    - {name: a-beacon, event: {beacon: anyone, after: PT10H}}
    - {name: another-bond, event: {bond.post: seller, role: asserter, bond: spare, after: PT10H, counts: either}}
    - {name: a-status, event: {status: disputed, of: assert, backed_by: assert, after: PT10H, counts: false}}

stories:
  # Funding

  - id: execute/funding-deadline/not-moved-by-<name>
    summary: The funding deadline runs from the execute's anchor, whatever is paid in meanwhile.
    table:
      - name: the-bond
        first: {bond.post: seller, role: performance, after: PT90M}
        last: escrow.fund
        by: buyer
      - name: the-funds
        first: {escrow.fund: buyer, after: PT90M}
        last: bond.post
        by: seller
        role: performance
    deal: guaranteed
    terms: {escrow: {funding_deadline: PT2H}}
    steps:
      - [{play: agreed}, {escrow.open: buyer}, {execute: buyer, faulty: {counts: either}}]
      - <first>
      - {<last>: <by>, role: <role>, since: execute, after: PT110M, faulty: {after: PT150M, counts: either}}
    ends: *executed-in-the-twin

  - id: execute/funding-deadline/not-moved-by-<name>
    summary: A contract need not take part payments, and if it does they buy no time.
    table:
      - {name: a-part-payment, parts: [{escrow.fund: buyer, amount: 400 units, after: PT90M, counts: either}], rest: 600}
      - name: two-part-payments
        parts: [{escrow.fund: buyer, amount: 400 units, after: PT50M, counts: either}, {escrow.fund: buyer, amount: 500 units, after: PT50M, counts: either}]
        rest: 100
    terms: {escrow: {funding_deadline: PT2H}}
    steps:
      - [{play: agreed}, {escrow.open: buyer}, {execute: buyer, counts: either}]
      - <parts>
      - {escrow.fund: buyer, amount: <rest> units, since: execute, after: PT130M, counts: either}
    ends: {state: ACCEPTED}

  - id: executed/funded/in-parts
    summary: If a contract takes part payments, they add up.
    steps:
      - [{play: agreed}, {escrow.open: buyer}, {execute: buyer, counts: either}]
      - {escrow.fund: buyer, amount: 300 units, name: first}
      - {escrow.fund: buyer, amount: 300 units, name: second}
      - {escrow.fund: buyer, amount: 400 units, name: third}
    ends:
      - {state: EXECUTED, holds: {escrow: 1000 units}}
      - {state: ACCEPTED, steps: {first: {counts: false}, second: {counts: false}, third: {counts: false}}}

  # A void execute may or may not stay the head, so the next is sent on both.
  - id: execute/funding-deadline/of-a-second-try-<name>
    summary: A new execute has a whole funding deadline of its own, and no more.
    table:
      - {name: on-the-same-escrow, by: buyer}
      - {name: by-the-other-party, by: seller}
      - {name: on-a-new-escrow, by: buyer, escrow: "0xe5c2", opening: {escrow.open: buyer, escrow: "0xe5c2"}}
    terms: {escrow: {funding_deadline: PT2H}}
    steps:
      - [{play: agreed}, {escrow.open: buyer}, {execute: buyer, name: void, counts: either}]
      - <opening>
      - {execute: <by>, escrow: <escrow>, extends: void, after: PT3H, counts: either}
      - {execute: <by>, escrow: <escrow>, extends: offer, counts: either}
      - {escrow.fund: buyer, escrow: <escrow>, name: funding, after: PT110M, faulty: {after: PT130M, counts: either}}
    ends:
      - *executed-in-the-twin
      # A contract may close an escrow whose first deadline has passed.
      - {state: ACCEPTED, steps: {funding: {counts: false}}}

  - id: execute/funding-deadline/late-funds-serve-the-next
    summary: Funds that came too late for one execute are there for the next.
    terms: {escrow: {funding_deadline: PT2H}}
    steps:
      - [{play: agreed}, {escrow.open: buyer}, {execute: buyer, name: void, counts: either}]
      - {escrow.fund: buyer, name: funding, after: PT3H}
      - {execute: buyer, extends: void, counts: either}
      - {execute: buyer, extends: offer, counts: either}
    ends:
      - {state: EXECUTED}
      - {state: ACCEPTED, steps: {funding: {counts: false}}}

  # The challenge window

  - id: dispute/in-window/not-moved-by-<name>
    summary: The challenge window runs from the assert, whatever happens in it.
    table: *meanwhile
    tier: <tier>
    steps:
      - play: asserted
      - <event>
      - {dispute: buyer, since: assert, after: PT23H, faulty: {after: PT25H}, at_issue: true}

  - id: enforce/window-elapsed/not-moved-by-<name>
    summary: The challenge window runs from the assert, whatever happens in it.
    table: *meanwhile
    tier: <tier>
    steps:
      - play: asserted
      - <event>
      - {enforce: seller, since: assert, after: PT25H, faulty: {after: PT23H}, at_issue: true}

  # The forum's windows

  - id: evidence/in-window/not-moved-by-<name>
    summary: The evidence window runs from the dispute, whatever happens in it.
    table: *meanwhile
    tier: <tier>
    steps:
      - play: disputed
      - <event>
      - {evidence: seller, since: dispute, after: PT47H, faulty: {after: PT49H}, at_issue: true}

  - id: ruling/timeout/not-moved-by-<name>
    summary: The ruling deadline runs from the close of evidence, whatever has happened before.
    also: [ruling/by-forum]
    table: *meanwhile
    tier: <tier>
    deal: appealable
    steps:
      - play: disputed
      - <event>
      - {rule: arbiter, split: 0/100, since: dispute, after: PT119H, faulty: {after: PT121H}, at_issue: true}

  - id: appeal/open-ruling/not-moved-by-<name>
    summary: The appeal window runs from the ruling, whatever happens in it.
    table: *meanwhile
    tier: <tier>
    deal: appealable
    steps:
      - {play: ruled, split: 0/100}
      - <event>
      - {appeal: seller, since: rule, after: PT47H, faulty: {after: PT49H}, at_issue: true}

  - id: appeal/timeout/not-moved-by-<name>
    summary: The panel's deadline runs from the appeal, whatever happens before it.
    also: [ruling/open-dispute]
    table: *meanwhile
    tier: <tier>
    deal: appealable
    steps:
      - [{play: ruled, split: 0/100}, {appeal: seller}]
      - <event>
      - {rule: [panellist-1, panellist-3], split: 100/0, since: appeal, after: PT71H, faulty: {after: PT73H}, at_issue: true}

  - id: appeal/open-ruling/not-moved-by-<name>
    summary: An act that is refused in the appeal window neither closes nor lengthens it.
    table:
      - {name: an-early-enforce, event: {enforce: arbiter, call: false, after: PT10H, counts: false}}
      - {name: an-outsiders-ruling, event: {rule: outsider, split: 100/0, after: PT10H, counts: false}}
      - {name: an-outsiders-appeal, event: {appeal: outsider, after: PT10H, counts: false}}
    deal: appealable
    steps:
      - [{play: disputed}, {rule: arbiter, name: ruling, after: PT49H, split: 0/100}]
      - <event>
      - {appeal: seller, since: ruling, after: PT47H, faulty: {after: PT49H}, at_issue: true}

  - id: evidence/in-window/not-reopened-by-a-redraw
    summary: A replacement arbiter opens no new evidence phase.
    deal: pooled
    steps:
      - [{play: disputed}, {beacon: arbiter-1}]
      - {beacon: arbiter-2, after: PT121H, only: faulty}
      - {evidence: seller, at_issue: true}

  - id: witness/in-window/not-moved-by-<name>
    summary: The witness window runs from the attestation, whatever happens in it.
    table:
      - {name: a-dissent, event: {witness: witness-3, verdict: dissent, thread: 2, after: PT1H}}
      - {name: a-later-attestation, event: {attest: notary, thread: 2, body: {quorum: *quorum}, after: PT1H}}
    artifacts: {witnesses: {id: witnesses, members: [$witness-1, $witness-2, $witness-3]}}
    terms: {acceptance_criteria: [{kind: attestation, quorum: *quorum}]}
    deal: priced
    steps:
      - play: agreed
      - {attest: notary, thread: 2, name: first, body: {quorum: *quorum}}
      - {witness: witness-1, thread: 2}
      - <event>
      - {witness: witness-2, thread: 2, of: first, since: first, after: PT110M, faulty: {after: PT130M, counts: either}}
    ends: {criteria: [true], faulty: {criteria: [false]}}

  - id: enforce/window-elapsed/from-the-approve-of-a-held-assert
    summary: An assert that waits for its Principal starts its window when it is approved.
    tier: convention
    credentials:
      - mandate: sellers-agent
        from: seller
        with: {constraints: {max_value: {amount: "1", currency: USDC.e}, escalation_threshold: {amount: 500 units, currency: USDC.e}}}
    steps:
      - [{play: executed}, {assert: sellers-agent, name: held, counts: false}]
      - {approve: seller, of: held, after: PT20H}
      - {wait: PT23H, faulty: {wait: PT25H}}
    ends: {state: ASSERTED, faulty: {state: FINALIZED}}
