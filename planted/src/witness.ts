import nodeCrypto from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { isInActing, requestsIn } from "./acting.js";
import { buildWith } from "./build.js";
import { temporary } from "./files.js";
import { answer, load, type Methods, type Request, withOwnDid } from "./implementation.js";
import { isObject } from "./pattern.js";
import type { Bug } from "./rounds.js";
import { anpConform } from "./runner.js";
import { DEFAULT_SUITE } from "./suite.js";

/** No case compares these, so a bug that changes nothing else is equivalent. */
const ADVISORY = ["reason", "detail", "unusable"];

/** Whether each bug applies, has sound types, and changes the answer to its witness. */
export async function check(rounds: Bug[][]): Promise<boolean> {
  // Signatures and ids are random, so any two answers to `sign` or `act` would differ.
  crypto.getRandomValues = (bytes) => bytes;
  nodeCrypto.randomUUID = () => "00000000-0000-4000-8000-000000000000";
  syncBuiltinESMExports();
  const pristine = await load(buildWith([]));
  let holding = 0;
  for (const bugs of rounds) {
    const build = buildWith(bugs, true);
    const methods = await load(build);
    for (const bug of bugs) {
      try {
        const requests = isInActing(bug) ? requestsIn(bug.scenario ?? {}, build) : [requestOf(bug)];
        const changes = requests.map((request) => changeIn(request, bug, methods, pristine));
        if (!changes.some(({ isReached }) => isReached))
          throw new Error("its witness reaches none of its edits");
        const change = changes.find(({ change }) => change)?.change;
        if (!change) throw new Error("its witness is answered as by the clean build");
        console.log(`ok    ${bug.id}: ${change}`);
        holding++;
      } catch (error) {
        console.log(`FAIL  ${bug.id}: ${(error as Error).message}`);
      }
    }
  }
  console.log(`${holding} of ${rounds.flat().length} witnesses hold`);
  return holding === rounds.flat().length;
}

function changeIn(request: Request, bug: Bug, methods: Methods, pristine: Methods) {
  if (request.method === "sign")
    request.params = withOwnDid(methods, request.params, DEFAULT_SUITE);
  const clean = answer(methods, request, []).result;
  if (isObject(clean) && clean.error) throw new Error(`its witness gives ${clean.error}`);
  const drift = difference(answer(pristine, request, []).result, clean, []);
  if (drift) throw new Error(`an edit of this round acts while switched off: ${drift}`);
  const { result, reached } = answer(methods, request, [bug.id]);
  const change = difference(clean, result, bug.breaks === "convention" ? [] : ["warnings"]);
  return { change, isReached: reached.has(bug.id) };
}

function requestOf({ scenario, request, respell }: Bug): Request {
  const params = scenario ? historyOf(scenario) : JSON.stringify(request?.params ?? {});
  const respelt = (respell ?? []).reduce(
    (text, { pattern, as }) => text.replace(new RegExp(pattern, "g"), as),
    params,
  );
  if (respell && respelt === params) throw new Error("`respell` changes nothing");
  return { method: request?.method ?? "replay", params: respelt };
}

/** Playing also holds the scenario's expectations against the reference. */
function historyOf(scenario: object): string {
  const folder = temporary();
  const [story, history] = [join(folder, "witness.yaml"), join(folder, "history.json")];
  const text = JSON.stringify({ format: 1, ...scenario }, null, 1);
  writeFileSync(story, text);
  try {
    anpConform(["play", "--quiet", story, "--history", history]);
  } catch (error) {
    // The author never sees that file, so a line's text says more than its number.
    const lines = text.split("\n");
    const quote = (_: string, n: string) =>
      `at \`${lines
        .slice(Number(n) - 1, Number(n) + 1)
        .join("")
        .replace(/\s+/g, " ")
        .trim()}\``;
    throw new Error((error as Error).message.replace(/\S*witness\.yaml:(\d+)(:\d+)?/g, quote));
  }
  return JSON.stringify(JSON.parse(readFileSync(history, "utf8")));
}

/** The first place where two results differ, in words. */
function difference(
  clean: unknown,
  planted: unknown,
  ignored: string[],
  path = "",
): string | undefined {
  if (isObject(planted) && planted.error) return `it throws ${planted.error}`;
  if (typeof clean !== "object" || typeof planted !== "object" || !clean || !planted) {
    const [was, is] = [clean, planted].map((it) => JSON.stringify(it)?.slice(0, 80) ?? "absent");
    return clean === planted ? undefined : `${path} is ${is}, not ${was}`;
  }
  return Object.keys({ ...clean, ...planted })
    .filter((key) => !ADVISORY.includes(key) && !ignored.includes(key))
    .map((key) =>
      difference(Reflect.get(clean, key), Reflect.get(planted, key), ignored, `${path}/${key}`),
    )
    .find((found) => found !== undefined);
}
