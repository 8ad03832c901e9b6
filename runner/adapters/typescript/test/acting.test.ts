import assert from "node:assert/strict";
import { test } from "node:test";
import { writeDuration, writeTime } from "../src/acting/notation.js";
import { InvalidParams } from "../src/harness/rpc.js";
import type { JsonObject } from "../src/index.js";
import { duration, instant } from "../src/values/time.js";
import { claimsOf, euros, list, mandate } from "./issuer.js";
import { at, pin, uuid } from "./script.js";
import { type Player, player, Stage } from "./stage.js";

const [buyer, seller, judge] = [player(0, "buyer"), player(1, "seller"), player(2, "judge")];
const [owner, agent] = [player(3, "owner"), player(4, "agent", uuid(99))];
const panelist = player(5, "panelist");
const panel = { members: [panelist.as.did] };
const accounts = Object.fromEntries(
  [buyer, seller, judge, panelist].map(({ as, account }) => [as.did, account]),
);
const split = { release_bps: 7000, refund_bps: 3000 };
const TERMS = {
  parties: [buyer.as.did, seller.as.did],
  escrow: { required: true, amount: "100000000000000000000000000.000001", currency: "T" },
  deadline: "2026-01-02T01:00:00.000000001+01:00",
  grace: "PT1H",
  dispute: {
    process_profile: "urn:anp:dispute:optimistic-v1",
    arbiter: judge.as.did,
    challenge_window: "PT10S",
    evidence_window: "PT10S",
    ruling_deadline: "PT10S",
    bond: { bps_of_escrow: 1000 },
    appeal: { allowed: true, appeal_window: "PT10S", panel: pin(panel) },
  },
};

function executed(changes: JsonObject = {}): Stage {
  const stage = new Stage();
  stage.artifacts.push(panel);
  stage.play(buyer, { do: "offer", terms: { ...TERMS, ...changes } });
  for (const party of [buyer, seller]) stage.play(party, { do: "accept" });
  stage.play(buyer, { do: "escrow.open", escrow_id: "e", accounts });
  stage.play(buyer, { do: "execute", escrow_id: "e" });
  stage.play(buyer, { do: "escrow.fund", escrow_id: "e" });
  assert.deepEqual([stage.state, stage.replayed.warnings], ["EXECUTED", []]);
  return stage;
}

/** A cap of 100 EUR and a threshold of 50, for 100 seconds. */
function delegated(constraints: JsonObject = {}): Stage {
  const stage = new Stage();
  const issuer = owner.as.did;
  const granted = claimsOf(mandate(constraints));
  Object.assign(granted.credentialSubject, { principal: issuer, agent: agent.as.did });
  for (const claims of [granted, claimsOf(list(0, 0))]) {
    stage.play(owner, { do: "issue", claims: { ...claims, issuer } });
  }
  return stage;
}

function offerTo(stage: Stage, who: Player, price: JsonObject): string {
  stage.thread = uuid(1000 + stage.ledger.length);
  const terms = { parties: [who.as.did, seller.as.did], price };
  const { hash } = stage.play(seller, { do: "offer", terms });
  stage.play(seller, { do: "accept" });
  return hash;
}

test("a counter-offer changes the latest terms, and a replaced offer is not accepted", () => {
  const stage = new Stage();
  const offer = stage.play(buyer, { do: "offer", terms: TERMS }).hash;
  const changes = JSON.parse('{"grace": null, "__proto__": 1}');
  const [counter] = stage.play(seller, { do: "counter_offer", changes }).objects ?? [];
  const { terms } = JSON.parse(counter?.object.text ?? "").body;
  assert.deepEqual(["grace" in terms, Object.hasOwn(terms, "__proto__")], [false, true]);
  assert.deepEqual(counter?.to, [buyer.as.did]);
  assert.equal(stage.ask(buyer, { do: "accept", of: offer }).reason, "accept/current-head");
  assert.deepEqual(stage.decide(buyer, { wants: "agreement", terms: [offer] }), []);
  assert.equal(stage.play(seller, { do: "receipt", of: offer }).ledger, undefined);
});

