import { join } from "node:path";
import { explain, Rejection } from "../rejection.js";
import type { CallList } from "../settlement/calls.js";
import { DEFAULT_PROFILE, type Declaration, type Profile, profileOf } from "../values/profile.js";
import { type Instant, instant } from "../values/time.js";
import { decodeBytes } from "../wire/bytes.js";
import { checkWeight, isObject, type Json, type JsonObject } from "../wire/json.js";
import { readRegistryFiles } from "../wire/registry.js";
import { createSchemaValidator } from "../wire/schema-validator.js";
import { entryTime, type History } from "./history.js";

/** Turns untrusted JSON into a History or a call list, or refuses it as a whole. */
export class InputReader {
  readonly #ajv = createSchemaValidator();
  readonly #profiles: ReadonlyMap<string, Json>;

  /** Takes the folder that holds `harness` and `profiles`. */
  constructor(schemas: string) {
    this.#ajv.addFormat("u128", (units) => !/^\d{39}$/.test(units) || BigInt(units) < 2n ** 128n);
    for (const [name, schema] of Object.entries(readRegistryFiles(join(schemas, "harness")))) {
      if (!isObject(schema)) continue;
      if (name === "calls.json") limitUnits(schema);
      this.#ajv.addSchema(schema, name);
    }
    this.#profiles = new Map(Object.entries(readRegistryFiles(join(schemas, "profiles"))));
  }

  history(value: Json): History {
    type Written = Omit<History, "objects" | "profile"> & { objects: Json[]; profile?: Json };
    const history = this.#validate<Written>("history.json", value);
    const last = checkOrder("/ledger", history.ledger, entryTime);
    if (last !== undefined && instant(history.now) < last) {
      throw new Rejection("/now is before the last entry", "history/shape");
    }
    const objects = history.objects.map((written, index) => {
      const bytes = decodeBytes(written);
      if (!bytes) throw new Rejection(`/objects/${index} does not decode`, "history/shape");
      return bytes;
    });
    checkWeight(objects);
    checkWeight(decodedParts(history.credentials));
    return { ...history, objects, profile: this.profile(history.profile) };
  }

  calls(value: Json): CallList {
    type Written = Omit<CallList, "profile"> & { profile?: Json };
    const { calls, rulings = [], profile } = this.#validate<Written>("calls.json", value);
    checkOrder("/calls", calls, ({ timestamp }) => instant(timestamp));
    checkOrder("/rulings", rulings, ({ timestamp }) => instant(timestamp));
    return { calls, rulings, profile: this.profile(profile) };
  }

  /** Takes a declaration, or the name of an embedded one. */
  profile(value: Json | undefined): Profile {
    if (value === undefined) return DEFAULT_PROFILE;
    const declaration = typeof value === "string" ? this.#profiles.get(`${value}.json`) : value;
    if (declaration === undefined) throw new Rejection("/profile names no embedded profile");
    return profileOf(this.#validate<Declaration>("profile.json", declaration, "/profile"));
  }

  #validate<T>(file: string, value: Json, pointer = ""): T {
    if (this.#ajv.validate(file, value)) return value as T;
    throw new Rejection(this.#ajv.errorsText(undefined, { dataVar: pointer }).trim());
  }
}

function* decodedParts(tokens: readonly string[] = []): Generator<Uint8Array> {
  for (const token of tokens) {
    for (const [part] of token.matchAll(/[^.~]+/g)) yield Buffer.from(part, "base64url");
  }
}

/** The schema's pattern can only count digits, and 2^128 lies among the numbers that have 39. */
function limitUnits({ $defs }: JsonObject): void {
  if (isObject($defs) && isObject($defs.units)) $defs.units.format = "u128";
}

/** Refuses time that runs backward, and returns the last. */
function checkOrder<T>(pointer: string, items: readonly T[], timeOf: (item: T) => Instant) {
  let last: Instant | undefined;
  for (const [index, item] of items.entries()) {
    try {
      const time = timeOf(item);
      if (last !== undefined && time < last) throw new Rejection("is before its predecessor");
      last = time;
    } catch (error) {
      throw new Rejection(`${pointer}/${index} ${explain(error).detail}`, "history/shape");
    }
  }
  return last;
}
