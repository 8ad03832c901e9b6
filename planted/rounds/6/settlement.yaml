share-in-floating-point:
  description: A share is worked out in doubles, which loses base units of a large tranche.
  breaks: §6.2.1
  edits:
    - file: settlement/payout.ts
      find: share(amount, directive.release_bps)
      wrong: BigInt(Math.floor((Number(amount) * directive.release_bps) / 10_000))
  scenario:
    terms: { escrow: { amount: "1000000000000.000001" } }
    steps:
      - play: asserted
      - { enforce: seller, after: PT25H }

shortfall-from-bond-before-share:
  description: What a losing provider's bond lacks of the fee comes from its performance bond first, and only then from its share.
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: sources.push(release, performanceBond?.purse)
      wrong: sources.push(performanceBond?.purse, release)
  scenario:
    deal: guaranteed
    terms: { dispute: { arbiter_fee: 150 units, bond: { floor: 10 units } } }
    steps:
      - { play: ruled, split: 50/50 }
      - enforce: arbiter

third-account-not-asked:
  description: A mutual settlement needs the assent of the payer and the provider, and of no further party.
  breaks: §6.2.1
  edits:
    - file: settlement/directives.ts
      find: escrow.accounts
      wrong: "[escrow.conditions.payer, escrow.conditions.provider]"
  scenario:
    terms: { parties: [$buyer, $seller, $carrier] }
    steps:
      - play: asserted
      - { settle: [buyer, seller, carrier], split: 90/10 }
      - { enforce: seller, assents: [buyer, seller], counts: false }

challenger-bond-staked-twice:
  description: A challenger's bond that is staked on one milestone is accepted again for a dispute of another.
  breaks: §9.4
  edits:
    - file: settlement/escrow.ts
      find: "!bond.stakedOn"
      wrong: role === "challenger" || !bond!.stakedOn
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { dispute: buyer, milestone: draft, bond: challenger-final, counts: false }

whole-assent-survives-adjustment:
  description: Adjusting a milestone voids the assents that name it, but not those to a settlement of the whole escrow.
  breaks: convention
  edits:
    - file: settlement/funding.ts
      find: "[tranche.id, null]"
      wrong: "[tranche.id]"
  scenario:
    deal: staged
    steps:
      - play: executed
      - { rescind: [buyer, seller], split: 50/50 }
      - escrow.approve_settlement: buyer
      - escrow.approve_settlement: seller
      - { play: adjusted, milestone: draft, amount: 900 units }
      - { escrow.settle: seller, counts: false }

earlier-ruling-excuses-default:
  description: Any ruling of the Thread shows that the arbiter was in time, even one on another milestone from before the dispute.
  breaks: §9.4
  edits:
    - file: settlement/arbiter-default.ts
      find: ruling.time >= dispute.time
      wrong: "true"
  scenario:
    deal: [staged, appealable]
    steps:
      - play: executed
      - { bond.post: arbiter, role: arbiter, amount: 50 units }
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 100/0 }
      - { enforce: arbiter, milestone: draft, after: PT49H }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: [panellist-1, panellist-2], milestone: final, after: PT125H, split: 100/0 }
      - { enforce: [panellist-1, panellist-2], milestone: final }
      - { bond.release: arbiter, bond: arbiter, counts: false }

fee-to-whoever-finalizes:
  description: A pending ruling pays the fee to the sender of status.finalize, and not to the arbiter that sent the settlement.
  breaks: convention
  edits:
    - file: settlement/status.ts
      find: pending.transition.maker
      wrong: call.sender
  scenario:
    profile: { status_enforcement: { mode: optimistic, window: PT10M } }
    steps:
      - { play: ruled, split: 100/0 }
      - enforce: arbiter
      - { status.finalize: seller, after: PT1H }

first-payout-frees-standing-bonds:
  description: A bond that answers for the whole escrow can be released once any milestone is paid, and not only the last.
  breaks: §10.3
  edits:
    - file: settlement/bonds.ts
      find: escrow.tranches.every(({ paid }) => paid)
      wrong: escrow.tranches.some(({ paid }) => paid)
  scenario:
    deal: [staged, guaranteed]
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { enforce: seller, milestone: draft, after: PT25H }
      - { bond.release: seller, bond: performance, counts: false }
