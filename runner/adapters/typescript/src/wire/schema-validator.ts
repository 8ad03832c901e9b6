import { Ajv2020 } from "ajv/dist/2020.js";
import { isTime } from "../values/time.js";
import { canonicalize, type Json } from "./json.js";

/** A JSON Schema validator that never fetches, and compiles each schema at its first use. */
export function createSchemaValidator(): Ajv2020 {
  // The registry's hash vouches for the schemas, so start-up need not check them again.
  const ajv = new Ajv2020({ strict: false, validateSchema: false, ownProperties: true });
  ajv.addFormat("date-time", isTime);
  // Ajv's own keyword compares every pair, which takes minutes at the size limit.
  ajv.removeKeyword("uniqueItems").addKeyword({
    keyword: "uniqueItems",
    type: "array",
    validate: (unique: boolean, items: Json[]) =>
      !unique || new Set(items.map(canonicalize)).size === items.length,
  });
  return ajv;
}
