import { Rejection } from "../rejection.js";
import { canonicalize, isObject, type Json, type JsonObject } from "./json.js";
import { decodeJwk, decodeMultikey, encodeMultikey, type PublicKey } from "./keys.js";

const DID_KEY = "did:key:";

export function didKey(key: PublicKey): string {
  return DID_KEY + encodeMultikey(key);
}

/** The readable keys that may sign for a DID (§5.1). Nothing is fetched. */
export function signingKeys(did: string, documents: readonly JsonObject[]): PublicKey[] {
  const keys = did.startsWith(DID_KEY)
    ? [decodeMultikey(did.slice(DID_KEY.length))]
    : assertionMethods(did, resolve(did, documents)).map(keyOf);
  return keys.filter((key) => key !== undefined);
}

function resolve(did: string, documents: readonly JsonObject[]): JsonObject {
  const [document, ...copies] = documents.filter(({ id }) => id === did);
  if (!document) throw new Rejection("a signer has no DID document");
  if (!copies.every((copy) => sameDocument(document, copy))) {
    throw new Rejection("a signer has DID documents that differ");
  }
  return document;
}

function sameDocument(a: JsonObject, b: JsonObject): boolean {
  try {
    return canonicalize(a) === canonicalize(b);
  } catch {
    // Documents arrive parsed, and one with no canonical form cannot be shown equal.
    return false;
  }
}

function assertionMethods(did: string, document: JsonObject): JsonObject[] {
  const absolute = (id: string) => (id.startsWith("#") ? did + id : id);
  const entries = list(document.assertionMethod);
  const references = new Set(entries.filter((entry) => typeof entry === "string").map(absolute));
  const referenced = list(document.verificationMethod)
    .filter(isObject)
    .filter(({ id }) => typeof id === "string" && references.has(absolute(id)));
  return [...entries.filter(isObject), ...referenced];
}

function keyOf({ publicKeyMultibase, publicKeyJwk }: JsonObject): PublicKey | undefined {
  if (publicKeyJwk === undefined) return decodeMultikey(publicKeyMultibase ?? null);
  // DID Core allows a method one form of its key, so one with both is unreadable.
  return publicKeyMultibase === undefined ? decodeJwk(publicKeyJwk) : undefined;
}

function list(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}
