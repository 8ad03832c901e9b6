import type { Entry } from "../ledger/history.js";
import { Rejection } from "../rejection.js";
import { digest } from "../wire/digest.js";
import type { AnpObject } from "../wire/object.js";
import type { Transaction } from "./answer.js";
import type { Situation } from "./situation.js";

// The last check before anything is sent. The Situation moves on as the ledger would, so it can
// be rehearsed on only once.

/** Lets the agent's own verifier produce an Object whatever its proofs, and returns its hash. */
export function assume({ sources }: Situation, object: AnpObject): string {
  const hash = digest(sources.registry.suite(object.suite).hash, object);
  sources.objects.assume(hash, object);
  return hash;
}

/** Refuses unless each transaction would count now. */
export function rehearse(situation: Situation, transactions: readonly Transaction[]): void {
  const { reader, verifier, timestamp } = situation;
  for (const { anchor, call } of transactions) {
    const entry: Entry = {};
    if (anchor) entry.anchor = { ...anchor, timestamp };
    if (call) {
      for (const valid of reader.calls({ calls: [{ ...call, timestamp }] }).calls) {
        entry.call = valid;
      }
    }
    const { counted, accepted = true, reason, detail } = verifier.take(entry);
    if (!counted || !accepted) throw new Rejection(detail ?? "its call is refused", reason);
  }
}
