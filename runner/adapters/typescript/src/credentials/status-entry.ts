import { ensure } from "../rejection.js";
import { isObject, type Json, listOf } from "../wire/json.js";

/** One bit of a status list. With no purpose, the list's own says what the bit means. */
export type StatusEntry = { list: string; index: number; purpose?: "revocation" | "suspension" };

const ENTRY_TYPES: unknown[] = ["BitstringStatusListEntry", "StatusList2021Entry"];

/** Reads a `status_list` (§5.3, §8.6). */
export function parseStatusEntry(text: Json): StatusEntry {
  const [, list, index] = (typeof text === "string" && /^([^#]+)#(\d+)$/.exec(text)) || [];
  ensure(list, "credential/shape");
  return { list, index: Number(index) };
}

/** Reads a `credentialStatus`. An entry that is not understood might revoke, so it is refused. */
export function parseCredentialStatus(status: Json | undefined): StatusEntry[] {
  return listOf(status).flatMap((entry) => {
    ensure(isObject(entry) && ENTRY_TYPES.includes(entry.type), "credential/shape");
    const {
      statusPurpose: purpose,
      statusListCredential: list,
      statusListIndex: index,
      statusSize = 1,
    } = entry;
    if (purpose === "refresh" || purpose === "message") return [];
    ensure(purpose === "revocation" || purpose === "suspension", "credential/shape");
    ensure(typeof list === "string" && statusSize === 1, "credential/shape");
    ensure(typeof index !== "object" && /^\d+$/.test(`${index}`), "credential/shape");
    return [{ list, index: Number(index), purpose }];
  });
}