test("the bond is the least that the terms ask, rounded up", () => {
  const { ledger } = executed().play(seller, { do: "assert", claim: "completion", bond_id: "b" });
  assert.equal(ledger?.[0]?.call?.amount, "10000000000000000000000000000001");
});

test("a payer waits out the grace and the window to the nanosecond", () => {
  const stage = executed();
  const early = stage.ask(buyer, { do: "assert", claim: "non_performance", bond_id: "b" });
  assert.equal(early.reason, "assert/after-deadline");
  assert.deepEqual(stage.decide(seller, { wants: "due", done: false }), []);
  assert.deepEqual(stage.decide(buyer, { wants: "due", done: false }), [
    "assert 2026-01-02T01:00:00.000000001Z",
    "enforce 2026-01-02T01:00:10.000000001Z",
  ]);
});

test("only a false assert is disputed, and the arbiter takes it to the end", () => {
  const milestone = "__proto__";
  const stage = executed({ milestones: [{ id: milestone, amount: TERMS.escrow.amount }] });
  stage.play(seller, { do: "assert", claim: "completion", milestone, bond_id: "b" });
  assert.deepEqual(stage.decide(buyer, { wants: "due", milestone, done: true }), []);
  assert.equal(stage.decide(buyer, { wants: "due", milestone, done: false }).length, 1);
  stage.play(buyer, { do: "evidence", milestone, evidence: [] });
  assert.deepEqual(stage.decide(judge, { wants: "ruling", milestone, split }), [
    "rule 2026-01-01T00:00:10Z",
    "enforce 2026-01-01T00:00:20Z",
  ]);
  assert.equal(stage.state, "SETTLED");
});

test("after an appeal the panel enforces, and the first arbiter does not", () => {
  const stage = executed();
  stage.play(seller, { do: "assert", claim: "completion", bond_id: "b" });
  stage.play(buyer, { do: "dispute", bond_id: "c" });
  stage.now = at(10);
  stage.play(judge, { do: "rule", split });
  stage.play(buyer, { do: "appeal" });
  stage.play(panelist, { do: "rule", split });
  assert.deepEqual(stage.decide(judge, { wants: "ruling", split }), []);
  stage.play(panelist, { do: "enforce" });
});

test("a co-signed settle or rescind is paid once both have assented", () => {
  for (const type of ["settle", "rescind"]) {
    const stage = executed();
    stage.play(seller, { do: "assert", claim: "completion", bond_id: "b" });
    const of = stage.playTogether(seller, [buyer], { do: type, split }).hash;
    stage.play(seller, { do: "escrow.approve_settlement", of });
    assert.equal(stage.ask(seller, { do: "enforce" }).verdict, "reject");
    stage.play(buyer, { do: "escrow.approve_settlement", of });
    stage.playTogether(seller, [buyer], { do: "enforce" });
  }
});

test("a stale draft, a changed draft and a wrong proof are refused", () => {
  const stage = executed();
  const amend = { do: "amend", changes: { subject: "more" }, signers: [buyer.as, seller.as] };
  const { draft = null } = stage.ask(buyer, amend);
  const proof = stage.ask(seller, { do: "cosign", draft }).proof ?? assert.fail();
  const last = { ...amend, draft, proofs: [proof] };
  assert.equal(stage.ask(buyer, last).verdict, "accept");
  assert.equal(stage.ask(buyer, { ...last, changes: {} }).reason, "act/draft");
  const forged = [{ ...proof, value: "AAAA" }];
  assert.equal(stage.ask(buyer, { ...last, proofs: forged }).verdict, "reject");
  stage.play(seller, { do: "assert", claim: "completion", bond_id: "b" });
  assert.equal(stage.ask(seller, { do: "cosign", draft }).reason, "chain/current-head");
});

