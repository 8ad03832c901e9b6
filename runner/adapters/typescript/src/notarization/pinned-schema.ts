import { Ajv2020, type Options, type ValidateFunction } from "ajv/dist/2020.js";
import Big from "big.js";
import { LRUCache } from "lru-cache";
import type { Artifacts, Pin } from "../ledger/artifacts.js";
import { Rejection } from "../rejection.js";
import { isObject, type Json, type JsonObject } from "../wire/json.js";
import { checkReachable, HOLDERS, SCHEMA_MAPS } from "./subschemas.js";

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

const dialect = new Ajv2020(OPTIONS);
const compiled = new LRUCache<string, ValidateFunction>({ max: 256 });

/** The test that a pinned JSON Schema makes. Refuses one that is missing or unusable. */
export function pinnedSchema(artifacts: Artifacts, { hash }: Pin): (value: Json) => boolean {
  const validate = artifacts.use(
    hash,
    (schema) => compiled.get(hash) ?? refusing(() => compile(schema)),
  );
  compiled.set(hash, validate);
  return (value) => refusing(() => validate(value));
}

function compile(schema: Json): ValidateFunction {
  if (!dialect.validate(DIALECT, schema)) throw new Error(dialect.errorsText());
  // An instance that holds no other schema leaves nothing outside to refer to.
  const isolated = new Ajv2020({ ...OPTIONS, meta: false, validateSchema: false });
  if (!isObject(schema)) return isolated.compile(schema === true);
  const plain = withoutExtensions(schema, true);
  checkReachable(plain, isolated.opts.uriResolver.resolve);
  for (const keyword of FOREIGN) isolated.removeKeyword(keyword);
  // Ajv divides in binary, where 0.01 does not go into 19.99.
  isolated.removeKeyword("multipleOf").addKeyword({
    keyword: "multipleOf",
    type: "number",
    validate: (divisor: number, value: number) => Big(value).mod(divisor).eq(0),
  });
  return isolated.compile(plain);
}

/** Whatever goes wrong in Ajv, a stack overflow included, is the schema's fault. */
function refusing<T>(step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw error instanceof Rejection ? error : new Rejection(`${error}`, "criterion/schema");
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
      return [key, visit(value, isSchema && HOLDERS.includes(key))];
    });
  return Object.fromEntries(members);
}
