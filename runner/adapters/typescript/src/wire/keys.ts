import { base58, base64urlnopad } from "@scure/base";
import bs58 from "bs58";
import { LRUCache } from "lru-cache";
import { ALGORITHMS, type Algorithm, algorithmNamed } from "./algorithms.js";
import { isObject, type Json } from "./json.js";

export interface PublicKey {
  readonly algorithm: Algorithm;
  readonly bytes: Uint8Array;
}

// Base58 takes quadratic time, and the same few signers recur throughout a Thread.
const multikeys = new LRUCache<string, PublicKey>({ max: 1024 });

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
  const bytes = tryDecode(base58, text.slice(1));
  if (!bytes) return undefined;
  const algorithm = ALGORITHMS.find(({ multicodec }) => multicodec.every((b, i) => bytes[i] === b));
  const key = algorithm && publicKey(algorithm, bytes.subarray(algorithm.multicodec.length));
  if (key) multikeys.set(text, key);
  return key;
}

/** The key in an AKP JWK, or undefined if it cannot be read. */
export function decodeJwk(jwk: Json): PublicKey | undefined {
  if (!isObject(jwk) || jwk.kty !== "AKP" || typeof jwk.pub !== "string") return undefined;
  const algorithm = algorithmNamed(jwk.alg);
  const bytes = tryDecode(base64urlnopad, jwk.pub);
  return algorithm && bytes && publicKey(algorithm, bytes);
}

/** Checks a proof's `value`. The decoder refuses padding and stray bits, so it has one spelling. */
export function verifySignature(key: PublicKey, message: Uint8Array, value: string): boolean {
  const { scheme } = key.algorithm;
  const signature = tryDecode(base64urlnopad, value);
  // The scheme throws at a wrong length.
  if (!signature || signature.length !== scheme.lengths.signature) return false;
  return scheme.verify(signature, message, key.bytes);
}

function publicKey(algorithm: Algorithm, bytes: Uint8Array): PublicKey | undefined {
  return bytes.length === algorithm.scheme.lengths.publicKey ? { algorithm, bytes } : undefined;
}

function tryDecode(coder: typeof base58, text: string): Uint8Array | undefined {
  try {
    return coder.decode(text);
  } catch {
    return undefined;
  }
}
