// A starter adapter for anp-conform, with the `canonicalization` capability alone.
//
// Copy it, point `canonical` and `parse` at your implementation, and add to METHODS.
// docs/reference/harness.md has the protocol, and docs/reference/encodings.md the rules for JSON.

import { createHash } from "node:crypto";

type Json = null | boolean | number | string | Json[] | Message;
type Message = { [name: string]: Json };

const MAX_DEPTH = 64;

/** Each suite's hash. Node knows it by its tag. */
const HASHES = new Map([
  ["anp-suite-2", "sha3-384"],
  ["x-ml-dsa-87", "sha384"],
  ["x-slh-dsa-shake-128f", "sha3-384"],
]);

const METHODS = new Map<string, (params: Message) => Message>([
  ["hello", hello],
  ["canonicalize", canonicalize],
  ["digest", digest],
]);

// `ignoreBOM` leaves a byte order mark in the text, where JSON.parse refuses it.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The request is at fault. */
class BadParams extends Error {}

/** The input under test is at fault. */
class Rejection extends Error {}

function isObject(value: Json | undefined): value is Message {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function parse(data: Uint8Array): Json {
  let text: string;
  let value: Json;
  try {
    text = utf8.decode(data);
    value = JSON.parse(text);
  } catch {
    throw new Rejection("not JSON in UTF-8");
  }
  checkStructure(text);
  return value;
}

/** JSON.parse keeps the last of two equal names, and nests without limit. */
function checkStructure(text: string): void {
  const open: Set<string>[] = [];
  let lastString = "";
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}:]/g)) {
    if (token === "{" || token === "[") {
      open.push(new Set());
      if (open.length > MAX_DEPTH) throw new Rejection(`nested deeper than ${MAX_DEPTH}`);
    } else if (token === "}" || token === "]") {
      open.pop();
    } else if (token === ":") {
      const name: string = JSON.parse(lastString);
      if (open.at(-1)?.has(name)) throw new Rejection("duplicate name");
      open.at(-1)?.add(name);
    } else {
      lastString = token;
    }
  }
}

/** Writes RFC 8785's form (§6.3), whose numbers, strings and order are ECMAScript's own. */
function canonical(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (isObject(value)) {
    const members = Object.entries(value)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, member]) => `${canonical(name)}:${canonical(member)}`);
    return `{${members.join(",")}}`;
  }
  // JSON.parse reads 1e999 as Infinity.
  if (typeof value === "number" && !Number.isFinite(value)) throw new Rejection("number too large");
  if (typeof value === "string" && !value.isWellFormed()) throw new Rejection("lone surrogate");
  return JSON.stringify(value);
}

function inputBytes({ input }: Message): Uint8Array {
  const { text, base64 }: Message = isObject(input) ? input : {};
  // Buffer.from would repair a lone surrogate, and skip what is not base64.
  if (typeof text === "string" && base64 === undefined && text.isWellFormed()) {
    return Buffer.from(text);
  }
  if (typeof base64 === "string" && text === undefined) {
    const bytes = Buffer.from(base64, "base64");
    if (bytes.toString("base64") === base64) return bytes;
  }
  throw new BadParams("input must hold either well-formed text or padded base64");
}

function hello(params: Message): Message {
  if (params.harness !== 1) throw new BadParams("only version 1 of the harness is supported");
  return {
    harness: 1,
    implementation: { name: "anp-typescript-starter", version: "0.1.0" },
    capabilities: ["canonicalization"],
    suites: [...HASHES.keys()],
  };
}

function canonicalize(params: Message): Message {
  return { verdict: "accept", canonical: canonical(parse(inputBytes(params))) };
}

function digest(params: Message): Message {
  const data = inputBytes(params);
  if (typeof params.suite !== "string") throw new BadParams("suite must be a string");
  const tag = HASHES.get(params.suite);
  if (!tag) throw new Rejection("unsupported suite");
  const form = canonical(parse(data));
  return { verdict: "accept", digest: `${tag}:${createHash(tag).update(form).digest("hex")}` };
}

function failure(code: number, message: string): Message {
  return { error: { code, message } };
}

function call(name: string, params: Json): Message {
  const method = METHODS.get(name);
  if (!method) return failure(-32601, "unknown method");
  if (!isObject(params)) return failure(-32602, "params must be an object");
  try {
    return { result: method(params) };
  } catch (error) {
    if (error instanceof BadParams) return failure(-32602, error.message);
    if (error instanceof Rejection) return { result: { verdict: "reject", detail: error.message } };
    // A bug must not pass for a refusal.
    console.error(error);
    return failure(-32603, "internal error");
  }
}

function respond(line: Uint8Array): Message | undefined {
  let request: Json;
  try {
    const text = utf8.decode(line);
    if (!text.trim()) return undefined;
    request = JSON.parse(text);
  } catch {
    return { id: null, ...failure(-32700, "not JSON") };
  }
  if (!isObject(request)) {
    return { id: null, ...failure(-32600, "not a request; a batch is not served") };
  }
  const { jsonrpc, id = null, method, params = {} } = request;
  if (id !== null && typeof id !== "string" && typeof id !== "number") {
    return { id: null, ...failure(-32600, "an id is a string, a number or null") };
  }
  if (jsonrpc !== "2.0" || typeof method !== "string" || typeof params !== "object" || !params) {
    return { id, ...failure(-32600, "not a request") };
  }
  // A notification has no id, and gets no answer.
  return "id" in request ? { id, ...call(method, params) } : undefined;
}

/** node:readline would repair broken UTF-8, and split at more than line feeds. */
async function* lines(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  for await (let chunk of input) {
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n")) {
      yield Buffer.concat([...parts, chunk.subarray(0, end)]);
      parts = [];
      chunk = chunk.subarray(end + 1);
    }
    parts.push(chunk);
  }
  yield Buffer.concat(parts);
}

for await (const line of lines(process.stdin)) {
  const response = respond(line);
  if (response) console.log(JSON.stringify({ jsonrpc: "2.0", ...response }));
}
