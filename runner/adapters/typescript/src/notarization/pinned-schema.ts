import { Ajv2020, type Options, type ValidateFunction } from "ajv/dist/2020.js";
import { LRUCache } from "lru-cache";
import type { Artifacts, Pin } from "../ledger/artifacts.js";
import { isObject, type Json } from "../wire/json.js";

const DIALECT = "https://json-schema.org/draft/2020-12/schema";

// In 2020-12, `format` only annotates.
const OPTIONS: Options = {
  strict: false,
  validateFormats: false,
  ownProperties: true,
  logger: false,
};

const dialect = new Ajv2020(OPTIONS);
const compiled = new LRUCache<string, ValidateFunction>({ max: 256 });

/** Whether a pinned JSON Schema accepts a value. One that is missing or faulty accepts nothing. */
export function schemaAccepts(artifacts: Artifacts, { hash }: Pin, value: Json): boolean {
  const schema = artifacts.get(hash);
  if (!isObject(schema)) return schema === true;
  try {
    let validate = compiled.get(hash);
    if (!validate) {
      if (!dialect.validate(DIALECT, schema)) return false;
      // An instance that holds no other schema leaves nothing outside to refer to. Ajv's own
      // `$async` would turn every verdict into a promise.
      const isolated = new Ajv2020({ ...OPTIONS, meta: false, validateSchema: false });
      validate = isolated.compile({ ...schema, $async: false });
      compiled.set(hash, validate);
    }
    return validate(value);
  } catch {
    // A reference that leads outside, or in a circle.
    return false;
  }
}
