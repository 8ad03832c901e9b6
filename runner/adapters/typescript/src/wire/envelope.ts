import { Rejection } from "../rejection.js";
import { isObject, type Json, type JsonObject } from "./json.js";
import { type AnpObject, ATTACHMENT_TARGETS, type Signer } from "./object.js";
import type { Registry } from "./registry.js";

const TYPES_WITH_TERMS = new Set(["offer", "counter_offer", "memorandum", "amend"]);

/** Where a body refers to another Object of its Thread, and so must use the suite's hash. */
const THREAD_REFERENCES = new Map<string, string[]>([
  ...[...ATTACHMENT_TARGETS].map(([type, target]): [string, string[]] => [type, [target]]),
  ["receipt", ["receipt_hash"]],
  ["assert", ["contract_head"]],
  ["enforce", ["outcome", "basis_anchor"]],
]);

/** Checks all that one Object can show, except that its proofs belong to its signers. */
export function checkEnvelope(registry: Registry, value: JsonObject): AnpObject {
  registry.validate("envelope.json", value);
  const object = value as AnpObject;
  registry.validate(`body-${object.type}.json`, object.body);
  checkSuite(registry, object);
  if (ATTACHMENT_TARGETS.has(object.type) && object.previous_hash !== null) {
    throw new Rejection("an attachment has a previous_hash");
  }
  if (new Set(object.signers.map(({ did }) => did)).size !== object.signers.length) {
    throw new Rejection("a DID is listed twice among the signers");
  }
  const misfit = object.signers.findIndex((signer) => !authorityFitsRole(signer));
  if (misfit >= 0) throw new Rejection(`the authority of signer ${misfit} does not fit its role`);
  return object;
}

/** Ties the terms (§6.1) and the references (§6.5) to the Object's suite. */
function checkSuite(registry: Registry, { suite, type, body, previous_hash }: AnpObject): void {
  const { hash } = registry.suite(suite);
  const governing = memberAt(body, ["terms", "governing_suite"]);
  if (TYPES_WITH_TERMS.has(type) && governing !== undefined && governing !== suite) {
    throw new Rejection("the suite is not the governing_suite of the terms");
  }
  const path = THREAD_REFERENCES.get(type);
  for (const reference of [previous_hash, path && memberAt(body, path)]) {
    if (typeof reference === "string" && !reference.startsWith(`${hash}:`)) {
      throw new Rejection(`a reference within the Thread is not tagged ${hash}`);
    }
  }
}

function authorityFitsRole({ role, authority }: Signer): boolean {
  if (role === "principal") return authority === undefined;
  if (role === "agent") return authority?.mandate !== undefined;
  return authority?.mandate === undefined;
}

function memberAt(value: Json, path: readonly string[]): Json | undefined {
  return path.reduce<Json | undefined>((at, name) => (isObject(at) ? at[name] : undefined), value);
}
