import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Json, JsonObject } from "../src/index.js";
import { identity } from "./fixtures.js";
import {
  agent,
  encode,
  euros,
  issue,
  list,
  mandate,
  offered,
  principal,
  refusal,
  seller,
} from "./issuer.js";
import { at, pin, Script, type Signatory, uuid } from "./script.js";

test("the cap is inclusive and exact, whatever the issuer's algorithm", () => {
  for (const alg of ["EdDSA", "ML-DSA-44"]) {
    const issuer = identity(5, alg);
    const credentials = [mandate({}, issuer), list(0, 0, issuer)];
    assert.equal(refusal(credentials, "100.00"), undefined);
    assert.equal(refusal(credentials, "100.000000000000000000000001"), "mandate/max-value");
  }
});

test("an accept at the threshold binds only with the Principal's approve", () => {
  const credentials = [mandate(), list(0, 0)];
  const { script, offer } = offered("50");
  script.anchor("accept", [agent, seller], { accepts_hash: offer });
  assert.equal(script.replay({ credentials }).thread?.binding, false);
  script.anchor("approve", [principal], { approves_hash: offer });
  assert.equal(script.replay({ credentials }).thread?.state, "APPROVED");
});

test("revocation is final and not retroactive, and no list means no authority", () => {
  assert.equal(refusal([mandate(), list(0, 0x02), list(11, 0x40)]), undefined);
  assert.equal(refusal([mandate(), list(0, 0x40), list(5, 0)]), "status/revoked");
  assert.equal(refusal([mandate(), list(0, 0, seller)]), "status/known");
});

test("the issuer's credential with a list's id but not its shape is an unreadable list", () => {
  const encodedList = gzipSync(Buffer.alloc(16 << 10)).toString("base64url");
  const shapes: [string, Json][] = [
    ["Other", { statusPurpose: "revocation", encodedList }],
    ["BitstringStatusListCredential", { id: agent.did }],
    ["BitstringStatusListCredential", 0.5],
  ];
  for (const [type, credentialSubject] of shapes) {
    const claims = { id: "urn:list", credentialSubject };
    const dated = { ...claims, validFrom: at(5) };
    const beside = (...tokens: string[]) => refusal([mandate(), list(0, 0), ...tokens]);
    assert.equal(beside(issue(type, dated)), "status/known");
    assert.equal(beside(issue(type, dated), list(6, 0)), undefined);
    assert.equal(beside(issue(type, dated, seller)), undefined);
    assert.equal(beside(issue(type, claims), list(6, 0)), "status/known");
  }
});

test("an Agent cannot hide a tighter cap, even by passing an SD-JWT off as a JWS", () => {
  const disclosure = encode(["salt", "per_scope", { contracting: { max_value: euros("2") } }]);
  const jws = mandate({ _sd: [createHash("sha256").update(disclosure).digest("base64url")] });
  const presented = (token: string, amount: string) => refusal([token, list(0, 0)], amount);
  assert.equal(presented(`${jws}~${disclosure}~`, "2"), undefined);
  assert.equal(presented(`${jws}~${disclosure}~`, "3"), "mandate/max-value");
  for (const token of [`${jws}~`, jws]) assert.equal(presented(token, "3"), "credential/disclosed");
});

function revokeRefusals(token: string, by: Signatory[], others: string[] = []) {
  const [jws = ""] = token.split("~");
  const script = new Script();
  // An attachment takes the head's sequence, and a Script starts with no head.
  script.anchor("offer", [seller], { terms: { parties: [seller.did, agent.did] } });
  script.anchor("revoke", by, {
    revokes: `sha3-384:${createHash("sha3-384").update(jws).digest("hex")}`,
  });
  return script.replay({ credentials: [token, ...others, list(0, 0)] }).refusals;
}

test("only the issuer in person revokes a mandate, and no signer's authority is read", () => {
  const token = mandate({ allowed_actions: ["revoke"] });
  assert.deepEqual(revokeRefusals(token, [agent]), ["revoke/by-issuer"]);
  assert.deepEqual(revokeRefusals(token, [principal, { ...seller, mandate: uuid(98) }]), []);
});

test("a revoke needs a mandate that is well-formed, disclosed and without a namesake", () => {
  const hiding = `${mandate({ _sd: [createHash("sha256").update("x").digest("base64url")] })}~`;
  assert.deepEqual(revokeRefusals(hiding, [principal]), ["credential/disclosed"]);
  assert.deepEqual(revokeRefusals(mandate({ max_value: 1 }), [principal]), ["credential/shape"]);
  assert.deepEqual(revokeRefusals(mandate(), [principal], [mandate({}, seller)]), [
    "credential/unique",
  ]);
});

