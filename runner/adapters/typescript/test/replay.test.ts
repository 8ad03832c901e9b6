import assert from "node:assert/strict";
import { test } from "node:test";
import { type JsonObject, replay } from "../src/index.js";
import { DEFAULT_PROFILE } from "../src/values/profile.js";
import { SECOND } from "../src/values/time.js";
import { identity, reader, registry, UUID } from "./fixtures.js";
import { at, pin, Script } from "./script.js";

const [payer, provider, judge, other] = [identity(1), identity(2), identity(3), identity(4)];
const panel = { members: [other.did] };
const terms = (amount: string) => ({
  parties: [payer.did, provider.did],
  escrow: { required: true, amount, currency: "T" },
  dispute: {
    process_profile: "urn:anp:dispute:optimistic-v1",
    arbiter: judge.did,
    challenge_window: "PT10S",
    evidence_window: "PT10S",
    ruling_deadline: "PT10S",
    bond: { bps_of_escrow: 0 },
    appeal: { allowed: true, appeal_window: "PT10S", panel: pin(panel) },
  },
});

const FORUM = { challenge_window: "PT10S", arbiters: ["j"] };

function executed(
  fundedAt = 0,
  agreed: JsonObject = terms("1"),
  forum: JsonObject = FORUM,
): Script {
  const script = new Script();
  const offer = script.anchor("offer", [payer], { terms: agreed });
  script.anchor("accept", [payer, provider], { accepts_hash: offer });
  script.anchor("execute", [payer], { escrow_id: "e" });
  const parties = [
    { did: payer.did, account: "a" },
    { did: provider.did, account: "b" },
  ];
  const conditions = { payer: "a", provider: "b", ...forum };
  const escrow = { thread_ref: UUID, terms_hash: offer, parties, asset: "T", conditions };
  script.second = fundedAt;
  script.call({ method: "escrow.open", sender: "a", amount: "1000000", ...escrow });
  script.call({ method: "escrow.fund", sender: "a", amount: "1000000" });
  return script;
}

function disputed(): Script {
  const script = executed();
  const claim = { claim: "completion" };
  script.anchor("assert", [provider], claim, (object_hash) => ({
    method: "record.assert",
    sender: "b",
    object_hash,
    ...claim,
  }));
  script.anchor("dispute", [payer], {}, (object_hash) => ({
    method: "record.dispute",
    sender: "a",
    object_hash,
  }));
  return script;
}

test("an execute is void from its funding deadline", () => {
  assert.equal(executed(3599).replay().thread?.state, "EXECUTED");
  assert.equal(executed(3600).replay().thread?.state, "ACCEPTED");
});

test("an amendment takes effect once the escrow matches it", () => {
  const script = executed();
  const amend = script.anchor("amend", [payer, provider], { terms: terms("2") });
  assert.equal(script.replay().thread?.state, "ACCEPTED");
  script.call({ method: "escrow.approve_adjustment", sender: "b", amount: "2000000" });
  script.call({ method: "escrow.adjust", sender: "a", amount: "2000000" });
  const { thread, warnings } = script.replay();
  assert.deepEqual([thread?.state, thread?.terms, warnings], ["EXECUTED", amend, []]);
});

test("an amendment is held against the escrow's conditions, and governs an open dispute", () => {
  const script = disputed();
  const dispute = { ...terms("1").dispute, challenge_window: "PT20S", appeal: { allowed: false } };
  script.anchor("amend", [payer, provider], { terms: { ...terms("1"), dispute } });
  script.second = 10;
  script.anchor("rule", [judge], { outcome: { release_bps: 0, refund_bps: 1e4 } });
  const { thread, warnings } = script.replay();
  assert.deepEqual([thread?.state, warnings], ["FINALIZED", ["executed/conditions"]]);
});

