import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import type { Json, JsonObject } from "../src/index.js";
import { identity } from "./fixtures.js";
import {
  claimsOf,
  encode,
  gzipped,
  list,
  mandate,
  offered,
  principal,
  refusal,
  seller,
  sign,
} from "./issuer.js";
import { at } from "./script.js";

const [MANDATE, LIST] = [mandate(), list(0, 0)];
const changed = (token: string, claims: JsonObject) => sign({ ...claimsOf(token), ...claims });
const holds = (token: string, ...lists: string[]) => !refusal([token, LIST, ...lists]);

function listWith(subject: JsonObject, claims: JsonObject = {}): string {
  const credentialSubject = { ...claimsOf(LIST).credentialSubject, ...subject };
  return changed(LIST, { credentialSubject, ...claims });
}

test("Ed25519 is another name for EdDSA", () => {
  const issuer = identity(5, "EdDSA");
  const renamed = (alg: string) => sign(claimsOf(mandate({}, issuer)), issuer, { alg });
  assert(holds(renamed("Ed25519"), list(0, 0, issuer)));
  assert(!holds(renamed("Ed448"), list(0, 0, issuer)));
});

test("every date narrows a credential, and members of other formats are checked", () => {
  const good: JsonObject[] = [
    { validFrom: at(0), issuanceDate: at(10), validUntil: at(11), expirationDate: at(99) },
    { iss: principal.did, "@context": "https://www.w3.org/ns/credentials/v2", _sd_alg: "sha-512" },
  ];
  const bad: JsonObject[] = [
    { validFrom: at(0), issuanceDate: at(11) },
    { validUntil: at(99), expirationDate: at(10) },
    { exp: null },
    { iss: seller.did },
    { aud: seller.did },
    { vc: {} },
    { type: ["VerifiableCredential", "AnpMandate", 5] },
    { type: ["VerifiableCredential", "AnpMandate", "BitstringStatusListCredential"] },
    { _sd_alg: "md5" },
    { credentialSubject: [claimsOf(MANDATE).credentialSubject] },
    { "@context": [], type: ["VerifiableCredential", "AnpMandate", "StatusList2021Credential"] },
  ];
  for (const claims of good) assert(holds(changed(MANDATE, claims)));
  for (const claims of bad) assert(!holds(changed(MANDATE, claims)), JSON.stringify(claims));
  assert(!holds(sign(claimsOf(MANDATE), principal, { iss: seller.did })));
});

test("a token is never trimmed, and ends in nothing or in a JWT", () => {
  assert(holds(`${MANDATE}~e30.e30.AA`));
  for (const end of ["\n", "~\n", "~e30", "~e30.W10.AA", "~e30.e30.A"])
    assert(!holds(MANDATE + end));
});

test("each credentialStatus entry must be shown, understood and good", () => {
  const entry = {
    type: "BitstringStatusListEntry",
    statusPurpose: "suspension",
    statusListCredential: "urn:other",
    statusListIndex: "1",
  };
  const statusPurpose = ["revocation", "suspension"];
  const encodedList = `u${gzipped(0x80).toString("base64url")}`;
  const other = listWith({ statusPurpose, encodedList }, { id: "urn:other" });
  const under = (credentialStatus: Json) =>
    refusal([changed(MANDATE, { credentialStatus }), LIST, other]);
  assert.equal(under([entry, { type: entry.type, statusPurpose: "refresh" }]), undefined);
  assert.equal(under({ ...entry, statusListIndex: 0 }), "status/suspended");
  assert.equal(under({ ...entry, statusListCredential: "urn:list" }), "status/known");
  assert.equal(
    under([{ "...": createHash("sha256").digest("base64url") }]),
    "credential/disclosed",
  );
  for (const faulty of [null, { ...entry, type: "Other" }, { ...entry, statusSize: 2 }])
    assert(under(faulty));
  assert(refusal([MANDATE, changed(LIST, { credentialStatus: null })]));
});

test("a StatusList2021 may be a VC 1.1 JWT, in padded base64", () => {
  const legacy = (firstByte: number) => {
    const credentialSubject = {
      statusPurpose: "revocation",
      encodedList: `${gzipped(firstByte).toString("base64")}=`,
    };
    const vc = { type: ["VerifiableCredential", "StatusList2021Credential"], credentialSubject };
    return refusal([MANDATE, sign({ vc, jti: "urn:list", iss: principal.did, nbf: 0 })]);
  };
  assert.deepEqual([legacy(0x3f), legacy(0x40)], [undefined, "status/revoked"]);
});

test("a damaged list voids only if its issuer may have signed it", () => {
  const { id: _, ...nameless } = claimsOf(list(5, 0));
  for (const token of [`${list(5, 0)}\n`, `\ufeff${list(5, 0)}`, sign(nameless)]) {
    assert(!holds(MANDATE, token));
    assert(holds(MANDATE, token, list(6, 0)));
  }

  const issuer = { ...principal, did: "did:example:issuer" };
  const forged = `${encode({})}.${encode(claimsOf(list(5, 0, issuer)))}.AAAA`;
  const credentials = [mandate({}, issuer), list(0, 0, issuer), forged];
  const beside = (...others: Json[]) => {
    const assertionMethod = [
      { publicKeyMultibase: principal.did.slice("did:key:".length) },
      ...others,
    ];
    return offered("1").script.replay({
      credentials,
      documents: [{ id: issuer.did, assertionMethod }],
    }).refusals;
  };
  assert.deepEqual([beside(), beside("#elsewhere")], [[], ["status/known"]]);
});

test("of two lists with one date, the one that expires first decides", () => {
  assert(holds(MANDATE, changed(LIST, { validUntil: at(11) })));
  assert(!holds(MANDATE, changed(LIST, { validUntil: at(10) })));
});

test("what cannot be used is named, whether or not it was needed", () => {
  const { script } = offered("1");
  script.objects.push({ text: "{}" });
  const { unusable } = script.replay({
    credentials: [MANDATE, LIST, "x", "x", list(0, 0, seller), sign(claimsOf(MANDATE), seller)],
    documents: [{ id: "did:x:y" }, { id: "did:x:y", other: 1 }],
  });
  assert.deepEqual(unusable.map(({ place }) => place).sort(), [
    ...["/credentials/2", "/credentials/4", "/credentials/5"],
    ...["/documents/0", "/documents/1", "/objects/1"],
  ]);
});

test("a History's credentials are weighed together", () => {
  const token = `e30.${encode(Array(190_000).fill({}))}.`;
  assert(holds(MANDATE, token));
  assert.throws(() => holds(MANDATE, token, token), /too many values/);
});
