import assert from "node:assert/strict";
import { test } from "node:test";
import { call, fund, HASH, open, replies, request, settle, verdicts } from "./support.js";

const at = (timestamp: string, step: object) => ({ ...step, timestamp });

test("a bad request gets its error, and the bridge carries on", () => {
  const answers = replies(
    [],
    [
      "{",
      "",
      "[]",
      JSON.stringify({ jsonrpc: "2.0", method: "hello" }),
      request("replay", {}),
      request("settle", { calls: [{ ...fund, amount: `${2n ** 128n}` }] }),
      request("settle", { calls: [at("2026-02-30T00:00:00Z", fund)] }),
      request("settle", { calls: [open({ challenge_window: "P3DT" })] }),
      request("settle", { calls: [], profile: "../harness/calls" }),
      `${request("hello", { harness: 1 })}\r`,
    ],
  );
  assert.deepEqual(
    answers.map((answer) => answer.error?.code),
    [-32700, -32600, -32601, -32602, -32602, -32602, -32602, undefined],
  );
  assert.match(answers[3]?.error?.message ?? "", /calls\[0\]\.amount/);
  assert.deepEqual(answers.at(-1)?.result?.capabilities, ["settlement", "small-claims", "tokens"]);
});

test("times are put on the chain exactly, or not at all", () => {
  const claim = call("record.assert", "buyer", { object_hash: HASH, claim: "non_performance" });
  const opening = [open({ due: "9999-01-01T00:00:00.75Z" }), fund];
  const [shared, mixed, backwards, ancient, leap] = settle(
    [],
    {
      calls: [
        ...opening.map((step) => at("2026-06-01T09:00:00.5Z", step)),
        at("9999-01-01T00:00:00.500Z", claim),
        at("9999-01-01T01:00:01.5+01:00", claim),
      ],
    },
    { calls: [open(), at("2026-06-01T09:00:00.5Z", fund)] },
    { calls: [open(), at("2026-06-01T08:00:00Z", fund)] },
    { calls: [at("1969-01-01T00:00:00Z", open())] },
    {
      calls: [at("2026-06-30T23:59:60Z", open()), at("2026-06-30T23:59:59Z", fund)],
      profile: "evm",
    },
  );
  assert.deepEqual(verdicts(shared), [true, true, false, true]);
  assert.match(mixed?.result?.unsupported ?? "", /fraction of a second/);
  assert.match(backwards?.result?.unsupported ?? "", /backwards/);
  assert.match(ancient?.result?.unsupported ?? "", /before any block/);
  assert.deepEqual(verdicts(leap), [true, true]);
});
