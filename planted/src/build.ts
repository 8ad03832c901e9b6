import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { plant, type Span } from "./edits.js";
import { ADAPTER, temporary } from "./files.js";
import type { Bug } from "./rounds.js";
import { DECLARATIONS } from "./switches.js";

/** The library's files, by their paths in `src`. The harness around it has no rules. */
export function readSources(): Map<string, string> {
  const files = readdirSync(join(ADAPTER, "src"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts") && !/^(harness\/|main\.ts|index\.ts)/.test(file))
    .sort();
  return new Map(files.map((file) => [file, readFileSync(join(ADAPTER, "src", file), "utf8")]));
}

/** Builds one copy of the implementation that holds all the bugs, and returns its folder. */
export function buildWith(bugs: readonly Bug[], checksTypes = false): string {
  const sources = readSources();
  return build(sources, plant(sources, bugs), checksTypes);
}

export function build(sources: Map<string, string>, spans: Span[] = [], checksTypes = false) {
  const folder = temporary();
  for (const name of ["src", "package.json", "tsconfig.json"]) {
    cpSync(join(ADAPTER, name), join(folder, name), { recursive: true });
  }
  symlinkSync(join(ADAPTER, "node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "src/planted.d.ts"), DECLARATIONS);
  for (const [file, text] of sources) writeFileSync(join(folder, "src", file), text);

  const tsc = spawnSync(
    join(ADAPTER, "node_modules/.bin/tsc"),
    ["--pretty", "false", "--declaration", "false", "--noCheck", `${!checksTypes}`],
    { cwd: folder, encoding: "utf8" },
  );
  if (tsc.error) throw tsc.error;
  const errors = tsc.stdout.split(/\n(?=\S)/).flatMap((error) => blame(folder, spans, error));
  if (errors.length > 0) throw new Error(errors.join("\n"));

  for (const file of sources.keys()) {
    const path = join(folder, "dist", file.replace(/ts$/, "js"));
    const cache = 'import { LRUCache } from "lru-cache";';
    const code = readFileSync(path, "utf8").replace(cache, "const LRUCache = PlantedCache;");
    if (code.includes('"lru-cache"')) throw new Error(`${file} has a cache that was not replaced`);
    writeFileSync(path, code);
  }
  return folder;
}

/** Names the bug behind a compiler's error. */
function blame(folder: string, spans: Span[], error: string): string[] {
  const [, file, line, column, code] = /^(.+?)\((\d+),(\d+)\): error TS(\d+)/.exec(error) ?? [];
  if (!file) return error.trim() ? [error] : [];
  const lines = readFileSync(join(folder, file), "utf8").split("\n");
  const at = lines.slice(0, Number(line) - 1).join("\n").length + Number(column);
  const span = spans.findLast((each) => each.file === file && each.start <= at);
  // A switch around a condition loses the narrowing that the clean code after it relies on.
  const isSyntax = Number(code) < 2000;
  return isSyntax || (span && at < span.end) ? [`${span?.id ?? "build"}: ${error.trimEnd()}`] : [];
}
