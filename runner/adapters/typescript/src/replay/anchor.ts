import type { Anchor } from "../ledger/history.js";
import { ensure } from "../rejection.js";
import { isSubset } from "../values/sets.js";
import type { Instant } from "../values/time.js";
import { canonicalize } from "../wire/json.js";
import type { AnpObject } from "../wire/object.js";
import type { Act } from "./act.js";
import type { Content } from "./content.js";
import type { Sources } from "./sources.js";

/** The valid Object behind a well-formed record that agrees with it (§6.2). */
export function anchoredObject(
  sources: Sources,
  anchor: Anchor,
  time: Instant,
): AnpObject & Content {
  const { object_type, outcome = null } = anchor;
  sources.registry.validate("anchor.json", anchor, "anchor/shape");
  ensure(outcome === null || object_type === "enforce", "anchor/no-payload");
  const object = sources.objects.produce(anchor.object_hash, time);
  ensure(object.type !== "receipt", "receipt/not-anchored");
  ensure(object.type === object_type && object.thread_ref === anchor.thread_ref, "anchor/agrees");
  if (object.type === "enforce") {
    ensure(canonicalize(outcome) === canonicalize(object.body.outcome ?? null), "anchor/agrees");
  }
  // Its body has passed the schema of its type.
  return object as AnpObject & Content;
}

/** Whether the Object can be fetched, or every other party has acknowledged it (§6.4). */
export function isDelivered(
  sources: Sources,
  { locator }: Anchor,
  { hash, thread_ref, speaksFor, time }: Act,
  parties: readonly string[],
): boolean {
  if (typeof locator === "string") return true;
  const recipients = sources.objects
    .receipts(hash, time)
    .filter((receipt) => receipt.thread_ref === thread_ref)
    .flatMap(({ signers }) => signers)
    .map(({ did }) => did);
  return isSubset(parties, [...speaksFor, ...recipients]);
}
