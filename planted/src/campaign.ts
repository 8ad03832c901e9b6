// Usage: campaign.js BUILD REPORT BUG... An adapter that tries each request with the bugs on. No answer
// steers the fuzzer, so one campaign serves them all. It relays the reference's answers, so that the
// fuzzer finds nothing, shrinks nothing, and makes one request a run.

import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { culprits } from "./hunt.js";
import { answer, load } from "./implementation.js";
import { isObject } from "./pattern.js";
import { BINARY } from "./runner.js";

const ADVISORY = ["reason", "detail", "unusable"];
const SETS = ["threads", "tranches", "witnesses", "balances", "deficits", "warnings"];
/** What the fuzzer compares only if it is given. */
const OPTIONAL = [
  ...["accepted", "delivered", "criteria_met", "erasable", "binding", "terms", "witnessing"],
  ...["suspended", "criteria", "tranches", "witnesses", "balances", "deficits", "warnings"],
];
/** More than all that an implementation may refuse: long numbers, tiny ones and noncharacters. */
const REFUSABLE = /[:[,\s"]-?[\d.]{16}|e-\d{3}|\\u(ffff|fffe|fd[de])|\p{Noncharacter_Code_Point}/iu;

const [build = "", report = "", ...bugs] = process.argv.slice(2);
const methods = await load(build);
const living = new Set(bugs);

/** A result without what the fuzzer does not compare, and with each set in one order. */
function compared(value: unknown, key = ""): unknown {
  if (Array.isArray(value)) {
    if (key === "criteria") return value.map((criterion) => criterion.met);
    if (key === "warnings") return [...new Set(value)].sort();
    const items = value.map((item) => compared(item));
    const id = (item: unknown) => JSON.stringify(isObject(item) ? (item.thread_ref ?? item) : item);
    return SETS.includes(key) ? items.sort((a, b) => (id(a) < id(b) ? -1 : 1)) : items;
  }
  if (!isObject(value)) return value;
  const ignored = "entries" in value ? ADVISORY : [...ADVISORY, "warnings"];
  const names = Object.keys(value).filter((name) => !ignored.includes(name));
  return Object.fromEntries(names.sort().map((name) => [name, compared(value[name], name)]));
}

/** Whether the fuzzer would let `planted` pass, given that it lets `clean`. */
function agrees(clean: unknown, planted: unknown): boolean {
  if (Array.isArray(clean) && Array.isArray(planted)) {
    return clean.length === planted.length && clean.every((it, i) => agrees(it, planted[i]));
  }
  if (!isObject(clean) || !isObject(planted)) return clean === planted;
  const isLeftOut = (name: string) => OPTIONAL.includes(name) && !(name in planted);
  return Object.keys(clean).every((name) => isLeftOut(name) || agrees(clean[name], planted[name]));
}

/** The living bugs that a request exposes. One on which the clean build is wrong exposes none. */
function exposedBy(method: string, params: Record<string, { text?: string }>, right: unknown) {
  const request = { method, params: JSON.stringify(params) };
  const { result, reached } = answer(methods, request, [], living);
  const clean = compared(result);
  if (method !== "sign" && !agrees(clean, compared(right))) return [];
  const mayRefuse = REFUSABLE.test(` ${(params.input ?? params.object)?.text}`);
  const trial = (on: string[]) => {
    const { result, reached } = answer(methods, request, on, living);
    const verdict = isObject(result) && result.verdict;
    // Only the runner can judge a proof, so here any will do.
    const isAllowed = method === "sign" ? verdict === "accept" : verdict === "reject" && mayRefuse;
    return { passes: isAllowed || agrees(clean, compared(result)), reached };
  };
  return culprits(trial, [...reached]);
}

const reference = spawn(BINARY, ["serve"], { stdio: ["pipe", "pipe", "inherit"] });
const responses = createInterface(reference.stdout)[Symbol.asyncIterator]();

async function rightAnswer(line: string, method: string, params: unknown): Promise<unknown> {
  // These two are about who the build is.
  if (method === "hello" || method === "sign") {
    return answer(methods, { method, params: JSON.stringify(params) }, []).result;
  }
  reference.stdin.write(`${line}\n`);
  return JSON.parse((await responses.next()).value).result;
}

let run = 0;
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const result = await rightAnswer(line, method, params);
  if (method !== "hello") {
    run++;
    for (const bug of exposedBy(method, params, result)) {
      living.delete(bug);
      appendFileSync(report, `${JSON.stringify([bug, run])}\n`);
    }
  }
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
}
reference.stdin.end();
