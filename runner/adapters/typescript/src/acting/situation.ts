import { Agreement } from "../contracting/agreement.js";
import { type Deal, dealOf } from "../contracting/deal.js";
import type { Terms } from "../contracting/terms.js";
import type { Performance } from "../disputes/performance.js";
import type { History } from "../ledger/history.js";
import type { InputReader } from "../ledger/input-reader.js";
import { ensure } from "../rejection.js";
import type { Act } from "../replay/act.js";
import { ownTerms } from "../replay/content.js";
import { Verifier } from "../replay/replay.js";
import type { Sources } from "../replay/sources.js";
import { type Instant, instant } from "../values/time.js";
import type { AnpObject, Signer } from "../wire/object.js";
import type { Registry } from "../wire/registry.js";
import type { Identity } from "../wire/sign.js";

/** Who the agent is. */
export interface Self {
  readonly identity: Identity;
  readonly suite: string;
  /** Its entry in an Object's `signers`. */
  readonly signer: Signer;
  /** The account that it sends calls from. */
  readonly account: string;
}

export interface Setting {
  readonly registry: Registry;
  readonly reader: InputReader;
  readonly history: History;
  readonly self: Self;
}

/** Where every Thread stands now. It shows only what has counted, so no fork and no forgery. */
export class Situation {
  readonly self: Self;
  readonly reader: InputReader;
  readonly verifier: Verifier;
  readonly sources: Sources;
  readonly now: Instant;
  /** `now` as the History spells it. */
  readonly timestamp: string;

  constructor({ registry, reader, history, self }: Setting) {
    this.self = self;
    this.reader = reader;
    this.verifier = new Verifier(registry, history);
    for (const entry of history.ledger) this.verifier.take(entry);
    this.sources = this.verifier.sources;
    this.now = instant(history.now);
    this.timestamp = history.now;
  }

  /** The hash of a Thread's head, unless nothing has counted in it. */
  head(threadRef: string): string | undefined {
    return this.verifier.threadAt(threadRef, this.now)?.head;
  }

  /** An Object of a Thread. Refuses one that is not at hand, or is not valid. */
  object(threadRef: string, hash: string): AnpObject {
    const object = this.verifier.recall(hash) ?? this.sources.objects.produce(hash, this.now);
    ensure(object.thread_ref === threadRef, "attachment/target");
    return object;
  }

  /** The acts that have counted in a Thread, the oldest first. */
  acts(threadRef: string): Act[] {
    return this.verifier.acts.filter((act) => act.thread_ref === threadRef);
  }

  agreement(threadRef: string): Agreement | undefined {
    const machine = this.verifier.threadAt(threadRef, this.now)?.machine;
    return machine instanceof Agreement ? machine : undefined;
  }

  /** The terms that counted last. An amendment's need not be in force yet. */
  latestTerms(threadRef: string): Terms | undefined {
    return this.acts(threadRef)
      .map(ownTerms)
      .findLast((terms) => terms !== undefined);
  }

  /** The terms on the table or in force, in base units. Refuses those with nothing to execute. */
  deal(threadRef: string): Deal {
    const agreement = this.agreement(threadRef);
    ensure(agreement, "thread/opening");
    return dealOf(agreement.terms, this.sources.profile);
  }

  /** The tranches of a Thread that is executed and not rescinded. */
  tranches(threadRef: string): Performance | undefined {
    return this.agreement(threadRef)?.tranches;
  }

  /** The id that the last execute named. Anyone can open other escrows that name the Thread. */
  escrowId(threadRef: string): string {
    const execute = this.acts(threadRef).findLast((act) => act.type === "execute");
    ensure(execute, "escrow/exists");
    return execute.body.escrow_id;
  }
}
