import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, bond, call, fund, HASH, money, open, settle, verdicts } from "./support.js";

const calls = [open(), fund, bond, call("escrow.cancel", "seller")];

test("the bonds that a cancel frees are collected with the withdrawals", () => {
  const [reply] = settle(["--repaired"], { calls });
  assert.deepEqual(verdicts(reply), [true, true, true, true]);
  assert.deepEqual(money(reply), { "account buyer": "1000", "account notary": "500" });
});

test("the contract as written refuses a repair's call", () => {
  const [reply] = settle([], { calls });
  assert.deepEqual(verdicts(reply), [true, true, true, false]);
  assert.deepEqual(money(reply), { "escrow e": "1000", "bonds e": "500" });
});

test("the repaired contract is unmoved by a sweep and by hostile tokens", () => {
  const executes = ["buyer", "seller"].map((party) =>
    call("record.execute", party, { object_hash: HASH, until: "2026-06-02T09:00:00Z" }),
  );
  const paid = [open(), fund, bond, ...executes, ...agree];
  const [waiting, cancelled, swept, calledBack, blocked, taxed] = settle(
    ["--repaired"],
    { calls: [open(), fund, bond], sweep: true },
    { calls, sweep: true },
    { calls: paid, sweep: true },
    { calls: paid, token: { calls_back: true } },
    { calls, token: { blocks: "notary" } },
    { calls: [open(), fund], token: { fee_bps: 100 } },
  );
  const shares = { "account buyer": "300", "account seller": "700" };
  assert.deepEqual(money(waiting), { "escrow e": "1000", "bonds e": "500" });
  assert.deepEqual(money(cancelled), { "account buyer": "1000", "account notary": "500" });
  assert.deepEqual(money(swept), { ...shares, "bonds e": "500" });
  assert.deepEqual(money(calledBack), { ...shares, contract: "500" });
  assert.deepEqual(money(blocked), { "account buyer": "1000", contract: "500" });
  assert.deepEqual(verdicts(taxed), [true, false]);
});
