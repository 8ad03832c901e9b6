import { append } from "../values/sets.js";
import { type Instant, instant, isTime } from "../values/time.js";
import { canonicalize, isObject, type Json, type JsonObject, listOf } from "./json.js";
import { decodeJwk, decodeMultikey, encodeMultikey, type PublicKey } from "./keys.js";

/** The keys that may sign for a DID at one time. */
export interface Keyring {
  readonly keys: readonly PublicKey[];
  /** Why the DID may have further keys: it does not resolve, or one cannot be checked. */
  readonly doubt?: string;
}

const DID_KEY = "did:key:";

/** Where a method that `assertionMethod` names may stand. */
const RELATIONSHIPS = [
  ...["verificationMethod", "authentication", "assertionMethod", "keyAgreement"],
  ...["capabilityInvocation", "capabilityDelegation"],
];

export function didKey(key: PublicKey): string {
  return DID_KEY + encodeMultikey(key);
}

/** Resolves a DID (§5.1). Nothing is fetched. */
export function keyringOf(did: string, documents: readonly JsonObject[], time: Instant): Keyring {
  if (did.startsWith(DID_KEY))
    return inForce([{ publicKeyMultibase: did.slice(DID_KEY.length) }], time);
  const [document, ...copies] = documents.filter(({ id }) => id === did);
  if (!document) return { keys: [], doubt: "no DID document" };
  if (!copies.every((copy) => sameDocument(document, copy))) {
    return { keys: [], doubt: "DID documents that differ" };
  }
  return inForce(assertionMethods(did, document), time);
}

export function sameDocument(a: JsonObject, b: JsonObject): boolean {
  try {
    return a === b || canonicalize(a) === canonicalize(b);
  } catch {
    // Documents arrive parsed, and one with no canonical form cannot be shown equal.
    return false;
  }
}

/** An entry that names no method gives an empty one. */
function assertionMethods(did: string, document: JsonObject): JsonObject[] {
  const absolute = (id: string) => (id.startsWith("#") ? did + id : id);
  const byId = new Map<string, JsonObject[]>();
  for (const method of RELATIONSHIPS.flatMap((name) => listOf(document[name])).filter(isObject)) {
    if (typeof method.id === "string") append(byId, absolute(method.id), method);
  }
  return [...new Set(listOf(document.assertionMethod))].flatMap((entry) => {
    if (typeof entry === "string") return byId.get(absolute(entry)) ?? [{}];
    return [isObject(entry) ? entry : {}];
  });
}

function inForce(methods: readonly JsonObject[], time: Instant): Keyring {
  const keys: PublicKey[] = [];
  let isComplete = true;
  for (const method of methods) {
    const key = keyOf(method);
    const ends: Json[] = [method.revoked, method.expires].filter((end) => end !== undefined);
    if (!key || !ends.every(isTime)) isComplete = false;
    else if (ends.every((end) => time < instant(end))) keys.push(key);
  }
  return isComplete ? { keys } : { keys, doubt: "a key that cannot be checked" };
}

function keyOf({ publicKeyMultibase, publicKeyJwk }: JsonObject): PublicKey | undefined {
  if (publicKeyJwk === undefined) return decodeMultikey(publicKeyMultibase ?? null);
  // DID Core allows a method one form of its key, so one with both is unreadable.
  return publicKeyMultibase === undefined ? decodeJwk(publicKeyJwk) : undefined;
}
