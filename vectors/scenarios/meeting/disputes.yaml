# Disputes, where they meet amendments, milestones, draws, appeals and third parties (§7.4, §9).
format: 1
shared:
  - &panel [panellist-1, panellist-2, panellist-3]
  # No two windows are alike. The draft's challenge window is 19 hours, and the final's 6.
  - &odd-windows
    dispute:
      challenge_window: PT19H
      evidence_window: PT31H
      ruling_deadline: PT53H
      appeal: {appeal_window: PT11H}
      # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
      arbiter_fee: 100 units
      bond: {floor: arbiter_fee_schedule}
  # The draft's evidence closes after 31 hours, and the final's after 41.
  - &both-disputed
    - play: executed
    - {assert: seller, milestone: draft}
    - {dispute: buyer, milestone: draft, name: on-draft}
    - {assert: seller, milestone: final, after: PT9H59M}
    - {dispute: buyer, milestone: final, name: on-final}
  - &both-ruled
    - {rule: arbiter, milestone: draft, since: on-draft, after: PT42H, split: 100/0, name: draft-ruling}
    - {rule: arbiter, milestone: final, after: PT5H, split: 0/100, name: final-ruling}
  - &with-an-insurer {parties: [$buyer, $seller, $insurer]}

stories:
  # Two disputes at once, each with its own clocks

  - id: evidence/in-window/beside-another-<milestone>
    summary: Evidence is held against the window of the dispute that it names.
    table: &each-milestone [{milestone: draft}, {milestone: final}]
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - *both-disputed
      - {evidence: buyer, of: on-<milestone>, since: on-<milestone>, after: PT30H, faulty: {after: PT32H}, at_issue: true}

  - id: ruling/timeout/beside-another-<milestone>
    summary: Each dispute has its own ruling deadline, from the close of its own evidence.
    also: [ruling/open-dispute, ruling/by-forum]
    table: *each-milestone
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - *both-disputed
      - {rule: arbiter, milestone: <milestone>, since: on-<milestone>, after: PT83H, faulty: {after: PT85H}, split: 0/100, at_issue: true}

  - id: appeal/open-ruling/beside-another-<milestone>
    summary: Each ruling has its own appeal window.
    table: [{milestone: draft, loser: buyer}, {milestone: final, loser: seller}]
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - *both-disputed
      - *both-ruled
      - {appeal: <loser>, milestone: <milestone>, since: <milestone>-ruling, after: PT10H, faulty: {after: PT12H}, at_issue: true}

  - id: appeal/timeout/second-appeal-of-a-thread
    summary: Each milestone has an appeal of its own, and the panel's deadline runs from that appeal.
    also: [ruling/open-dispute]
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - *both-disputed
      - *both-ruled
      - {appeal: buyer, milestone: draft}
      - {appeal: seller, milestone: final, after: PT7H}
      - {rule: *panel, milestone: final, after: PT52H, faulty: {after: PT54H}, split: 100/0, at_issue: true}

  - id: enforce/when-final/the-other-is-appealed
    summary: An appeal holds up its own milestone, and no other.
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - *both-disputed
      - *both-ruled
      - {appeal: buyer, milestone: draft}
      - {enforce: arbiter, milestone: final, after: PT12H, faulty: {milestone: draft}, at_issue: true}

  - id: enforce/basis/another-milestones-ruling
    summary: A ruling on one milestone pays no other.
    also: [enforce/matches]
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - *both-disputed
      - *both-ruled
      - enforce: arbiter
        milestone: final
        after: PT12H
        faulty: {body: {outcome: {basis_anchor: $hash:draft-ruling}}, call: {outcome: {basis_anchor: $hash:draft-ruling}}}
        at_issue: true

  - id: bond/forfeit/a-fee-for-each-dispute
    summary: Each dispute pays the arbiter, out of its own loser's bond.
    to: both
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - *both-disputed
      - *both-ruled
      - {enforce: arbiter, milestone: final, after: PT12H}
      - {enforce: arbiter, milestone: draft}
    ends:
      holds: {escrow: 0 units}
      paid:
        arbiter: 200 units
        seller: {at_least: 400 units, at_most: 500 units}
        buyer: {at_least: 600 units, at_most: 700 units}

  - id: tranche/pays-once/ruling-sent-twice
    summary: A ruling that was paid is not paid again out of the other milestone.
    to: both
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - *both-disputed
      - *both-ruled
      - {enforce: arbiter, milestone: draft, after: PT12H}
      - {escrow.settle: arbiter, milestone: draft, counts: either}
    ends:
      holds: {escrow: 600 units}
      paid: {arbiter: 100 units, seller: {at_least: 400 units, at_most: 500 units}}

  - id: enforce/window-elapsed/<milestone>-beside-another
    summary: Of two asserts, each waits out its own milestone's window.
    table: [{milestone: draft, late: PT20H, early: PT18H}, {milestone: final, late: PT7H, early: PT5H}]
    to: both
    deal: [staged, appealable]
    terms: *odd-windows
    steps:
      - play: executed
      - {assert: seller, milestone: draft, name: draft}
      - {assert: seller, milestone: final, name: final, after: PT2H}
      - {enforce: seller, milestone: <milestone>, since: <milestone>, after: <late>, faulty: {after: <early>}, at_issue: true}

  - id: assert/after-deadline/grace-of-the-<milestone>
    summary: Grace follows a milestone's own deadline as it does the terms', whatever the contract was told.
    tier: spec
    table:
      - {milestone: draft, place: "0", due: 2026-06-08T09:00:00Z, early: 2026-06-08T21:00:00Z, late: 2026-06-08T23:00:00Z}
      - {milestone: final, place: "1", due: 2026-06-15T09:00:00Z, early: 2026-06-15T21:00:00Z, late: 2026-06-15T23:00:00Z}
    deal: staged
    terms: {grace: PT13H, dispute: &one-size {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}}
    steps:
      - play: agreed
      - {escrow.open: buyer, faulty: {call: {/conditions/milestones/<place>/due: <due>}}}
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {counts: either}}
      - {assert: buyer, claim: non_performance, milestone: <milestone>, extends: execute, at: <late>, faulty: {at: <early>}, at_issue: true}

  # Amending a funded deal, where the old value gives the other verdict

  - id: ruling/by-forum/amended-<name>
    summary: The arbiter is the one that the latest amendment names.
    table: [{name: once, former: arbiter}, {name: twice, former: stand-in}]
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {dispute: {arbiter: $stand-in}}}
      - {amend: [buyer, seller], terms: {dispute: {arbiter: $successor}}}
      - assert: seller
      - dispute: buyer
      - {rule: successor, faulty: {rule: <former>}, after: PT49H, split: 0/100, at_issue: true}

  - id: ruling/by-forum/amended-by-one-side
    summary: An amend that one party signed alone changes no arbiter.
    steps:
      - play: executed
      - {amend: seller, terms: {dispute: {arbiter: $successor}}, counts: false}
      - assert: seller
      - dispute: buyer
      - {rule: arbiter, faulty: {rule: successor}, after: PT49H, split: 100/0, at_issue: true}

  - id: ruling/by-forum/amended-panel
    summary: An appeal goes to the panel that the amendment pins.
    also: [ruling/majority]
    deal: appealable
    artifacts:
      successors: {id: panel, members: [$successor-1, $successor-2, $successor-3]}
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {/dispute/appeal/panel: $pin:successors}}
      - assert: seller
      - dispute: buyer
      - {rule: arbiter, after: PT49H, split: 100/0}
      - appeal: buyer
      - {rule: [successor-1, successor-2, successor-3], faulty: {rule: *panel}, split: 0/100, at_issue: true}

  - id: appeal/open-ruling/amended-away
    summary: No appeal counts once an amendment has done away with appeals.
    deal: appealable
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {/dispute/appeal: {allowed: false}}, only: faulty}
      - assert: seller
      - dispute: buyer
      - {rule: arbiter, after: PT49H, split: 100/0}
      - {appeal: buyer, at_issue: true}

  - id: dispute/in-window/amended-shorter
    summary: A dispute is held against the amended window.
    also: [dispute/open-assert]
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {dispute: {challenge_window: PT7H}}}
      - assert: seller
      - {dispute: buyer, after: PT6H, faulty: {after: PT8H}, at_issue: true}

  - id: enforce/window-elapsed/amended-longer
    summary: An assert waits out the amended window.
    also: [enforce/when-final]
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {dispute: {challenge_window: PT37H}}}
      - assert: seller
      - {enforce: seller, after: PT38H, faulty: {after: PT36H}, at_issue: true}

  - id: assert/after-deadline/extended
    summary: Non-performance is not asserted before the extended deadline.
    tier: spec
    terms: {grace: PT1H}
    steps:
      - play: executed
      - {amend: [buyer, seller], terms: {deadline: 2026-06-11T09:00:00Z}}
      - {assert: buyer, claim: non_performance, at: 2026-06-11T11:00:00Z, faulty: {at: 2026-06-11T08:00:00Z}, at_issue: true}

  - id: <act>/bonded/<name>
    summary: A bond is sized by the amended terms.
    tables:
      - [{act: assert, by: seller}, {act: dispute, by: buyer, first: [{assert: seller, amount: 170 units}]}]
      - - {name: amended-share, change: [{amend: [buyer, seller], terms: {dispute: {bond: {bps_of_escrow: 1700}}}}]}
        - name: after-a-top-up
          change:
            - {amend: [buyer, seller], terms: {escrow: {amount: 1700 units}}}
            - {escrow.approve_adjustment: seller, counts: either}
            - escrow.adjust: buyer
    steps:
      - play: executed
      - <change>
      - <first>
      - {<act>: <by>, amount: 170 units, faulty: {amount: 169 units}, at_issue: true}

  - id: thread/authorized-writer/amended-out
    summary: A party that an amendment replaced writes no more, and its successor does.
    terms: *with-an-insurer
    steps:
      - play: agreed
      - {amend: [buyer, seller, insurer, carrier], terms: {parties: [$buyer, $seller, $carrier]}}
      - play: funded
      - assert: seller
      - dispute: buyer
      - {evidence: carrier, faulty: {evidence: insurer}, at_issue: true}

  - id: <act>/all-sign/without-the-newcomer
    summary: A party that an amendment brought in signs the next <act> too.
    table: [{act: amend, terms: {subject: by air}}, {act: rescind, split: 0/100}]
    steps:
      - play: agreed
      - {amend: [buyer, seller, insurer], terms: *with-an-insurer}
      - {<act>: [buyer, seller, insurer], faulty: {<act>: [buyer, seller]}, terms: <terms>, split: <split>, at_issue: true}

  - id: executed/funded/amended-before-funding
    summary: The escrow holds the amended amount, and not the first.
    steps:
      - play: agreed
      - {amend: [buyer, seller], terms: {escrow: {amount: 1700 units}}}
      - {escrow.open: buyer, faulty: {call: {amount: "1000"}}}
      - {execute: buyer, faulty: {counts: either}}
      - {escrow.fund: buyer, faulty: {amount: 1000 units}}
    ends: {state: EXECUTED, faulty: {state: ACCEPTED}}

  # Draws

  - id: ruling/by-forum/third-replacement-not-<former>
    summary: Each missed deadline brings a new draw, and only the latest bench rules.
    table: [{former: arbiter-1}, {former: arbiter-3}]
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-1
      - {beacon: arbiter-2, after: PT121H}
      - {beacon: arbiter-3, after: PT121H}
      - {beacon: arbiter-4, after: PT121H}
      - {rule: arbiter-4, faulty: {rule: <former>}, split: 0/100, at_issue: true}

  - id: ruling/by-forum/second-replacement
    summary: A replacement that is late is replaced in its turn.
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-1
      - {beacon: arbiter-2, after: PT121H}
      - {beacon: arbiter-3, after: PT121H}
      - {rule: arbiter-3, faulty: {rule: arbiter-2}, split: 0/100, at_issue: true}

  - id: ruling/timeout/beacon-on-the-deadline
    summary: A beacon at the very instant of the deadline draws the replacement.
    tier: convention
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-1
      - {beacon: arbiter-2, since: dispute, after: PT120H}
      - {rule: arbiter-2, split: 0/100}

  - id: ruling/by-forum/pool-before-panel
    summary: With a pool, a missed deadline brings a draw and not the appeal panel.
    deal: [pooled, appealable]
    steps:
      - play: disputed
      - beacon: arbiter-1
      - {beacon: arbiter-2, after: PT121H}
      - {rule: arbiter-2, faulty: {rule: *panel}, split: 0/100, at_issue: true}
      - {appeal: seller, only: twin}
    ends: {state: APPEALED, faulty: {state: CHALLENGED}}

  - id: draw/post-anchor/one-beacon-two-disputes-<milestone>
    summary: One beacon draws for every dispute that waits.
    table: *each-milestone
    deal: [staged, pooled]
    terms: {dispute: *one-size}
    steps:
      - *both-disputed
      - {beacon: arbiter-3, of: on-<milestone>}
      - {rule: arbiter-3, milestone: <milestone>, after: PT49H, split: 0/100}

  - id: ruling/by-forum/drawn-for-the-other-milestone
    summary: Each dispute has its own draw.
    deal: [staged, pooled]
    terms: {dispute: *one-size}
    steps:
      - play: executed
      - {assert: seller, milestone: draft}
      - {dispute: buyer, milestone: draft}
      - beacon: arbiter-1
      - {assert: seller, milestone: final}
      - {dispute: buyer, milestone: final}
      - beacon: arbiter-2
      - {rule: arbiter-2, faulty: {rule: arbiter-1}, milestone: final, after: PT49H, split: 0/100, at_issue: true}

  - id: ruling/majority/two-of-five-<name>
    summary: Three of five rule. Two do not, whoever signs with them.
    table:
      - {name: alone, signers: [arbiter-1, arbiter-5]}
      - {name: and-one-not-drawn, signers: [arbiter-1, arbiter-6, arbiter-5]}
      - {name: and-a-party, signers: [arbiter-1, arbiter-5, buyer]}
    deal: pooled
    terms: {dispute: {panel_size: 5}}
    artifacts:
      arbiters: {id: arbiters, members: [$arbiter-1, $arbiter-2, $arbiter-3, $arbiter-4, $arbiter-5, $arbiter-6]}
    steps:
      - play: disputed
      - beacon: [arbiter-1, arbiter-2, arbiter-3, arbiter-4, arbiter-5]
      - {rule: [arbiter-5, arbiter-2, arbiter-4], faulty: {rule: <signers>}, after: PT49H, split: 0/100, at_issue: true}

  - id: enforce/signer/one-panellist
    summary: One member does not enforce for the panel.
    deal: appealable
    steps:
      - {play: ruled, split: 100/0}
      - appeal: buyer
      - {rule: *panel, split: 0/100}
      - {enforce: *panel, faulty: {enforce: panellist-1}, at_issue: true}

  # A third party

  - id: accept/every-party/a-bystander-co-signs
    summary: A bystander's signature does not stand in for a party's accept.
    steps:
      - offer: seller
      - {accept: [seller, outsider], counts: either}
    ends: {state: PROPOSED}

  - id: <act>/all-sign/a-bystander-for-the-third
    summary: Three signatures are not enough if one is not the third party's.
    table: [{act: settle, split: 90/10}, {act: rescind, split: 0/100}, {act: amend, terms: {subject: by air}}]
    terms: *with-an-insurer
    steps:
      - play: asserted
      - {<act>: [buyer, insurer, seller], faulty: {<act>: [buyer, outsider, seller]}, terms: <terms>, split: <split>, at_issue: true}

  - id: mutual/all-assent/twice-for-the-third
    summary: One party's second assent does not stand in for the third party's.
    to: both
    terms: *with-an-insurer
    steps:
      - play: asserted
      - {settle: [buyer, insurer, seller], split: 90/10}
      - escrow.approve_settlement: [buyer, seller]
      - {escrow.approve_settlement: insurer, faulty: {escrow.approve_settlement: seller, counts: either}}
      - {enforce: [buyer, insurer, seller], at_issue: true}

  - id: bond/forfeit/third-party-<result>
    summary: A third party that disputes wins or loses the bond itself, and the refund is still the payer's.
    to: both
    table:
      - result: wins
        split: 0/100
        paid: {insurer: {at_least: 1 unit, at_most: 160 units}, buyer: 1000 units, seller: 0 units, arbiter: 40 units}
      - result: loses
        split: 100/0
        paid: {insurer: 0 units, buyer: 0 units, seller: {at_least: 1001 units, at_most: 1160 units}, arbiter: 40 units}
    terms: *with-an-insurer
    steps:
      - play: asserted
      - dispute: insurer
      - {rule: arbiter, after: PT49H, split: <split>}
      - enforce: arbiter
    ends: {paid: <paid>}

  - id: bond/forfeit/non-performance-<result>
    summary: When the payer asserts and the provider disputes, the loser's bond still goes to the winner.
    to: both
    table:
      - result: upheld
        split: 0/100
        paid: {buyer: {at_least: 1001 units, at_most: 1160 units}, seller: 0 units, arbiter: 40 units}
      - result: rejected
        split: 100/0
        paid: {seller: {at_least: 1001 units, at_most: 1160 units}, buyer: 0 units, arbiter: 40 units}
    terms: {grace: PT1H}
    steps:
      - play: executed
      - {assert: buyer, claim: non_performance, since: deadline, after: PT2H}
      - dispute: seller
      - {rule: arbiter, after: PT49H, split: <split>}
      - enforce: arbiter
    ends: {paid: <paid>}

  - id: bond/forfeit/overturned-on-appeal
    summary: The final ruling decides who loses a bond.
    to: both
    deal: appealable
    steps:
      - {play: ruled, split: 100/0}
      - appeal: buyer
      - {rule: *panel, split: 0/100}
      - enforce: *panel
    ends:
      paid: {seller: 0 units, buyer: {at_least: 1001 units, at_most: 1160 units}}
