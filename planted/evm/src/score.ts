// Puts the suite to the bugs, through the real runner and the real bridge.
import { join } from "node:path";
import { readJson, temporary } from "../../src/files.js";
import { anpConform, isFailure } from "../../src/runner.js";
import type { Bug } from "./bugs.js";
import { bridgeWith, sourcesWith } from "./contract.js";

interface Row {
  id: string;
  tier: string;
  outcome: string;
  inherited?: boolean;
}

/** Some of the cases, and how many living bugs share a build for them. */
interface Pass {
  select: string[];
  together: number;
}

const SHARDS = 8;

/** The cheap cases come first. The shards are the whole suite, with fewer bugs alive for each. */
const SUITE: Pass[] = [
  { select: ["--quick"], together: 8 },
  { select: ["--only", "bare/token/*"], together: Infinity },
  ...Array.from({ length: SHARDS }, (_, index) => ({
    select: ["--shard", `${index + 1}/${SHARDS}`],
    together: Infinity,
  })),
];

/** Scores the suite, or the stories in `folder`. It is false if the score cannot be trusted. */
export function score(bugs: Bug[], folder?: string): boolean {
  const source = folder === undefined ? [] : ["--cases", folder];
  const passes = folder === undefined ? SUITE : [{ select: [], together: 1 }];
  const retry = (planted: Bug[], rows: Row[]) =>
    rows.length === 0 ? [] : run(planted, [...source, ...rows.flatMap(({ id }) => ["--only", id])]);

  const killers = new Map<Bug, Row>();
  const undecided = new Map<Bug, Row>();
  for (const { select, together } of passes) {
    const living = bugs.filter((bug) => !killers.has(bug));
    for (const group of groupsOf(living, together)) {
      const suspects = run(group, [...source, ...select]).filter(fails);
      for (const bug of group) {
        const failures = group.length === 1 ? suspects : retry([bug], suspects).filter(fails);
        const [killer, fault] = [failures.find(isWrongAnswer), failures.find(isFault)];
        if (killer) killers.set(bug, killer);
        else if (fault) undecided.set(bug, fault);
      }
      console.error(`${[...source, ...select].join(" ")}: ${killers.size} killed so far`);
    }
  }

  const clean = retry([], [...killers.values()]);
  const passed = new Set(clean.filter(({ outcome }) => outcome === "pass").map(({ id }) => id));
  let [killed, isSound] = [0, true];
  for (const bug of bugs) {
    const [killer, fault] = [killers.get(bug), undecided.get(bug)];
    if (killer && passed.has(killer.id)) {
      console.log(`killed    ${bug.name}: ${killer.id} (${killer.tier})`);
      killed++;
    } else if (killer || fault) {
      const why = killer
        ? `the clean contract does not pass ${killer.id}`
        : `${fault?.outcome} on ${fault?.id}`;
      console.log(`UNDECIDED ${bug.name}: ${why}`);
      isSound = false;
    } else {
      console.log(`SURVIVED  ${bug.name} (${bug.breaks}): ${bug.description}`);
    }
  }
  console.log(`${killed} of ${bugs.length} killed (${Math.round((100 * killed) / bugs.length)}%)`);
  return isSound;
}

const fails = (row: Row) => isFailure(row.outcome);

/** An inherited failure is its twin's, which may have been a crash. */
const isWrongAnswer = (row: Row) => row.outcome === "fail" && !row.inherited;

const isFault = (row: Row) => row.outcome !== "fail";

/** Groups of at most `size` bugs, whose edits do not overlap. */
function groupsOf(bugs: Bug[], size: number): Bug[][] {
  const groups: Bug[][] = [];
  for (const bug of bugs) {
    const group = groups.find((others) => others.length < size && fit([...others, bug]));
    if (group) group.push(bug);
    else groups.push([bug]);
  }
  return groups;
}

/** An edit that lies within another's text applies in one order only. */
function fit(bugs: Bug[]): boolean {
  try {
    sourcesWith(bugs);
    sourcesWith(bugs.toReversed());
    return true;
  } catch {
    return false;
  }
}

function run(bugs: Bug[], select: string[]): Row[] {
  const report = join(temporary(), "report.json");
  const options = ["--strict", "--jobs", "1", "--timeout", "120", "--report", report];
  const output = anpConform(
    ["run", ...options, ...select, "--", process.execPath, ...bridgeWith(bugs)],
    [0, 1],
  );
  const { ending, cases } = readJson<{ ending: string; cases: Row[] }>(report);
  if (ending !== "finished") throw new Error(`a run did not finish:\n${output}`);
  return cases;
}
