import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Rejection } from "../rejection.js";
import { digest, type HashTag } from "./digest.js";
import { isObject, type Json, type JsonObject, parseJson } from "./json.js";
import { createSchemaValidator } from "./schema-validator.js";

export type Suite = { readonly algs: string[]; readonly hash: HashTag };

/** The schemas and suites of one ANP version (Appendix A). */
export class Registry {
  readonly suites: ReadonlyMap<string, Suite>;
  readonly #ajv = createSchemaValidator();

  /** Reads a version's folder, and throws unless it matches the published hash. */
  constructor(folder: string, publishedHash: string) {
    const files = readRegistryFiles(folder);
    const hash = digest("sha3-384", files);
    if (hash !== publishedHash) {
      throw new Error(`the registry in ${folder} hashes to ${hash}, not to ${publishedHash}`);
    }
    for (const [name, content] of Object.entries(files)) {
      if (isObject(content) && "$schema" in content) this.#ajv.addSchema(content, name);
    }
    const { suites } = files["suites.json"] as { suites: Record<string, Suite> };
    this.suites = new Map(Object.entries(suites));
  }

  /** Refuses an id that names no suite (§6.5). */
  suite(id: string): Suite {
    const suite = this.suites.get(id);
    if (!suite) throw new Rejection("unsupported suite");
    return suite;
  }

  /** Refuses a value that does not fit the schema in the named file. */
  validate(file: string, value: Json, rule?: string): void {
    if (!this.#ajv.validate(file, value)) {
      throw new Rejection(`${file}: ${this.#ajv.errorsText()}`, rule);
    }
  }

  /** Whether a value is spelt as the named definition of primitives.json asks. */
  spells(primitive: "amount" | "did" | "digest", value: unknown): value is string {
    return this.#ajv.validate(`primitives.json#/$defs/${primitive}`, value);
  }
}

/** What a registry's hash covers: each file's parsed content under its name. */
export function readRegistryFiles(folder: string): JsonObject {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, parseJson(readFileSync(join(folder, name)))]),
  );
}
