import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";
import { readLines } from "../src/harness/lines.js";
import { harnessMethods } from "../src/harness/methods.js";
import { InvalidParams, serve } from "../src/harness/rpc.js";
import type { JsonObject } from "../src/index.js";
import { reader, registry } from "./fixtures.js";

const stream = (...chunks: string[]) => Readable.from(chunks.map((chunk) => Buffer.from(chunk)));
const request = (method: string, params: JsonObject) =>
  JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });

test("joins chunks into lines, and skips a line past the limit", async () => {
  const lines = [];
  for await (const line of readLines(stream("a", "bc\nlo", "ng\nd"), 3)) lines.push(line);
  assert.deepEqual(lines, [Buffer.from("abc"), null, Buffer.from("d")]);
});

test("a bad request is an error, bad input a verdict, and serving goes on", async () => {
  const lines = [
    "{",
    "[]",
    '{"jsonrpc":"2.0","method":"hello"}',
    request("toString", {}),
    request("canonicalize", { input: { base64: "!" } }),
    request("verify", { object: { text: "{}" } }),
    request("canonicalize", { input: { text: '"\u2028"' } }),
  ];
  const outcomes = [];
  for await (const line of serve(harnessMethods(registry, reader), stream(lines.join("\n")))) {
    const { error, result } = JSON.parse(line);
    outcomes.push(error?.code ?? result.verdict);
  }
  assert.deepEqual(outcomes, [-32700, -32600, -32601, -32602, "reject", "accept"]);
});

test("an id comes back as it was written, and params are an object", async () => {
  const lines = [
    '{"jsonrpc":"2.0","params":{"id":1},"id":9007199254740993,"method":"nope"}',
    "\r",
    '{"jsonrpc":"2.0","id":1,"method":"hello","params":"bar"}',
    '{"jsonrpc":"2.0","id":2,"method":"hello","params":[1]}',
  ];
  const answers = [];
  for await (const line of serve(harnessMethods(registry, reader), stream(lines.join("\n")))) {
    answers.push(/"id":(\d+),"error":\{"code":(-\d+)/.exec(line)?.slice(1).join(" "));
  }
  assert.deepEqual(answers, ["9007199254740993 -32601", "1 -32600", "2 -32602"]);
});

test("a History or call list is refused as a whole, with a pointer to its fault", () => {
  const methods = harnessMethods(registry, reader);
  const [early, now] = ["2026-01-01T00:00:00Z", "2026-01-01T00:00:00.000000001Z"];
  const beacon = (timestamp: string) => ({ beacon: { value: "00".repeat(16), timestamp } });
  const history = { objects: [], ledger: [], now };
  const cases: [string, JsonObject, RegExp][] = [
    ["replay", { ...history, ledger: [beacon(now), beacon(early)] }, /^\/ledger\/1 /],
    ["replay", { ...history, ledger: [beacon(now)], now: early }, /^\/now /],
    ["replay", { ...history, ledger: [{}] }, /^\/ledger\/0 /],
    ["replay", { ...history, now: "2026-02-30T00:00:00Z" }, /^\/now /],
    ["replay", { ...history, profile: "../v0.3/suites" }, /^\/profile /],
    ["settle", { calls: [{ method: "escrow.fund" }] }, /^\/calls\/0 /],
    ["settle", { calls: [], profile: {} }, /^\/profile /],
  ];
  for (const [method, params, pointer] of cases) {
    const isExpected = (error: unknown) =>
      error instanceof InvalidParams && pointer.test(error.message);
    assert.throws(() => methods.get(method)?.(params), isExpected, `${pointer}`);
  }
});
