import { type Instant, instant } from "../values/time.js";
import type { JsonObject } from "../wire/json.js";
import type { Rotation } from "./history.js";

/** DID documents over time, since a signature is judged by the keys of its day (§5.1). */
export class Documents {
  readonly #initial: readonly JsonObject[];
  readonly #rotations: { from: Instant; document: JsonObject }[];

  constructor(initial: readonly JsonObject[] = [], rotations: readonly Rotation[] = []) {
    this.#initial = initial;
    this.#rotations = rotations
      .map(({ from, document }) => ({ from: instant(from), document }))
      .sort((a, b) => Number(a.from - b.from));
  }

  /** Each DID's newest document. Ties are all kept, so that a DID in doubt does not resolve. */
  at(time: Instant): JsonObject[] {
    const past = this.#rotations.filter(({ from }) => from <= time);
    const newest = new Map(past.map(({ from, document }) => [document.id, from]));
    const current = past.filter(({ from, document }) => newest.get(document.id) === from);
    return [
      ...this.#initial.filter(({ id }) => !newest.has(id)),
      ...current.map(({ document }) => document),
    ];
  }
}