test("a call without its own Object is flagged", () => {
  assert.deepEqual(disputed().replay().warnings, []);
  const script = executed();
  const object_hash = pin(null).hash;
  script.call({ method: "record.assert", sender: "b", object_hash, claim: "completion" });
  assert.deepEqual(script.replay().warnings, ["contract/diverged"]);
});

test("Bytes that do not decode, or units past 128 bits, spoil the whole History", () => {
  assert.throws(() => executed().replay({ objects: [{ base64: "!" }] }), /\/objects\/0/);
  const script = new Script();
  script.call({ method: "escrow.fund", sender: "a", amount: `${2n ** 128n}` });
  assert.throws(() => script.replay(), /\/ledger\/0\/call\/amount/);
});

test("a late arbiter loses its turn to the panel, whose ruling pays", () => {
  const split = { release_bps: 2500, refund_bps: 7500 };
  const ruled = (by: typeof judge) => {
    const script = disputed();
    script.second = 20;
    const basis_anchor = script.anchor("rule", [by], { outcome: split });
    const outcome = { ...split, escrow_id: "e", basis: "ruling", basis_anchor };
    script.anchor("enforce", [by], { outcome }, () => ({
      method: "escrow.settle",
      sender: "j",
      outcome,
    }));
    return script.replay({ artifacts: [panel] });
  };
  assert.equal(ruled(judge).refusals[0], "ruling/by-forum");
  const { thread, balances } = ruled(other);
  assert.equal(thread?.state, "SETTLED");
  assert.deepEqual(balances.map(({ id, amount }) => `${id} ${amount}`).sort(), [
    "a 750000",
    "b 250000",
  ]);
});

test("several deadlines can pass with no entry between them", () => {
  const stateAt = (second: number) => disputed().replay({ now: at(second) }).thread?.state;
  assert.deepEqual([stateAt(29), stateAt(30)], ["CHALLENGED", "FINALIZED"]);
});

test("drawn witnesses vote only after the beacon, and once", () => {
  const pool = { members: [judge.did, other.did] };
  const quorum = { witness_pool: pin(pool), selection: "vrf", n: 2, m: 2, witness_window: "PT1M" };
  const fact = { subject_kind: "event", witnessing: "observed", statement: { claim: "x" } };
  const script = new Script();
  const attestation_hash = script.anchor("attest", [payer], { ...fact, quorum });
  const vote = (by: typeof judge) =>
    script.anchor("witness", [by], { attestation_hash, verdict: "concur" });
  vote(judge);
  script.beacon();
  for (const witness of [judge, judge, other]) vote(witness);
  const { thread, refusals } = script.replay({ artifacts: [pool] });
  assert.deepEqual([thread?.state, refusals], ["WITNESSED", ["witness/invited", "witness/once"]]);
});

test("faulty Objects, credentials and artifacts cost only the entries that need them", () => {
  const script = executed();
  script.objects[2] = { text: '{"suite":"anp-suite-2","type":"receipt","body":null}' };
  script.objects.push({ text: "[" });
  const { thread, refusals } = script.replay({
    credentials: ["", "..", "e30.e30.~"],
    artifacts: ["\ud800"],
  });
  assert.deepEqual([thread?.state, refusals], ["ACCEPTED", ["anchor/available"]]);
});

/** An executed Thread with one milestone, and further members for each side and its milestone. */
function staged(
  agreed: JsonObject,
  stage: JsonObject,
  held: JsonObject,
  tranche: JsonObject,
): Script {
  const { parties, escrow } = terms("1");
  return executed(
    0,
    { parties, escrow, ...agreed, milestones: [{ id: "m", amount: "1", ...stage }] },
    { ...held, milestones: [{ id: "m", amount: "1000000", ...tranche }] },
  );
}

function departs(...sides: Parameters<typeof staged>): boolean {
  const { thread, warnings } = staged(...sides).replay();
  assert.equal(thread?.state, "EXECUTED");
  return warnings.includes("executed/conditions");
}

