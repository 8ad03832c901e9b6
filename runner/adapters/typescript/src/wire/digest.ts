import { createHash } from "node:crypto";
import { canonicalize, type Json } from "./json.js";

/** The tags of §6.5. Node knows both hashes by these same names. */
export const HASH_TAGS = ["sha3-384", "sha384"] as const;

export type HashTag = (typeof HASH_TAGS)[number];

/** The tagged hash of a value's canonical form. */
export function digest(tag: HashTag, value: Json): string {
  return digestText(tag, canonicalize(value));
}

/** A text's digest in each hash, for references that may use either. */
export function digestsOf(text: string): string[] {
  return HASH_TAGS.map((tag) => digestText(tag, text));
}

function digestText(tag: HashTag, text: string): string {
  return `${tag}:${createHash(tag).update(text).digest("hex")}`;
}
