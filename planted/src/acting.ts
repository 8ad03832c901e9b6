// Faults in acting. Such a case has several requests, so only the real runner can put it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporary } from "./files.js";
import { culprits, type Quarry } from "./hunt.js";
import type { Request } from "./implementation.js";
import type { Bug } from "./rounds.js";
import { adapter, anpConform, isFailure, outcomes } from "./runner.js";

/** The living bugs are switched on together, for so many cases at a time. */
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
  const isVaried = (id: string) => Number(id.includes("/with/"));
  cases.sort((one, other) => isVaried(one.id) - isVaried(other.id));

  const kills = new Map<string, string>();
  const failing = (bugs: string[], ids: string[]) =>
    [...outcomes(build, bugs, ids)].filter(([, outcome]) => isFailure(outcome)).map(([id]) => id);
  for (const isSpec of [true, false]) {
    const ids = cases.filter(({ tier }) => (tier === "spec") === isSpec).map(({ id }) => id);
    const living = () =>
      quarries.filter((it) => !kills.has(it.id) && (isSpec || !it.mustLoseFull)).map((it) => it.id);
    for (let start = 0; start < ids.length && living().length > 0; start += BATCH) {
      let failed = failing(living(), ids.slice(start, start + BATCH));
      for (let id = failed.shift(); id !== undefined; id = failed.shift()) {
        const trial = (on: string[]) => ({
          passes: !failing(on, [id]).length,
          reached: new Set(on),
        });
        const dead = trial([]).passes ? culprits(trial, living()) : [];
        for (const bug of dead) kills.set(bug, id);
        if (dead.length > 0 && failed.length > 0) failed = failing(living(), failed);
      }
    }
  }
  return kills;
}
