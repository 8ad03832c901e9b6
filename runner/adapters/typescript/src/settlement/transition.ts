import { ensure } from "../rejection.js";
import type { Duration, Instant } from "../values/time.js";

/** A dispute or a settlement that can be objected to for the status window (§6.5). */
export class Transition {
  #closes: Instant;
  #challenger: string | undefined;

  /** With no window, it is final at once. */
  constructor(
    readonly maker: string,
    time: Instant,
    window: Duration = 0n,
  ) {
    this.#closes = time + window;
  }

  /** Whose objection awaits a decision. */
  get challenger(): string | undefined {
    return this.#challenger;
  }

  isFinal(time: Instant): boolean {
    return this.#challenger === undefined && time >= this.#closes;
  }

  challenge(account: string, time: Instant): void {
    ensure(this.#challenger === undefined && time < this.#closes, "optimistic/in-window");
    this.#challenger = account;
  }

  dismissChallenge(time: Instant): void {
    this.#challenger = undefined;
    this.#closes = time;
  }
}
