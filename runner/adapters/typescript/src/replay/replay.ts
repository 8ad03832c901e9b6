import { lacksCollateral } from "../contracting/terms.js";
import { authorize } from "../credentials/authority.js";
import { type Anchor, type Entry, entryTime, type History } from "../ledger/history.js";
import { type Explanation, ensure, explain } from "../rejection.js";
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
};

/** Derives every Thread's state from a History that `InputReader` accepted (§6.2). */
export function replay(registry: Registry, history: History): ReplayResult {
  const verifier = new Verifier(registry, history);
  const entries = history.ledger.map((entry) => verifier.take(entry));
  return { entries, ...verifier.report(instant(history.now)) };
}

/** Takes entries in ledger order. A Thread catches up with time only when it is looked at. */
class Verifier {
  readonly #sources: Sources;
  readonly #commitments: Commitments;
  readonly #divergence = new Divergence();
  readonly #threads = new Map<string, Thread>();
  /** The Objects that have counted in any Thread, by hash. */
  readonly #counted = new Map<string, AnpObject>();
  readonly #warnings = new Set<string>();

  constructor(registry: Registry, history: History) {
    this.#sources = sourcesOf(registry, history);
    this.#commitments = new Commitments(this.#sources.objects, history.openings);
  }

  take(entry: Entry): EntryResult {
    const { anchor, call, status, beacon, commitment } = entry;
    const time = entryTime(entry);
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
    const { contract } = this.#sources;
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
    return { threads, ...contract.holdings(), warnings: [...warnings].sort() };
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
    const thread = this.#advance(thread_ref, time);
    const newTerms = ownTerms(object);
    const terms = newTerms ?? thread?.machine.terms;
    const authority = authorize(this.#sources, object, terms, time);
    const act: Act = { ...object, ...authority, hash, time, call };

    let findings: Findings | undefined;
    if (thread) findings = thread.append(object, act);
    else this.#threads.set(thread_ref, new Thread(this.#sources, object, act));
    this.#counted.set(hash, object);
    this.#divergence.counted(act);
    this.#advance(thread_ref, time);

    if (newTerms && lacksCollateral(newTerms)) this.#warnings.add("terms/penalty-collateral");
    const links = [...act.chains.values()].flatMap((chain) => chain.links);
    if (links.some(({ isSdJwt }) => !isSdJwt)) this.#warnings.add("mandate/selective-disclosure");
    return {
      ...findings,
      delivered: isDelivered(this.#sources, anchor, act, terms?.parties ?? []),
    };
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
