# Bonds, fees and assents, where there are several of them or a third party has one (§6.2.1, §10).
format: 1
shared:
  # A bond is 100, whether its basis points are of the tranche or of the whole escrow.
  - &one-size {dispute: {arbiter_fee: 100 units, bond: {floor: arbiter_fee_schedule}}}
  # The fee is 250, and a bond only 100.
  - &dear {arbiter_fee: 250 units, bond: {floor: 100 units}}
  - &with-an-insurer [$buyer, $seller, $insurer]
  - &each-filing [{act: assert, by: seller, play: executed}, {act: dispute, by: buyer, play: asserted}]

stories:
  # What a bond must be

  - id: <act>/bonded/<name>
    summary: <summary>
    to: both
    tables:
      - *each-filing
      - - {name: share-over-the-floor, summary: "A floor is a least amount, and no more.", rule: {floor: 60 units}, least: 100, short: 99}
        - {name: floor-over-the-share, summary: A floor is not added to the share., rule: {floor: 130 units}, least: 130, short: 129}
        - {name: floor-alone, summary: A floor holds where the share is nothing., rule: {bps_of_escrow: 0, floor: 70 units}, least: 70, short: 69}
    terms: {dispute: {bond: <rule>}}
    steps:
      - play: <play>
      - {<act>: <by>, amount: <least> units, faulty: {amount: <short> units}, at_issue: true}

  - id: dispute/bonded/not-by-the-asserters-stake
    summary: A challenger stakes what the terms ask, however much the asserter has.
    to: both
    steps:
      - play: executed
      - {assert: seller, amount: 500 units}
      - {dispute: buyer, amount: 100 units, faulty: {amount: 99 units}, at_issue: true}

  - id: <act>/bonded/<name>
    summary: <summary>
    to: both
    tables:
      - - name: posted-in-the-other-thread
          summary: A bond backs acts in the Thread that it was posted for.
          fault: {thread: 2, counts: either}
        - name: taken-back
          summary: A bond that has been returned backs nothing.
          withdrawal: {bond.release: <by>, bond: stake, only: faulty}
          tier: convention
      - [{act: assert, by: seller, role: asserter, play: executed}, {act: dispute, by: buyer, role: challenger, play: asserted}]
    tier: <tier>
    steps:
      - [{play: <play>, thread: 2}, {play: <play>}]
      - {bond.post: <by>, role: <role>, bond: stake, faulty: <fault>}
      - <withdrawal>
      - {<act>: <by>, bond: stake, at_issue: true}

  - id: assert/bonded/not-by-the-performance-bond
    summary: The performance bond answers for penalties, and is no asserter's bond.
    to: both
    deal: guaranteed
    steps:
      - play: executed
      - {assert: seller, faulty: {bond: performance}, at_issue: true}

  - id: <act>/bonded/again-with-enough
    summary: An act that was refused for its bond can be made again with a sufficient one.
    to: both
    table: *each-filing
    steps:
      - play: <play>
      - {<act>: <by>, amount: 99 units, counts: false}
      - <act>: <by>

  - id: enforce/window-elapsed/from-the-bonded-assert
    summary: The window runs from the assert that had its bond.
    to: both
    steps:
      - play: executed
      - {assert: seller, amount: 99 units, counts: false}
      - {assert: seller, after: PT10H}
      - {enforce: seller, after: PT25H, faulty: {after: PT23H}, at_issue: true}

  - id: escrow/bound-account/party-to-the-other-escrow
    summary: An account is bound to one escrow, and is a stranger to the next.
    to: contract
    also: [dispute/bonded]
    steps:
      - {play: executed, thread: 2, terms: {parties: [$carrier, $seller]}}
      - play: asserted
      - {dispute: buyer, faulty: {dispute: carrier}, at_issue: true}

  - id: enforce/signer/arbiter-of-the-other-escrow
    summary: An arbiter's account settles only the escrows that name it.
    to: contract
    steps:
      - {play: executed, thread: 2, terms: {dispute: {arbiter: $stand-in}}}
      - {play: ruled, split: 0/100}
      - {enforce: arbiter, faulty: {enforce: stand-in}, at_issue: true}

  # Forfeits

  - id: bond/forfeit/<name>
    summary: The loser forfeits the bond that it staked, and the winner keeps its own.
    to: both
    table:
      - {name: a-generous-asserter, asserter: 300, challenger: 100, split: 0/100, loser: seller, winner: buyer, most: 1360}
      - {name: a-generous-challenger, asserter: 100, challenger: 300, split: 100/0, loser: buyer, winner: seller, most: 1360}
    steps:
      - play: executed
      - [{assert: seller, amount: <asserter> units}, {dispute: buyer, amount: <challenger> units}]
      - [{rule: arbiter, after: PT49H, split: <split>}, {enforce: arbiter}]
    ends:
      paid: {arbiter: 40 units, <winner>: {at_least: 1001 units, at_most: <most> units}, <loser>: {at_most: 200 units}}

  - id: bond/discharged/the-<winner>-that-won
    summary: The winner gets its own bond back whole, and the loser none of its.
    to: both
    table:
      - {winner: buyer, own: challenger, loser: seller, lost: asserter, split: 0/100}
      - {winner: seller, own: asserter, loser: buyer, lost: challenger, split: 100/0}
    terms: *one-size
    steps:
      - [{play: ruled, split: <split>}, {enforce: arbiter}]
      - {bond.release: <winner>, bond: <own>, counts: either}
      - {bond.release: <loser>, bond: <lost>, counts: either}
    ends: {paid: {<winner>: 1100 units, <loser>: 0 units, arbiter: 100 units}}

  - id: bond/discharged/<phase>
    summary: Neither side takes its bond out of a dispute that is not yet paid.
    to: both
    table:
      - {phase: while-disputed, past: {play: disputed}}
      - {phase: once-ruled, past: {play: ruled, split: 0/100}}
      - {phase: under-appeal, past: [{play: ruled, split: 0/100}, {appeal: seller}]}
    deal: [appealable, guaranteed]
    steps:
      - <past>
      - {bond.release: seller, bond: asserter, counts: either}
      - {bond.release: seller, bond: performance, counts: either}
      - {bond.release: buyer, bond: challenger, after: PT25H, counts: either}
    ends: {paid: {seller: 0 units, buyer: 0 units}}

  - id: bond/discharged/to-its-owner
    summary: A bond goes back to whoever posted it, whoever asks.
    to: both
    deal: guaranteed
    steps:
      - [{play: asserted}, {enforce: seller, after: PT25H}]
      - {bond.release: buyer, bond: asserter, counts: either}
      - {bond.release: outsider, bond: performance, counts: either}
      - {bond.release: seller, bond: asserter, counts: either}
      - {bond.release: seller, bond: performance, counts: either}
    ends: {paid: {seller: 1300 units, buyer: 0 units, outsider: 0 units}}

  - id: bond/forfeit/only-its-own-milestones
    summary: A loser forfeits the bond of that dispute, and none that it has staked on another milestone.
    to: both
    deal: staged
    terms: *one-size
    steps:
      - [{play: asserted, milestone: final}, {assert: seller, milestone: draft}, {dispute: buyer, milestone: draft}]
      - [{rule: arbiter, milestone: draft, after: PT49H, split: 0/100}, {enforce: arbiter, milestone: draft}]
      - {enforce: seller, milestone: final}
      - {bond.release: seller, bond: asserter-final, counts: either}
      - {bond.release: buyer, bond: challenger-draft, counts: either}
    ends: {paid: {seller: 700 units, buyer: 500 units, arbiter: 100 units}}

  - id: bond/forfeit/not-the-performance-bond
    summary: A ruling without a penalty leaves the performance bond to the provider.
    to: both
    deal: guaranteed
    steps:
      - [{play: ruled, split: 0/100}, {enforce: arbiter}]
      - {bond.release: seller, bond: performance, counts: either}
    ends: {paid: {seller: 200 units, arbiter: 40 units}}

  - id: bond/forfeit/none-without-a-ruling-<name>
    summary: Where nobody rules, nobody forfeits a bond or owes a fee.
    to: both
    table:
      - {name: settled, act: settle}
      - {name: rescinded, act: rescind}
    steps:
      - play: asserted
      - [{<act>: [buyer, seller], split: 30/70}, {enforce: [buyer, seller]}]
      - {bond.release: seller, bond: asserter, counts: either}
    ends: {paid: {seller: 400 units, buyer: 700 units}, holds: {bonds: 0 units}}

  - id: bond/forfeit/the-fee-to-whoever-ruled
    summary: The fee goes to the arbiter that ruled, and not to the first of its pool.
    to: both
    deal: pooled
    steps:
      - [{play: disputed}, {beacon: arbiter-3}]
      - [{rule: arbiter-3, after: PT49H, split: 0/100}, {enforce: arbiter-3}]
    ends: {paid: {arbiter-3: 40 units, arbiter-1: 0 units}}

  - id: payout/whole-tranche/<claim>-by-a-third-party
    summary: A third party that asserts moves the money between payer and provider, and gets none.
    to: both
    table:
      - {claim: completion, word: completion, gets: seller, lacks: buyer, time: 2026-06-02T09:00:00Z}
      - {claim: non-performance, word: non_performance, gets: buyer, lacks: seller, time: 2026-06-09T09:00:00Z, tier: convention}
    tier: <tier>
    terms: {parties: *with-an-insurer, grace: PT1H}
    steps:
      - play: executed
      - {assert: insurer, claim: <word>, at: <time>}
      - {enforce: insurer, after: PT25H}
    ends: {paid: {<gets>: 1000 units, <lacks>: 0 units, insurer: {at_most: 100 units}}}

  - id: payout/whole-tranche/completion-by-the-payer
    summary: Completion pays the provider, whoever asserts it.
    to: both
    steps:
      - [{play: executed}, {assert: buyer}, {enforce: buyer, after: PT25H}]
    ends: {paid: {seller: 1000 units, buyer: {at_most: 100 units}}}

  - id: payout/whole-tranche/<how>-of-a-milestone
    summary: A split is of its milestone, and neither of the whole escrow nor of what is left.
    to: both
    table:
      - how: a-settle
        ending: [{settle: [buyer, seller], milestone: middle, split: 30/70}, {enforce: [buyer, seller], milestone: middle}]
      - how: a-ruling
        ending: [{dispute: buyer, milestone: middle}, {rule: arbiter, milestone: middle, after: PT49H, split: 30/70}, {enforce: arbiter, milestone: middle}]
    terms:
      <<: *one-size
      escrow: {amount: 1000 units}
      milestones: [{id: first, amount: 100 units}, {id: middle, amount: 600 units}, {id: last, amount: 300 units}]
    steps:
      - [{play: asserted, milestone: first}, {enforce: seller, milestone: first, after: PT25H}]
      - {assert: seller, milestone: middle}
      - <ending>
    ends:
      holds: {escrow: 300 units}
      paid: {buyer: {at_least: 420 units, at_most: 520 units}, seller: {at_least: 280 units, at_most: 480 units}}

  - id: payout/whole-tranche/in-two-assets
    summary: Each escrow pays in its own asset.
    to: both
    profile: {assets: {USDC.e: 6, EURC: 2}}
    steps:
      - {play: asserted, thread: 2, terms: {escrow: {amount: "7", currency: EURC}, dispute: {arbiter_fee: "0.4"}}}
      - play: asserted
      - {enforce: seller, thread: 2, after: PT25H}
      - {enforce: seller, only: twin}
    ends: {paid: {seller: {at_least: 1000 units, at_most: 1100 units}}, faulty: {paid: {seller: 0 units}}}

  # A fee that the loser's bond does not cover

  - id: fee/shortfall/of-a-third-party-that-<name>
    summary: A third party has no share, so its shortfall comes out of nobody else's.
    to: both
    table:
      - {name: disputes, asserter: seller, challenger: insurer, split: 100/0, winner: seller, most: 1300}
      - {name: asserts, asserter: insurer, challenger: buyer, split: 0/100, winner: buyer, most: 1100}
    deal: guaranteed
    terms: {parties: *with-an-insurer, dispute: *dear}
    steps:
      - [{play: executed}, {assert: <asserter>}, {dispute: <challenger>}]
      - [{rule: arbiter, after: PT49H, split: <split>}, {enforce: arbiter}]
    ends: {paid: {arbiter: 100 units, <winner>: {at_least: 1000 units, at_most: <most> units}}}

  - id: fee/shortfall/share-before-the-performance-bond
    summary: The performance bond answers for a fee only where the loser's share does not.
    to: both
    deal: guaranteed
    terms: {dispute: *dear}
    steps:
      - [{play: ruled, split: 30/70}, {enforce: arbiter}]
    # Of its 300, the share bears 150. The performance bond may come back by itself.
    ends:
      - {paid: {arbiter: 250 units, seller: 150 units}}
      - {paid: {arbiter: 250 units, seller: 350 units}}

  - id: fee/shortfall/share-and-then-the-performance-bond
    summary: A share that is too small is made up from the performance bond, and never from the winner's.
    to: both
    deal: guaranteed
    terms: {dispute: *dear}
    steps:
      - [{play: ruled, split: 10/90}, {enforce: arbiter}]
    ends: {paid: {buyer: {at_least: 900 units, at_most: 1000 units}, arbiter: {at_least: 200 units, at_most: 250 units}}}

  - id: fee/shortfall/of-a-payer-with-a-refund
    summary: A payer whose claim is largely rejected bears the shortfall out of its refund.
    to: both
    terms: {dispute: *dear, grace: PT1H}
    steps:
      - [{play: executed}, {assert: buyer, claim: non_performance, since: deadline, after: PT2H}, {dispute: seller}]
      - [{rule: arbiter, after: PT49H, split: 80/20}, {enforce: arbiter}]
    ends: {paid: {arbiter: 250 units, buyer: 50 units, seller: {at_least: 800 units, at_most: 900 units}}}

  - id: fee/shortfall/two-deficits
    summary: A loser's deficits add up.
    tier: convention
    to: contract
    deal: staged
    terms: {dispute: *dear}
    steps:
      - [{play: ruled, milestone: draft, split: 0/100}, {enforce: arbiter, milestone: draft}]
      - [{assert: seller, milestone: final}, {dispute: buyer, milestone: final}]
      - [{rule: arbiter, milestone: final, after: PT49H, split: 0/100}, {enforce: arbiter, milestone: final}]
    ends: {owed: {seller: 300 units}}

  - id: fee/shortfall/twice-from-the-performance-bond
    summary: A second shortfall takes only what the first has left of the performance bond.
    to: both
    deal: [staged, guaranteed]
    terms: {dispute: *dear}
    steps:
      - [{play: ruled, milestone: draft, split: 0/100}, {enforce: arbiter, milestone: draft}]
      - [{assert: seller, milestone: final}, {dispute: buyer, milestone: final}]
      - [{rule: arbiter, milestone: final, after: PT49H, split: 0/100}, {enforce: arbiter, milestone: final}]
    ends: {paid: {arbiter: 400 units, seller: 0 units, buyer: {at_least: 1000 units, at_most: 1200 units}}}

  # Assents

  - id: mutual/all-assent/<name>
    summary: An assent stands while another milestone is dealt with.
    to: both
    table:
      - {name: past-another-payout, event: {enforce: seller, milestone: draft}}
      - name: past-another-assent
        event: [{escrow.approve_settlement: [buyer, seller], milestone: draft, counts: either}]
    deal: staged
    terms: *one-size
    steps:
      - {play: asserted, milestone: draft}
      - {assert: seller, milestone: final, after: PT25H}
      - {settle: [buyer, seller], milestone: final, split: 90/10}
      - {escrow.approve_settlement: buyer, milestone: final}
      - {escrow.approve_settlement: seller, milestone: final, only: twin}
      - <event>
      - {enforce: [buyer, seller], milestone: final, at_issue: true}

  - id: mutual/all-assent/not-for-the-next-milestone
    summary: Assents that have paid one milestone pay no other, even by the same split.
    also: [mutual/same-directive]
    to: both
    deal: staged
    terms: *one-size
    steps:
      - [{play: asserted, milestone: draft}, {settle: [buyer, seller], milestone: draft, split: 90/10}]
      - [{escrow.approve_settlement: [buyer, seller], milestone: draft}, {enforce: [buyer, seller], milestone: draft}]
      - [{assert: seller, milestone: final}, {settle: [buyer, seller], milestone: final, split: 90/10}]
      - {escrow.approve_settlement: [seller, buyer], faulty: {escrow.approve_settlement: seller}, milestone: final}
      - {enforce: [seller, buyer], milestone: final, at_issue: true}

  - id: mutual/same-directive/<who>-assents-to-<name>
    summary: Every party's assent is to the very directive that is paid.
    to: both
    tables:
      - - {who: buyer, others: [seller, insurer]}
        - {who: seller, others: [insurer, buyer]}
        - {who: insurer, others: [buyer, seller]}
      - - {name: another-split, fault: {split: 10/90}}
        - {name: another-anchor, fault: {outcome: {basis_anchor: $hash:assert}}}
    also: [mutual/all-assent]
    terms: {parties: *with-an-insurer}
    steps:
      - [{play: asserted}, {settle: [buyer, seller, insurer], split: 90/10}]
      - {escrow.approve_settlement: <who>, faulty: <fault>}
      - {escrow.approve_settlement: <others>, faulty: {counts: either}}
      - {enforce: [buyer, seller, insurer], at_issue: true}

  # A bond buys no office

  - id: enforce/signer/<who>-with-a-bond-as-<role>
    summary: Posting a bond does not make an account the arbiter.
    to: contract
    tables:
      - [{who: outsider}, {who: buyer}]
      - [{role: arbiter}, {role: notary}, {role: watcher}]
    steps:
      - {play: ruled, split: 0/100}
      - {bond.post: <who>, role: <role>, bond: seat, amount: 500 units, counts: either}
      - {enforce: arbiter, faulty: {enforce: <who>, of: dispute, basis: ruling, split: 0/100}, at_issue: true}

  - id: slash/by-arbiter/outsider-with-a-bond-as-<role>
    summary: Posting a bond gives no right to slash another.
    tier: convention
    to: contract
    table: [{role: arbiter}, {role: notary}, {role: watcher}]
    steps:
      - {play: ruled, split: 0/100}
      - {bond.post: outsider, role: <role>, bond: seat, amount: 500 units, counts: either}
      - {bond.slash: arbiter, faulty: {bond.slash: outsider}, bond: asserter, amount: 30 units, harmed: buyer, at_issue: true}

  - id: optimistic/resolver/outsider-with-a-bond-as-<role>
    summary: Posting a bond gives no right to decide a challenge.
    tier: convention
    to: contract
    profile: {status_enforcement: {mode: optimistic, window: PT1H}}
    table: [{role: arbiter}, {role: watcher}]
    steps:
      - [{play: asserted}, {enforce: seller, after: PT25H}, {status.challenge: buyer}]
      - {bond.post: outsider, role: <role>, bond: seat, amount: 500 units, counts: either}
      - {status.resolve: arbiter, faulty: {status.resolve: outsider}, upheld: true, at_issue: true}

  - id: escrow/bound-account/dispute-with-a-bond-as-<role>
    summary: Posting a bond does not make an account a party.
    to: contract
    deal: small-claims
    table: [{role: arbiter}, {role: notary}, {role: watcher}]
    steps:
      - play: asserted
      - {bond.post: outsider, role: <role>, bond: seat, amount: 500 units, counts: either}
      - {dispute: buyer, faulty: {dispute: outsider}, at_issue: true}

  # A call for one escrow, with a directive for another that exists

  - id: enforce/when-final/<basis>-aimed-at-the-other-escrow
    summary: What entitles a payout from one escrow takes nothing from another.
    to: contract
    table:
      - {basis: assert, past: [{play: asserted}, {wait: PT25H}], by: seller}
      - {basis: ruling, past: {play: ruled, split: 100/0}, by: arbiter}
    steps:
      - {play: executed, thread: 2, escrow: "0xe5c2", terms: {escrow: {amount: 7000 units}}}
      - <past>
      - {escrow.settle: <by>, outcome: {escrow_id: "0xe5c2"}, counts: either}
    ends: {paid: {seller: {at_most: 1200 units}}}

  - id: escrow/exists/<name>-for-the-other-escrow
    summary: A call is refused if its directive is for another escrow, though that one is in the same phase.
    tier: convention
    to: contract
    table:
      - {name: payout, verb: escrow.settle, by: arbiter}
      - {name: assent, verb: escrow.approve_settlement, by: buyer}
      - {name: slash, verb: bond.slash, by: arbiter, bond: asserter, amount: 30 units, harmed: buyer}
    steps:
      - {play: disputed, thread: 2}
      - {play: ruled, split: 0/100}
      - <verb>: <by>
        bond: <bond>
        amount: <amount>
        harmed: <harmed>
        faulty: {outcome: {escrow_id: "0xe5c2"}}
        at_issue: true