test("fx_ref alone takes the highest rate of its tables, or else of those with no id", () => {
  const table = (T: string, members: JsonObject = {}) => ({
    base: "EUR",
    rates: { T },
    ...members,
  });
  const converted = (artifacts: Json[], fx: JsonObject = { fx_ref: "ecb" }) => {
    const script = new Script();
    const terms = { parties: [agent.did, seller.did], price: { amount: "100", currency: "T" } };
    script.anchor("offer", [agent], { terms });
    return script.replay({ artifacts, credentials: [mandate(fx), list(0, 0)] }).refusals[0];
  };
  assert.equal(converted([table("1")]), undefined);
  assert.equal(converted([table("1"), table("2")]), "mandate/max-value");
  assert.equal(converted([table("1", { id: "ecb" }), table("2")]), undefined);
  assert.equal(converted([table("1", { id: "x" }), table("1", { base: "USD" })]), "mandate/fx");
  assert.equal(converted([table("1")], {}), "mandate/fx");
  assert.equal(
    converted([table("1"), table("2")], { fx_ref: "ecb", fx_hash: pin(table("1")).hash }),
    undefined,
  );
});

test("a Principal may approve its Agent's proposal once, before the accept", () => {
  const credentials = [mandate(), list(0, 0)];
  const { script, offer } = offered("50");
  for (const by of [seller, principal, principal])
    script.anchor("approve", [by], { approves_hash: offer });
  script.anchor("accept", [agent, seller], { accepts_hash: offer });
  const { thread, refusals } = script.replay({ credentials });
  assert.deepEqual(
    [thread?.state, refusals],
    ["APPROVED", ["approve/by-principal", "approve/awaited"]],
  );
});

test("a held act takes effect once every Principal has approved, if its mandates still hold", () => {
  const [second, deputy] = [identity(6), { ...identity(7), mandate: uuid(98) }];
  const allowed = { allowed_actions: ["attest"] };
  const credentials = [
    mandate(allowed),
    list(0, 0),
    mandate(allowed, second, deputy),
    list(0, 0, second),
  ];
  const fact = { subject_kind: "event", witnessing: "observed", statement: { claim: "x" } };
  const approved = (approvers: Signatory[], time = 99) => {
    const script = new Script();
    const approves_hash = script.anchor("attest", [agent, deputy], { ...fact, fee: euros("50") });
    script.second = time;
    for (const by of approvers) script.anchor("approve", [by], { approves_hash });
    const { thread, refusals } = script.replay({ credentials });
    assert.equal(refusals.shift(), "mandate/cosigned");
    return [thread?.state, ...refusals];
  };
  assert.deepEqual(approved([principal, second]), ["ANCHORED"]);
  assert.deepEqual(approved([principal, principal]), [undefined, "approve/by-principal"]);
  assert.deepEqual(approved([seller]), [undefined, "approve/by-principal"]);
  assert.deepEqual(approved([principal], 100), [undefined, "mandate/validity"]);
});

test("an approve of a proposal comes too late once the parties are bound", () => {
  const { script, offer } = offered("50");
  script.anchor("accept", [agent, principal, seller], { accepts_hash: offer });
  script.anchor("approve", [principal], { approves_hash: offer });
  const { thread, refusals } = script.replay({ credentials: [mandate(), list(0, 0)] });
  assert.deepEqual([thread?.state, refusals], ["ACCEPTED", ["approve/awaited"]]);
});

test("a Principal that approves an attestation does not lend it its place on a trust list", () => {
  const trusted = { members: [principal.did] };
  const acceptance_criteria = [{ kind: "attestation", issuer_trust_list: pin(trusted) }];
  const script = new Script();
  script.anchor("offer", [seller], {
    terms: { parties: [seller.did, agent.did], acceptance_criteria },
  });
  script.open();
  const fact = {
    subject_kind: "event",
    witnessing: "observed",
    statement: { claim: "x" },
    fee: euros("50"),
  };
  script.anchor("approve", [principal], { approves_hash: script.anchor("attest", [agent], fact) });
  const credentials = [mandate({ allowed_actions: ["attest"] }), list(0, 0)];
  const [agreement, notary] = script.replay({ credentials, artifacts: [trusted] }).threads;
  assert.deepEqual([notary?.state, agreement?.criteria?.[0]?.met], ["ANCHORED", false]);
});
