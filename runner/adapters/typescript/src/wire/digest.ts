import { createHash } from "node:crypto";
import { canonicalize, type Json } from "./json.js";

/** A tag of §6.5. Node knows both hashes by these same names. */
export type HashTag = "sha3-384" | "sha384";

/** The tagged hash of a value's canonical form. */
export function digest(tag: HashTag, value: Json): string {
  return `${tag}:${createHash(tag).update(canonicalize(value)).digest("hex")}`;
}
