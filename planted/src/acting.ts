// Faults in acting. Such a case has several requests, so only the real runner can put it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporary } from "./files.js";
import type { Quarry } from "./hunt.js";
import type { Request } from "./implementation.js";
import type { Bug } from "./rounds.js";
import { adapter, anpConform, isFailure, outcomes } from "./runner.js";

/** A bug is put to so many cases at a time, until one kills it. */
const BATCH = 64;

export function isInActing(bug: Bug): boolean {
  return bug.scenario?.as !== undefined;
}

/** All that the clean build is asked in a story, which it must pass. */
export function requestsIn(scenario: object, build: string): Request[] {
  const folder = temporary();
  const [story, record] = [join(folder, "witness.yaml"), join(folder, "requests.jsonl")];
  writeFileSync(story, JSON.stringify({ format: 1, ...scenario }, null, 1));
  const env = { ...process.env, PLANTED_RECORD: record };
  anpConform(["play", "--quiet", story, "--", ...adapter(build, [])], [0], env);
  const lines = readFileSync(record, "utf8").trim().split("\n");
  return lines.map((params) => ({ method: "act", params }));
}

/** The case that kills each. A bug against the text dies only on a `spec` case. */
export function huntActing(build: string, quarries: Quarry[]): Map<string, string> {
  const listing = anpConform(["run", "--list", "--capability", "acting"]).trim().split("\n");
  const cases = listing.map((line) => line.split("\t")).map(([id = "", , tier]) => ({ id, tier }));
  const kills = new Map<string, string>();
  for (const { id: bug, mustLoseFull } of quarries) {
    const ids = cases.filter(({ tier }) => !mustLoseFull || tier === "spec").map(({ id }) => id);
    for (let start = 0; start < ids.length && !kills.has(bug); start += BATCH) {
      const found = [...outcomes(build, [bug], ids.slice(start, start + BATCH))];
      const [killer] = found.find(([, outcome]) => isFailure(outcome)) ?? [];
      if (killer && outcomes(build, [], [killer]).get(killer) === "pass") kills.set(bug, killer);
    }
  }
  return kills;
}
