import {
  act,
  algorithmNamed,
  explain,
  type Identity,
  type InputReader,
  type JsonObject,
  type Registry,
  readInstruction,
  readSigner,
} from "../index.js";
import { stringParam, wholeParams } from "./params.js";
import { InvalidParams, type Method } from "./rpc.js";

/** An identity that can act, and how `hello` lists it. */
export type Actor = { identity: Identity; listing: JsonObject };

const SUITE = "anp-suite-2";
const ALG = "ML-DSA-65";
const ROLES = ["principal", "agent", "notary", "witness", "arbiter"];
const IDENTITIES = 6;

/** The same in every process. The seeds are public: tests only. */
export function actingIdentities(): Actor[] {
  const algorithm = algorithmNamed(ALG);
  if (!algorithm) throw new Error(`${ALG} is missing`);
  return Array.from({ length: IDENTITIES }, (_, index) => {
    // A did:key of this suite has 2,700 characters, and base58 takes quadratic time.
    const did = `did:example:anp-typescript-${index + 1}`;
    const seed = Buffer.alloc(algorithm.scheme.lengths.seed ?? 0, did);
    const { publicKey, secretKey } = algorithm.scheme.keygen(seed);
    const publicKeyJwk = {
      kty: "AKP",
      alg: ALG,
      pub: Buffer.from(publicKey).toString("base64url"),
    };
    const method = { id: `${did}#key-1`, type: "JsonWebKey", controller: did, publicKeyJwk };
    const document = { id: did, verificationMethod: [method], assertionMethod: [method.id] };
    return {
      identity: { did, algorithm, secretKey },
      listing: { did, document, suite: SUITE, roles: ROLES },
    };
  });
}

export function actMethod(registry: Registry, reader: InputReader, actors: Actor[]): Method {
  return (params): JsonObject => {
    const history = wholeParams(() => reader.history(params.history ?? null));
    const signer = wholeParams(() => readSigner(params.as));
    const instruction = wholeParams(() => readInstruction(params.instruction));
    const account = stringParam(params, "account");
    const identity = actors.find((actor) => actor.identity.did === signer.did)?.identity;
    if (!identity) throw new InvalidParams("as names none of the identities in hello");
    try {
      const self = { identity, suite: SUITE, signer, account };
      const answer = act({ registry, reader, history, self }, instruction);
      return answer ? { verdict: "accept", ...answer } : { unsupported: "unknown instruction" };
    } catch (error) {
      return { verdict: "reject", ...explain(error) };
    }
  };
}
