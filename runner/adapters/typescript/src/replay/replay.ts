import { escrowOf, lacksCollateral } from "../contracting/terms.js";
import { authorize, identify, lacksPrincipal, linksOf } from "../credentials/authority.js";
import { type Anchor, type Entry, entryTime, type History } from "../ledger/history.js";
import type { Fault } from "../ledger/unusable.js";
import { type Explanation, ensure, explain, Rejection } from "../rejection.js";
import type { Call } from "../settlement/calls.js";
import type { CallResult, Holdings } from "../settlement/contract.js";
import { type Instant, instant } from "../values/time.js";
import type { AnpObject } from "../wire/object.js";
import type { Registry } from "../wire/registry.js";
import type { Act } from "./act.js";
import { anchoredObject, isDelivered } from "./anchor.js";
import { Commitments } from "./commitments.js";
import { ownTerms } from "./content.js";
import { Divergence } from "./divergence.js";
import type { Findings, Standing } from "./machine.js";
import { type Sources, sourcesOf } from "./sources.js";
import { isBacked } from "./status-change.js";
import { Thread } from "./thread.js";

export type EntryResult = Explanation &
  Findings & { counted: boolean; accepted?: boolean; delivered?: boolean };

export type ThreadResult = Standing & { thread_ref: string; head: string };

export type ReplayResult = Holdings & {
  entries: EntryResult[];
  threads: ThreadResult[];
  warnings: string[];
  unusable: Fault[];
};

/** An act that would take effect at once, and waits for its Principals instead (§5.3). */
type Held = { object: AnpObject; act: Act; approvers: readonly string[] };

/** Derives every Thread's state from a History that `InputReader` accepted (§6.2). */
export function replay(registry: Registry, history: History): ReplayResult {
  const verifier = new Verifier(registry, history);
  const entries = history.ledger.map((entry) => verifier.take(entry));
  return { entries, ...verifier.report(instant(history.now)) };
}

/** Takes entries in ledger order. A Thread catches up with time only when it is looked at. */
export class Verifier {
  /** The acts that have counted in any Thread, in the order in which they took effect. */
  readonly acts: Act[] = [];
  readonly #sources: Sources;
  readonly #commitments: Commitments;
  readonly #divergence = new Divergence();
  readonly #threads = new Map<string, Thread>();
  /** The Objects that have counted in any Thread, by hash. */
  readonly #counted = new Map<string, AnpObject>();
  readonly #held = new Map<string, Held>();
  readonly #warnings = new Set<string>();

  constructor(registry: Registry, history: History) {
    this.#sources = sourcesOf(registry, history);
    this.#commitments = new Commitments(this.#sources.objects, history.openings);
  }

  get sources(): Sources {
    return this.#sources;
  }

  /** A Thread that has caught up with a time no earlier than the last entry's. */
  threadAt(ref: string, now: Instant): Thread | undefined {
    return this.#advance(ref, now);
  }

  /** An Object that has counted or is held. Its signers' keys may have changed since. */
  recall(digest: string): AnpObject | undefined {
    return this.#counted.get(digest) ?? this.#held.get(digest)?.object;
  }

