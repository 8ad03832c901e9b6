import serialize from "canonicalize";
import { visit } from "jsonc-parser";
import { Rejection } from "../rejection.js";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [name: string]: Json };

export const MAX_DEPTH = 64;

const WEIGHTS = new Uint8Array(256);
for (const [mark, weight] of Object.entries({ ",": 1, "[": 1, "{": 10 }))
  WEIGHTS[mark.charCodeAt(0)] = weight;

// `ignoreBOM` leaves a byte order mark in the text, where the grammar refuses it.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A lone value is a list of one, as JSON-LD has it. */
export function listOf(value: Json | undefined): Json[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** Refuses large texts of tiny values, which would take a hundred times their size in memory. */
export function checkWeight(texts: Iterable<Uint8Array>): void {
  let [size, weight] = [0, 0];
  for (const text of texts) {
    size += text.length;
    for (let i = 0; i < text.length; i++) weight += WEIGHTS[text[i] ?? 0] ?? 0;
  }
  if (size > 1 << 20 && weight > 4_000_000 + size / 8)
    throw new Rejection("too many values", "limit/values");
}

/** Reads JSON that has exactly one canonical form, and refuses all else. */
export function parseJson(bytes: Uint8Array): Json {
  checkWeight([bytes]);
  try {
    const text = utf8.decode(bytes);
    checkTokens(text);
    // The tokenizer is made for editors, so the last word on the grammar is the platform's.
    return JSON.parse(text);
  } catch (error) {
    throw error instanceof Rejection ? error : new Rejection(`not JSON: ${error}`);
  }
}

/** The RFC 8785 form (§6.3) of a value that `parseJson` could have returned. */
export function canonicalize(value: Json): string {
  // The library returns undefined only for values outside `Json`.
  return serialize(value) as string;
}

/** Finds what `JSON.parse` lets through. Throwing at the limit also bounds the recursion. */
function checkTokens(text: string): void {
  const open: (Set<string> | null)[] = [];
  const enter = (names: Set<string> | null) => {
    if (open.push(names) > MAX_DEPTH) {
      throw new Rejection(`nested deeper than ${MAX_DEPTH}`, "limit/depth");
    }
  };
  visit(text, {
    onObjectBegin: () => enter(new Set()),
    onArrayBegin: () => enter(null),
    onObjectEnd: () => open.pop(),
    onArrayEnd: () => open.pop(),
    onObjectProperty(name, offset) {
      checkScalar(name, offset);
      const names = open.at(-1);
      if (names?.has(name)) throw new Rejection(`duplicate name at offset ${offset}`);
      names?.add(name);
    },
    onLiteralValue: checkScalar,
    onError(_code, offset) {
      throw new Rejection(`not JSON at offset ${offset}`);
    },
  });
}

function checkScalar(value: unknown, offset: number): void {
  if (typeof value === "string" && !value.isWellFormed()) {
    throw new Rejection(`lone surrogate at offset ${offset}`);
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new Rejection(`number too large at offset ${offset}`);
  }
}
