import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PLANTED, temporary } from "./files.js";
import { anpConform } from "./runner.js";

/** The run in which one campaign first exposes each bug. */
export function exposures(build: string, bugs: string[], flags: string[]): Map<string, number> {
  const folder = temporary();
  const report = join(folder, "exposed.jsonl");
  writeFileSync(report, "");
  const options = ["--jobs", "1", "--timeout", "600", "--out", join(folder, "findings"), ...flags];
  const adapter = [process.execPath, join(PLANTED, "dist/campaign.js"), build, report, ...bugs];
  anpConform(["fuzz", ...options, "--", ...adapter]);
  const lines = readFileSync(report, "utf8").split("\n").filter(Boolean);
  return new Map(lines.map((line) => JSON.parse(line)));
}

/** The heading of the first finding that the real fuzzer makes of this bug alone, within so many. */
export function firstFinding(build: string, bug: string, runs: number, seed: string) {
  const options = ["--runs", `${runs}`, "--seed", seed, "--timeout", "60", "--out", temporary()];
  const clean = [process.execPath, join(PLANTED, "dist/adapter.js"), build];
  const against = ["--against", clean.map((word) => JSON.stringify(word)).join(" ")];
  const told = anpConform(["fuzz", ...options, ...against, "--", ...clean, bug], [0, 1]);
  return /^[A-Z].*\brun \d+\)$/m.exec(told)?.[0];
}
