import { createHash } from "node:crypto";
import { ensure } from "../rejection.js";
import { isObject, type Json, type JsonObject, MAX_DEPTH } from "../wire/json.js";
import { parseSegment } from "./jws.js";

export type Path = readonly (string | number)[];

export interface Disclosed {
  readonly claims: JsonObject;
  /** The objects, and the `credentialStatus`, that have a digest with no disclosure. */
  readonly incomplete: readonly Path[];
}

const HASHES = new Map<Json, string>([
  ["sha-256", "sha256"],
  ["sha-384", "sha384"],
  ["sha-512", "sha512"],
]);

/**
 * Puts an SD-JWT's disclosures in place (RFC 9901, 7.1). The published libraries drop hidden
 * members without saying where they were, and a hidden member may be a tighter cap.
 */
export function disclose(payload: JsonObject, disclosures: readonly string[]): Disclosed {
  const { _sd_alg = "sha-256", ...signed } = payload;
  const hash = HASHES.get(_sd_alg);
  ensure(hash, "credential/shape");
  const unused = new Map(
    disclosures.map((text) => [createHash(hash).update(text).digest("base64url"), text]),
  );
  ensure(unused.size === disclosures.length, "disclosure/once");
  const seen = new Set<string>();
  const incomplete: Path[] = [];

  /** What follows the salt in a digest's disclosure, if there is one. */
  function take(digest: Json | undefined, length: number): Json[] | undefined {
    ensure(typeof digest === "string", "credential/shape");
    ensure(!seen.has(digest), "disclosure/once");
    seen.add(digest);
    const text = unused.get(digest);
    if (text === undefined) return undefined;
    unused.delete(digest);
    const parts = parseSegment(text);
    ensure(Array.isArray(parts) && parts.length === length, "credential/shape");
    ensure(typeof parts[0] === "string", "credential/shape");
    return parts.slice(1);
  }

  function expand(value: Json, path: Path): Json {
    if (typeof value !== "object" || value === null) return value;
    // Disclosures nest, so the limit on each one does not bound the whole.
    ensure(path.length < MAX_DEPTH, "limit/depth");
    if (isObject(value)) return expandObject(value, path);
    const shown = value.flatMap((item) =>
      isPlaceholder(item) ? (take(item["..."], 2) ?? []) : [item],
    );
    // Hiding an item only narrows a list, but a hidden status entry might revoke.
    const isStatus = path.length === 1 && path[0] === "credentialStatus";
    if (isStatus && shown.length < value.length) incomplete.push(path);
    return shown.map((item, index) => expand(item, [...path, index]));
  }

  function expandObject({ _sd = [], ...plain }: JsonObject, path: Path): JsonObject {
    ensure(Array.isArray(_sd), "credential/shape");
    const members = new Map(Object.entries(plain));
    const shown = _sd.map((digest) => take(digest, 3)).filter((parts) => parts !== undefined);
    if (shown.length < _sd.length) incomplete.push(path);
    for (const [name, value = null] of shown) {
      ensure(typeof name === "string" && name !== "_sd" && name !== "...", "credential/shape");
      ensure(!members.has(name), "disclosure/once");
      members.set(name, value);
    }
    return Object.fromEntries(
      [...members].map(([name, value]) => [name, expand(value, [...path, name])]),
    );
  }

  const claims = expandObject(signed, []);
  ensure(unused.size === 0, "disclosure/signed");
  return { claims, incomplete };
}

function isPlaceholder(item: Json): item is JsonObject {
  return isObject(item) && "..." in item && Object.keys(item).length === 1;
}
