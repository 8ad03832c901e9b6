import { Ajv2020, type Options, type ValidateFunction } from "ajv/dist/2020.js";
import { LRUCache } from "lru-cache";
import type { Artifacts, Pin } from "../ledger/artifacts.js";
import { isObject, type Json, type JsonObject } from "../wire/json.js";

const DIALECT = "https://json-schema.org/draft/2020-12/schema";

// In 2020-12, `format` only annotates.
const OPTIONS: Options = {
  strict: false,
  validateFormats: false,
  ownProperties: true,
  logger: false,
};

/** Keywords of other dialects that Ajv would apply. A `$ref` may still point into them. */
const FOREIGN = ["id", "dependencies", "$recursiveRef", "$recursiveAnchor"];
/** Ajv's compiler reads these even when they are not registered as keywords. */
const BUILT_IN = ["nullable", "$async"];
const IDENTIFIERS = ["$id", "$anchor", "$dynamicAnchor"];

/** Keywords whose value is compared with the statement, so it must stay as it is. */
const LITERALS = ["const", "enum", "dependentRequired"];
/** Keywords whose value maps names, which may look like keywords, to subschemas. */
const SCHEMA_MAPS = ["$defs", "definitions", "properties", "patternProperties", "dependentSchemas"];
/** Keywords whose value is a subschema, or a list of them. */
const APPLICATORS = [
  ...["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "contentSchema"],
  ...["prefixItems", "items", "contains", "unevaluatedItems"],
  ...["additionalProperties", "propertyNames", "unevaluatedProperties"],
];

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
      // An instance that holds no other schema leaves nothing outside to refer to.
      const isolated = new Ajv2020({ ...OPTIONS, meta: false, validateSchema: false });
      for (const keyword of FOREIGN) isolated.removeKeyword(keyword);
      validate = isolated.compile(withoutExtensions(schema, true));
      compiled.set(hash, validate);
    }
    return validate(value);
  } catch {
    // A reference that leads outside, or in a circle.
    return false;
  }
}

/**
 * A copy without the members that Ajv would act on and 2020-12 ignores. Those include identifiers
 * below an unknown keyword, where `isSchema` is false.
 */
function withoutExtensions(node: JsonObject, isSchema: boolean): JsonObject {
  const visit = (value: Json, holdsSchema: boolean): Json => {
    if (Array.isArray(value)) return value.map((item) => visit(item, holdsSchema));
    return isObject(value) ? withoutExtensions(value, holdsSchema) : value;
  };
  const members = Object.entries(node)
    .filter(([key]) => !BUILT_IN.includes(key) && (isSchema || !IDENTIFIERS.includes(key)))
    .map(([key, value]): [string, Json] => {
      if (LITERALS.includes(key)) return [key, value];
      if (SCHEMA_MAPS.includes(key) && isObject(value)) {
        const named = Object.entries(value).map(([name, each]) => [name, visit(each, isSchema)]);
        return [key, Object.fromEntries(named)];
      }
      return [key, visit(value, isSchema && APPLICATORS.includes(key))];
    });
  return Object.fromEntries(members);
}
