# Rulings, appeals and draws that follow one another, and what each of them leaves behind (§9.2, §9.4).
format: 1
shared:
  - &panel [panellist-1, panellist-2, panellist-3]
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  - &one-size {dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}}
  - &five {arbiters: {id: arbiters, members: [$arbiter-1, $arbiter-2, $arbiter-3, $arbiter-4, $arbiter-5]}}

stories:
  # Clocks

  - id: evidence/in-window/not-restarted-by-<name>
    summary: Evidence closes by the dispute's anchor, whatever is anchored meanwhile.
    table:
      - {name: other-evidence, event: {evidence: seller, after: PT40H}}
      - {name: the-draw, deal: pooled, event: {beacon: arbiter-1, after: PT40H}}
    deal: <deal>
    steps:
      - play: disputed
      - <event>
      - {evidence: buyer, since: dispute, after: PT47H, faulty: {after: PT49H}, at_issue: true}

  - id: <rule>/from-a-late-dispute
    summary: The forum's clocks run from the dispute, and not from the assert or the end of its window.
    table:
      - {rule: evidence/in-window, act: evidence, by: buyer, good: PT47H, bad: PT49H}
      - {rule: ruling/timeout, act: rule, by: arbiter, split: 0/100, good: PT119H, bad: PT121H, also: [ruling/open-dispute]}
    also: <also>
    steps:
      - play: asserted
      - {dispute: buyer, after: PT12H}
      - {<act>: <by>, split: <split>, after: <good>, faulty: {after: <bad>}, at_issue: true}

  - id: ruling/timeout/not-moved-by-<name>
    summary: The ruling is due by the close of evidence, whatever is anchored meanwhile.
    also: [ruling/open-dispute, ruling/by-forum]
    table:
      - {name: early-evidence, by: arbiter, event: {evidence: seller, after: PT1H}}
      - {name: late-evidence, by: arbiter, event: {evidence: seller, after: PT60H, counts: either}}
      - {name: a-forged-ruling, by: arbiter, event: {rule: arbiter, keys: {arbiter: forger}, split: 100/0, after: PT60H, counts: false}}
      - {name: an-early-draw, by: arbiter-1, deal: pooled, event: {beacon: arbiter-1, after: PT10H}}
      - {name: a-late-draw, by: arbiter-1, deal: pooled, event: {beacon: arbiter-1, after: PT60H}}
    deal: <deal>
    steps:
      - play: disputed
      - <event>
      - {rule: <by>, split: 0/100, since: dispute, after: PT119H, faulty: {after: PT121H}, at_issue: true}

  - id: <rule>/from-a-late-ruling
    summary: The appeal window runs from the ruling's own anchor.
    table:
      - {rule: appeal/open-ruling, act: appeal, by: buyer, good: PT47H, bad: PT49H}
      - {rule: enforce/when-final, act: enforce, by: arbiter, good: PT49H, bad: PT47H}
    deal: appealable
    steps:
      - play: disputed
      - {rule: arbiter, split: 100/0, after: PT119H}
      - {<act>: <by>, after: <good>, faulty: {after: <bad>}, at_issue: true}

  - id: appeal/timeout/<when>-appeal
    summary: The panel has the ruling deadline from the appeal, with no time for evidence added.
    also: [ruling/open-dispute]
    table: [{when: a-late, appealed: PT47H}, {when: a-middling, appealed: PT20H}]
    deal: appealable
    steps:
      - {play: ruled, split: 100/0}
      - {appeal: buyer, after: <appealed>}
      - {rule: *panel, split: 0/100, after: PT71H, faulty: {after: PT73H}, at_issue: true}

  - id: enforce/when-final/appealed-past-the-window
    summary: An appealed ruling is not final when its appeal window closes, but when the panel's time is up.
    deal: appealable
    steps:
      - {play: ruled, split: 100/0}
      - appeal: buyer
      - {enforce: arbiter, after: PT73H, faulty: {after: PT60H}, at_issue: true}

  - id: appeal/timeout/not-restarted-by-a-second-appeal
    summary: A second appeal counts for nothing, by either side, and gives the panel no more time.
    also: [ruling/open-dispute]
    deal: appealable
    steps:
      - {play: ruled, split: 60/40}
      - {appeal: buyer, name: first}
      - {appeal: seller, after: PT20H, counts: false}
      - {rule: *panel, split: 0/100, since: first, after: PT71H, faulty: {after: PT73H}, at_issue: true}

  - id: appeal/open-ruling/not-allowed-with-a-window
    summary: With appeals off a ruling is final at once, although the clause names a window and a panel.
    deal: appealable
    terms: {dispute: {appeal: {allowed: false}}}
    steps:
      - {play: ruled, split: 100/0}
      - {appeal: buyer, counts: false}
      - enforce: arbiter
    ends: {state: SETTLED}

  - id: enforce/when-final/after-the-panel
    summary: The panel's ruling is final at once, and opens no window.
    deal: appealable
    steps:
      - [{play: ruled, split: 100/0}, {appeal: buyer}]
      - {rule: *panel, split: 0/100}
      - {appeal: seller, counts: false}
      - {rule: *panel, split: 100/0, counts: false}
      - enforce: *panel
    ends: {state: SETTLED, paid: {seller: 0 units}}

  - id: ruling/open-dispute/corrected-in-the-appeal-window
    summary: An arbiter rules once, also while its ruling can be appealed.
    deal: appealable
    steps:
      - {play: ruled, split: 100/0}
      - {rule: arbiter, split: 0/100, counts: false}
      - {rule: *panel, split: 0/100, counts: false}
    ends: {state: RULED}

  - id: enforce/undisputed/<name>
    summary: A disputed assert is never paid as uncontested, however the dispute stands.
    to: both
    table:
      - {name: after-the-arbiters-silence, past: [{play: disputed}, {wait: PT200H}]}
      - {name: after-a-ruling-against-it, past: [{play: ruled, split: 0/100}]}
    steps:
      - <past>
      - {enforce: seller, of: assert, counts: false}
    ends: {paid: {seller: {at_most: 600 units}}}

  # Draws

  - id: ruling/by-forum/named-before-the-pool
    summary: A pool beside a named arbiter is only for its replacement.
    deal: pooled
    terms: {dispute: {arbiter: $arbiter}}
    steps:
      - play: disputed
      - beacon: arbiter-1
      - {rule: arbiter, faulty: {rule: arbiter-1}, after: PT49H, split: 0/100, at_issue: true}

  - id: ruling/by-forum/named-and-replaced-<name>
    summary: A named arbiter that is late is replaced by the first draw after its deadline.
    table: [{name: by-itself, former: arbiter}, {name: by-an-earlier-draw, former: arbiter-1}]
    deal: pooled
    terms: {dispute: {arbiter: $arbiter}}
    steps:
      - play: disputed
      - {beacon: arbiter-1, after: PT119H}
      - {beacon: arbiter-2, after: PT2H}
      - beacon: arbiter-3
      - {rule: arbiter-2, faulty: {rule: <former>}, split: 0/100, at_issue: true}

  - id: ruling/by-forum/late-before-any-new-draw
    summary: An arbiter that is late rules no more, even while nobody has replaced it.
    deal: pooled
    steps:
      - [{play: disputed}, {beacon: arbiter-1}]
      - {rule: arbiter-1, split: 0/100, after: PT119H, faulty: {after: PT121H}, at_issue: true}

  - id: draw/post-anchor/not-from-before-the-dispute
    summary: A beacon between the assert and the dispute draws nobody.
    also: [ruling/by-forum]
    deal: pooled
    steps:
      - [{play: asserted}, {beacon: anyone}, {dispute: buyer}, {wait: PT49H}]
      - [{rule: arbiter-1, split: 0/100, counts: false}, {rule: arbiter-2, split: 0/100, counts: false}]
      - [{rule: arbiter-3, split: 0/100, counts: false}, {rule: arbiter-4, split: 0/100, counts: false}]
      - [{beacon: arbiter-3}, {rule: arbiter-3, split: 0/100}]

  - id: draw/post-anchor/by-the-dispute-and-not-the-head
    summary: A draw is seeded by the dispute's hash, although the head has moved on.
    also: [ruling/majority]
    deal: [staged, pooled]
    terms: {<<: *one-size, /dispute/panel_size: 3}
    artifacts: *five
    steps:
      - {play: disputed, milestone: draft}
      - [{evidence: buyer}, {assert: seller, milestone: final}]
      - {beacon: [arbiter-2, arbiter-4, arbiter-5], of: dispute}
      - {rule: [arbiter-2, arbiter-4], faulty: {rule: [arbiter-2, arbiter-3]}, milestone: draft, after: PT49H, split: 0/100, at_issue: true}

  - id: ruling/majority/of-a-replacement-bench
    summary: A bench of three is replaced by three, and its former members have no vote.
    deal: pooled
    terms: {dispute: {panel_size: 3}}
    artifacts: *five
    steps:
      - [{play: disputed}, {beacon: [arbiter-1, arbiter-2, arbiter-3]}]
      - {beacon: [arbiter-4, arbiter-5, arbiter-3], after: PT121H}
      - {rule: [arbiter-4, arbiter-5], faulty: {rule: [arbiter-4, arbiter-1]}, split: 0/100, at_issue: true}

  - id: ruling/majority/not-added-up
    summary: Two rulings by one member each are not one by two.
    deal: pooled
    terms: {dispute: {panel_size: 3}}
    tier: convention
    steps:
      - [{play: disputed}, {beacon: [arbiter-1, arbiter-2, arbiter-3]}]
      - {rule: arbiter-1, after: PT49H, split: 0/100, counts: false}
      - {rule: arbiter-2, split: 0/100, counts: false}
    ends: {state: CHALLENGED}

  - id: ruling/majority/of-the-panel-<name>
    summary: The appeal panel rules by a majority of its own members.
    table:
      - {name: not-the-first-arbiter, signers: [panellist-1, arbiter-1]}
      - {name: not-by-the-benchs-size, signers: [panellist-1]}
    deal: [pooled, appealable]
    steps:
      - [{play: disputed}, {beacon: arbiter-1}, {rule: arbiter-1, after: PT49H, split: 100/0}, {appeal: buyer}]
      - {rule: *panel, faulty: {rule: <signers>}, split: 0/100, at_issue: true}

  - id: ruling/by-forum/pool-and-panel-of-one-name
    summary: Two lists that share an id are told apart by their hashes.
    also: [pin/hash, ruling/majority]
    deal: [pooled, appealable]
    artifacts:
      panel: {id: arbiters, members: [$panellist-1, $panellist-2, $panellist-3]}
    steps:
      - [{play: disputed}, {beacon: arbiter-1}, {rule: arbiter-1, after: PT49H, split: 100/0}, {appeal: buyer}]
      - {rule: *panel, faulty: {rule: [arbiter-2, arbiter-3, arbiter-4]}, split: 0/100, at_issue: true}

  - id: ruling/by-forum/of-the-other-thread
    summary: An arbiter of one Thread is none in the next.
    steps:
      - {play: ruled, split: 100/0, thread: 2, terms: {dispute: {arbiter: $stand-in}}}
      - play: disputed
      - {rule: arbiter, faulty: {rule: stand-in}, after: PT49H, split: 0/100, at_issue: true}

  - id: ruling/by-forum/appeal-of-one-milestone
    summary: After one milestone's appeal, the next dispute still begins before the arbiter.
    also: [ruling/majority]
    deal: [staged, appealable]
    terms: *one-size
    steps:
      - [{play: ruled, milestone: draft, split: 100/0}, {appeal: buyer, milestone: draft}]
      - [{assert: seller, milestone: final}, {dispute: buyer, milestone: final}]
      - {rule: arbiter, faulty: {rule: *panel}, milestone: final, after: PT49H, split: 0/100, at_issue: true}

  # Enforcing

  - id: enforce/signer/<name>
    summary: A ruling is enforced by the bench that made it.
    table: [{name: undrawn-member-of-the-pool, other: arbiter-3}, {name: replaced-arbiter, other: arbiter-1}]
    deal: pooled
    steps:
      - [{play: disputed}, {beacon: arbiter-1}, {beacon: arbiter-2, after: PT121H}]
      - {rule: arbiter-2, split: 0/100}
      - {enforce: arbiter-2, faulty: {enforce: <other>}, at_issue: true}

  - id: enforce/signer/panel-that-was-never-asked
    summary: The panel does not enforce a ruling that nobody appealed.
    deal: appealable
    steps:
      - {play: ruled, split: 100/0}
      - {enforce: arbiter, faulty: {enforce: *panel}, after: PT49H, at_issue: true}

  - id: enforce/signer/asserter-of-the-other-milestone
    summary: Each assert is enforced by its own asserter.
    deal: staged
    terms: {<<: *one-size, grace: PT1H}
    steps:
      - {play: asserted, milestone: final}
      - {assert: buyer, claim: non_performance, milestone: draft, since: deadline, after: PT2H}
      - {enforce: buyer, faulty: {enforce: seller}, milestone: draft, after: PT25H, at_issue: true}
      - {enforce: seller, milestone: final}

  - id: enforce/matches/<name>
    summary: <summary>
    table:
      - {name: panel-drops-the-penalty, summary: A penalty that the panel leaves out is gone., first: 10%, final: {penalty_bps: null}, wrong: 10%}
      - {name: panel-adds-a-penalty, summary: A penalty that the panel adds is enforced., first: 0%, final: {penalty_bps: 1000}, wrong: 0%}
    deal: [appealable, guaranteed]
    steps:
      - [{play: ruled, split: 0/100, penalty: <first>}, {appeal: seller}]
      - {rule: *panel, split: 0/100, outcome: <final>}
      - {enforce: *panel, faulty: {penalty: <wrong>}, at_issue: true}

  - id: enforce/matches/<name>
    summary: <summary>
    table:
      - {name: overturned-split, summary: "The panel's split is enforced, and not the first.", fault: {split: 70/30}}
      - {name: shares-swapped, summary: Release and refund are not interchangeable., fault: {split: 80/20}}
      - {name: one-point-off, summary: A directive repeats its ruling to the basis point., fault: {split: 20.01/79.99}}
    deal: appealable
    steps:
      - [{play: ruled, split: 70/30}, {appeal: buyer}, {rule: *panel, split: 20/80}]
      - {enforce: *panel, faulty: <fault>, at_issue: true}

  - id: enforce/matches/<name>
    summary: A ruling's release or refund of nothing is enforced as such.
    to: both
    table: [{name: nothing-released, split: 0/100, loser: seller}, {name: nothing-refunded, split: 100/0, loser: buyer}]
    terms: {dispute: {timeout_default: {release_bps: 3000, refund_bps: 7000}}}
    steps:
      - [{play: ruled, split: <split>}, {enforce: arbiter, outcome: {penalty_bps: null}}]
    ends: {paid: {<loser>: 0 units}, holds: {escrow: 0 units}}

  - id: enforce/basis/<name>
    summary: <summary>
    table:
      - {name: another-milestones-assert, summary: An assert pays its own milestone., anchor: $hash:on-draft}
      - {name: another-threads-assert, summary: An assert pays its own Thread., anchor: $hash:elsewhere}
      - {name: a-refused-assert, summary: An assert that did not count pays nothing., anchor: $hash:refused}
    deal: staged
    terms: *one-size
    steps:
      - [{play: executed, thread: 2}, {assert: seller, milestone: final, thread: 2, name: elsewhere}]
      - [{play: executed}, {assert: seller, milestone: draft, name: on-draft}]
      - {assert: seller, milestone: final, bond: none, name: refused, counts: false}
      - {assert: seller, milestone: final}
      - {enforce: seller, milestone: final, after: PT25H, faulty: {outcome: {basis_anchor: <anchor>}}, at_issue: true}

  - id: enforce/basis/<name>
    summary: A directive names the basis that its Thread has come to.
    also: [enforce/matches, enforce/signer, enforce/when-final]
    table:
      - {name: a-settle-as-a-ruling, past: [{play: asserted}, {settle: [buyer, seller], split: 100/0}], by: [buyer, seller], fault: {basis: ruling}}
      - {name: a-ruling-for-its-dispute, past: [{play: ruled, split: 0/100}], by: arbiter, fault: {outcome: {basis_anchor: $hash:dispute}}}
      - {name: a-settle-for-its-assert, past: [{play: asserted}, {settle: [buyer, seller], split: 90/10}], by: [buyer, seller], fault: {outcome: {basis_anchor: $hash:assert}}}
    steps:
      - <past>
      - {enforce: <by>, faulty: <fault>, at_issue: true}

  - id: enforce/window-elapsed/waived-for-the-other-milestone
    summary: A settle waives the window of its own milestone.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - [{play: asserted, milestone: draft}, {assert: seller, milestone: final}]
      - [{settle: [buyer, seller], milestone: final, split: 100/0}, {enforce: [buyer, seller], milestone: final}]
      - {enforce: seller, milestone: draft, after: PT25H, faulty: {after: PT20H}, at_issue: true}

  - id: dispute/in-window/beside-<name>
    summary: A milestone can be disputed whatever has just become of another.
    to: both
    table:
      - {name: a-settled-milestone, event: [{settle: [buyer, seller], milestone: final, split: 100/0}, {enforce: [buyer, seller], milestone: final}]}
      - {name: an-elapsed-milestone, event: {wait: PT7H}}
    deal: staged
    terms: *one-size
    steps:
      - [{play: executed}, {assert: seller, milestone: draft, name: first}, {assert: seller, milestone: final}]
      - <event>
      - {dispute: buyer, milestone: draft, since: first, after: PT23H, faulty: {after: PT25H}, at_issue: true}

  - id: <rule>/on-the-other-milestone
    summary: Each milestone has its own dispute, so one that has none takes no <act>.
    table:
      - {rule: ruling/open-dispute, act: rule, by: arbiter, split: 0/100}
      - {rule: appeal/needs-ruling, act: appeal, by: buyer, ruling: {rule: arbiter, milestone: draft, split: 100/0}}
    deal: [staged, appealable]
    terms: {<<: *one-size, /milestones/1/challenge_window: PT99H}
    steps:
      - [{play: disputed, milestone: draft}, {assert: seller, milestone: final}, {wait: PT49H}]
      - <ruling>
      - {<act>: <by>, split: <split>, milestone: draft, faulty: {milestone: final}, at_issue: true}

  - id: tranche/exists/closed-by-the-<last>
    summary: The Thread closes with its last payout, whichever of three milestones that is.
    table:
      - {last: first, one: middle, other: third}
      - {last: middle, one: third, other: first}
    terms:
      <<: *one-size
      milestones: [{id: first, amount: 300 units}, {id: middle, amount: 300 units}, {id: third, amount: 400 units}]
    steps:
      - play: executed
      - [{assert: seller, milestone: first}, {assert: seller, milestone: middle}, {assert: seller, milestone: third}]
      - [{enforce: seller, milestone: <one>, after: PT25H}, {enforce: seller, milestone: <other>}]
      - {enforce: seller, milestone: <last>, only: twin}
    ends: {state: SETTLED, faulty: {state: EXECUTED}}

  - id: optimistic/voids/not-the-dispute-beneath
    summary: A settlement that is undone leaves its dispute standing.
    tier: convention
    to: contract
    deal: appealable
    profile: {status_enforcement: {mode: optimistic, window: PT10M}}
    steps:
      - [{play: ruled, split: 100/0}, {escrow.settle: arbiter}]
      - [{status.challenge: buyer}, {status.resolve: panellist-1, upheld: true}]
      - {escrow.settle: seller, of: assert, counts: false}

  - id: ruling/timeout/while-a-draw-is-due
    summary: A named arbiter that has missed its deadline cannot rule while its replacement is yet to be drawn.
    also: [ruling/by-forum]
    deal: pooled
    terms: {dispute: {arbiter: $arbiter}}
    steps:
      - play: disputed
      - {rule: arbiter, after: PT119H, split: 100/0, faulty: {after: PT125H}, at_issue: true}

  - id: ruling/timeout/panel-runs-from-the-missed-deadline
    summary: The panel's time runs from the deadline that the arbiter missed, and not from when that is noticed.
    tier: convention
    also: [ruling/open-dispute, ruling/by-forum]
    deal: appealable
    steps:
      - play: disputed
      - {rule: [panellist-1, panellist-2], after: PT191H, split: 100/0, faulty: {after: PT193H}, at_issue: true}
