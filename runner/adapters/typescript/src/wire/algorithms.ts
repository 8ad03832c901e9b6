import { ed25519 } from "@noble/curves/ed25519.js";
import { ml_dsa44, ml_dsa65, ml_dsa87 } from "@noble/post-quantum/ml-dsa.js";
import { slh_dsa_shake_128f } from "@noble/post-quantum/slh-dsa.js";
import type { Signer } from "@noble/post-quantum/utils.js";

export interface Algorithm {
  /** As in a proof's `alg` and a JWK's. */
  readonly name: string;
  /** The key's multicodec as a minimal varint. Comparing bytes refuses any longer spelling. */
  readonly multicodec: readonly number[];
  /** Its `sign` and `verify` default to the pure variant with an empty context. */
  readonly scheme: Signer;
}

// The library's default is ZIP 215, under which a signature has several spellings.
const strictEd25519: Signer = {
  lengths: ed25519.lengths,
  keygen: ed25519.keygen,
  getPublicKey: ed25519.getPublicKey,
  sign: (message, secretKey) => ed25519.sign(message, secretKey),
  verify: (signature, message, key) => ed25519.verify(signature, message, key, { zip215: false }),
};

/** A credential may use any of these, and an Object only those of its suite. */
export const ALGORITHMS: readonly Algorithm[] = [
  { name: "EdDSA", multicodec: [0xed, 0x01], scheme: strictEd25519 },
  { name: "ML-DSA-44", multicodec: [0x90, 0x24], scheme: ml_dsa44 },
  { name: "ML-DSA-65", multicodec: [0x91, 0x24], scheme: ml_dsa65 },
  { name: "ML-DSA-87", multicodec: [0x92, 0x24], scheme: ml_dsa87 },
  { name: "SLH-DSA-SHAKE-128f", multicodec: [0xa3, 0x24], scheme: slh_dsa_shake_128f },
];

export function algorithmNamed(name: unknown): Algorithm | undefined {
  return ALGORITHMS.find((algorithm) => algorithm.name === name);
}
