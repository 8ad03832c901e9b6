import assert from "node:assert/strict";
import { test } from "node:test";
import { agree, bond, fund, inPackage, money, open, settle, verdicts } from "./support.js";

const opening = open({
  due: "2026-06-08T09:00:00Z",
  split: { release_bps: 5000, refund_bps: 5000 },
});
const calls = [opening, fund, ...agree];

test("the example's mapping drives a contract of another shape", () => {
  const [opened, funded, paid, swept, bonded, taxed] = settle(
    ["--mapping", inPackage("dist/example/mapping.js")],
    { calls: [opening, ...agree] },
    { calls: [opening, fund] },
    { calls },
    { calls: [opening, fund], sweep: true },
    { calls: [opening, bond] },
    { calls, token: { fee_bps: 100 } },
  );
  assert.deepEqual(verdicts(opened), [true, false, false, false]);
  assert.deepEqual(money(opened), {});
  assert.deepEqual(money(funded), { contract: "1000" });
  assert.deepEqual(money(paid), { "account buyer": "300", "account seller": "700" });
  assert.equal(paid?.result?.deficits, undefined);
  assert.deepEqual(swept, funded);
  assert.deepEqual(bonded?.result, { unsupported: "the mapping has no bond.post" });
  // It trusts a deposit to arrive in full, so the last to collect finds too little.
  assert.deepEqual(money(taxed), { "account buyer": "297", burned: "13", contract: "690" });
});
