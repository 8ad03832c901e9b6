import { createHash } from "node:crypto";
import { base58 } from "@scure/base";
import bs58 from "bs58";
import { LRUCache } from "lru-cache";
import { ALGORITHMS, type Algorithm, algorithmNamed } from "./algorithms.js";
import { decodeBase64url } from "./base64url.js";
import { isObject, type Json } from "./json.js";

export interface PublicKey {
  readonly algorithm: Algorithm;
  readonly bytes: Uint8Array;
}

// Base58 takes quadratic time, and the same few signers recur throughout a Thread.
const multikeys = new LRUCache<string, PublicKey>({ max: 1024 });

// A Thread is replayed from its start whenever it grows, so most signatures have been seen.
const verdicts = new LRUCache<string, boolean>({ max: 131_072 });

export function encodeMultikey({ algorithm, bytes }: PublicKey): string {
  // @scure/base encodes at most 2,048 bytes, and an ML-DSA-87 key has 2,592.
  return `z${bs58.encode([...algorithm.multicodec, ...bytes])}`;
}

/** The key in a Multikey, or undefined if it cannot be read. */
export function decodeMultikey(text: Json): PublicKey | undefined {
  if (typeof text !== "string" || !text.startsWith("z")) return undefined;
  const cached = multikeys.get(text);
  if (cached) return cached;

  // @scure/base decodes at most 4,096 characters, which fits every key and bounds the work.
  const bytes = decodeBase58(text.slice(1));
  if (!bytes) return undefined;
  const algorithm = ALGORITHMS.find(({ multicodec }) => multicodec.every((b, i) => bytes[i] === b));
  const key = algorithm && publicKey(algorithm, bytes.subarray(algorithm.multicodec.length));
  if (key) multikeys.set(text, key);
  return key;
}

/** The key in an AKP or an Ed25519 JWK, or undefined if it cannot be read. */
export function decodeJwk(jwk: Json): PublicKey | undefined {
  // Anyone could sign with a key whose private part is published.
  if (!isObject(jwk) || "d" in jwk || "priv" in jwk) return undefined;
  const isEd25519 = jwk.kty === "OKP" && jwk.crv === "Ed25519";
  if (!isEd25519 && (jwk.kty !== "AKP" || jwk.alg === "EdDSA")) return undefined;
  const algorithm = algorithmNamed(isEd25519 ? "EdDSA" : jwk.alg);
  const text = isEd25519 ? jwk.x : jwk.pub;
  const bytes = typeof text === "string" ? decodeBase64url(text) : undefined;
  return algorithm && bytes && publicKey(algorithm, bytes);
}

/** Checks a signature in base64url, and remembers the answer. */
export function verifySignature(key: PublicKey, message: Uint8Array, value: string): boolean {
  const { name, scheme } = key.algorithm;
  const signature = decodeBase64url(value);
  // The scheme throws at a wrong length.
  if (!signature || signature.length !== scheme.lengths.signature) return false;

  // The algorithm fixes the lengths of key and signature, so no two checks hash the same bytes.
  const hash = createHash("sha384").update(key.bytes).update(signature).update(message);
  const check = `${name} ${hash.digest("base64")}`;
  const verdict = verdicts.get(check) ?? scheme.verify(signature, message, key.bytes);
  verdicts.set(check, verdict);
  return verdict;
}

function publicKey(algorithm: Algorithm, bytes: Uint8Array): PublicKey | undefined {
  return bytes.length === algorithm.scheme.lengths.publicKey ? { algorithm, bytes } : undefined;
}

function decodeBase58(text: string): Uint8Array | undefined {
  try {
    return base58.decode(text);
  } catch {
    return undefined;
  }
}
