import { gzipSync } from "node:zlib";
import type { Json, JsonObject } from "../src/index.js";
import { identity } from "./fixtures.js";
import { at, Script, uuid } from "./script.js";

export const principal = identity(1);
export const agent = { ...identity(2), mandate: uuid(99) };
export const seller = identity(3);

export const encode = (value: Json) => Buffer.from(JSON.stringify(value)).toString("base64url");
export const euros = (amount: string) => ({ amount, currency: "EUR" });
export const claimsOf = (token: string) =>
  JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
export const gzipped = (firstByte: number) =>
  gzipSync(Buffer.alloc(16 << 10).fill(firstByte, 0, 1));

export function sign(
  claims: JsonObject,
  { algorithm, secretKey } = principal,
  header: JsonObject = {},
): string {
  const input = `${encode({ alg: algorithm.name, ...header })}.${encode(claims)}`;
  const signature = algorithm.scheme.sign(Buffer.from(input), secretKey);
  return `${input}.${Buffer.from(signature).toString("base64url")}`;
}

export function issue(type: string, claims: JsonObject, issuer = principal): string {
  const vc = { "@context": ["https://www.w3.org/ns/credentials/v2"], issuer: issuer.did };
  return sign({ ...vc, ...claims, type: ["VerifiableCredential", type] }, issuer);
}

export function mandate(constraints: JsonObject = {}, issuer = principal, to = agent): string {
  const credentialSubject = {
    mandate_id: to.mandate,
    principal: issuer.did,
    agent: to.did,
    scope: ["contracting", "notarization"],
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
  return issue("AnpMandate", { id: to.mandate, credentialSubject }, issuer);
}

export function list(second: number, firstByte: number, issuer = principal): string {
  const encodedList = `u${gzipped(firstByte).toString("base64url")}`;
  const credentialSubject = { statusPurpose: "revocation", encodedList };
  const claims = { id: "urn:list", validFrom: at(second), credentialSubject };
  return issue("BitstringStatusListCredential", claims, issuer);
}

export function offered(amount: string) {
  const script = new Script();
  script.second = 10;
  const terms = { parties: [agent.did, seller.did], price: euros(amount) };
  return { script, offer: script.anchor("offer", [agent], { terms }) };
}

export const refusal = (credentials: string[], amount = "1") =>
  offered(amount).script.replay({ credentials }).refusals[0];