  take(entry: Entry): EntryResult {
    const { anchor, call, status, beacon, commitment } = entry;
    const time = entryTime(entry);
    const { registry, contract } = this.#sources;
    if (anchor?.object_type === "rule" && registry.spells("digest", anchor.object_hash))
      contract.hear(anchor);
    if (call) {
      // The call stands even if its anchor does not count, as it would on a ledger.
      const { accepted, ...why } = this.#call(call, time);
      if (!anchor) return { counted: accepted, ...why };
      return { ...judged(() => this.#anchor(anchor, time, accepted ? call : undefined)), accepted };
    }
    return judged(() => {
      if (anchor) return this.#anchor(anchor, time, undefined);
      if (status) ensure(isBacked(status, this.#counted), "status-change/backed");
      if (commitment) this.#commitments.check(commitment.value, time);
      if (beacon) {
        for (const { machine } of this.#threads.values()) {
          machine.advance?.(time);
          machine.beacon(beacon.value, time);
        }
      }
      return {};
    });
  }

  report(now: Instant): Omit<ReplayResult, "entries"> {
    const { contract, objects, credentials, unusable } = this.#sources;
    const diverged = this.#divergence.escrowIds.map(
      (id) => contract.escrow(id)?.opening.thread_ref,
    );
    const threads = [...this.#threads].map(([thread_ref, { head, machine }]) => {
      machine.advance?.(now);
      const standing = machine.report(now);
      if (diverged.includes(thread_ref)) {
        standing.warnings = [...(standing.warnings ?? []), "contract/diverged"];
      }
      return { thread_ref, head, ...standing };
    });
    const warnings = new Set([...this.#warnings, ...threads.flatMap((it) => it.warnings ?? [])]);
    objects.audit(now);
    credentials.audit();
    return {
      threads,
      ...contract.holdings(),
      warnings: [...warnings].sort(),
      unusable: unusable.faults,
    };
  }

  #call(call: Call, time: Instant): CallResult {
    const { contract } = this.#sources;
    const result = contract.call(call);
    if (result.accepted) this.#divergence.accepted(call);
    const escrow = contract.escrow(call.escrow_id);
    if (escrow) this.#advance(escrow.opening.thread_ref, time);
    return result;
  }

  #anchor(anchor: Anchor, time: Instant, call: Call | undefined): Omit<EntryResult, "counted"> {
    const { credentials } = this.#sources;
    const { object_hash: hash, thread_ref } = anchor;
    const object = anchoredObject(this.#sources, anchor, time);
    if (object.type === "revoke" && credentials.namesMandate(object.body.revokes)) {
      // It belongs to no Thread, so has no party to reach, and no signer's `authority` is read.
      const signers = object.signers.map(({ did }) => did);
      credentials.revokeMandate(object.body.revokes, signers, time);
      return { delivered: true };
    }
    const authority = identify(this.#sources, object, time);
    let act: Act = { ...object, ...authority, hash, time, call };
    const held = object.type === "approve" && this.#held.get(object.body.approves_hash);
    if (held) this.#approve(held, object, act);
    else act = this.#admit(object, act);
    if (lacksPrincipal(act)) {
      if (!this.#held.has(hash)) this.#held.set(hash, { object, act, approvers: [] });
      throw new Rejection("it is held for its Principal's approve", "mandate/cosigned");
    }
    const findings = held ? undefined : this.#apply(object, act);
    const terms = ownTerms(object) ?? this.#threads.get(thread_ref)?.machine.terms;
    if (terms && escrowOf(terms)) this.#divergence.counted(act);
    return {
      ...findings,
      delivered: isDelivered(this.#sources, anchor, act, terms?.parties ?? []),
    };
  }

  /** The checks that come before the machine's. */
  #admit(object: AnpObject, identified: Act): Act {
    const thread = this.#advance(object.thread_ref, identified.time);
    const terms = ownTerms(identified) ?? thread?.machine.terms;
    const act = { ...identified, escalatesTo: authorize(this.#sources, identified, terms) };
    if (thread) thread.admit(object, act);
    else Thread.admitFirst(object);
    return act;
  }

  /** Lets the machine judge an admitted act. */
  #apply(object: AnpObject, act: Act): Findings | undefined {
    const known = this.#threads.get(act.thread_ref);
    const findings = known?.append(object, act);
    const thread = known ?? new Thread(this.#sources, object, act);
    this.#threads.set(act.thread_ref, thread);
    thread.machine.advance?.(act.time);
    this.#held.delete(act.hash);
    this.#note(object, act);

    const terms = ownTerms(act);
    if (terms) this.#sources.agreements.set(act.hash, thread.machine);
    if (terms && lacksCollateral(terms)) this.#warnings.add("terms/penalty-collateral");
    return findings;
  }

  /** Judges an approve of a held act, by trying that act again at the approve's time. */
  #approve(held: Held, object: AnpObject, act: Act): void {
    const { thread_ref, suite, sequence } = held.object;
    ensure(object.thread_ref === thread_ref, "attachment/target");
    ensure(object.suite === suite, "thread/one-suite");
    ensure(object.sequence === sequence, "attachment/sequence");
    this.#threads.get(thread_ref)?.checkUnused(object);
    const signed = [...held.act.signers, ...held.approvers];
    const principals = [...held.act.chains.values()].map(({ principal }) => principal);
    const fresh = act.signers.filter((did) => principals.includes(did) && !signed.includes(did));
    ensure(fresh.length > 0, "approve/by-principal");

    for (const link of linksOf(held.act)) this.#sources.credentials.checkInForce(link, act.time);
    const again = this.#admit(held.object, { ...held.act, time: act.time });
    const approvers = [...held.approvers, ...fresh];
    if (lacksPrincipal(again, approvers)) held.approvers = approvers;
    else this.#apply(held.object, again);
    this.#threads.get(thread_ref)?.record(object, act.hash);
    this.#note(object, act);
  }

  #note(object: AnpObject, act: Act): void {
    this.acts.push(act);
    this.#counted.set(act.hash, object);
    if (linksOf(act).some(({ credential }) => !credential.isSdJwt))
      this.#warnings.add("mandate/selective-disclosure");
  }

  #advance(threadRef: string, time: Instant): Thread | undefined {
    const thread = this.#threads.get(threadRef);
    thread?.machine.advance?.(time);
    return thread;
  }
}

/** A refusal costs only its own entry. */
function judged(step: () => Omit<EntryResult, "counted">): EntryResult {
  try {
    return { counted: true, ...step() };
  } catch (error) {
    return { counted: false, ...explain(error) };
  }
}
