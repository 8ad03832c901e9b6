import { Rejection } from "../rejection.js";
import { canonicalize, isObject, type JsonObject, parseJson } from "./json.js";

// These types restate envelope.json, and hold only once a value has passed it.

export type Signer = {
  did: string;
  role: string;
  authority?: { mandate?: string; accreditation?: string };
};

export type Proof = { did: string; alg: string; value: string };

export type AnpObject = {
  anp_version: string;
  type: string;
  object_id: string;
  thread_ref: string;
  sequence: number;
  previous_hash: string | null;
  timestamp: string;
  suite: string;
  signers: Signer[];
  body: JsonObject;
  proof: Proof[];
};

/** The attachment types, each with the body member that names its target (§6.1). */
export const ATTACHMENT_TARGETS: ReadonlyMap<string, string> = new Map([
  ["accept", "accepts_hash"],
  ["approve", "approves_hash"],
  ["witness", "attestation_hash"],
  ["evidence", "dispute_hash"],
  ["revoke", "revokes"],
]);

const MAX_OBJECT_BYTES = 1 << 20;

/** Parses an Object as received, without looking at its members. */
export function parseObject(bytes: Uint8Array): JsonObject {
  if (bytes.length > MAX_OBJECT_BYTES) {
    throw new Rejection(`larger than ${MAX_OBJECT_BYTES} bytes`, "limit/object-size");
  }
  const value = parseJson(bytes);
  if (!isObject(value)) throw new Rejection("not a JSON object");
  return value;
}

/** The bytes that every signer signs (§6.3). */
export function signingInput({ proof: _, ...signingForm }: AnpObject): Uint8Array {
  return Buffer.from(canonicalize(signingForm));
}
