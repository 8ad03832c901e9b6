import {
  canonicalize,
  digest,
  type Identity,
  type Json,
  type JsonObject,
  replay,
  signObject,
} from "../src/index.js";
import { ATTACHMENT_TARGETS } from "../src/wire/object.js";
import { form, reader, registry, UUID } from "./fixtures.js";

export type Signatory = Identity & { mandate?: string };

export const at = (second: number) => new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString();
export const uuid = (n: number) => UUID.slice(0, -12) + `${n}`.padStart(12, "0");
export const pin = (artifact: Json) => ({ id: "pin", hash: digest("sha3-384", artifact) });

/** Writes a History, one Thread after another, on the assumption that every chain Object counts. */
export class Script {
  second = 0;
  readonly objects: JsonObject[] = [];
  readonly ledger: JsonObject[] = [];
  #head: string | null = null;
  #sequence = -1;
  #thread = UUID;

  /** Starts another Thread. */
  open(): void {
    this.#thread = uuid(1000 + this.ledger.length);
    this.#head = null;
    this.#sequence = -1;
  }

  /** Anchors an Object, with a call if one is given. An attachment's target must be the head. */
  anchor(
    type: string,
    by: Signatory[],
    body: JsonObject,
    call?: (hash: string) => JsonObject,
  ): string {
    const isChained = !ATTACHMENT_TARGETS.has(type);
    const unsigned = form([], {
      type,
      body,
      thread_ref: this.#thread,
      object_id: uuid(this.ledger.length),
      previous_hash: isChained ? this.#head : null,
      sequence: isChained ? ++this.#sequence : this.#sequence,
      signers: by.map(({ did, mandate }) =>
        mandate ? { did, role: "agent", authority: { mandate } } : { did, role: "principal" },
      ),
    });
    const object = { ...unsigned, proof: by.map((each) => signObject(registry, unsigned, each)) };
    const object_hash = digest("sha3-384", object);
    if (isChained) this.#head = object_hash;
    this.objects.push({ text: canonicalize(object) });

    const timestamp = at(this.second);
    const outcome = type === "enforce" ? (body.outcome ?? null) : null;
    const record = {
      object_type: type,
      thread_ref: this.#thread,
      status: "active",
      anchored_by: "did:x:y",
    };
    this.ledger.push({
      anchor: { ...record, object_hash, timestamp, outcome },
      ...(call && { call: { timestamp, escrow_id: "e", ...call(object_hash) } }),
    });
    return object_hash;
  }

  call(members: JsonObject): void {
    this.ledger.push({ call: { timestamp: at(this.second), escrow_id: "e", ...members } });
  }

  beacon(): void {
    this.ledger.push({ beacon: { value: "ab".repeat(16), timestamp: at(this.second) } });
  }

  replay(members: JsonObject = {}) {
    const { objects, ledger } = this;
    const result = replay(
      registry,
      reader.history({ objects, ledger, now: at(this.second), ...members }),
    );
    const refusals = result.entries.filter(({ counted }) => !counted).map(({ reason }) => reason);
    return { ...result, thread: result.threads[0], refusals };
  }
}
