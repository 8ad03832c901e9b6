import type { Documents } from "../ledger/documents.js";
import { unlessRejected } from "../rejection.js";
import type { Instant } from "../values/time.js";
import { isObject, type JsonObject } from "../wire/json.js";
import { verifySignature } from "../wire/keys.js";
import type { Registry } from "../wire/registry.js";
import { dateOf, unwrap } from "./credential.js";

/**
 * A token that is no good status list, read loosely. If it is an issuer's damaged list it might
 * revoke, so it must not give way to an older one.
 */
export class DamagedList {
  readonly date: Instant | undefined;
  readonly #id: string | undefined;
  readonly #hasEveryId: boolean;
  readonly #issuers: readonly string[];
  readonly #signingInput: Uint8Array;
  readonly #signature: string;

  constructor(registry: Registry, token: string) {
    const [jws = ""] = token.split("~", 1);
    const [head, body = "", signature = ""] = jws.replace(/[\t\n\f\r \ufeff]/g, "").split(".", 3);
    const text = decodeLoosely(body).toString();
    const claims = unwrap(parseLoosely(text));
    const { id, issuer, iss } = claims;
    this.date = unlessRejected(() => dateOf(claims));
    this.#id = typeof id === "string" ? id : undefined;
    this.#hasEveryId = this.#id === undefined && text.includes("encodedList");
    this.#issuers = [isObject(issuer) ? issuer.id : issuer, iss].filter((name) =>
      registry.spells("did", name),
    );
    this.#signingInput = Buffer.from(`${head}.${body}`);
    this.#signature = decodeLoosely(signature).toString("base64url");
  }

  /** Whether it stands as a version of that issuer's list. Otherwise it may be anyone's garbage. */
  standsFor(id: string, issuer: string, documents: Documents): boolean {
    if (id !== this.#id && !this.#hasEveryId) return false;
    const mayBeTheirs = this.#issuers.length === 0 || this.#issuers.includes(issuer);
    const keyrings =
      this.date === undefined ? documents.keyrings(issuer) : [documents.keyring(issuer, this.date)];
    return keyrings.some(
      ({ keys, doubt }) =>
        (mayBeTheirs && doubt !== undefined) ||
        keys.some((key) => verifySignature(key, this.#signingInput, this.#signature)),
    );
  }
}

function decodeLoosely(text: string): Buffer {
  return Buffer.from(text.split(/[^\w+/-]/, 1)[0] ?? "", "base64");
}

function parseLoosely(text: string): JsonObject {
  try {
    const value = JSON.parse(text);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}