test("work starts only if the escrow pays this account on the agreed conditions", () => {
  const stage = executed();
  const performs = (who: Player) => stage.ask(who, { do: "decide", wants: "work" }).performs;
  assert.deepEqual([performs(seller), performs({ ...seller, account: "other" })], [true, false]);
  stage.playTogether(buyer, [seller], { do: "amend", changes: { grace: "PT2H" } });
  assert.equal(performs(seller), false);
});

test("an Agent keeps within its cap, and asks its Principal from the threshold", () => {
  const stage = delegated();
  const wants = (amount: string) => ({
    do: "decide",
    wants: "agreement",
    terms: [offerTo(stage, agent, euros(amount))],
  });
  assert.deepEqual(stage.play(agent, wants("49.99")).asks, []);
  assert.equal(stage.play(agent, wants("100.01")).objects, undefined);
  assert.equal(stage.ask(agent, { do: "accept" }).reason, "mandate/max-value");
  const escalating = wants("50");
  const { asks, hash } = stage.play(agent, escalating);
  assert.deepEqual(asks, [owner.as.did]);
  assert.deepEqual(stage.ask(agent, escalating), { verdict: "accept", asks });
  stage.play(owner, { do: "approve", of: hash });
  assert.deepEqual([stage.state, stage.ask(agent, escalating).asks], ["APPROVED", []]);
});

test("the aggregate cap sums converted agreements over a half-open window", () => {
  const stage = delegated({ aggregate_value: { ...euros("60"), window: "PT20S" }, fx_ref: "fx" });
  stage.artifacts.push({ id: "fx", base: "EUR", rates: { T: "0.5" } });
  for (const price of [euros("40"), { amount: "40", currency: "T" }]) {
    offerTo(stage, agent, price);
    stage.play(agent, { do: "accept" });
  }
  offerTo(stage, agent, euros("0.01"));
  stage.now = at(19);
  assert.equal(stage.ask(agent, { do: "accept" }).reason, "mandate/aggregate");
  stage.now = at(20);
  stage.play(agent, { do: "accept" });
});

test("a notary extends its Thread, and revokes at its target's sequence", () => {
  const stage = new Stage();
  const body = { subject_kind: "event", witnessing: "observed", statement: { claim: "seen" } };
  const of = stage.play(judge, { do: "attest", body }).hash;
  stage.play(judge, { do: "attest", body });
  assert.equal(stage.ask(buyer, { do: "revoke", of }).reason, "revoke/by-issuer");
  stage.play(judge, { do: "revoke", of });
});

test("a bad request is an error, and what would not count is refused", () => {
  const stage = executed();
  assert.throws(() => stage.ask(buyer, { do: "accept", of: 1 }), InvalidParams);
  const stranger = { as: { did: "did:example:x", role: "principal" }, account: "x" };
  assert.throws(() => stage.ask(stranger, { do: "accept" }), InvalidParams);
  assert(stage.ask(buyer, { do: "toString" }).unsupported);
  const refused: JsonObject[] = [
    { do: "terminate" },
    { do: "assert" },
    { do: "issue", claims: { issuer: seller.as.did } },
    { do: "call", call: { method: "escrow.fund" } },
    { do: "call", call: { method: "escrow.cancel", escrow_id: "e" } },
  ];
  for (const each of refused) assert.equal(stage.ask(buyer, each).verdict, "reject");
});

test("times and durations are spelt exactly, to the ends of their range", () => {
  const times = [
    "1969-12-31T23:59:59.5Z",
    "9999-12-31T23:00:00-05:00",
    "0000-01-01T00:00:00+05:00",
  ];
  for (const time of times) assert.equal(instant(writeTime(instant(time))), instant(time));
  const long = 2n * duration("P99999D");
  assert.equal(duration(writeDuration(long) ?? ""), long);
});