test("a milestone's own window is compared without a clause, but allows no assert", () => {
  const own = { challenge_window: "PT10S" };
  assert(!departs({}, own, {}, own));
  assert(departs({}, own, {}, {}));
  assert(departs({}, {}, {}, own));

  const script = staged({}, own, FORUM, own);
  const claim = { claim: "completion", milestone: "m" };
  script.anchor("assert", [provider], claim, (object_hash) => ({
    method: "record.assert",
    sender: "b",
    object_hash,
    ...claim,
  }));
  assert.deepEqual(script.replay().refusals, ["assert/needs-clause"]);
});

test("a tranche's due and window may be inherited on either side", () => {
  const [deadline, due] = [{ deadline: at(50) }, { due: at(50) }];
  assert(!departs(deadline, {}, {}, due));
  assert(!departs({}, deadline, due, {}));
  assert(departs(deadline, {}, due, { due: at(51) }));

  const clause = { dispute: terms("1").dispute };
  const own = { challenge_window: "PT10S" };
  assert(!departs(clause, own, FORUM, {}));
  assert(!departs(clause, {}, FORUM, own));
  assert(departs(clause, own, { ...FORUM, challenge_window: "PT11S" }, own));
});

test("a rescinded Thread is erasable once its enforce has counted and its escrow has paid", () => {
  const erasable = ({ objects, ledger, second }: Script) => {
    const history = reader.history({ objects, ledger, now: at(second) });
    const profile = { ...DEFAULT_PROFILE, statusWindow: 10n * SECOND };
    return replay(registry, { ...history, profile }).threads[0]?.erasable;
  };
  const enforced = () => {
    const script = executed();
    const split = { release_bps: 0, refund_bps: 1e4 };
    const basis_anchor = script.anchor("rescind", [payer, provider], { outcome: split });
    assert.equal(erasable(script), false);
    const outcome = { ...split, escrow_id: "e", basis: "mutual_settlement", basis_anchor };
    for (const sender of ["a", "b"]) {
      script.call({ method: "escrow.approve_settlement", sender, outcome });
    }
    script.anchor("enforce", [payer], { outcome }, () => ({
      method: "escrow.settle",
      sender: "a",
      outcome,
    }));
    assert.equal(erasable(script), false);
    return script;
  };

  const paid = enforced();
  paid.second = 10;
  paid.call({ method: "status.finalize", sender: "a" });
  assert.equal(erasable(paid), true);

  const undone = enforced();
  undone.call({ method: "status.challenge", sender: "b" });
  undone.call({ method: "status.resolve", sender: "j", upheld: true });
  assert.equal(erasable(undone), false);
});

test("nobody is invited once a revoke has counted, even by a later draw", () => {
  const pool = { members: [judge.did] };
  const quorum = { witness_pool: pin(pool), selection: "vrf", n: 1, m: 1, witness_window: "PT1M" };
  const fact = { subject_kind: "event", witnessing: "observed", statement: { claim: "x" } };
  for (const drawsFirst of [true, false]) {
    const script = new Script();
    const revokes = script.anchor("attest", [payer], { ...fact, quorum });
    if (drawsFirst) script.beacon();
    script.anchor("revoke", [payer], { revokes });
    script.beacon();
    const { thread } = script.replay({ artifacts: [pool] });
    assert.deepEqual([thread?.state, thread?.witnesses], ["REVOKED", []]);
  }
});

test("a counted revoke closes the witness window of its own attestation only", () => {
  const pool = { members: [judge.did] };
  const quorum = { witness_pool: pin(pool), selection: "vrf", n: 1, m: 1, witness_window: "PT1M" };
  const fact = { subject_kind: "event", witnessing: "observed", statement: { claim: "x" }, quorum };
  const erasable = (script: Script) => script.replay({ artifacts: [pool] }).thread?.erasable;

  const one = new Script();
  const revokes = one.anchor("attest", [payer], fact);
  one.anchor("revoke", [other], { revokes });
  assert.equal(erasable(one), false);
  one.anchor("revoke", [payer], { revokes });
  assert.equal(erasable(one), true);

  const two = new Script();
  two.anchor("attest", [payer], fact);
  two.anchor("revoke", [payer], { revokes: two.anchor("attest", [payer], fact) });
  assert.deepEqual(two.replay({ artifacts: [pool] }).refusals, []);
  assert.equal(erasable(two), false);
  two.second = 60;
  assert.equal(erasable(two), true);
});

