import { Agreement } from "../contracting/agreement.js";
import { Notary } from "../notarization/notary.js";
import { ensure } from "../rejection.js";
import { type AnpObject, ATTACHMENT_TARGETS } from "../wire/object.js";
import type { Act } from "./act.js";
import type { Findings, Machine } from "./machine.js";
import type { Sources } from "./sources.js";

/** A Thread's hash chain and its attachments (§6.1). Its machine decides all else. */
export class Thread {
  readonly machine: Machine;
  readonly #suite: string;
  readonly #ids = new Set<string>();
  readonly #sequences = new Map<unknown, number>();
  #head = { hash: "", sequence: 0 };

  /** Refuses an Object that cannot be the first of a Thread. */
  static admitFirst({ previous_hash, sequence }: AnpObject): void {
    ensure(previous_hash === null, "chain/current-head");
    ensure(sequence === 0, "chain/sequence");
  }

  /** Opens a Thread with an admitted Object, or refuses it. */
  constructor(sources: Sources, object: AnpObject, act: Act) {
    const { type } = act;
    ensure(type === "attest" || type === "offer" || type === "memorandum", "thread/opening");
    this.machine = type === "attest" ? new Notary(sources, act) : new Agreement(sources, act);
    this.#suite = object.suite;
    this.record(object, act.hash);
  }

  get head(): string {
    return this.#head.hash;
  }

  /** Refuses a later Object that does not link up, or whose signers may not write it. */
  admit(object: AnpObject, act: Act): void {
    this.checkUnused(object);
    ensure(object.suite === this.#suite, "thread/one-suite");
    const targetMember = ATTACHMENT_TARGETS.get(object.type);
    if (targetMember) {
      const sequence = this.#sequences.get(object.body[targetMember]);
      ensure(sequence !== undefined, "attachment/target");
      ensure(object.sequence === sequence, "attachment/sequence");
    } else {
      ensure(object.previous_hash === this.head, "chain/current-head");
      ensure(object.sequence === this.#head.sequence + 1, "chain/sequence");
    }
    this.machine.admit(act);
  }

  checkUnused({ object_id }: AnpObject): void {
    ensure(!this.#ids.has(object_id), "object/once");
  }

  /** Takes an admitted Object, or refuses it having changed nothing. */
  append(object: AnpObject, act: Act): Findings | undefined {
    const findings = this.machine.apply(act, this.head);
    this.record(object, act.hash);
    return findings;
  }

  /** Notes an Object that has counted. */
  record({ type, object_id, sequence }: AnpObject, hash: string): void {
    this.#ids.add(object_id);
    this.#sequences.set(hash, sequence);
    if (!ATTACHMENT_TARGETS.has(type)) this.#head = { hash, sequence };
  }
}
