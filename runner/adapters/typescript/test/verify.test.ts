import assert from "node:assert/strict";
import { test } from "node:test";
import {
  canonicalize,
  digest,
  type Identity,
  type JsonObject,
  Registry,
  signObject,
  verifyObject,
} from "../src/index.js";
import { FOLDER, form, identity, registry, UUID } from "./fixtures.js";

const alice = identity(1);
const bob = identity(2);

/** Signs without `signObject`, which would refuse the faulty forms. */
function signed(unsigned: JsonObject, ...signers: Identity[]) {
  const proof = signers.map(({ did, algorithm, secretKey }) => {
    const signature = algorithm.scheme.sign(Buffer.from(canonicalize(unsigned)), secretKey);
    return { did, alg: algorithm.name, value: Buffer.from(signature).toString("base64url") };
  });
  return { ...unsigned, proof };
}

function verify(object: JsonObject, documents: JsonObject[] = []): string {
  return verifyObject(registry, Buffer.from(JSON.stringify(object)), documents).hash;
}

test("refuses a registry with another hash", () => {
  assert.throws(() => new Registry(FOLDER, digest("sha3-384", {})), /hashes to/);
});

for (const [suite, { algs, hash }] of registry.suites) {
  test(`${suite}: a signature covers the content, and the hash covers the proof`, () => {
    const signer = identity(3, algs[0]);
    const unsigned = form([signer.did], { suite });
    const object = { ...unsigned, proof: [signObject(registry, unsigned, signer)] };
    assert.equal(verify(object), digest(hash, object));
    assert.throws(() => verify({ ...object, sequence: 2 }), /does not verify/);
  });
}

test("proofs follow the signers one to one", () => {
  const unsigned = form([alice.did, bob.did]);
  verify(signed(unsigned, alice, bob));
  for (const signers of [[bob, alice], [alice], [alice, bob, bob]]) {
    assert.throws(() => verify(signed(unsigned, ...signers)), /one to one/);
  }
});

test("a signature has one spelling and one length", () => {
  const signer = identity(1, "ML-DSA-87");
  const object = signed(form([signer.did], { suite: "x-ml-dsa-87" }), signer);
  const [proof] = object.proof;
  assert(proof);
  const strayBit = String.fromCharCode(proof.value.charCodeAt(proof.value.length - 1) + 1);
  for (const value of [proof.value.slice(0, -1) + strayBit, "AAAA"]) {
    assert.throws(() => verify({ ...object, proof: [{ ...proof, value }] }), /does not verify/);
  }
});

test("refuses faulty Objects that are correctly signed", () => {
  const target = digest("sha3-384", null);
  const terms = { parties: [alice.did, bob.did], governing_suite: "x-ml-dsa-87" };
  const cases: [JsonObject, RegExp][] = [
    [{ suite: "constructor" }, /unsupported suite/],
    [{ suite: "x-ml-dsa-87" }, /alg is not of the suite/],
    [{ timestamp: "2026-02-30T00:00:00Z" }, /timestamp/],
    [{ timestamp: "2026-01-01T24:59:00+01:00" }, /timestamp/],
    [{ previous_hash: digest("sha384", null) }, /not tagged/],
    [{ type: "accept", body: { accepts_hash: digest("sha384", null) } }, /not tagged/],
    [{ type: "accept", body: { accepts_hash: target }, previous_hash: target }, /attachment/],
    [{ type: "offer", body: { terms } }, /governing_suite/],
    [{ type: "offer", body: { terms: { parties: [bob.did, bob.did] } } }, /uniqueItems/],
    [{ signers: [{ did: alice.did, role: "agent" }] }, /role/],
    [{ signers: [{ did: alice.did, role: "notary", authority: { mandate: UUID } }] }, /role/],
    [{ body: { padding: "x".repeat(1 << 20) } }, /larger than/],
  ];
  for (const [changes, message] of cases) {
    assert.throws(() => verify(signed(form([alice.did], changes), alice)), message);
  }
});

test("other DIDs sign with the assertion methods of their one document", () => {
  const id = "did:example:alice";
  const object = signed(form([id]), { ...alice, did: id });
  const method = { id: "#key", publicKeyMultibase: alice.did.slice("did:key:".length) };
  const pub = Buffer.from(alice.algorithm.scheme.getPublicKey(alice.secretKey));
  const publicKeyJwk = { kty: "AKP", alg: "ML-DSA-65", pub: pub.toString("base64url") };
  const byReference = { id, verificationMethod: [method], assertionMethod: [`${id}#key`] };
  const embedded = { id, assertionMethod: [null, { publicKeyMultibase: "z0" }, { publicKeyJwk }] };

  verify(object, [byReference, byReference]);
  verify(object, [embedded]);
  verify(object, [{ id, authentication: method, assertionMethod: "#key" }]);
  const only = (assertionMethod: JsonObject) => () => verify(object, [{ id, assertionMethod }]);
  only({ ...method, expires: "2026-01-01T00:00:01Z" })();
  assert.throws(only({ ...method, revoked: "2026-01-01T00:00:00Z" }), /no ML-DSA-65 key/);
  assert.throws(only({ ...method, expires: null }), /cannot be checked/);
  assert.throws(only({ publicKeyJwk: { ...publicKeyJwk, priv: "" } }), /cannot be checked/);
  assert.throws(() => verify(object), /no DID document/);
  assert.throws(() => verify(object, [byReference, embedded]), /differ/);
  assert.throws(() => verify(object, [{ id, verificationMethod: [method] }]), /no ML-DSA-65 key/);
});
