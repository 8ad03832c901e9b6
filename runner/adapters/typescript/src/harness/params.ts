import { decodeBytes, explain, isObject, type JsonObject } from "../index.js";
import { InvalidParams } from "./rpc.js";

export function stringParam(params: JsonObject, name: string): string {
  const value = params[name];
  if (typeof value !== "string") throw new InvalidParams(`${name} must be a string`);
  return value;
}

export function bytesParam(params: JsonObject, name: string): Uint8Array {
  const bytes = decodeBytes(params[name]);
  if (bytes) return bytes;
  throw new InvalidParams(`${name} must hold either well-formed text or standard, padded base64`);
}

export function documentsParam({ documents = [] }: JsonObject): JsonObject[] {
  const areObjects = Array.isArray(documents) && documents.every(isObject);
  if (areObjects && documents.every(({ id }) => typeof id === "string")) return documents;
  throw new InvalidParams("documents must be an array of objects, each with an id");
}

/** Reads params that are refused as a whole, which is an error and not a verdict. */
export function wholeParams<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new InvalidParams(explain(error).detail);
  }
}
