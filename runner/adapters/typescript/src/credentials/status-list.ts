import { gunzipSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { ensure, Rejection } from "../rejection.js";
import { earliest, type Instant, latest } from "../values/time.js";
import { decodeBase64url } from "../wire/base64url.js";
import { type Json, listOf } from "../wire/json.js";
import type { Credential } from "./credential.js";
import type { StatusEntry } from "./status-entry.js";

const BY_GRAVITY = ["revoked", "suspended", "unknown", "good"] as const;

export type Status = (typeof BY_GRAVITY)[number];

/** One version of a list. An unusable one has no bits, and perhaps no date. */
export interface Version {
  readonly date: Instant | undefined;
  readonly until?: Instant | undefined;
  readonly purposes?: readonly Json[];
  readonly bits?: Uint8Array;
}

const MIN_BYTES = 16 << 10;
const MAX_BYTES = 16 << 20;

// The same lists recur from one replay to the next.
const unpacked = new LRUCache<string, Uint8Array>({
  maxSize: 4 * MAX_BYTES,
  sizeCalculation: (bits, text) => bits.length + text.length,
  memoMethod: unpack,
});

export function isStatusList({ types }: Credential): boolean {
  return (
    types.includes("BitstringStatusListCredential") || types.includes("StatusList2021Credential")
  );
}

/** Refuses a status list that is undated or cannot be read. */
export function readList({ types, subject, validity, incomplete }: Credential) {
  const { statusPurpose, encodedList, statusSize = 1 } = subject;
  const purposes = listOf(statusPurpose);
  ensure(incomplete.length === 0, "credential/disclosed");
  ensure(validity.from !== undefined && statusSize === 1, "status/list-shape");
  ensure(purposes.includes("revocation") || purposes.includes("suspension"), "status/list-shape");
  ensure(typeof encodedList === "string", "status/list-shape");
  const isMultibase = types.includes("BitstringStatusListCredential");
  ensure(!isMultibase || encodedList.startsWith("u"), "status/list-shape");
  const text = isMultibase
    ? encodedList.slice(1)
    : encodedList
        .replace(/(?<!=)=+$/, "")
        .replaceAll("+", "-")
        .replaceAll("/", "_");
  return { date: validity.from, until: validity.until, purposes, bits: unpacked.memo(text) };
}

/** An entry's status at a time, by the versions of its list that its issuer answers for (§5.3). */
export function statusAt(versions: readonly Version[], entry: StatusEntry, time: Instant): Status {
  const past = versions.filter(({ date = time }) => date <= time);
  // A revocation outlives its list, and no later one undoes it.
  if (past.some((version) => read(version, entry) === "revoked")) return "revoked";
  if (past.some(({ date }) => date === undefined)) return "unknown";
  const newest = latest(past.map(({ date }) => date));
  for (const status of BY_GRAVITY) {
    const tied = past.filter((it) => it.date === newest && read(it, entry) === status);
    if (tied.length === 0) continue;
    const until = earliest(tied.map((it) => it.until));
    return until === undefined || time < until ? status : "unknown";
  }
  return "unknown";
}

function read({ bits, purposes = [] }: Version, entry: StatusEntry): Status {
  const { index, purpose = purposes.includes("revocation") ? "revocation" : "suspension" } = entry;
  const byte = bits?.[Math.floor(index / 8)];
  if (byte === undefined || !purposes.includes(purpose)) return "unknown";
  if (!(byte & (0x80 >> (index % 8)))) return "good";
  return purpose === "revocation" ? "revoked" : "suspended";
}

function unpack(text: string): Uint8Array {
  let bits: Uint8Array;
  try {
    bits = gunzipSync(decodeBase64url(text) ?? "", { maxOutputLength: MAX_BYTES });
  } catch (error) {
    throw new Rejection(`encodedList does not unpack: ${error}`, "status/list-shape");
  }
  ensure(bits.length >= MIN_BYTES, "status/list-shape");
  return bits;
}
