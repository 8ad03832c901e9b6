import { ensure } from "../rejection.js";
import type { Act } from "../replay/act.js";
import { isSubset } from "../values/sets.js";
import { checkTerms, type Terms } from "./terms.js";

/** One set of terms, and the assent that it has gathered (§7.4). */
export class Proposal {
  readonly hash: string;
  readonly terms: Terms;
  /** Its own parties, and those of the terms that it amends. */
  readonly #concerned: ReadonlySet<string>;
  readonly #assenters = new Set<string>();
  readonly #awaited = new Set<string>();
  /** Those who may approve unawaited until the terms bind, as their Agent's proposal escalated. */
  readonly #invited: readonly string[];
  readonly #approvers = new Set<string>();
  /** What an approve may name: the terms, or an accept of them. */
  readonly #targets = new Set<string>();

  /** Refuses faulty terms. A memorandum and an amend carry their own assent. */
  constructor(act: Act<"offer" | "counter_offer" | "memorandum" | "amend">, amends?: Terms) {
    this.hash = act.hash;
    this.terms = act.body.terms;
    checkTerms(this.terms);
    this.#concerned = new Set([...this.terms.parties, ...(amends?.parties ?? [])]);
    this.#targets.add(act.hash);
    this.#invited = this.#principalsOf(act);
    if (act.type !== "memorandum" && act.type !== "amend") return;
    ensure(isSubset(this.terms.parties, act.speaksFor), `${act.type}/all-sign`);
    this.#assent(this.terms.parties, act);
  }

  get isAccepted(): boolean {
    return isSubset(this.terms.parties, this.#assenters);
  }

  get isBinding(): boolean {
    return this.isAccepted && this.#awaited.size === 0;
  }

  get wasApproved(): boolean {
    return this.#approvers.size > 0;
  }

  hasAssentOf(party: string): boolean {
    return this.#assenters.has(party);
  }

  awaitsApproveOf(approver: string): boolean {
    return this.#awaited.has(approver);
  }

  accept(act: Act<"accept">): void {
    this.#targets.add(act.hash);
    // A late accept must not unbind the parties by asking for another approve.
    if (!this.isBinding) this.#assent(act.signers, act);
  }

  approve({ body, signers }: Act<"approve">): void {
    const invited = this.isBinding ? [] : this.#invited.filter((did) => !this.#approvers.has(did));
    const entitled = [...this.#awaited, ...invited];
    ensure(entitled.length > 0, "approve/awaited");
    ensure(this.#targets.has(body.approves_hash), "approve/current-terms");
    const principals = signers.filter((did) => entitled.includes(did));
    ensure(principals.length > 0, "approve/by-principal");
    for (const principal of principals) {
      this.#awaited.delete(principal);
      this.#approvers.add(principal);
    }
  }

  #assent(dids: readonly string[], act: Act): void {
    for (const did of dids) this.#assenters.add(did);
    for (const principal of this.#principalsOf(act)) {
      if (!this.#approvers.has(principal)) this.#awaited.add(principal);
    }
  }

  /** Those to whom an act escalates. A bystander must not be able to hold the parties up. */
  #principalsOf({ escalatesTo }: Act): string[] {
    return [...escalatesTo]
      .filter((pair) => pair.some((did) => this.#concerned.has(did)))
      .map(([, principal]) => principal);
  }
}
