import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, bond, call, faulty, fund, money, open, settle, verdicts } from "./support.js";

const calls = [open(), fund, bond, ...agree];
const PAID = { "account buyer": "300", "account seller": "700" };

test("the reference is unmoved by a sweep and by hostile tokens", () => {
  const [plain, swept, calledBack, blocked, taxed] = settle(
    [],
    { calls },
    { calls, sweep: true },
    { calls, token: { calls_back: true } },
    { calls, token: { blocks: "seller" } },
    {
      calls: [open(), fund, call("escrow.fund", "buyer", { amount: "99" })],
      token: { fee_bps: 100 },
    },
  );
  assert.deepEqual(money(plain), { ...PAID, "bonds e": "500" });
  assert.deepEqual(plain?.result?.deficits, []);
  assert.deepEqual(swept, plain);
  assert.deepEqual(money(calledBack), { ...PAID, contract: "500" });
  assert.equal(calledBack?.result?.deficits, undefined);
  assert.deepEqual(money(blocked), { "account buyer": "300", contract: "1200" });
  // The fee on 99 rounds down to nothing.
  assert.deepEqual(verdicts(taxed), [true, false, true]);
  assert.equal(taxed?.result?.calls?.[1]?.detail, "DepositArrivedShort()");
  assert.deepEqual(money(taxed), { contract: "99" });
});

test("a withdrawal that drains the contract shows", () => {
  const [reply] = settle(faulty("Draining"), { calls });
  assert.deepEqual(money(reply), { "account buyer": "1500" });
});

test("running out of gas is a fault, and the next case is served", () => {
  const [starved, next] = settle(faulty("GasHungry"), { calls }, { calls: [open()] });
  assert.match(starved?.error?.message ?? "", /call 1 \(escrow.fund\): it ran out of gas/);
  assert.deepEqual(verdicts(next), [true]);
});

test("books that do not add up give way to the token's word", () => {
  const [reply] = settle(faulty("LyingBooks"), { calls: [open(), fund] });
  assert.deepEqual(money(reply), {
    contract: "990",
    "account 0x0000000000000000000000000000000000000FEE": "10",
  });
  assert.equal(reply?.result?.deficits, undefined);
});

test("supply that is destroyed counts as burned", () => {
  const [reply] = settle(faulty("Destroying"), { calls: [open(), fund] });
  assert.deepEqual(money(reply), { contract: "990", burned: "10" });
});

test("a deposit out of another's wallet is a fault", () => {
  const [reply] = settle(faulty("WrongWallet"), { calls });
  assert.match(reply?.error?.message ?? "", /took tokens from seller/);
});

test("only a sweep finds a function that pays a stranger", () => {
  const [plain, swept] = settle(faulty("OpenRescue"), { calls }, { calls, sweep: true });
  assert.deepEqual(money(plain), { ...PAID, "bonds e": "500" });
  assert.deepEqual(money(swept), { ...money(plain), "account stranger": "1" });
  assert.match(swept?.result?.detail ?? "", /rescue\("0x\w{64}", "0x\w{40}", "1"\)/);
});

test("only a token that calls back finds re-entrancy", () => {
  const [plain, calledBack] = settle(
    faulty("Reentrant"),
    { calls },
    { calls, token: { calls_back: true } },
  );
  assert.deepEqual(money(plain), { ...PAID, "bonds e": "500" });
  assert.equal(money(calledBack)["account buyer"], "600");
});

test("only a token that blocks finds that payments are pushed", () => {
  const [plain, blocked] = settle(
    faulty("Pushing"),
    { calls },
    { calls, token: { blocks: "seller" } },
  );
  assert.deepEqual(money(plain), { ...PAID, "bonds e": "500" });
  assert.equal(verdicts(blocked)?.at(-1), false);
  assert.deepEqual(money(blocked), { contract: "1500" });
});

test("a sweep copes with a case that has refusals", () => {
  const [reply] = settle([], { calls: [open(), open(), fund, fund], sweep: true });
  assert.deepEqual(verdicts(reply), [true, false, true, false]);
  assert.deepEqual(money(reply), { "escrow e": "1000" });
});