const FACT = { subject_kind: "event", witnessing: "observed", statement: { claim: "x" } };

function bound(criteria: JsonObject[], members: JsonObject = {}): Script {
  const script = new Script();
  const acceptance_criteria = criteria.map((each) => ({ kind: "attestation", ...each }));
  const agreed = { parties: [payer.did, provider.did], acceptance_criteria, ...members };
  script.anchor("accept", [payer, provider], {
    accepts_hash: script.anchor("offer", [payer], { terms: agreed }),
  });
  return script;
}

test("terms with criteria and no escrow run to SETTLED without the contract", () => {
  const script = bound([{}], { dispute: terms("1").dispute });
  script.anchor("execute", [payer], { escrow_id: "none" });
  const basis_anchor = script.anchor("assert", [provider], { claim: "completion" });
  assert.equal(script.replay().thread?.erasable, false);
  script.second = 10;
  const outcome = {
    escrow_id: "x",
    basis: "uncontested_assertion",
    basis_anchor,
    release_bps: 1e4,
    refund_bps: 0,
  };
  script.anchor("enforce", [provider], { outcome });
  const { thread, refusals, warnings } = script.replay();
  assert.deepEqual(
    [thread?.state, thread?.erasable, refusals, warnings],
    ["SETTLED", true, [], []],
  );
});

test("an attestation takes the quorum that an agreement asks, and one vote is no quorum", () => {
  const quorum = {
    witness_pool: pin(panel),
    selection: "explicit",
    witness_set: panel.members,
    n: 1,
    m: 1,
    witness_window: "PT1M",
  };
  const script = bound([{ quorum: { ...quorum, m: 2 } }, { quorum }]);
  script.open();
  const attestation_hash = script.anchor("attest", [judge], FACT);
  script.anchor("witness", [other], { attestation_hash, verdict: "concur" });
  const {
    threads: [agreement, notary],
    refusals,
  } = script.replay({ artifacts: [panel] });
  assert.deepEqual([notary?.state, notary?.witnesses, refusals], ["ANCHORED", [other.did], []]);
  assert.deepEqual(
    agreement?.criteria?.map(({ met }) => met),
    [false, true],
  );
});

test("a criterion's revoker revokes for others only if the attestation names it too", () => {
  const revoked = (criterion: JsonObject, body: JsonObject) => {
    const script = bound([criterion, {}]);
    script.open();
    const revokes = script.anchor("attest", [judge], { ...FACT, ...body });
    script.anchor("revoke", [other], { revokes });
    const {
      threads: [agreement, notary],
      refusals,
    } = script.replay();
    return [notary?.state, agreement?.criteria?.map(({ met }) => met), ...refusals];
  };
  const named = { revoker: other.did };
  assert.deepEqual(revoked(named, {}), ["ANCHORED", [false, true]]);
  assert.deepEqual(revoked(named, named), ["REVOKED", [false, false]]);
  assert.deepEqual(revoked({}, named), ["ANCHORED", [true, true], "revoke/by-issuer"]);
});

test("a criterion that cannot be judged says why, and its artifact is named", () => {
  const schema = { $ref: "#" };
  const { thread, unusable } = bound([{ schema: pin(schema) }]).replay({ artifacts: [schema] });
  assert.equal(thread?.criteria?.[0]?.reason, "criterion/schema");
  assert.deepEqual(
    unusable.map(({ place }) => place),
    ["/artifacts/0"],
  );
});
