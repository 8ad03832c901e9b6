import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";

export interface Bug {
  name: string;
  description: string;
  /** A section of the specification, `convention` or `advice`. */
  breaks: string;
  edits: { file: string; find: string; replace: string }[];
  witness: { calls: unknown[] };
}

/** The repository, as seen from planted/dist/evm/evm/src. */
export const ROOT = fileURLToPath(new URL("../../../../../", import.meta.url));

/** The bugs with these names, or all of them if there are none. */
export function readBugs(names: string[]): Bug[] {
  const text = readFileSync(join(ROOT, "planted/evm/bugs.yaml"), "utf8");
  const bugs: Record<string, Omit<Bug, "name">> = parse(text, {
    merge: true,
    maxAliasCount: -1,
  }).bugs;
  return (names.length > 0 ? names : Object.keys(bugs)).map((name) => {
    const bug = bugs[name];
    if (bug === undefined) throw new Error(`no bug is named ${name}`);
    if (!/^(§[\d.]+|convention|advice)$/.test(bug.breaks)) {
      throw new Error(`${name}: "breaks" must be a section, convention or advice`);
    }
    return { name, ...bug };
  });
}
