import type { Opening } from "../ledger/history.js";
import type { Objects } from "../ledger/objects.js";
import { ensure } from "../rejection.js";
import type { Instant } from "../values/time.js";
import { digestsOf } from "../wire/digest.js";
import { canonicalize } from "../wire/json.js";

const MIN_SALT_BYTES = 16;

/** The openings of salted commitments (§6.6). */
export class Commitments {
  readonly #openings = new Map<string, Opening>();

  constructor(
    private readonly objects: Objects,
    openings: readonly Opening[] = [],
  ) {
    for (const { object_hash, salt } of openings) {
      const opening = { object_hash, salt };
      for (const value of digestsOf(canonicalize(opening))) this.#openings.set(value, opening);
    }
  }

  /** Refuses a commitment that does not open to an Object which can be produced. */
  check(value: string, time: Instant): void {
    const opening = this.#openings.get(value);
    ensure(opening, "commitment/opens");
    ensure(opening.salt.length >= 2 * MIN_SALT_BYTES, "commitment/salted");
    this.objects.produce(opening.object_hash, time);
  }
}
