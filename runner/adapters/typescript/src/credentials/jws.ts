import { ensure } from "../rejection.js";
import { decodeBase64url } from "../wire/base64url.js";
import type { Keyring } from "../wire/did.js";
import { isObject, type Json, type JsonObject, parseJson } from "../wire/json.js";
import { verifySignature } from "../wire/keys.js";

/** A compact JWS. JOSE libraries lack SLH-DSA, and let duplicate names through. */
export class Jws {
  readonly header: JsonObject;
  readonly payload: JsonObject;
  readonly #signingInput: Uint8Array;
  readonly #signature: string;

  constructor(readonly text: string) {
    const segments = text.split(".");
    ensure(segments.length === 3, "credential/shape");
    const [head = "", body = "", signature = ""] = segments;
    const [header, payload] = [parseSegment(head), parseSegment(body)];
    ensure(isObject(header) && !("crit" in header) && isObject(payload), "credential/shape");
    this.header = header;
    this.payload = payload;
    this.#signingInput = Buffer.from(`${head}.${body}`);
    this.#signature = signature;
  }

  /** Only the DID's own keys are tried, so the header cannot bring one. */
  isSignedBy({ keys }: Keyring): boolean {
    // RFC 9864 gave the algorithm a new name.
    const alg = this.header.alg === "Ed25519" ? "EdDSA" : this.header.alg;
    return keys
      .filter(({ algorithm }) => algorithm.name === alg)
      .some((key) => verifySignature(key, this.#signingInput, this.#signature));
  }
}

export function parseSegment(text: string): Json {
  const bytes = decodeBase64url(text);
  ensure(bytes, "credential/shape");
  return parseJson(bytes);
}
