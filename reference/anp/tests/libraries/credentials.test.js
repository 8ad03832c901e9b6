// Puts tokens and lists that other libraries have just made to an adapter. ANP_ADAPTER is its
// command, and by default `anp-conform serve`. anp-conform must be on the path.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { createHash, generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { createCredential, createList } from "@digitalbazaar/vc-bitstring-status-list";
import { SDJwtInstance } from "@sd-jwt/core";
import { decodeJwt, exportJWK, SignJWT } from "jose";

/** A History whose one entry is an Agent's offer. Only its Object and its anchor are kept. */
const story = historyOf("status/revoked/by-list/twin");
const { credentialSubject: subject, ...envelope } = story.credentials
  .map((token) => decodeJwt(token.split("~")[0]))
  .find((claims) => claims.type.includes("AnpMandate"));
const mandate = { ...envelope, credentialSubject: subject };
const [listId, index] = subject.status_list.split("#");
const anchored = Date.parse(story.ledger[0].anchor.timestamp) / 1000;

const principal = subject.principal;
const kid = `${principal}#key-1`;
const keys = generateKeyPairSync("ed25519");
const unchecked = generateKeyPairSync("ec", { namedCurve: "P-256" });

function historyOf(id) {
  const folder = mkdtempSync(join(tmpdir(), "anp-"));
  try {
    const file = join(folder, "history.json");
    execFileSync("anp-conform", ["explain", id, "--history", file]);
    return JSON.parse(readFileSync(file, "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Whether the offer counts under these tokens, and which of them are named as unusable. */
async function replay(tokens, pairs = [keys]) {
  const methods = pairs.map(async ({ publicKey }, number) => ({
    id: `${principal}#key-${number + 1}`,
    type: "JsonWebKey",
    controller: principal,
    publicKeyJwk: await exportJWK(publicKey),
  }));
  const documents = story.documents.filter(({ id }) => id !== principal);
  documents.push({ id: principal, assertionMethod: await Promise.all(methods) });
  const params = { ...story, documents, credentials: await Promise.all(tokens) };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "replay", params })}\n`;
  const answer = execSync(process.env.ANP_ADAPTER ?? "anp-conform serve", { input });
  const { entries, unusable = [] } = JSON.parse(answer).result;
  return [entries[0].counted, ...unusable.map(({ place }) => place)];
}

function jwt(claims, alg = "Ed25519", { privateKey } = keys) {
  return new SignJWT(claims)
    .setProtectedHeader({ alg, kid, typ: "vc+jwt", cty: "vc" })
    .setIssuer(principal)
    .setIssuedAt()
    .sign(privateKey);
}

/** A list with these bits set, dated so many hours before the offer's anchor. */
async function list(hours, set, statusPurpose = "revocation", id = listId) {
  const bits = await createList({ length: 131072 });
  for (const bit of set) bits.setStatus(Number(bit), true);
  const validFrom = new Date((anchored - hours * 3600) * 1000).toISOString();
  const credential = await createCredential({ id, list: bits, statusPurpose });
  return { ...credential, issuer: { id: principal }, validFrom };
}

const clear = jwt(await list(2, [Number(index) + 1]));

for (const alg of ["Ed25519", "EdDSA"]) {
  test(`jose's ${alg} signs a mandate, and a list that revokes it`, async () => {
    assert.deepEqual(await replay([jwt(mandate, alg), clear]), [true]);
    assert.deepEqual(await replay([jwt(mandate), clear, jwt(await list(1, [index]), alg)]), [
      false,
    ]);
  });
}

test("a JWT's own expiry ends a mandate", async () => {
  assert.deepEqual(await replay([jwt({ ...mandate, exp: anchored + 1 }), clear]), [true]);
  assert.deepEqual(await replay([jwt({ ...mandate, exp: anchored }), clear]), [false]);
});

test("a credentialStatus entry suspends", async () => {
  const id = "https://buyer.example/suspended";
  const credentialStatus = {
    id: `${id}#94567`,
    type: "BitstringStatusListEntry",
    statusPurpose: "suspension",
    statusListIndex: "94567",
    statusListCredential: id,
  };
  const token = jwt({ ...mandate, credentialStatus });
  const under = async (bit) => replay([token, clear, jwt(await list(1, [bit], "suspension", id))]);
  assert.deepEqual([await under(94566), await under(94567)], [[true], [false]]);
});

test("the issuer's unusable list voids the mandate, and a stranger's is only named", async () => {
  const { validFrom, ...undated } = await list(1, [index]);
  const byEs256 = jwt({ ...undated, validFrom }, "ES256", unchecked);
  const tokens = [jwt(mandate), clear];
  assert.deepEqual(await replay([...tokens, jwt(undated)]), [false, "/credentials/2"]);
  assert.deepEqual(await replay([...tokens, byEs256], [keys, unchecked]), [
    false,
    "/credentials/2",
  ]);
  assert.deepEqual(await replay([...tokens, byEs256]), [true, "/credentials/2"]);
});

for (const hashAlg of ["sha-256", "sha-384", "sha-512"]) {
  test(`an SD-JWT in ${hashAlg} shows what its holder picks`, async () => {
    const signer = (data) => sign(null, Buffer.from(data), keys.privateKey).toString("base64url");
    const library = new SDJwtInstance({
      hashAlg,
      hasher: (data, alg) => createHash(alg.replace("-", "")).update(data).digest(),
      saltGenerator: () => randomBytes(16).toString("base64url"),
      signAlg: "Ed25519",
      signer,
      kbSignAlg: "Ed25519",
      kbSigner: signer,
    });
    const allowed_counterparties = ["did:example:rival", "did:example:seller"];
    const constraints = { ...subject.constraints, allowed_counterparties, per_scope: {} };
    const hidden = { _sd: ["max_value"], _sd_decoy: 2, allowed_counterparties: { _sd: [0, 1] } };
    const issued = await library.issue(
      { ...mandate, credentialSubject: { ...subject, constraints } },
      { credentialSubject: { constraints: hidden } },
      { header: { kid, typ: "vc+sd-jwt" } },
    );
    const showing = (max_value, party, options) => {
      const shown = { max_value, allowed_counterparties: { [party]: true } };
      const frame = { credentialSubject: { constraints: shown } };
      return replay([library.present(issued, frame, options), clear]);
    };
    const kb = { payload: { iat: anchored, aud: "did:example:seller", nonce: "1" } };

    assert.deepEqual(await showing(true, 1), [true]);
    assert.deepEqual(await showing(true, 1, { kb }), [true]);
    assert.deepEqual(await showing(true, 0), [false]);
    assert.deepEqual(await showing(false, 1), [false, "/credentials/0"]);
  });
}
