# Evidence, rulings, missed deadlines and the one appeal (§9.2, §9.4).
format: 1
shared:
  - &panel [panellist-1, panellist-2, panellist-3]
  # A mandate wholly in the deal's currency needs no rate.
  - &in-the-deals-currency
    max_value: {amount: "1", currency: USDC.e}
    aggregate_value: {amount: "1", currency: USDC.e, window: P30D}
    escalation_threshold: {amount: "1", currency: USDC.e}
  # The arbiter rules for the seller, and the buyer appeals.
  - &appealed
    - play: ruled
      split: 100/0
      name: first-ruling
    - appeal: buyer

stories:
  # Evidence

  - id: evidence/in-window/late
    summary: Evidence after its window is disregarded.
    steps:
      - play: disputed
      - evidence: seller
      - evidence: buyer
        since: dispute
        after: PT48H
        window: closes
        at_issue: true
    ends: {state: CHALLENGED}

  - id: evidence/open-dispute/on-the-assert
    summary: Evidence attaches to the dispute, and to nothing else.
    steps:
      - play: disputed
      - evidence: seller
        faulty: {of: assert}
        at_issue: true

  - id: thread/authorized-writer/evidence
    summary: An outsider gives no evidence.
    steps:
      - play: disputed
      - evidence: buyer
        faulty: {evidence: outsider}
        at_issue: true

  # Rulings

  - id: ruling/by-forum/<impostor>
    summary: The <impostor> does not rule in the arbiter's place.
    table: [{impostor: seller}, {impostor: outsider}, {impostor: panellist-1}]
    deal: appealable
    steps:
      - play: disputed
      - rule: arbiter
        faulty: {rule: <impostor>}
        after: PT49H
        split: 100/0
        at_issue: true
    ends: {state: RULED, faulty: {state: CHALLENGED}}

  - id: ruling/after-evidence/hasty
    summary: The arbiter waits for the evidence to close.
    steps:
      - play: disputed
      - rule: arbiter
        after: PT48H
        window: opens
        split: 0/100
        at_issue: true

  - id: ruling/open-dispute/undisputed
    summary: An arbiter cannot rule on an assert that nobody disputes.
    steps:
      - play: disputed
        faulty: {play: asserted}
      - rule: arbiter
        after: PT49H
        split: 0/100
        at_issue: true
    ends: {state: FINALIZED}

  - id: ruling/open-dispute/twice
    summary: An arbiter rules once.
    deal: appealable
    steps:
      - play: ruled
        split: 100/0
      - rule: arbiter
        only: faulty
        split: 0/100
        at_issue: true
    ends: {state: RULED}

  - id: directive/whole/ruling
    summary: A ruling divides the whole tranche.
    steps:
      - play: ruled
        split: 70/30
        faulty: {split: 70/40}
        at_issue: true

  # Draws

  - id: ruling/by-forum/not-drawn
    summary: Of the pool, only the one who is drawn rules.
    also: [draw/post-anchor]
    deal: pooled
    steps:
      - play: disputed
      - beacon: [arbiter-1, arbiter-2]
      - rule: arbiter-1
        faulty: {rule: arbiter-2}
        after: PT49H
        split: 0/100
        at_issue: true

  - id: ruling/majority/one-of-three
    summary: A drawn panel rules by majority.
    deal: pooled
    terms: {dispute: {panel_size: 3}}
    steps:
      - play: disputed
      - beacon: [arbiter-3, arbiter-4, arbiter-1]
      - rule: [arbiter-1, arbiter-3]
        faulty: {rule: [arbiter-1, arbiter-2]}
        after: PT49H
        split: 0/100
        at_issue: true
      - enforce: [arbiter-1, arbiter-3, arbiter-4]
        only: twin
    ends: {state: SETTLED, faulty: {state: CHALLENGED}}

  - id: ruling/majority/half
    summary: Half of a panel is no majority.
    deal: pooled
    terms: {dispute: {panel_size: 4}}
    steps:
      - play: disputed
      - beacon: anyone
      - rule: [arbiter-1, arbiter-2, arbiter-3]
        faulty: {rule: [arbiter-1, arbiter-2]}
        after: PT49H
        split: 0/100
        at_issue: true

  # Missed deadlines

  - id: ruling/timeout/late
    summary: An arbiter that has missed its deadline cannot rule.
    also: [ruling/open-dispute]
    steps:
      - play: disputed
      - rule: arbiter
        after: PT120H # 48 for evidence, and 72 to rule
        window: closes
        split: 0/100
        at_issue: true
    ends: {state: FINALIZED, faulty: {state: [CHALLENGED, FINALIZED, SETTLED]}}

  - id: ruling/timeout/replacement
    summary: The beacon after a missed deadline draws a replacement, who earns the fee.
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-1
      - rule: arbiter-1
        after: PT121H
        split: 100/0
        counts: false
      - beacon: arbiter-2
      - rule: arbiter-2
        split: 0/100
      - enforce: arbiter-2
    ends:
      paid: {arbiter-1: 0 units, arbiter-2: 40 units}

  - id: ruling/by-forum/replacement-too-early
    summary: A beacon before the deadline replaces nobody.
    deal: pooled
    steps:
      - play: disputed
      - beacon: arbiter-1
      - beacon: arbiter-4
        after: PT49H
      - rule: arbiter-1
        faulty: {rule: arbiter-4}
        split: 0/100
        at_issue: true

  - id: ruling/by-forum/escalation
    summary: With no pool, the panel takes over once the arbiter is late, and its ruling is final.
    deal: appealable
    steps:
      - play: disputed
      - rule: *panel
        after: PT121H
        faulty: {after: PT119H}
        split: 0/100
        at_issue: true
    ends: {state: FINALIZED, faulty: {state: CHALLENGED}}

  - id: ruling/timeout/forfeits-its-fee
    summary: An arbiter that the panel had to stand in for earns nothing.
    to: both
    deal: appealable
    steps:
      - play: disputed
      - rule: *panel
        after: PT121H
        split: 0/100
      - enforce: *panel
    ends:
      paid: {arbiter: 0 units, buyer: {at_least: 1000 units, at_most: 1200 units}}

  - id: ruling/open-dispute/escalated-panel-late
    summary: A panel that takes over has one ruling deadline.
    tier: convention
    deal: appealable
    steps:
      - play: disputed
      - rule: *panel
        after: PT192H # 48 for evidence, 72 for the arbiter, and 72 for the panel
        window: closes
        split: 0/100
        at_issue: true

  - id: ruling/timeout/default
    summary: With no tier left the default split is due. As written nothing can enforce it, so paying it is allowed too.
    terms: {dispute: {timeout_default: {release_bps: 5000, refund_bps: 5000}}}
    steps:
      - play: disputed
      - enforce: buyer
        after: PT121H
        of: dispute
        basis: ruling
        split: 50/50
        counts: either
    ends:
      - state: [CHALLENGED, FINALIZED]
        holds: {escrow: 1000 units}
        paid: {arbiter: 0 units}
      - state: [FINALIZED, SETTLED]
        holds: {escrow: 0 units}
        paid:
          buyer: {at_least: 500 units, at_most: 600 units}
          seller: {at_least: 500 units, at_most: 600 units}
          arbiter: 0 units

  - id: ruling/timeout/no-tier-left
    summary: With no tier left a Thread is FINALIZED, and its money stays where it is.
    tier: convention
    steps:
      - play: disputed
      - wait: PT121H
    ends:
      state: FINALIZED
      balances: {escrow: 1000 units, bonds: 200 units}

  # Appeals

  - id: appeal/open-ruling/late
    summary: An appeal after its window does not count.
    deal: appealable
    steps:
      - play: ruled
        split: 100/0
      - appeal: buyer
        after: PT48H
        window: closes
        at_issue: true
    ends: {state: APPEALED, faulty: {state: FINALIZED}}

  - id: appeal/open-ruling/not-allowed
    summary: With appeals off, a ruling is final when it is issued.
    deal: appealable
    faulty: {deal: null}
    steps:
      - play: ruled
        split: 100/0
      - appeal: buyer
        at_issue: true
    ends: {state: APPEALED, faulty: {state: FINALIZED}}

  - id: appeal/open-ruling/twice
    summary: A second appeal does not restart the panel's clock.
    deal: appealable
    steps:
      - *appealed
      - appeal: buyer
        only: faulty
        at_issue: true

  - id: appeal/open-ruling/against-the-panel
    summary: The panel's ruling is final.
    deal: appealable
    steps:
      - *appealed
      - rule: *panel
        split: 0/100
      - appeal: seller
        only: faulty
        at_issue: true
    ends: {state: FINALIZED}

  - id: appeal/needs-ruling/no-ruling
    summary: There is nothing to appeal before a ruling.
    deal: appealable
    steps:
      - play: disputed
      - rule: arbiter
        only: twin
        after: PT49H
        split: 0/100
      - appeal: seller
        at_issue: true

  - id: thread/authorized-writer/appeal
    summary: An outsider cannot appeal.
    deal: appealable
    steps:
      - play: ruled
        split: 100/0
      - appeal: buyer
        faulty: {appeal: outsider}
        at_issue: true

  - id: ruling/by-forum/own-appeal
    summary: The arbiter does not hear the appeal against itself.
    deal: appealable
    steps:
      - *appealed
      - rule: *panel
        faulty: {rule: arbiter}
        split: 100/0
        at_issue: true

  - id: ruling/majority/appeal-panel
    summary: Two of an appeal panel's three rule for it, and enforce for it.
    tier: convention
    deal: appealable
    steps:
      - *appealed
      - rule: [panellist-2, panellist-3]
        split: 0/100
      - enforce: [panellist-2, panellist-3]
    ends: {state: SETTLED}

  - id: appeal/timeout/late
    summary: A panel that has missed its deadline cannot rule.
    also: [ruling/open-dispute]
    deal: appealable
    steps:
      - *appealed
      - rule: *panel
        after: PT72H
        window: closes
        split: 0/100
        at_issue: true
    ends: {state: FINALIZED}

  - id: enforce/when-final/under-appeal
    summary: An appealed ruling is enforced only once the panel has let its time pass.
    deal: appealable
    steps:
      - *appealed
      - enforce: arbiter
        after: PT73H
        faulty: {after: PT71H}
        at_issue: true
    ends: {state: SETTLED, faulty: {state: APPEALED}}

  - id: enforce/when-final/appeal-window
    summary: A ruling's enforce does not count while it can be appealed.
    deal: appealable
    steps:
      - play: ruled
        split: 100/0
      - enforce: arbiter
        after: PT48H
        window: opens
        at_issue: true

  - id: enforce/basis/overturned
    summary: An overturned ruling is not enforced.
    also: [enforce/matches]
    deal: appealable
    steps:
      - *appealed
      - rule: *panel
        split: 0/100
      - enforce: *panel
        faulty: {of: first-ruling}
        at_issue: true

  - id: enforce/signer/overruled-arbiter
    summary: The panel enforces its own ruling.
    deal: appealable
    steps:
      - *appealed
      - rule: *panel
        split: 0/100
      - enforce: *panel
        faulty: {enforce: arbiter}
        at_issue: true

  # Agents. §5.3: a dispute act is worth the escrow.

  - id: mandate/max-value/dispute
    summary: A dispute inherits the escrow's value.
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            <<: *in-the-deals-currency
            max_value: {amount: "0.001", currency: USDC.e, faulty: {amount: "0.000999"}}
    steps:
      - play: asserted
      - dispute: buyers-agent
        at_issue: true

  - id: mandate/cosigned/never-approved
    summary: A dispute at the threshold, which the Principal never signs, stops no window.
    tier: spec
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            <<: *in-the-deals-currency
            escalation_threshold: {amount: "0.001001", currency: USDC.e, faulty: {amount: "0.001"}}
    steps:
      - play: asserted
      - dispute: buyers-agent
        faulty: {counts: either}
      - wait: PT25H
    ends: {state: CHALLENGED, faulty: {state: [ASSERTED, FINALIZED]}}

  - id: mandate/cosigned/assert
    summary: An Agent cannot give the escrow away alone by way of an assert.
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          /constraints/per_scope:
            dispute:
              max_value: {amount: "1", currency: USDC.e}
              escalation_threshold: {amount: "0.001001", currency: USDC.e, faulty: {amount: "0.001"}}
    steps:
      - play: executed
      - assert: buyers-agent
        at_issue: true

  - id: mandate/cosigned/dispute-co-signed
    summary: Over the threshold, a dispute that the Principal co-signs counts at once.
    tier: convention
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          /constraints/per_scope:
            dispute:
              max_value: {amount: "1", currency: USDC.e}
              escalation_threshold: {amount: "0.001", currency: USDC.e}
    steps:
      - play: asserted
      - dispute: [buyers-agent, buyer]
    ends: {state: CHALLENGED}

  # Enforcement

  - id: enforce/signer/ruling-by-<winner>
    summary: A ruling is enforced under its arbiter's signature.
    to: both
    table:
      - {winner: buyer, split: 0/100}
      - {winner: seller, split: 100/0}
    steps:
      - play: ruled
        split: <split>
      - enforce: arbiter
        faulty: {enforce: <winner>}
        at_issue: true

  - id: enforce/signer/made-up-ruling
    summary: A party cannot pay itself on a ruling that nobody made.
    also: [enforce/when-final]
    to: both
    steps:
      - play: disputed
      - rule: arbiter
        only: twin
        after: PT49H
        split: 0/100
      - enforce: arbiter
        faulty: {enforce: buyer, after: PT49H, of: dispute, basis: ruling, split: 0/100}
        at_issue: true
    ends:
      holds: {escrow: 0 units, faulty: {escrow: 1000 units}}

  - id: enforce/when-final/no-dispute
    summary: An arbiter has no say over an escrow that nobody disputes.
    to: both
    steps:
      - play: ruled
        only: twin
        split: 0/100
      - play: asserted
        only: faulty
      - enforce: arbiter
        basis: ruling
        split: 0/100
        at_issue: true

  - id: enforce/matches/not-the-ruling
    summary: An enforce carries the split that was ruled.
    steps:
      - play: ruled
        split: 70/30
      - enforce: arbiter
        faulty: {split: 30/70}
        at_issue: true
