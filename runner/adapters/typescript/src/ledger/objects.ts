import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { ensure, unlessRejected } from "../rejection.js";
import { append } from "../values/sets.js";
import { type Instant, instant } from "../values/time.js";
import { digest } from "../wire/digest.js";
import { checkEnvelope } from "../wire/envelope.js";
import { type AnpObject, parseObject } from "../wire/object.js";
import type { Registry } from "../wire/registry.js";
import { checkProofs } from "../wire/verify.js";
import type { Documents } from "./documents.js";
import type { Unusable } from "./unusable.js";

type Read = { registry: Registry; object: AnpObject; hash: string };

// A Thread is replayed from its start whenever it grows, so most Objects have been read before.
const known = new LRUCache<string, Read>({ maxSize: 32 << 20 });

/** All checks of an Object but those of its proofs, which depend on the time. */
function read(registry: Registry, bytes: Uint8Array): Read {
  const key = createHash("sha256").update(bytes).digest("base64");
  const cached = known.get(key);
  if (cached?.registry === registry) return cached;
  const object = checkEnvelope(registry, parseObject(bytes));
  const hash = digest(registry.suite(object.suite).hash, object);
  known.set(key, { object, hash, registry }, { size: bytes.length });
  return { object, hash, registry };
}

/** The Objects that can be produced (§6.4). Proofs are checked when needed, as of then. */
export class Objects {
  readonly #byHash = new Map<string, AnpObject>();
  readonly #receipts = new Map<unknown, string[]>();
  /** The hash at each place in the History. */
  readonly #hashes = new Map<string, string>();
  /** Those whose proofs held when they were last needed. */
  readonly #proven = new Set<string>();
  readonly #assumed = new Map<string, AnpObject>();

  constructor(
    private readonly registry: Registry,
    private readonly documents: Documents,
    private readonly unusable: Unusable,
    objects: readonly Uint8Array[],
  ) {
    for (const [index, bytes] of objects.entries()) {
      const place = `/objects/${index}`;
      const found = unusable.check(place, () => read(registry, bytes));
      if (!found) continue;
      const { object, hash } = found;
      this.#hashes.set(place, hash);
      if (this.#byHash.has(hash)) continue;
      this.#byHash.set(hash, object);
      if (object.type === "receipt") append(this.#receipts, object.body.receipt_hash, hash);
    }
  }

  /** Takes an Object on trust, so that its author can try it before everyone has signed. */
  assume(name: string, draft: AnpObject): void {
    this.#assumed.set(name, draft);
  }

  /** Refuses unless the Object is there and valid under the keys of that time. */
  produce(hash: string, time: Instant): AnpObject {
    const draft = this.#assumed.get(hash);
    if (draft) return draft;
    const object = this.#byHash.get(hash);
    ensure(object, "anchor/available");
    this.#proven.delete(hash);
    checkProofs(this.registry, object, (did) => this.documents.keyring(did, time));
    this.#proven.add(hash);
    return object;
  }

  /** The valid receipts for an Object. */
  receipts(hash: string, time: Instant): AnpObject[] {
    const candidates = this.#receipts.get(hash) ?? [];
    return candidates.flatMap((receipt) => unlessRejected(() => this.produce(receipt, time)) ?? []);
  }

  /** Names those whose proofs held neither when last needed, nor at their own time, nor now. */
  audit(now: Instant): void {
    for (const [place, hash] of this.#hashes) {
      const object = this.#byHash.get(hash);
      if (!object || this.#proven.has(hash)) continue;
      if (unlessRejected(() => this.produce(hash, instant(object.timestamp)))) continue;
      this.unusable.check(place, () => this.produce(hash, now));
    }
  }
}
