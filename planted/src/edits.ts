import { join } from "node:path";
import { dirname, relative } from "node:path/posix";
import { within } from "./files.js";
import type { Bug, Edit } from "./rounds.js";

/** Text that a bug puts around `start..end` of a clean file. */
type Wrap = { id: string; start: number; end: number; open: string; close: string };

/** Where a bug's own text lies in a planted file. */
export type Span = { id: string; file: string; start: number; end: number };

/** Puts the bugs into the sources. Edits only add text, so those of different bugs can nest. */
export function plant(sources: Map<string, string>, bugs: readonly Bug[]): Span[] {
  const wraps = new Map<string, Wrap[]>();
  const problems: string[] = [];
  for (const { id, edits } of bugs) {
    for (const edit of edits) {
      try {
        const wrap = within(`${id}: ${edit.file}`, () => wrapOf(id, edit, sources.get(edit.file)));
        wraps.set(edit.file, [...(wraps.get(edit.file) ?? []), wrap]);
      } catch (error) {
        problems.push((error as Error).message);
      }
    }
  }
  if (problems.length > 0) throw new Error(problems.join("\n"));
  return [...wraps].flatMap(([file, each]) => apply(sources, file, each));
}

function wrapOf(id: string, edit: Edit, source: string | undefined): Wrap {
  if (source === undefined) throw new Error("the library has no such file");
  const { find, within: context = find, wrong, before } = edit;
  const start = placeOf(context, source) + placeOf(find, context);
  const code = (wrong ?? before ?? "")
    .replace(/\bCLEAN\b/g, () => `(${find})`)
    .replace(/\bMEMORY\(/g, `plantedMemory("${id}", `);
  return wrong
    ? { id, start, end: start + find.length, open: `(planted("${id}") ? (${code}) : `, close: ")" }
    : { id, start, end: start, open: `if (planted("${id}")) { ${code} } `, close: "" };
}

function placeOf(part: string, text: string): number {
  const count = text.split(part).length - 1;
  if (count !== 1) throw new Error(`${JSON.stringify(part)} is found ${count} times, not once`);
  return text.indexOf(part);
}

function apply(sources: Map<string, string>, file: string, wraps: Wrap[]): Span[] {
  const source = sources.get(file) ?? "";
  // At one place: what ends there, then statements, then what starts there, the longest first.
  const insertions = wraps
    .flatMap(({ id, start, end, open, close }) => [
      { id, at: start, rank: close ? 2 + source.length - end : 1, code: open },
      { id, at: end, rank: 0, code: close },
    ])
    .sort((a, b) => a.at - b.at || a.rank - b.rank);
  for (const a of wraps) {
    const b = wraps.find(({ start, end }) => a.start < start && start < a.end && a.end < end);
    if (b) throw new Error(`${a.id} and ${b.id} overlap in ${file}: find whole expressions`);
  }

  const imports = new Set<string>();
  const imported = (_: string, path: string) => {
    const name = `planted_${path.replace(/\W/g, "_")}`;
    imports.add(`import * as ${name} from "./${relative(dirname(file), path)}.js";\n`);
    return name;
  };
  const spans: Span[] = [];
  let [text, copied] = ["", 0];
  for (const { id, at, code } of insertions) {
    const start = text.length + at - copied;
    text += source.slice(copied, at) + code.replace(/\bMODULE\("([\w/-]+)"\)/g, imported);
    copied = at;
    spans.push({ id, file: join("src", file), start, end: text.length });
  }
  sources.set(file, [text, source.slice(copied), ...imports].join(""));
  return spans;
}
