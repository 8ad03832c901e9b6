import type { Call } from "../settlement/calls.js";
import type { Act } from "./act.js";
import type { ActType } from "./content.js";

/** The calls that are anchored together with an Object, and its type. */
const OWN_OBJECT = new Map<Call["method"], ActType>([
  ["record.assert", "assert"],
  ["record.dispute", "dispute"],
  ["escrow.settle", "enforce"],
]);

/** Finds the escrows that have moved although their Thread did not. */
export class Divergence {
  readonly #named = new Set<string>();
  /** Accepted calls whose own Object has not counted. */
  readonly #unmatched = new Set<Call>();

  get escrowIds(): string[] {
    return [...this.#unmatched].map(({ escrow_id }) => escrow_id);
  }

  accepted(call: Call): void {
    if (OWN_OBJECT.has(call.method) && this.#named.has(call.escrow_id)) this.#unmatched.add(call);
  }

  /** An assert, a dispute or an enforce counts only if its call says the same. */
  counted(act: Act): void {
    const { call } = act;
    if (act.type === "execute") this.#named.add(act.body.escrow_id);
    if (call && OWN_OBJECT.get(call.method) === act.type) this.#unmatched.delete(call);
  }
}
