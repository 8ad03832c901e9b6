import { ensure, unlessRejected } from "../rejection.js";
import type { Instant } from "../values/time.js";
import { digest } from "../wire/digest.js";
import { isObject, type JsonObject } from "../wire/json.js";
import { type AnpObject, parseObject } from "../wire/object.js";
import type { Registry } from "../wire/registry.js";
import { verifyParsed } from "../wire/verify.js";
import type { Documents } from "./documents.js";

/** The Objects that can be produced (§6.4). Each is verified when it is needed, as of then. */
export class Objects {
  readonly #byHash = new Map<string, JsonObject>();
  readonly #receipts = new Map<string, Set<string>>();

  constructor(
    private readonly registry: Registry,
    private readonly documents: Documents,
    objects: readonly Uint8Array[],
  ) {
    for (const bytes of objects) unlessRejected(() => this.#add(parseObject(bytes)));
  }

  /** Refuses unless the Object is there and valid under the keys of that time. */
  produce(hash: string, time: Instant): AnpObject {
    const value = this.#byHash.get(hash);
    ensure(value, "anchor/available");
    return verifyParsed(this.registry, value, this.documents.at(time));
  }

  /** The valid receipts for an Object. */
  receipts(hash: string, time: Instant): AnpObject[] {
    const candidates = [...(this.#receipts.get(hash) ?? [])];
    return candidates.flatMap((receipt) => unlessRejected(() => this.produce(receipt, time)) ?? []);
  }

  #add(value: JsonObject): void {
    const { suite, type, body } = value;
    if (typeof suite !== "string") return;
    const hash = digest(this.registry.suite(suite).hash, value);
    this.#byHash.set(hash, value);
    const target = type === "receipt" && isObject(body) && body.receipt_hash;
    if (typeof target !== "string") return;
    this.#receipts.set(target, (this.#receipts.get(target) ?? new Set<string>()).add(hash));
  }
}
