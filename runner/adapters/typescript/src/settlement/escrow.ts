import { ensure } from "../rejection.js";
import { total } from "../values/money.js";
import { isDistinct } from "../values/sets.js";
import { type Claim, type Directive, isWhole } from "../values/split.js";
import { type Duration, duration, type Instant, instant } from "../values/time.js";
import { type Balance, type Books, Purse } from "./books.js";
import type { BondRole, Call, Conditions } from "./calls.js";
import type { Transition } from "./transition.js";

export interface Bond {
  readonly owner: string;
  readonly role: BondRole;
  readonly purse: Purse;
  stakedOn?: Tranche;
  isReleased?: boolean;
}

/** An assert or a dispute, as the contract knows it. */
export interface Filing {
  readonly hash: string;
  readonly sender: string;
  readonly bond: Bond | undefined;
}

export interface Tranche {
  /** Null for the whole amount, and for milestones that were merged. */
  readonly id: string | null;
  amount: bigint;
  /** The amount to which the provider lets the payer adjust it, once. */
  approvedAmount?: bigint;
  readonly due: Instant | undefined;
  readonly window: Duration | undefined;
  assert?: Filing & { readonly claim: Claim; readonly closes: Instant };
  dispute?: Filing & {
    readonly time: Instant;
    readonly inWindow: boolean;
    readonly transition: Transition;
  };
  /** A settlement that was accepted and has not paid yet (§6.5). */
  pending?: { readonly directive: Directive; readonly transition: Transition };
  /** What slashes have paid of the arbiter's fee, which is owed once. */
  feePaid: bigint;
  paid: boolean;
  /** By the last settlement that was accepted for it. */
  arbiterDefaulted?: boolean;
}

export type Ruling = { readonly hash: string; readonly time: Instant };

/** One escrow's state (§10.1). The calls that change it are in the files beside this one. */
export class Escrow {
  readonly conditions: Conditions;
  readonly accounts: readonly string[];
  readonly purse = new Purse();
  readonly bonds = new Map<string, Bond>();
  /** Each milestone's assents, by account. */
  readonly assents = new Map<string | null, Map<string, Directive>>();
  /** The tranches that it opened with, including any that were merged since. */
  readonly stages: readonly Tranche[];
  tranches: Tranche[];
  /** What the payer has yet to deposit. */
  missing: bigint;

  constructor(
    readonly opening: Call<"escrow.open">,
    readonly books: Books,
    readonly statusWindow: Duration | undefined,
    /** The rulings anchored in its Thread. The contract adds to them. */
    readonly rulings: readonly Ruling[],
  ) {
    this.conditions = opening.conditions;
    this.accounts = opening.parties.map(({ account }) => account);
    this.missing = BigInt(opening.amount);

    const { payer, provider, milestones = [], split } = this.conditions;
    ensure(isDistinct(this.accounts) && payer !== provider, "escrow/bindings");
    ensure(this.isParty(payer) && this.isParty(provider), "escrow/bindings");
    ensure(!split || isWhole(split), "directive/whole");
    this.tranches = milestones.length
      ? milestones.map((m) => this.newTranche(m.id, BigInt(m.amount), m.due, m.challenge_window))
      : [this.newTranche(null, this.missing)];
    this.stages = [...this.tranches];
    ensure(isDistinct(this.tranches.map(({ id }) => id)), "milestone/unique-id");
    ensure(this.amount === this.missing, "milestone/sum");
  }

  /** The sum of all tranches, paid ones included. */
  get amount(): bigint {
    return total(this.tranches.map(({ amount }) => amount));
  }

  get funded(): boolean {
    return this.missing === 0n;
  }

  get performanceBond(): Bond | undefined {
    return [...this.bonds.values()].find(({ role }) => role === "performance");
  }

  isParty(account: string): boolean {
    return this.accounts.includes(account);
  }

  isArbiter(account: string): boolean {
    return this.conditions.arbiters?.includes(account) ?? false;
  }

  find(milestone: string | null | undefined): Tranche | undefined {
    return this.tranches.find(({ id }) => id === (milestone ?? null));
  }

  /** The one tranche of that name, unless it is paid. */
  unpaid(milestone: string | null | undefined): Tranche {
    const tranche = this.find(milestone);
    ensure(tranche, "tranche/exists");
    ensure(!tranche.paid, "tranche/pays-once");
    return tranche;
  }

  /** The one tranche of that name, unless it is paid or about to be. */
  open(milestone: string | null | undefined): Tranche {
    const tranche = this.unpaid(milestone);
    ensure(!tranche.pending, "tranche/pays-once");
    return tranche;
  }

  /** As `unpaid`, but naming no milestone of an escrow that has some means all unpaid ones. */
  allUnpaid(milestone: string | null | undefined): Tranche[] {
    if (milestone || this.find(null)) return [this.unpaid(milestone)];
    const unpaid = this.tranches.filter(({ paid }) => !paid);
    ensure(unpaid.length > 0, "tranche/pays-once");
    return unpaid;
  }

  /** The named bond, if this sender may stake it in this role. */
  stakeable(id: string | undefined, sender: string, role: BondRole): Bond | undefined {
    const bond = id === undefined ? undefined : this.bonds.get(id);
    return bond?.owner === sender && bond.role === role && !bond.stakedOn ? bond : undefined;
  }

  /** Pays from a purse what it can of a tranche's fee, and returns what is still owed. */
  payFee(tranche: Tranche, from: Purse | undefined, arbiter: string): bigint {
    const owed = BigInt(this.conditions.arbiter_fee ?? 0) - tranche.feePaid;
    const paid = from?.pay(this.books.account(arbiter), owed) ?? 0n;
    tranche.feePaid += paid;
    return owed - paid;
  }

  newTranche(
    id: string | null,
    amount: bigint,
    due = this.conditions.due,
    window = this.conditions.challenge_window,
  ): Tranche {
    return {
      id,
      amount,
      due: due === undefined ? undefined : instant(due),
      window: window === undefined ? undefined : duration(window),
      feePaid: 0n,
      paid: false,
    };
  }

  balances(): Balance[] {
    const id = this.opening.escrow_id;
    const bonded = total([...this.bonds.values()].map(({ purse }) => purse.units));
    return [
      ...this.books.line("escrow", id, this.purse.units),
      ...this.books.line("bonds", id, bonded),
    ];
  }
}
