import assert from "node:assert/strict";
import { test } from "node:test";
import { digest, type JsonObject, settle } from "../src/index.js";
import { reader, UUID } from "./fixtures.js";
import { at } from "./script.js";

type Step = [second: number, sender: string, method: string, members?: JsonObject];

const HASH = digest("sha3-384", null);
const bond = (role: string, amount: string) => ({ bond_id: role, role, amount, asset: "USDT" });
const directive = (basis: string, release_bps: number) => ({
  outcome: {
    escrow_id: "e",
    basis,
    basis_anchor: HASH,
    release_bps,
    refund_bps: 1e4 - release_bps,
  },
});

/** Runs steps on an escrow of 101 units whose provider has asserted completion at second 0. */
function run(steps: Step[], extra: JsonObject = {}, further: JsonObject = {}) {
  const parties = ["payer", "provider"].map((account) => ({ did: `did:x:${account}`, account }));
  const forum = { challenge_window: "PT1M", arbiter_fee: "30", arbiters: ["judge"] };
  const conditions = { payer: "payer", provider: "provider", ...forum, ...further };
  const escrow = { thread_ref: UUID, terms_hash: HASH, parties, asset: "USDT", conditions };
  const opening: Step[] = [
    [0, "payer", "escrow.open", { ...escrow, amount: "101" }],
    [0, "payer", "escrow.fund", { amount: "101" }],
    [0, "provider", "bond.post", bond("asserter", "20")],
    [
      0,
      "provider",
      "record.assert",
      { object_hash: HASH, claim: "completion", bond_id: "asserter" },
    ],
  ];
  const calls = [...opening, ...steps].map(([second, sender, method, members]) => {
    return { method, sender, timestamp: at(second), escrow_id: "e", ...members };
  });
  const result = settle(reader.calls({ calls, ...extra }));
  const amounts = (lines: typeof result.balances) =>
    Object.fromEntries(lines.map((it) => [it.holder === "account" ? it.id : it.holder, it.amount]));
  return {
    accepted: result.calls.slice(opening.length).map(({ accepted }) => accepted),
    balances: amounts(result.balances),
    deficits: amounts(result.deficits),
  };
}

const dispute = (second: number): Step => [
  second,
  "payer",
  "record.dispute",
  { object_hash: HASH },
];
const enforce = (second: number): Step => [
  second,
  "provider",
  "escrow.settle",
  directive("uncontested_assertion", 1e4),
];

test("at every moment exactly one of dispute and enforce is open", () => {
  for (const second of [59, 60, 61]) {
    assert.deepEqual(run([dispute(second)]).accepted, [second < 60]);
    assert.deepEqual(run([enforce(second)]).accepted, [second >= 60]);
  }
});

test("a fee comes from the loser's bond, then its share, and the rest is a deficit", () => {
  const ruled = (bps: number) =>
    run([dispute(1), [2, "judge", "escrow.settle", directive("ruling", bps)]]);
  assert.deepEqual(ruled(5000).balances, { payer: "51", provider: "40", judge: "30" });
  assert.deepEqual(ruled(0).balances, { payer: "101", judge: "20" });
  assert.deepEqual(ruled(0).deficits, { provider: "10" });
});

test("an upheld challenge undoes a settlement and costs its maker the bond", () => {
  const steps: Step[] = [
    enforce(60),
    [61, "payer", "status.challenge"],
    [999, "provider", "status.finalize"],
    [999, "judge", "status.resolve", { upheld: true }],
  ];
  const { accepted, balances } = run(steps, { profile: "iota" });
  assert.deepEqual(accepted, [true, true, false, true]);
  assert.deepEqual(balances, { escrow: "101", payer: "18", burned: "2" });
});

test("a mutual settlement replaces a pending one only once that is challenged", () => {
  const mutual = directive("mutual_settlement", 0);
  const steps: Step[] = [
    enforce(60),
    [61, "payer", "escrow.approve_settlement", mutual],
    [61, "provider", "escrow.approve_settlement", mutual],
    [61, "payer", "escrow.settle", mutual],
    [61, "payer", "status.challenge"],
    [61, "payer", "escrow.settle", mutual],
  ];
  assert.deepEqual(run(steps, { profile: "iota" }).accepted.slice(3), [false, true, true]);
});

test("an adjustment needs an approval, and uses it up", () => {
  const adjust: Step = [1, "payer", "escrow.adjust", { amount: "1" }];
  const approve: Step = [1, "provider", "escrow.approve_adjustment", { amount: "1" }];
  assert.deepEqual(run([adjust, approve, adjust, adjust]).accepted, [false, true, true, false]);
});

test("a slash leaves its remainder in the bond", () => {
  const slash = { ...directive("ruling", 0), bond_id: "notary", harm: "5", harmed: "payer" };
  const post: Step = [1, "x", "bond.post", bond("notary", "50")];
  const { balances } = run([post, dispute(1), [2, "judge", "bond.slash", slash]]);
  assert.deepEqual(balances, { escrow: "101", bonds: "35", payer: "5", judge: "30" });
});

test("deposits stay below 2^128, and a refused one leaves no bond", () => {
  const post = (units: bigint): Step => [1, "x", "bond.post", bond("watcher", `${units}`)];
  assert.deepEqual(run([post(2n ** 128n - 121n), post(2n ** 128n - 122n)]).accepted, [false, true]);
});

test("a first arbiter that did not rule in time does not get its bond back", () => {
  const releases = (further: JsonObject, ruledAt: number[], sender = "judge") => {
    const rulings = ruledAt.map((second) => ({
      thread_ref: UUID,
      object_hash: digest("sha3-384", second),
      timestamp: at(second),
    }));
    const steps: Step[] = [
      [0, "judge", "bond.post", bond("arbiter", "9")],
      dispute(1),
      [11, "panel", "escrow.settle", directive("ruling", 0)],
      [11, sender, "bond.release", { bond_id: "arbiter" }],
    ];
    return run(steps, { rulings }, { arbiters: ["judge", "panel"], ...further }).accepted[3];
  };
  const timed = { ruling_window: "PT10S" };
  assert(releases(timed, [10]));
  assert(!releases(timed, [0, 11], "panel"));
  assert(releases({ ...timed, drawn: true }, []));
  assert(!releases({}, []));
  assert(releases({}, [], "panel"));
  assert(releases({}, [11]));
  assert.throws(() => releases({}, [2, 1]), /rulings/);
});
