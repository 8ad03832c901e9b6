import { gunzipSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import { type Instant, isWithin, latest } from "../values/time.js";
import { decodeBase64url } from "../wire/base64url.js";
import type { Credential } from "./credential.js";

const BY_GRAVITY = ["revoked", "suspended", "unknown", "good"] as const;

export type Status = (typeof BY_GRAVITY)[number];

const MIN_BYTES = 16 << 10;
const MAX_BYTES = 16 << 20;

// Every act under a mandate reads its lists again. An unreadable one is kept as empty.
const unpacked = new LRUCache<string, Uint8Array>({
  maxSize: 4 * MAX_BYTES,
  sizeCalculation: (bits, text) => bits.length + text.length + 1,
  memoMethod: unpack,
});

function isStatusList(types: Credential["types"]): boolean {
  return ["BitstringStatusListCredential", "StatusList2021Credential"].some((type) =>
    types.includes(type),
  );
}

/** An entry's status by the authentic versions of its list that are dated up to `time` (§5.3). */
export function statusAt(versions: readonly Credential[], index: number, time: Instant): Status {
  const newest = latest(versions.map(({ validity }) => validity.from));
  const statuses = versions.flatMap((version): Status[] => {
    const status = read(version, index);
    // A revocation outlives its list, and no later one undoes it.
    if (status === "revoked") return [status];
    if (version.validity.from !== newest) return [];
    return [isWithin(version.validity, time) ? status : "unknown"];
  });
  return BY_GRAVITY.find((status) => statuses.includes(status)) ?? "unknown";
}

function read({ types, subject, isMalformed, incomplete }: Credential, index: number): Status {
  if (isMalformed || !isStatusList(types)) return "unknown";
  const { statusPurpose, encodedList, statusSize = 1 } = subject;
  const prefix = types.includes("BitstringStatusListCredential") ? "u" : "";
  if (statusPurpose !== "revocation" && statusPurpose !== "suspension") return "unknown";
  if (typeof encodedList !== "string" || !encodedList.startsWith(prefix)) return "unknown";
  if (statusSize !== 1 || incomplete.length > 0) return "unknown";

  const byte = unpacked.memo(encodedList.slice(prefix.length))[Math.floor(index / 8)];
  if (byte === undefined) return "unknown";
  if (!(byte & (0x80 >> (index % 8)))) return "good";
  return statusPurpose === "revocation" ? "revoked" : "suspended";
}

function unpack(text: string): Uint8Array {
  try {
    const bits = gunzipSync(decodeBase64url(text) ?? "", { maxOutputLength: MAX_BYTES });
    return bits.length >= MIN_BYTES ? bits : new Uint8Array();
  } catch {
    return new Uint8Array();
  }
}
