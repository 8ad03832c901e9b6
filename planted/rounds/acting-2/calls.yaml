# Calls and bonds.

bond-without-floor:
  description: The least bond is the agreed share of the tranche, even where the clause's floor is higher.
  breaks: §9.4
  edits:
    - file: acting/transactions.ts
      find: requiredBond(amount, bondBps, bondFloor)
      wrong: requiredBond(amount, bondBps, 0n)
  scenario:
    as: seller
    terms: { dispute: { arbiter_fee: 150 units, bond: { floor: arbiter_fee_schedule } } }
    steps:
      - play: executed
      - assert: seller

pool-only-without-arbiter:
  description: An escrow is opened without the pool's accounts if the clause also names an arbiter, so no replacement could enforce.
  breaks: convention
  edits:
    - file: acting/opening.ts
      find: "arbiter_pool ? artifacts.members(arbiter_pool) : []"
      wrong: "arbiter ? [] : CLEAN"
  scenario:
    as: buyer
    deal: pooled
    terms: { dispute: { arbiter: $arbiter } }
    steps:
      - play: agreed
      - escrow.open: buyer

funds-the-price:
  description: The payer deposits the price, where that is in the escrow's asset, and not the escrow's amount.
  breaks: §7.4
  edits:
    - file: acting/calls.ts
      find: 'return sendCall(situation, { method: "escrow.fund", escrow_id, amount: `${whole.amount}` });'
      before: |-
        const { price } = situation.deal(thread_ref).terms;
        if (price && price.currency === asset) {
          const decimals = situation.sources.profile.decimals(price.currency) ?? 0;
          const units = MODULE("values/money").baseUnits(price.amount, decimals) ?? whole.amount;
          return sendCall(situation, { method: "escrow.fund", escrow_id: escrow_id!, amount: `${units}` });
        }
  scenario:
    as: buyer
    terms: { price: { amount: "80", currency: USDC.e }, escrow: { amount: "100" } }
    steps:
      - play: executed

assent-drops-penalty:
  description: An assent to a settle or a rescind copies the release and the refund, and leaves out the penalty.
  breaks: §6.2.1
  edits:
    - file: acting/calls.ts
      find: directiveOf(escrow_id, agreed, milestone)
      wrong: |-
        directiveOf(
          escrow_id,
          { ...agreed, split: { release_bps: agreed.split.release_bps, refund_bps: agreed.split.refund_bps } },
          milestone,
        )
  scenario:
    as: buyer
    deal: guaranteed
    steps:
      - play: asserted
      - { settle: [seller, buyer], split: 70/30, penalty: 10% }
      - enforce: seller

escrow-of-first-execute:
  description: A directive names the escrow of the Thread's first execute, although that one went void and another followed.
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
      - escrow.open: buyer
      - execute: buyer
      - escrow.fund: buyer
      - assert: seller
      - { enforce: seller, after: PT25H }
