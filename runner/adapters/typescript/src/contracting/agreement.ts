import { checkDirective, type Outcome, recordedOn } from "../disputes/enforcement.js";
import { Performance } from "../disputes/performance.js";
import { meets } from "../notarization/criteria.js";
import { ensure, Rejection, unlessRejected } from "../rejection.js";
import { type Act, partyOf } from "../replay/act.js";
import type { Findings, Machine, Standing, State } from "../replay/machine.js";
import type { Sources } from "../replay/sources.js";
import { isSubset, sameMembers } from "../values/sets.js";
import { isWhole } from "../values/split.js";
import type { Instant } from "../values/time.js";
import { conditionsAgree, isAdjustedTo, isFundedFor } from "./backing.js";
import { type Deal, dealOf } from "./deal.js";
import { Proposal } from "./proposal.js";
import { criteriaOf, escrowOf, type Terms } from "./terms.js";

/** An agreement's Thread (§7.4). Once it is executed, `Performance` runs its tranches. */
export class Agreement implements Machine {
  readonly #threadRef: string;
  readonly #coordinator: string;
  /** The terms on the table, or in force. */
  #current: Proposal;
  /** An amendment that has yet to take effect. */
  #amendment: Proposal | undefined;
  /** The Principal for whom each Agent assented. */
  readonly #principals = new Map<string, string>();
  /** An execute that awaits funds. */
  #funding: { escrowId: string; deal: Deal; closes: Instant } | undefined;
  #performance: Performance | undefined;
  #ending: "TERMINATED" | "RESCINDED" | undefined;
  /** A rescind's split, until it is paid. */
  #unwinding: Outcome | undefined;
  #escrowDeparts = false;

  constructor(
    private readonly sources: Sources,
    act: Act<"offer" | "memorandum">,
  ) {
    this.#threadRef = act.thread_ref;
    this.#current = new Proposal(act);
    this.#coordinator = partyOf(act, this.terms);
    if (act.type === "offer") return;
    ensure(!escrowOf(this.terms) && !criteriaOf(this.terms).length, "memorandum/record-only");
    this.#notePrincipals(act);
  }

  get terms(): Terms {
    return this.#current.terms;
  }

