import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { huntActing, isInActing } from "./acting.js";
import { buildWith } from "./build.js";
import { PLANTED, readJson, temporary } from "./files.js";
import { exposures, firstFinding } from "./fuzz.js";
import { hunt, type Quarry } from "./hunt.js";
import { allRounds, type Bug, readBugs } from "./rounds.js";
import { anpConform, isFailure, outcomes } from "./runner.js";
import { readIndex } from "./suite.js";
import { check } from "./witness.js";

const USAGE = `Usage: planted/run COMMAND [ROUND | ROUND/BUG]... [OPTIONS]

  check     Apply the edits, check their types, and verify each witness. Reads no case
  score     Score the suite against the bugs       --export DIR  --json FILE  --alone  --save
  mutants   Score it against Stryker's mutants     --export DIR  --json FILE  --alone  --sample N  --seed S
  fuzz      Score the fuzzer against the bugs      --runs N  --seed S  --json FILE  --sample N
  confirm   Repeat saved kills by the real runner  --sample N  --seed S

With no round named, all are taken. planted/README.md explains the options.`;

const OPTIONS = {
  export: { type: "string" },
  json: { type: "string" },
  alone: { type: "boolean" },
  save: { type: "boolean" },
  runs: { type: "string" },
  sample: { type: "string" },
  seed: { type: "string" },
} as const;

type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"];

/** What is scored, and the score to which it counts. */
type Scored = Quarry & { description: string; group: string; isActing?: boolean };

const KILLS = join(PLANTED, "kills.json");

