import { type Explanation, ensure, explain, Rejection } from "../rejection.js";
import type { Profile } from "../values/profile.js";
import { instant } from "../values/time.js";
import { postBond, releaseBond, slashBond } from "./bonds.js";
import { type Balance, Books } from "./books.js";
import type { Call, CallList, RulingAnchor } from "./calls.js";
import { approveSettlement, settleEscrow } from "./directives.js";
import { Escrow, type Ruling } from "./escrow.js";
import { adjust, approveAdjustment, fund } from "./funding.js";
import { recordAssert, recordDispute } from "./records.js";
import { challengeStatus, finalizeStatus, resolveStatus } from "./status.js";

export type CallResult = { accepted: boolean } & Explanation;
export type Holdings = { balances: Balance[]; deficits: Balance[] };
export type SettleResult = { calls: CallResult[] } & Holdings;

/** Makes each call on a fresh contract. */
export function settle({ calls, rulings = [], profile }: CallList): SettleResult {
  const contract = new Contract(profile);
  const unheard = rulings.toReversed();
  const results = calls.map((call) => {
    const time = instant(call.timestamp);
    for (
      let next = unheard.at(-1);
      next && instant(next.timestamp) <= time;
      next = unheard.at(-1)
    ) {
      contract.hear(next);
      unheard.pop();
    }
    return contract.call(call);
  });
  return { calls: results, ...contract.holdings() };
}

/** The escrow and bond contract (§10.1). It sees accounts, amounts, hashes and time. */
export class Contract {
  readonly #escrows = new Map<string, Escrow>();
  readonly #books = new Map<string, Books>();
  readonly #rulings = new Map<string, Ruling[]>();

  constructor(private readonly profile: Profile) {}

  escrow(id: string): Escrow | undefined {
    return this.#escrows.get(id);
  }

  /** Notes a ruling's anchor, which the contract sees whether or not it counts. */
  hear({ thread_ref, object_hash, timestamp }: RulingAnchor): void {
    this.#rulingsOf(thread_ref).push({ hash: object_hash, time: instant(timestamp) });
  }

  /** Every method checks before it writes, so a refused call changes nothing. */
  call(call: Call): CallResult {
    try {
      if (call.method === "escrow.open") this.#open(call);
      else this.#dispatch(call);
      return { accepted: true };
    } catch (error) {
      return { accepted: false, ...explain(error) };
    }
  }

  holdings(): Holdings {
    const books = [...this.#books.values()];
    return {
      balances: [...books, ...this.#escrows.values()].flatMap((holder) => holder.balances()),
      deficits: books.flatMap((asset) => asset.deficits()),
    };
  }

  #rulingsOf(threadRef: string): Ruling[] {
    const rulings = this.#rulings.get(threadRef) ?? [];
    this.#rulings.set(threadRef, rulings);
    return rulings;
  }

  #open(call: Call<"escrow.open">): void {
    const { escrow_id, asset } = call;
    ensure(!this.#escrows.has(escrow_id), "escrow/unique-id");
    const books = this.#books.get(asset) ?? new Books(asset, this.profile.burnBps);
    const rulings = this.#rulingsOf(call.thread_ref);
    this.#escrows.set(escrow_id, new Escrow(call, books, this.profile.statusWindow, rulings));
    this.#books.set(asset, books);
  }

  #dispatch(call: Exclude<Call, { method: "escrow.open" }>): unknown {
    const escrow = this.escrow(call.escrow_id);
    ensure(escrow, "escrow/exists");
    const time = instant(call.timestamp);
    // Calls are open, so only the method can say that `outcome` is a directive.
    const addressed = <C extends Extract<Call, { outcome: unknown }>>(directed: C): C => {
      ensure(directed.outcome.escrow_id === directed.escrow_id, "enforce/matches");
      return directed;
    };
    switch (call.method) {
      case "escrow.fund":
        return fund(escrow, call);
      case "escrow.approve_adjustment":
        return approveAdjustment(escrow, call);
      case "escrow.adjust":
        return adjust(escrow, call);
      case "escrow.approve_settlement":
        return approveSettlement(escrow, addressed(call));
      case "escrow.settle":
        return settleEscrow(escrow, addressed(call), time);
      case "record.assert":
        return recordAssert(escrow, call, time);
      case "record.dispute":
        return recordDispute(escrow, call, time);
      case "bond.post":
        return postBond(escrow, call);
      case "bond.slash":
        return slashBond(escrow, addressed(call), time);
      case "bond.release":
        return releaseBond(escrow, call);
      case "status.challenge":
        return challengeStatus(escrow, call, time);
      case "status.resolve":
        return resolveStatus(escrow, call, time);
      case "status.finalize":
        return finalizeStatus(escrow, call, time);
      default:
        throw new Rejection("only the repaired protocol has this call");
    }
  }
}
