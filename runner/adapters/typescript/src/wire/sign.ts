import { base64urlnopad } from "@scure/base";
import { Rejection } from "../rejection.js";
import type { Algorithm } from "./algorithms.js";
import { didKey } from "./did.js";
import { checkEnvelope } from "./envelope.js";
import type { JsonObject } from "./json.js";
import { type Proof, signingInput } from "./object.js";
import type { Registry } from "./registry.js";

export interface Identity {
  readonly did: string;
  readonly algorithm: Algorithm;
  readonly secretKey: Uint8Array;
}

/** The `did:key` identity that a seed of `algorithm.scheme.lengths.seed` bytes gives. */
export function deriveIdentity(algorithm: Algorithm, seed: Uint8Array): Identity {
  const { publicKey, secretKey } = algorithm.scheme.keygen(seed);
  return { did: didKey({ algorithm, bytes: publicKey }), algorithm, secretKey };
}

/** Makes one detached proof (§6.3). Refuses a form that no proofs could make valid. */
export function signObject(registry: Registry, form: JsonObject, identity: Identity): Proof {
  if (Object.hasOwn(form, "proof")) throw new Rejection("a signing form has no proof member");
  const { did, algorithm, secretKey } = identity;
  const alg = algorithm.name;
  // The schema asks for a proof, so a stand-in takes the place of those still to come.
  const object = checkEnvelope(registry, { ...form, proof: [{ did, alg, value: "AAAA" }] });
  if (!registry.suite(object.suite).algs.includes(alg)) {
    throw new Rejection(`${alg} is not of the suite`);
  }
  if (!object.signers.some((signer) => signer.did === did)) {
    throw new Rejection("the signing DID is not among the signers");
  }
  const signature = algorithm.scheme.sign(signingInput(object), secretKey);
  return { did, alg, value: base64urlnopad.encode(signature) };
}
