import type { StatusChange } from "../ledger/history.js";
import type { AnpObject } from "../wire/object.js";

/** Whether a counted Object entitles a change of status. A chain key alone cannot (§6.5). */
export function isBacked(
  { object_hash, status, backed_by }: StatusChange,
  counted: ReadonlyMap<string, AnpObject>,
): boolean {
  const [target, backing] = [counted.get(object_hash), counted.get(backed_by ?? "")];
  if (!target || backing?.thread_ref !== target.thread_ref) return false;
  const { type, body, previous_hash } = backing;
  switch (status) {
    case "revoked":
      return type === "revoke" && body.revokes === object_hash;
    case "superseded":
      return (type === "counter_offer" || type === "amend") && previous_hash === object_hash;
    case "disputed":
      return type === "dispute";
    case "enforced":
      return type === "enforce";
    default:
      return false;
  }
}
