import { isObject, type Json, type JsonObject } from "../index.js";
import { readLines } from "./lines.js";

export type Method = (params: JsonObject) => JsonObject;
export type Methods = ReadonlyMap<string, Method>;

/** Thrown by a method whose request is malformed, as opposed to the input under test. */
export class InvalidParams extends Error {}

const MAX_MESSAGE_BYTES = 64 << 20;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** Yields one JSON-RPC response line for each request line, until the input ends. */
export async function* serve(
  methods: Methods,
  input: AsyncIterable<Buffer>,
): AsyncGenerator<string> {
  for await (const line of readLines(input, MAX_MESSAGE_BYTES)) {
    const response = line ? respond(methods, line) : failure(null, -32600, "message too large");
    if (response) yield `${JSON.stringify({ jsonrpc: "2.0", ...response })}\n`;
  }
}

function respond(methods: Methods, line: Buffer): JsonObject | undefined {
  let request: Json;
  try {
    request = JSON.parse(utf8.decode(line));
  } catch {
    return failure(null, -32700, "not JSON");
  }
  if (!isObject(request)) return failure(null, -32600, "not a request");

  const { jsonrpc, id, method: name, params } = request;
  if (typeof id === "boolean" || (typeof id === "object" && id !== null)) {
    return failure(null, -32600, "id must be a number or a string");
  }
  if (jsonrpc !== "2.0" || typeof name !== "string") {
    return failure(id ?? null, -32600, "not a request");
  }
  // A notification. No method has an effect, so there is nothing to run.
  if (id === undefined) return undefined;

  const method = methods.get(name);
  if (!method) return failure(id, -32601, "unknown method");
  if (!isObject(params)) return failure(id, -32602, "params must be an object");
  try {
    return { id, result: method(params) };
  } catch (error) {
    if (error instanceof InvalidParams) return failure(id, -32602, error.message);
    // A bug must not pass for a refusal.
    console.error(error);
    return failure(id, -32603, "internal error");
  }
}

function failure(id: Json, code: number, message: string): JsonObject {
  return { id, error: { code, message } };
}