async function main(): Promise<boolean> {
  const { values: options, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [command, ...named] = positionals;
  const rounds = () => (named.length > 0 ? named : allRounds()).map(readBugs);
  const bugs = () => [...new Map(rounds().flatMap((it) => it.map((b) => [b.id, b]))).values()];
  // A pass takes minutes, so a path that cannot be written should fail before it.
  if (options.json) writeFileSync(options.json, "");
  switch (command) {
    case "check":
      return check(rounds());
    case "score":
      return scoreBugs(bugs(), options);
    case "mutants":
      return scoreMutants(options);
    case "fuzz":
      return scoreFuzzer(
        bugs().filter((bug) => !isInActing(bug)),
        options,
      );
    case "confirm":
      return confirm(bugs(), options);
    default:
      throw new Error(USAGE);
  }
}

async function scoreBugs(bugs: Bug[], options: Options): Promise<boolean> {
  const scored = bugs.map((bug) => {
    const { id, round, description, breaks } = bug;
    const mustLoseFull = breaks !== "convention";
    const group = `round ${round}, against ${mustLoseFull ? "the text" : "a convention"}`;
    return {
      id,
      description: `${description} (${breaks})`,
      mustLoseFull,
      group,
      isActing: isInActing(bug),
    };
  });
  const { kills, failingClean } = await score(buildWith(bugs), scored, options);
  if (options.save) {
    const others = [...savedKills()].filter(([id]) => !bugs.some((bug) => bug.id === id));
    writeJson(KILLS, Object.fromEntries([...others, ...kills].sort()));
  }
  return failingClean.length === 0;
}

async function scoreMutants(options: Options): Promise<boolean> {
  // Stryker takes a second to load, which the other commands can save.
  const { folder, mutants } = await (await import("./mutants.js")).buildMutants();
  const group = `mutants drawn from ${mutants.length} with seed ${options.seed ?? 1}`;
  const scored = sample(mutants, options, 200).map((it) => ({ ...it, mustLoseFull: false, group }));
  return (await score(folder, scored, options)).failingClean.length === 0;
}

async function score(build: string, scored: Scored[], options: Options) {
  const folder = options.export ?? temporary();
  const [acting, others] = [
    scored.filter((it) => it.isActing),
    scored.filter((it) => !it.isActing),
  ];
  // With nothing to hunt there, only the suite's digest is needed.
  const quick = others.length > 0 ? [] : ["--quick"];
  if (!options.export) anpConform(["vectors", "export", ...quick, folder]);
  const { suite_digest } = readIndex(folder);
  const found = await hunt(build, folder, others, options.alone ?? false);
  const { kills, reached, failingClean } = found;
  for (const [id, killer] of huntActing(build, acting)) kills.set(id, killer);
  for (const { id } of acting) reached.add(id);

  const rows = scored.map(({ id, description, group }) => {
    return { id, description, group, reached: reached.has(id), killed_by: kills.get(id) ?? null };
  });
  const scores = [...new Set(rows.map(({ group }) => group))].sort().map((group) => {
    const members = rows.filter((row) => row.group === group);
    return { group, killed: members.filter((row) => row.killed_by).length, of: members.length };
  });
  for (const { id, killed_by } of rows)
    if (killed_by) console.log(`killed     ${id}: ${killed_by}`);
  for (const { id, description, reached, killed_by } of rows) {
    if (!killed_by) console.log(`${reached ? "SURVIVED " : "UNREACHED"}  ${id}: ${description}`);
  }
  for (const id of failingClean) console.log(`UNUSABLE   ${id} fails with every bug off`);
  for (const { group, killed, of } of scores) {
    console.log(`${group}: ${killed} of ${of} killed (${((100 * killed) / of).toFixed(1)}%)`);
  }
  if (options.json) {
    writeJson(options.json, { suite_digest, scores, bugs: rows, failing_clean: failingClean });
  }
  return found;
}

/** Gives whether the real fuzzer, given each of a sample of the exposed bugs alone, finds it too. */
function scoreFuzzer(bugs: Bug[], options: Options): boolean {
  const { seed = "0", runs } = options;
  const build = buildWith(bugs);
  const ids = bugs.map(({ id }) => id);
  const exposed = exposures(build, ids, ["--seed", seed, ...(runs ? ["--runs", runs] : [])]);
  const rows = bugs.map(({ id, breaks }) => ({ id, breaks, run: exposed.get(id) ?? null }));
  if (options.json) writeJson(options.json, { seed, bugs: rows });
  for (const [id, run] of exposed) console.log(`exposed    ${id}: run ${run}`);
  for (const { id, description } of bugs) {
    if (!exposed.has(id)) console.log(`SURVIVED   ${id}: ${description}`);
  }
  const share = ((100 * exposed.size) / bugs.length).toFixed(1);
  const median = [...exposed.values()][exposed.size >> 1] ?? 0;
  console.log(
    `${exposed.size} of ${bugs.length} exposed (${share}%), half of them by run ${median}`,
  );

  const found = [...exposed].map(([id, run]) => ({ id, run }));
  const verdicts = sample(found, options, 3).map(({ id, run }) => {
    const finding = firstFinding(build, id, run, seed);
    console.log(`${finding ? "ok  " : "FAIL"}  ${id}: ${finding ?? "no finding"}`);
    return finding !== undefined;
  });
  return !verdicts.includes(false);
}

/** Whether the real runner fails each sampled bug on its saved case, which the clean build passes. */
function confirm(bugs: Bug[], options: Options): boolean {
  const kills = savedKills();
  const dead = bugs.flatMap(({ id }) => (kills.has(id) ? { id, by: kills.get(id) ?? "" } : []));
  const sampled = sample(dead, options, 10);
  if (sampled.length === 0) throw new Error("no kill is saved; run `score --save`");
  const build = buildWith(bugs);
  const clean = outcomes(build, [], [...new Set(sampled.map(({ by }) => by))]);
  const verdicts = sampled.map(({ id, by }) => {
    const planted = clean.has(by) ? outcomes(build, [id], [by]).get(by) : undefined;
    const holds = clean.get(by) === "pass" && isFailure(planted);
    const seen = `clean ${clean.get(by) ?? "missing"}, planted ${planted ?? "missing"}`;
    console.log(`${holds ? "ok  " : "FAIL"}  ${id}: ${by}: ${seen}`);
    return holds;
  });
  return !verdicts.includes(false);
}

/** The items whose ids hash lowest with the seed, which is the same on every machine. */
function sample<T extends { id: string }>(items: T[], options: Options, usual: number): T[] {
  const { sample: size = `${usual}`, seed = "1" } = options;
  if (!/^[1-9]\d*$/.test(size)) throw new Error("--sample takes a positive whole number");
  return items
    .map((item) => ({ item, lot: createHash("sha256").update(`${seed} ${item.id}`).digest() }))
    .sort((a, b) => a.lot.compare(b.lot))
    .slice(0, Number(size))
    .map(({ item }) => item);
}

function savedKills(): Map<string, string> {
  return new Map(existsSync(KILLS) ? Object.entries(readJson<Record<string, string>>(KILLS)) : []);
}

function writeJson(path: string, value: unknown): void {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
