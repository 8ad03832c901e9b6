import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Json, JsonObject } from "../src/index.js";
import { identity } from "./fixtures.js";
import { at, Script, type Signatory, uuid } from "./script.js";

const principal = identity(1);
const agent = { ...identity(2), mandate: uuid(99) };
const seller = identity(3);

const encode = (value: Json) => Buffer.from(JSON.stringify(value)).toString("base64url");
const euros = (amount: string) => ({ amount, currency: "EUR" });

function issue(
  type: string,
  claims: JsonObject,
  { did, algorithm, secretKey } = principal,
): string {
  const vc = { "@context": ["https://www.w3.org/ns/credentials/v2"], issuer: did, ...claims };
  const input = `${encode({ alg: algorithm.name })}.${encode({ ...vc, type: ["VerifiableCredential", type] })}`;
  const signature = algorithm.scheme.sign(Buffer.from(input), secretKey);
  return `${input}.${Buffer.from(signature).toString("base64url")}`;
}

function mandate(constraints: JsonObject = {}, issuer = principal): string {
  const credentialSubject = {
    mandate_id: agent.mandate,
    principal: issuer.did,
    agent: agent.did,
    scope: ["contracting"],
    constraints: {
      max_value: euros("100"),
      escalation_threshold: euros("50"),
      allowed_counterparties: ["*"],
      allowed_actions: ["offer", "accept"],
      ...constraints,
    },
    sub_delegation: { allowed: false, max_depth: 0 },
    not_before: at(0),
    expires: at(100),
    status_list: "urn:list#1",
  };
  return issue("AnpMandate", { id: agent.mandate, credentialSubject }, issuer);
}

function list(second: number, firstByte: number, issuer = principal): string {
  const bits = Buffer.alloc(16 << 10).fill(firstByte, 0, 1);
  const encodedList = `u${gzipSync(bits).toString("base64url")}`;
  const credentialSubject = { statusPurpose: "revocation", encodedList };
  const claims = { id: "urn:list", validFrom: at(second), credentialSubject };
  return issue("BitstringStatusListCredential", claims, issuer);
}

function offered(amount: string) {
  const script = new Script();
  script.second = 10;
  const terms = { parties: [agent.did, seller.did], price: euros(amount) };
  return { script, offer: script.anchor("offer", [agent], { terms }) };
}

const refusal = (credentials: string[], amount = "1") =>
  offered(amount).script.replay({ credentials }).refusals[0];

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
    assert.equal(beside(issue(type, claims)), undefined);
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
