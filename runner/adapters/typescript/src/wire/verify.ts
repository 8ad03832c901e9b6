import { Rejection } from "../rejection.js";
import { instant } from "../values/time.js";
import { type Keyring, keyringOf } from "./did.js";
import { digest } from "./digest.js";
import { checkEnvelope } from "./envelope.js";
import type { JsonObject } from "./json.js";
import { verifySignature } from "./keys.js";
import { type AnpObject, parseObject, signingInput } from "./object.js";
import type { Registry } from "./registry.js";

export interface VerifiedObject {
  readonly object: AnpObject;
  /** The hash of the anchored form, by which other Objects refer to this one (§6.3). */
  readonly hash: string;
}

/** Checks all that one Object can show, and throws a `Rejection` at the first fault. */
export function verifyObject(
  registry: Registry,
  bytes: Uint8Array,
  documents: readonly JsonObject[] = [],
): VerifiedObject {
  const object = checkEnvelope(registry, parseObject(bytes));
  // With no anchor, its own timestamp is the only time there is.
  checkProofs(registry, object, (did) => keyringOf(did, documents, instant(object.timestamp)));
  return { object, hash: digest(registry.suite(object.suite).hash, object) };
}

/** Refuses unless each signer has signed with one of its keys. */
export function checkProofs(
  registry: Registry,
  object: AnpObject,
  keysOf: (did: string) => Keyring,
): void {
  const { signers, proof: proofs } = object;
  const suite = registry.suite(object.suite);

  // Another order would give the same content another hash (§6.3).
  if (proofs.length !== signers.length || proofs.some(({ did }, i) => did !== signers[i]?.did)) {
    throw new Rejection("the proofs do not match the signers one to one and in order");
  }
  if (!proofs.every(({ alg }) => suite.algs.includes(alg))) {
    throw new Rejection("a proof's alg is not of the suite");
  }

  const message = signingInput(object);
  for (const [index, { did, alg, value }] of proofs.entries()) {
    const { keys: all, doubt = `no ${alg} key` } = keysOf(did);
    const keys = all.filter((key) => key.algorithm.name === alg);
    if (keys.length === 0) throw new Rejection(`signer ${index} has ${doubt}`);
    if (!keys.some((key) => verifySignature(key, message, value))) {
      throw new Rejection(`proof ${index} does not verify`);
    }
  }
}
