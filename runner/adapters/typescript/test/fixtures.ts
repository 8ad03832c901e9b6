import assert from "node:assert/strict";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import {
  algorithmNamed,
  deriveIdentity,
  digest,
  type Identity,
  InputReader,
  type JsonObject,
  Registry,
} from "../src/index.js";
import { readRegistryFiles } from "../src/wire/registry.js";

// Relative to the compiled file in build/test.
export const FOLDER = fileURLToPath(new URL("../../../../../schemas/v0.3", import.meta.url));
export const registry = new Registry(FOLDER, digest("sha3-384", readRegistryFiles(FOLDER)));
export const reader = new InputReader(dirname(FOLDER));

export const UUID = "urn:uuid:00000000-0000-4000-8000-000000000001";

export function identity(seed: number, alg = "ML-DSA-65"): Identity {
  const algorithm = algorithmNamed(alg);
  assert(algorithm);
  return deriveIdentity(algorithm, Buffer.alloc(algorithm.scheme.lengths.seed ?? 0, seed));
}

/** The signing form of a `terminate` by principals, with some members replaced. */
export function form(dids: string[], changes: JsonObject = {}): JsonObject {
  return {
    anp_version: "0.3",
    type: "terminate",
    object_id: UUID,
    thread_ref: UUID,
    sequence: 1,
    previous_hash: null,
    timestamp: "2026-01-01T00:00:00Z",
    suite: "anp-suite-2",
    signers: dids.map((did) => ({ did, role: "principal" })),
    body: {},
    ...changes,
  };
}
