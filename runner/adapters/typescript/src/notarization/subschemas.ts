import { Rejection } from "../rejection.js";
import { isObject, type Json, type JsonObject, listOf } from "../wire/json.js";
import { isPortable } from "./pattern.js";

/** Keywords whose subschemas apply to the same value as their parent. */
const IN_PLACE = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"];
/** Keywords whose subschemas apply to its members or items. */
const DESCENDING = [
  ...["prefixItems", "items", "contains", "unevaluatedItems", "properties", "patternProperties"],
  ...["additionalProperties", "propertyNames", "unevaluatedProperties"],
];
/** Every keyword that holds subschemas. */
export const HOLDERS = [...IN_PLACE, ...DESCENDING, "$defs", "definitions", "contentSchema"];
/** Those that map names, which may look like keywords, to subschemas. */
export const SCHEMA_MAPS = [
  "$defs",
  "definitions",
  "properties",
  "patternProperties",
  "dependentSchemas",
];

type Resolve = (base: string, reference: string) => string;

/** Refuses a schema if its root can reach a foreign reference, a cycle or an unportable pattern. */
export function checkReachable(root: JsonObject, resolve: Resolve): void {
  const bases = new Map<JsonObject, string>();
  const named = new Map<string, JsonObject>();

  function index(schema: JsonObject, outer: string): void {
    const { $id, $anchor, $dynamicAnchor } = schema;
    const base = typeof $id === "string" ? resolve(outer, $id).replace(/#$/, "") : outer;
    bases.set(schema, base);
    if (!named.has(base)) named.set(base, schema);
    for (const name of [$anchor, $dynamicAnchor]) if (name) named.set(`${base}#${name}`, schema);
    for (const child of subschemas(schema, HOLDERS)) index(child, base);
  }

  function follow(from: JsonObject, reference: string): Json {
    const uri = resolve(bases.get(from) ?? "", reference);
    const [base = "", fragment = ""] = uri.split("#");
    const [anchor, ...steps] = decodeURIComponent(fragment).split("/");
    let target: Json | undefined = named.get(anchor ? uri : base);
    for (const step of steps) {
      const members: Map<string, Json> = new Map(Object.entries(target ?? {}));
      target = members.get(step.replaceAll("~1", "/").replaceAll("~0", "~"));
    }
    if (!isObject(target) && typeof target !== "boolean") refuse(`it does not hold ${reference}`);
    // A pointer may lead below an unknown keyword.
    if (isObject(target) && !bases.has(target)) index(target, base);
    return target;
  }

  const reachable = new Set([root]);
  const [entered, cleared] = [new Set<JsonObject>(), new Set<JsonObject>()];

  function visit(schema: JsonObject): void {
    if (cleared.has(schema)) return;
    if (entered.has(schema)) refuse("it comes back to itself on the same value");
    entered.add(schema);
    const { pattern, patternProperties, $ref, $dynamicRef } = schema;
    for (const each of [pattern, ...Object.keys(patternProperties ?? {})]) {
      if (typeof each === "string" && !isPortable(each)) refuse(`${each} is outside the subset`);
    }
    for (const reference of [$ref, $dynamicRef]) {
      const target = typeof reference === "string" && follow(schema, reference);
      if (isObject(target)) visit(target);
    }
    for (const child of subschemas(schema, IN_PLACE)) visit(child);
    for (const child of subschemas(schema, DESCENDING)) reachable.add(child);
    cleared.add(schema);
  }

  index(root, "");
  for (const schema of reachable) visit(schema);
}

function subschemas(schema: JsonObject, keywords: readonly string[]): JsonObject[] {
  return keywords
    .flatMap((keyword) => {
      const value = schema[keyword];
      return SCHEMA_MAPS.includes(keyword) && isObject(value)
        ? Object.values(value)
        : listOf(value);
    })
    .filter(isObject);
}

function refuse(detail: string): never {
  throw new Rejection(detail, "criterion/schema");
}
