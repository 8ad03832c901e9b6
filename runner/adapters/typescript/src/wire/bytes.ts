import { base64 } from "@scure/base";
import { isObject, type Json } from "./json.js";

/** Unwraps input that travels inside JSON as `{text}` or `{base64}`, if it is well formed. */
export function decodeBytes(value: Json | undefined): Uint8Array | undefined {
  if (!isObject(value) || "text" in value === "base64" in value) return undefined;
  // Encoding a lone surrogate would repair it to U+FFFD.
  if (typeof value.text === "string" && value.text.isWellFormed()) return Buffer.from(value.text);
  try {
    return typeof value.base64 === "string" ? base64.decode(value.base64) : undefined;
  } catch {
    return undefined;
  }
}
