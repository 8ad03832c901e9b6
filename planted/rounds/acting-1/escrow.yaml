# Bonds and records, opening an escrow, and directives.

bond-follows-the-escrows-conditions:
  description: The bond is sized by the escrow's conditions, which an amendment of the clause leaves behind. The trial refuses one that is too small.
  breaks: §9.4
  edits:
    - file: acting/transactions.ts
      find: return requiredBond(amount, bondBps, bondFloor);
      before: |-
        const opened = situation.tranches(threadRef)?.escrow?.conditions;
        if (opened) return requiredBond(amount, opened.bond_bps ?? 0, BigInt(opened.bond_floor ?? 0));
  scenario:
    as: seller
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { dispute: { bond: { bps_of_escrow: 2000 } } } }
      - assert: seller

bond-counts-paid-milestones:
  description: The bond for all that remains is a share of the whole escrow, paid milestones included.
  breaks: convention
  edits:
    - file: acting/transactions.ts
      find: situation.tranches(threadRef)?.stageOf(milestone).amount ?? 0n
      wrong: "milestone === null ? situation.deal(threadRef).whole.amount : (CLEAN)"
  scenario:
    as: seller
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { enforce: seller, milestone: draft, after: PT25H }
      - { decide: seller, wants: due, done: true, for: PT1H, does: { assert: true } }

escrow-names-the-head:
  description: An escrow names the Thread's head as its terms. After an execute, void or not, the head has no terms.
  breaks: §7.4
  edits:
    - file: acting/opening.ts
      find: situation.agreement(thread_ref)?.report(situation.now).terms
      wrong: situation.head(thread_ref)
  scenario:
    as: buyer
    steps:
      - play: agreed
      - execute: buyer
      - escrow.open: buyer
      - escrow.fund: buyer
    ends: { state: EXECUTED }

milestone-due-has-no-grace:
  description: A milestone's own deadline goes into the conditions without the grace, and the opened escrow is not compared with the terms.
  breaks: convention
  edits:
    - file: acting/opening.ts
      find: writeTime(due)
      wrong: deadline!
    - file: acting/opening.ts
      find: conditionsAgree(escrow, deal)
      wrong: CLEAN || Boolean(deal.terms.milestones)
  scenario:
    as: buyer
    deal: staged
    terms: { grace: PT12H }
    steps:
      - play: executed

pool-leaves-out-the-panel:
  description: With a pool, the escrow's arbiters are the pool alone, so the appeal panel cannot enforce its ruling.
  breaks: convention
  edits:
    - file: acting/opening.ts
      find: "appeal.allowed && appeal.panel ? artifacts.members(appeal.panel) : []"
      wrong: "arbiter_pool ? [] : (CLEAN)"
  scenario:
    as: buyer
    deal: [pooled, appealable]
    steps:
      - play: executed

assent-drops-the-milestone:
  description: An assent to one milestone's settle names no milestone, and so agrees to that split of the whole escrow.
  breaks: §6.2.1
  edits:
    - file: acting/calls.ts
      find: milestoneOf(body)
      wrong: "null"
  scenario:
    as: buyer
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { settle: [seller, buyer], milestone: draft, split: 90/10 }
      - { escrow.approve_settlement: buyer, milestone: draft }

directive-names-the-first-escrow:
  description: A directive names the escrow of the first execute, although that one was void. The trial then refuses it.
  breaks: §7.4
  edits:
    - file: acting/situation.ts
      find: this.acts(threadRef).findLast((act) => act.type === "execute")
      wrong: this.acts(threadRef).find((act) => act.type === "execute")
  scenario:
    as: seller
    steps:
      - play: agreed
      - { execute: buyer, body: { escrow_id: "0xdead" } }
      - wait: PT2H
      - play: funded
      - assert: seller
      - { enforce: seller, after: PT25H }
