import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson } from "./files.js";
import { isObject } from "./pattern.js";

/** A case as vectors/golden/README.md has it. */
interface Written {
  id: string;
  tier: string;
  derived?: boolean;
  capability: string;
  also_needs?: string[];
  suites?: string[];
  twin?: string;
  method: string;
  params: unknown;
  expect: unknown;
}

export interface Case {
  id: string;
  /** The case by which failing this one loses `full`: itself, or one whose twin it is. */
  losesFullBy: string | undefined;
  suite: string;
  method: string;
  /** Resolves the shared values, which is wasted on a case that no living bug can die on. */
  read(): { params: string; expect: unknown };
}

type Index = { suite_digest: string; case_files: string[]; variation_files?: string[] };

export const DEFAULT_SUITE = "anp-suite-2";
const FULL = [
  ...["canonicalization", "envelope", "signing", "mandates"],
  ...["contracting", "notarization", "settlement", "dispute"],
];

export function readIndex(folder: string): Index {
  return readJson(join(folder, "index.json"));
}

/** The ANP cases of an export, one file at a time, and the plain ones first. */
export function* readCases(folder: string): Generator<Case> {
  const { case_files, variation_files = [] } = readIndex(folder);
  const files = [...case_files, ...variation_files].map((file) => join(folder, file));
  const negatives = new Map<string, string>();
  for (const file of files) {
    for (const { id, twin } of readJson<Written[]>(file).filter(countsTowardFull)) {
      if (twin) negatives.set(twin, id);
    }
  }
  const shared = new Shared();
  for (const file of files) {
    const resolve = (value: unknown) => shared.resolve(value, [dirname(file), folder]);
    for (const written of readJson<Written[]>(file)) {
      const { id, capability, suites: [suite = DEFAULT_SUITE] = [], method } = written;
      if (capability !== "small-claims" && !FULL.includes(capability)) continue;
      const losesFullBy = countsTowardFull(written) ? id : negatives.get(id);
      const read = () => ({
        params: JSON.stringify(resolve(written.params)),
        expect: resolve(written.expect),
      });
      yield { id, losesFullBy, suite, method, read };
    }
  }
}

function countsTowardFull({ tier, derived, capability, also_needs = [], suites = [] }: Written) {
  return (
    tier === "spec" &&
    !derived &&
    [capability, ...also_needs].every((needed) => FULL.includes(needed)) &&
    suites.every((suite) => suite === DEFAULT_SUITE)
  );
}

/** The files of shared values, of which a few at a time stay in memory. */
class Shared {
  readonly #files = new Map<string, Record<string, unknown>>();

  resolve(value: unknown, folders: string[]): unknown {
    if (Array.isArray(value)) return value.map((item) => this.resolve(item, folders));
    if (!isObject(value)) return value;
    const reference = typeof value.$ref === "string" ? value.$ref : "";
    const [, file, key = ""] = /^([\w./-]+\.json)#\/(\w+)$/.exec(reference) ?? [];
    // A pinned schema has references of its own, which name no file of the export.
    for (const folder of file ? folders : []) {
      const found = this.#read(join(folder, file ?? ""))[key];
      if (found !== undefined) return this.resolve(found, folders);
    }
    const members = Object.entries(value);
    return Object.fromEntries(members.map(([name, each]) => [name, this.resolve(each, folders)]));
  }

  #read(path: string): Record<string, unknown> {
    let values = this.#files.get(path);
    if (!values) {
      values = existsSync(path) ? readJson<Record<string, unknown>>(path) : {};
      if (this.#files.size >= 4) this.#files.clear();
      this.#files.set(path, values);
    }
    return values;
  }
}
