import { ensure } from "../rejection.js";
import { smaller } from "../values/money.js";
import { share } from "../values/split.js";

export type Balance = {
  holder: "account" | "escrow" | "bonds" | "burned";
  id: string;
  asset: string;
  amount: string;
};

/** Base units in one place. They only move between purses, so rounding cannot lose any. */
export class Purse {
  #units = 0n;

  get units(): bigint {
    return this.#units;
  }

  /** Moves up to `most` units, by default all, and returns how many moved. */
  pay(to: Purse, most = this.#units): bigint {
    const units = smaller(most, this.#units);
    this.#units -= units;
    to.#units += units;
    return units;
  }

  /** A purse of units that come from outside the contract. */
  static holding(units: bigint): Purse {
    const purse = new Purse();
    purse.#units = units;
    return purse;
  }
}

/** All that has entered and left the contract in one asset. */
export class Books {
  // Starting with the limit makes running dry the check for overflow.
  readonly #outside = Purse.holding(2n ** 128n - 1n);
  readonly #burned = new Purse();
  readonly #accounts = new Map<string, Purse>();
  readonly #deficits = new Map<string, bigint>();

  constructor(
    readonly asset: string,
    private readonly burnBps: number,
  ) {}

  deposit(to: Purse, units: bigint): void {
    ensure(units <= this.#outside.units, "escrow/no-overflow");
    this.#outside.pay(to, units);
  }

  account(id: string): Purse {
    const purse = this.#accounts.get(id) ?? new Purse();
    this.#accounts.set(id, purse);
    return purse;
  }

  /** Burns the profile's share of a purse, against collusion (§10.3). */
  burn(from: Purse): void {
    from.pay(this.#burned, share(from.units, this.burnBps));
  }

  /** Empties a purse into an account, less the share that is burned. */
  forfeit(from: Purse, account: string): void {
    this.burn(from);
    from.pay(this.account(account));
  }

  recordDeficit(account: string, units: bigint): void {
    this.#deficits.set(account, (this.#deficits.get(account) ?? 0n) + units);
  }

  /** One place's line in a result. An empty place has none. */
  line(holder: Balance["holder"], id: string, units: bigint): Balance[] {
    return units > 0n ? [{ holder, id, asset: this.asset, amount: `${units}` }] : [];
  }

  balances(): Balance[] {
    return [
      ...[...this.#accounts].flatMap(([id, { units }]) => this.line("account", id, units)),
      ...this.line("burned", "", this.#burned.units),
    ];
  }

  deficits(): Balance[] {
    return [...this.#deficits].flatMap(([id, units]) => this.line("account", id, units));
  }
}
