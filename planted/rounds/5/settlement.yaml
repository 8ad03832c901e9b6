assent-without-penalty-fits-any:
  description: An assent that names no penalty is taken to agree with a directive that has one.
  breaks: §6.2.1
  edits:
    - file: settlement/directives.ts
      find: sameDirective(assent, directive)
      wrong: "sameDirective({ ...assent!, penalty_bps: assent!.penalty_bps || (directive.penalty_bps ?? 0) }, directive)"
  scenario:
    deal: guaranteed
    steps:
      - play: asserted
      - { settle: [buyer, seller], split: 70/30 }
      - escrow.approve_settlement: seller
      - { escrow.approve_settlement: buyer, penalty: 10% }
      - { escrow.settle: buyer, penalty: 10%, counts: false }

shortfall-from-bond-before-share:
  description: A losing provider's fee shortfall is drawn from its performance bond before its share of the escrow.
  breaks: §10.3
  edits:
    - file: settlement/payout.ts
      find: sources.push(release, performanceBond?.purse)
      wrong: sources.push(performanceBond?.purse, release)
  scenario:
    deal: guaranteed
    terms: { dispute: { arbiter_fee: "0.00015", bond: { floor: "0" } } }
    steps:
      - { play: ruled, split: 50/50 }
      - enforce: arbiter

release-in-whole-percent:
  description: The release is turned into a whole percentage before it is applied, so its odd basis points go to the payer.
  breaks: §6.2.1
  edits:
    - file: settlement/payout.ts
      find: share(amount, directive.release_bps)
      wrong: (amount * (BigInt(directive.release_bps) / 100n)) / 100n
  scenario:
    steps:
      - play: asserted
      - { settle: [buyer, seller], split: 62.5/37.5 }
      - enforce: buyer
    ends: { paid: { buyer: 375 units } }

override-only-shortens:
  description: The contract caps a milestone's challenge window at the general one, so an override can only shorten it.
  breaks: §7.3
  edits:
    - file: settlement/escrow.ts
      find: duration(window)
      wrong: MODULE("values/time").earliest([duration(window!), duration(this.conditions.challenge_window ?? window!)])
  scenario:
    deal: staged
    terms: { dispute: { challenge_window: PT2H } }
    steps:
      - play: executed
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final, after: PT4H }

second-adjustment-from-opening:
  description: An adjustment moves the difference from the amount that the tranche opened with, so a second one moves the wrong sum.
  breaks: §7.4
  edits:
    - file: settlement/funding.ts
      find: amount - tranche.amount
      wrong: |-
        amount - ((first) => first.get(tranche) ?? first.set(tranche, tranche.amount).get(tranche)!)(MEMORY(() => new Map<unknown, bigint>()))
  scenario:
    steps:
      - play: executed
      - { amend: [buyer, seller], terms: { escrow: { amount: "0.002" } } }
      - { play: adjusted, amount: 2000 units }
      - { amend: [buyer, seller], terms: { escrow: { amount: "0.0015" } } }
      - { play: adjusted, amount: 1500 units }
    ends: { holds: { escrow: 1500 units } }

bond-freed-by-other-tranche:
  description: A staked bond can be released once any tranche is paid, even while its own is in dispute.
  breaks: §10.3
  edits:
    - file: settlement/bonds.ts
      find: stakedOn.paid
      wrong: escrow.tranches.some(({ paid }) => paid)
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { enforce: seller, milestone: draft, after: PT25H }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { bond.release: seller, bond: asserter-final, counts: false }

loser-by-side-of-escrow:
  description: The asserter is taken to have won a ruling when all is released, even if it claimed non-performance.
  breaks: §9.4
  edits:
    - file: settlement/payout.ts
      find: claimedSplit(assert.claim)
      wrong: claimedSplit("completion")
  scenario:
    steps:
      - play: executed
      - { assert: buyer, claim: non_performance, since: deadline, after: PT1H }
      - dispute: seller
      - { rule: arbiter, after: PT49H, split: 0/100 }
      - enforce: arbiter

voided-dispute-keeps-bond:
  description: An upheld status challenge slashes the bond behind an assert, but never the one behind a dispute.
  breaks: §6.5
  edits:
    - file: settlement/status.ts
      find: "[tranche.assert, tranche.dispute]"
      wrong: "[tranche.assert]"
  scenario:
    profile: { status_enforcement: { mode: optimistic, window: PT10M } }
    steps:
      - play: disputed
      - status.challenge: seller
      - { status.resolve: arbiter, upheld: true }

later-tranche-waits-for-dispute:
  description: A milestone is not paid as uncontested while one that is listed before it is in dispute.
  breaks: §7.3
  edits:
    - file: settlement/directives.ts
      find: checkBasis(escrow, tranche, call, time);
      before: |-
        const earlier = escrow.tranches.slice(0, escrow.tranches.indexOf(tranche));
        ensure(directive.basis !== "uncontested_assertion" || !earlier.some((it) => it.dispute && !it.paid), "enforce/undisputed");
  scenario:
    deal: staged
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { enforce: seller, milestone: final, after: PT7H }

deficit-overwritten:
  description: A loser's deficit is replaced by that of its next lost ruling, and not added to.
  breaks: convention
  edits:
    - file: settlement/books.ts
      find: (this.#deficits.get(account) ?? 0n) + units
      wrong: units
  scenario:
    deal: staged
    terms: { dispute: { arbiter_fee: "0.00015", bond: { floor: "0" } } }
    steps:
      - play: executed
      - { assert: seller, milestone: draft }
      - { dispute: buyer, milestone: draft }
      - { assert: seller, milestone: final }
      - { dispute: buyer, milestone: final }
      - { rule: arbiter, milestone: draft, after: PT49H, split: 0/100 }
      - { enforce: arbiter, milestone: draft }
      - { rule: arbiter, milestone: final, split: 0/100 }
      - { enforce: arbiter, milestone: final }