  apply(act: Act, head: string): Findings | undefined {
    if (this.#unwinding && act.type === "enforce") return this.#unwind(act, this.#unwinding);
    ensure(!this.#ending && !this.#performance?.isSettled, "thread/ended");
    switch (act.type) {
      case "offer":
      case "memorandum":
        throw new Rejection("the Thread is open already", "thread/opening");
      case "attest":
      case "witness":
      case "revoke":
        throw new Rejection(`an agreement's Thread takes no ${act.type}`, "thread/one-pillar");
      case "counter_offer":
        return this.#counter(act);
      case "accept":
        return this.#accept(act, head);
      case "approve":
        (this.#amendment ?? this.#current).approve(act);
        return undefined;
      case "terminate":
        return this.#terminate(act);
      case "amend":
        return this.#amend(act);
      case "rescind":
        return this.#rescind(act);
      case "execute":
        return this.#execute(act);
      default:
        ensure(this.#performance, "dispute/when-executed");
        ensure(act.type !== "assert" || !this.#awaitsEscrow, "dispute/when-executed");
        return this.#performance.apply(act);
    }
  }

  advance(time: Instant): void {
    if (this.#ending) return;
    this.#performance?.advance(time);
    this.#enactAmendment();
    this.#watchFunding(time);
  }

  beacon(value: string, time: Instant): void {
    this.#performance?.beacon(value, time);
  }

  report(now: Instant): Standing {
    const attestations = [...this.sources.attestations.values()];
    const criteria = criteriaOf(this.terms).map(({ milestone, criterion }) => {
      const first = attestations.find((it) => meets(this.sources.artifacts, it, criterion, now));
      return { milestone, met: first !== undefined, ...(first && { by: first.act.hash }) };
    });
    const running = this.#ending ? undefined : this.#performance;
    return {
      state: this.#state,
      erasable: !this.#funding && !this.#unwinding && (running?.isSettled ?? true),
      binding: !this.#ending && this.#current.isBinding,
      terms: this.#current.hash,
      criteria,
      tranches: running?.report() ?? [],
      warnings: this.#escrowDeparts ? ["executed/conditions"] : [],
    };
  }

  get #state(): State {
    if (this.#ending) return this.#ending;
    if (this.#performance) return this.#awaitsEscrow ? "ACCEPTED" : this.#performance.state;
    if (!this.#current.isAccepted) return "PROPOSED";
    const { isBinding, wasApproved } = this.#amendment ?? this.#current;
    return isBinding && wasApproved ? "APPROVED" : "ACCEPTED";
  }

  /** With all its approves, only the escrow can be keeping an amendment from taking effect. */
  get #awaitsEscrow(): boolean {
    return this.#amendment?.isBinding ?? false;
  }

  #counter(act: Act<"counter_offer">): undefined {
    const { parties } = this.terms;
    partyOf(act, this.terms);
    ensure(!this.#current.isBinding, "counter/before-binding");
    ensure(parties.length <= 2 || act.speaksFor.has(this.#coordinator), "counter/by-coordinator");
    ensure(sameMembers(parties, act.body.terms.parties), "counter/same-parties");
    this.#current = new Proposal(act);
    this.#principals.clear();
  }

  #accept(act: Act<"accept">, head: string): undefined {
    const isSignedByParty = act.signers.some((did) => this.terms.parties.includes(did));
    ensure(isSignedByParty, "accept/own-did");
    ensure(act.body.accepts_hash === head, "accept/current-head");
    [this.#current, this.#amendment].find((proposal) => proposal?.hash === head)?.accept(act);
    this.#notePrincipals(act);
  }

  #terminate(act: Act<"terminate">): undefined {
    partyOf(act, this.terms);
    ensure(!this.#current.isBinding, "terminate/before-binding");
    this.#ending = "TERMINATED";
  }

  #amend(act: Act<"amend">): undefined {
    ensure(this.#current.isBinding, "amend/when-bound");
    ensure(isSubset(this.terms.parties, act.speaksFor), "amend/all-sign");
    // Otherwise an Agent could shed its cap by signing as a principal.
    for (const did of act.signers.filter((signer) => this.#principals.has(signer))) {
      ensure(
        act.chains.get(did)?.principal === this.#principals.get(did),
        "mandate/same-principal",
      );
    }
    const amendment = new Proposal(act);
    this.#performance?.amended(amendment.terms);
    this.#amendment = amendment;
    this.#notePrincipals(act);
  }

  #enactAmendment(): void {
    const [amendment, performance] = [this.#amendment, this.#performance];
    if (!amendment?.isBinding) return;
    if (performance) {
      // The Thread may have been executed, or a tranche paid, since the amend was anchored.
      const deal = unlessRejected(() => performance.amended(amendment.terms));
      if (performance.isSettled) this.#amendment = undefined;
      if (!deal || performance.isSettled || !isAdjustedTo(performance.escrow, deal)) return;
      performance.deal = deal;
    }
    this.#current = amendment;
    this.#amendment = this.#funding = undefined;
  }

  #rescind(act: Act<"rescind">): undefined {
    const split = act.body.outcome;
    ensure(this.#current.isBinding, "rescind/when-bound");
    ensure(isSubset(this.terms.parties, act.speaksFor), "rescind/all-sign");
    ensure(split || !this.#performance, "rescind/has-split");
    ensure(!split || isWhole(split), "directive/whole");
    this.#ending = "RESCINDED";
    this.#funding = undefined;
    if (split && escrowOf(this.terms)) {
      this.#unwinding = { basis: "mutual_settlement", anchor: act.hash, split };
    }
  }

  #unwind(act: Act<"enforce">, outcome: Outcome): undefined {
    const { escrow_id, milestone } = act.body.outcome;
    // An escrow can hold money although no execute succeeded.
    const escrow = this.#performance?.escrow ?? this.#ownEscrow(escrow_id);
    ensure(escrow && recordedOn(escrow, act), "contract/record");
    ensure(!milestone, "tranche/exists");
    checkDirective(act, outcome, this.terms);
    this.#unwinding = undefined;
  }

  #execute(act: Act<"execute">): undefined {
    partyOf(act, this.terms);
    ensure(this.#current.isBinding, "execute/when-bound");
    ensure(!this.#funding && !this.#performance, "execute/once");
    const deal = dealOf(this.terms, this.sources.profile);
    this.#funding = { escrowId: act.body.escrow_id, deal, closes: act.time + deal.fundingWindow };
  }

  #watchFunding(time: Instant): void {
    if (this.#funding && time >= this.#funding.closes) this.#funding = undefined;
    if (!this.#funding) return;
    const { escrowId, deal } = this.#funding;
    const escrow = this.#ownEscrow(escrowId);
    if (escrow?.opening.terms_hash !== this.#current.hash || !isFundedFor(escrow, deal)) return;
    this.#performance = new Performance(this.sources, escrow, deal);
    this.#escrowDeparts = !conditionsAgree(escrow, deal);
    this.#funding = undefined;
  }

  #ownEscrow(id: string) {
    const escrow = this.sources.contract.escrow(id);
    return escrow?.opening.thread_ref === this.#threadRef ? escrow : undefined;
  }

  #notePrincipals({ chains }: Act): void {
    for (const [agent, { principal }] of chains) {
      if (!this.#principals.has(agent)) this.#principals.set(agent, principal);
    }
  }
}
