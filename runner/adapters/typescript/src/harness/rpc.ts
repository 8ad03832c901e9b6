import { visit } from "jsonc-parser";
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
    const response = line ? respond(methods, line) : failure("null", -32600, "message too large");
    if (response) yield response;
  }
}

function respond(methods: Methods, line: Buffer): string | undefined {
  let text: string;
  let request: Json;
  try {
    text = utf8.decode(line);
    if (!text.trim()) return undefined;
    request = JSON.parse(text);
  } catch {
    return failure("null", -32700, "not JSON");
  }
  if (!isObject(request)) return failure("null", -32600, "not a request; a batch is not served");

  const { jsonrpc, id: given, method: name, params = {} } = request;
  if (typeof given === "boolean" || (typeof given === "object" && given !== null)) {
    return failure("null", -32600, "id must be a number or a string");
  }
  const isRounded = typeof given === "number" && !Number.isSafeInteger(given);
  const id = (isRounded && idAsWritten(text)) || JSON.stringify(given ?? null);
  if (jsonrpc !== "2.0" || typeof name !== "string" || typeof params !== "object" || !params) {
    return failure(id, -32600, "not a request");
  }
  // A notification. No method has an effect, so there is nothing to run.
  if (given === undefined) return undefined;

  const method = methods.get(name);
  if (!method) return failure(id, -32601, "unknown method");
  if (!isObject(params)) return failure(id, -32602, "params must be an object");
  try {
    return `{"jsonrpc":"2.0","id":${id},"result":${JSON.stringify(method(params))}}\n`;
  } catch (error) {
    if (error instanceof InvalidParams) return failure(id, -32602, error.message);
    // A bug must not pass for a refusal.
    console.error(error);
    return failure(id, -32603, "internal error");
  }
}

/** JSON.parse rounds a number to a double, and the response must repeat it unchanged. */
function idAsWritten(request: string): string | undefined {
  let written: string | undefined;
  try {
    visit(request, {
      onLiteralValue(_value, offset, length, _line, _column, path) {
        if (path().join("/") === "id") written = request.slice(offset, offset + length);
      },
    });
  } catch {
    // It is nested past the stack.
  }
  return written;
}

/** Takes the id as JSON text. */
function failure(id: string, code: number, message: string): string {
  return `{"jsonrpc":"2.0","id":${id},"error":${JSON.stringify({ code, message })}}\n`;
}
