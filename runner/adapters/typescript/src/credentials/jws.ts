import { ensure, unlessRejected } from "../rejection.js";
import { decodeBase64url } from "../wire/base64url.js";
import { signingKeys } from "../wire/did.js";
import { isObject, type Json, type JsonObject, parseJson } from "../wire/json.js";
import { verifySignature } from "../wire/keys.js";

/** A compact JWS. JOSE libraries lack SLH-DSA, and let duplicate names through. */
export class Jws {
  readonly payload: JsonObject;
  readonly #alg: Json | undefined;
  readonly #signingInput: Uint8Array;
  readonly #signature: string;

  constructor(readonly text: string) {
    const segments = text.split(".");
    ensure(segments.length === 3, "credential/shape");
    const [head = "", body = "", signature = ""] = segments;
    const [header, payload] = [parseSegment(head), parseSegment(body)];
    ensure(isObject(header) && !("crit" in header) && isObject(payload), "credential/shape");
    this.payload = payload;
    this.#alg = header.alg;
    this.#signingInput = Buffer.from(`${head}.${body}`);
    this.#signature = signature;
  }

  /** Only the DID's own keys are tried, so the header cannot bring one. */
  isSignedBy(did: string, documents: readonly JsonObject[]): boolean {
    return (unlessRejected(() => signingKeys(did, documents)) ?? [])
      .filter(({ algorithm }) => algorithm.name === this.#alg)
      .some((key) => verifySignature(key, this.#signingInput, this.#signature));
  }
}

export function parseSegment(text: string): Json {
  const bytes = decodeBase64url(text);
  ensure(bytes, "credential/shape");
  return parseJson(bytes);
}
