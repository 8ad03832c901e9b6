import { base64 } from "@scure/base";
import { isObject, type JsonObject } from "../index.js";
import { InvalidParams } from "./rpc.js";

export function stringParam(params: JsonObject, name: string): string {
  const value = params[name];
  if (typeof value !== "string") throw new InvalidParams(`${name} must be a string`);
  return value;
}

export function bytesParam(params: JsonObject, name: string): Uint8Array {
  const value = params[name];
  if (isObject(value) && "text" in value !== "base64" in value) {
    // Encoding a lone surrogate would repair it to U+FFFD.
    if (typeof value.text === "string" && value.text.isWellFormed()) return Buffer.from(value.text);
    if (typeof value.base64 === "string") {
      try {
        return base64.decode(value.base64);
      } catch {
        throw new InvalidParams(`${name}.base64 must be standard, padded base64`);
      }
    }
  }
  throw new InvalidParams(`${name} must hold either well-formed text or base64`);
}

export function documentsParam({ documents = [] }: JsonObject): JsonObject[] {
  const areObjects = Array.isArray(documents) && documents.every(isObject);
  if (areObjects && documents.every(({ id }) => typeof id === "string")) return documents;
  throw new InvalidParams("documents must be an array of objects, each with an id");
}
