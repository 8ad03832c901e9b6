import { answer, load, type Methods, withOwnDid } from "./implementation.js";
import { matches } from "./pattern.js";
import { isFailure, outcomes } from "./runner.js";
import { type Case, readCases } from "./suite.js";

/** A bug or a mutant. One against the text dies only if it loses `full`. */
export type Quarry = { id: string; mustLoseFull: boolean };

export interface Hunt {
  /** The case on which each died. */
  kills: Map<string, string>;
  /** Those whose switches some case that could kill them reached. */
  reached: Set<string>;
  /** The cases that fail with every bug off, and so kill nothing. */
  failingClean: string[];
}

type Trial = (on: string[]) => { passes: boolean; reached: ReadonlySet<string> };

/** Makes one pass over an export. With `alone`, no two bugs are ever on together. */
export async function hunt(build: string, folder: string, quarry: Quarry[], alone: boolean) {
  const methods = await load(build);
  const found: Hunt = { kills: new Map(), reached: new Set(), failingClean: [] };
  const living = new Map(quarry.map(({ id, mustLoseFull }) => [id, mustLoseFull]));
  const canDie = (id: string, { losesFullBy }: Case) => losesFullBy || !living.get(id);
  const kill = (id: string, by: Case) => {
    found.kills.set(id, (living.get(id) && by.losesFullBy) || by.id);
    living.delete(id);
  };

  const signing = new Map<Case, string[]>();
  let count = 0;
  for (const each of readCases(folder)) {
    if (living.size === 0) break;
    if (++count % 1000 === 0) console.error(`${count} cases, ${living.size} alive`);
    if (![...living.keys()].some((id) => canDie(id, each))) continue;
    const trial = trialOf(methods, each, new Set(living.keys()));
    const clean = trial([]);
    if (!clean.passes) {
      found.failingClean.push(each.id);
      continue;
    }
    const suspects = [...clean.reached].filter((id) => canDie(id, each));
    for (const id of suspects) found.reached.add(id);
    if (each.method === "sign") {
      signing.set(each, suspects);
      continue;
    }
    const groups = alone ? suspects.map((id) => [id]) : [suspects];
    for (const id of groups.flatMap((group) => culprits(trial, group))) kill(id, each);
  }

  // Only the runner can judge a proof, since it adds the co-signers'.
  for (const id of living.keys()) {
    const cases = [...signing].filter(([, suspects]) => suspects.includes(id)).map(([it]) => it);
    if (cases.length === 0) continue;
    const ids = cases.map((each) => each.id);
    const planted = outcomes(build, [id], ids);
    const by = cases.find((each) => isFailure(planted.get(each.id)));
    if (by && outcomes(build, [], [by.id]).get(by.id) === "pass") kill(id, by);
    else if (by) found.failingClean.push(by.id);
  }
  return found;
}

/** Those of a group that fail the case by themselves. */
export function culprits(trial: Trial, group: string[]): string[] {
  if (group.length === 0) return [];
  const { passes, reached } = trial(group);
  if (passes) {
    // One bug's branch may go around another's switch.
    const bypassed = group.filter((id) => !reached.has(id));
    return bypassed.length < group.length ? culprits(trial, bypassed) : [];
  }
  if (group.length === 1) return group;
  const half = group.length >> 1;
  return [...culprits(trial, group.slice(0, half)), ...culprits(trial, group.slice(half))];
}

function trialOf(methods: Methods, { method, suite, read }: Case, living: Set<string>): Trial {
  const { params, expect } = read();
  const own = method === "sign" ? withOwnDid(methods, params, suite) : params;
  return (on) => {
    const { result, reached } = answer(methods, { method, params: own }, on, living);
    return { passes: matches(expect, result), reached };
  };
}
