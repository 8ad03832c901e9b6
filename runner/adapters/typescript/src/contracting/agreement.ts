import { checkDirective, type Outcome, recordedOn } from "../disputes/enforcement.js";
import { Performance } from "../disputes/performance.js";
import { meets } from "../notarization/attestation.js";
import { type Criterion, faultOf } from "../notarization/criteria.js";
import { ensure, Rejection, unlessRejected } from "../rejection.js";
import { type Act, partyOf } from "../replay/act.js";
import type { ActType } from "../replay/content.js";
import type { Findings, Machine, Standing, State } from "../replay/machine.js";
import type { Sources } from "../replay/sources.js";
import { isSubset, sameMembers } from "../values/sets.js";
import { isWhole } from "../values/split.js";
import type { Instant } from "../values/time.js";
import { conditionsAgree, isAdjustedTo, isFundedFor } from "./backing.js";
import { type Deal, dealOf } from "./deal.js";
import { Proposal } from "./proposal.js";
import { criteriaOf, escrowOf, type Terms } from "./terms.js";

/** The acts by which an Agent could shed its cap, if it signed them as a principal. */
const SAME_PRINCIPAL: readonly ActType[] = ["amend", "rescind", "assert", "settle"];

/** The acts that only a party may write. The others have signers of their own. */
const BY_A_PARTY: readonly ActType[] = [
  ...(["terminate", "execute", "rescind", "assert"] as const),
  ...(["settle", "dispute", "evidence", "appeal"] as const),
];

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
  /** A rescind's split, and the escrow that is to pay it. */
  #unwinding: { escrowId: string; outcome: Outcome; enforced: boolean } | undefined;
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

  /** The terms that assent goes to: an amendment that waits, or else the current ones. */
  get proposal(): Proposal {
    return this.#amendment ? this.#amendment : this.#current;
  }

  /** The tranches, from execution until a rescind. */
  get tranches(): Performance | undefined {
    return this.#ending === undefined ? this.#performance : undefined;
  }

  /** A rescind's split, with the escrow that is to pay it. */
  get rescission(): { escrowId: string; outcome: Outcome } | undefined {
    return this.#unwinding;
  }

  criteriaInForce(hash: string): Criterion[] {
    const isInForce = hash === this.#current.hash && this.#current.isBinding && !this.#hasEnded;
    return isInForce ? criteriaOf(this.terms).map(({ criterion }) => criterion) : [];
  }

  admit(act: Act): void {
    if (BY_A_PARTY.includes(act.type)) partyOf(act, this.terms);
    if (this.#current.isBinding && SAME_PRINCIPAL.includes(act.type)) this.#checkPrincipals(act);
  }

  apply(act: Act, head: string): Findings | undefined {
    if (this.#unwinding && act.type === "enforce") return this.#unwind(act);
    ensure(!this.#hasEnded, "thread/ended");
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
        return this.#terminate();
      case "amend":
        return this.#amend(act);
      case "rescind":
        return this.#rescind(act);
      case "execute":
        return this.#execute(act);
      default:
        ensure(this.#performance, "assert/when-executed");
        ensure(act.type !== "assert" || !this.#awaitsEscrow, "assert/when-executed");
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
    const { artifacts } = this.sources;
    const attestations = [...this.sources.attestations.values()];
    const criteria = criteriaOf(this.terms).map(({ milestone, criterion }) => {
      const first = attestations.find((it) => meets(artifacts, it, criterion, now));
      if (first) return { milestone, met: true, by: first.act.hash };
      return { milestone, met: false, ...faultOf(artifacts, criterion) };
    });
    const running = this.#ending ? undefined : this.#performance;
    return {
      state: this.#state,
      erasable: !this.#funding && !this.#awaitsPayout && (running?.isSettled ?? true),
      binding: !this.#ending && this.#current.isBinding,
      terms: this.#current.hash,
      criteria,
      tranches: running?.report() ?? [],
      warnings: this.#escrowDeparts ? ["executed/conditions"] : [],
    };
  }

  get #hasEnded(): boolean {
    return Boolean(this.#ending || this.#performance?.isSettled);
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

  /** An enforce ends a Thread although its payout may still be pending, or be undone (§6.5). */
  get #awaitsPayout(): boolean {
    const unwinding = this.#unwinding;
    if (unwinding && !unwinding.enforced) return true;
    const escrow = unwinding
      ? this.sources.contract.escrow(unwinding.escrowId)
      : this.#performance?.escrow;
    if (!escrow) return false;
    return escrow.purse.units > 0n || escrow.tranches.some(({ pending }) => pending);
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
    const proposal = [this.#current, this.#amendment].find((each) => each?.hash === head);
    if (!proposal) return;
    proposal.accept(act);
    this.#notePrincipals(act, proposal.terms.parties);
  }

  #terminate(): undefined {
    ensure(!this.#current.isBinding, "terminate/before-binding");
    this.#ending = "TERMINATED";
  }

  #amend(act: Act<"amend">): undefined {
    ensure(this.#current.isBinding, "amend/when-bound");
    ensure(isSubset(this.terms.parties, act.speaksFor), "amend/all-sign");
    const amendment = new Proposal(act, this.terms);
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
      const { escrow } = performance;
      if (!deal || performance.isSettled || (escrow && !isAdjustedTo(escrow, deal))) return;
      performance.adopt(deal);
      if (escrow && !conditionsAgree(escrow, deal)) this.#escrowDeparts = true;
    }
    this.#current = amendment;
    this.#amendment = this.#funding = undefined;
  }

  #rescind(act: Act<"rescind">): undefined {
    const split = act.body.outcome;
    ensure(this.#current.isBinding, "rescind/when-bound");
    ensure(isSubset(this.terms.parties, act.speaksFor), "rescind/all-sign");
    ensure(split || !this.#performance?.escrow, "rescind/has-split");
    ensure(!split || isWhole(split), "directive/whole");
    // An escrow can hold money although its execute has not succeeded yet.
    const escrowId = this.#performance?.escrow?.opening.escrow_id ?? this.#funding?.escrowId;
    this.#ending = "RESCINDED";
    this.#funding = undefined;
    if (!split || escrowId === undefined) return;
    const outcome: Outcome = { basis: "mutual_settlement", anchor: act.hash, split };
    this.#unwinding = { escrowId, outcome, enforced: false };
  }

  #unwind(act: Act<"enforce">): undefined {
    const unwinding = this.#unwinding;
    ensure(unwinding && !unwinding.enforced, "thread/ended");
    const escrow = this.sources.contract.escrow(unwinding.escrowId);
    ensure(escrow && recordedOn(escrow, act), "contract/record");
    ensure(!act.body.outcome.milestone, "tranche/exists");
    checkDirective(act, unwinding.outcome, this.terms);
    unwinding.enforced = true;
  }

  #execute(act: Act<"execute">): undefined {
    ensure(this.#current.isBinding, "execute/when-bound");
    ensure(!this.#funding && !this.#performance, "execute/once");
    const deal = dealOf(this.terms, this.sources.profile);
    const closes = act.time + deal.fundingWindow;
    if (escrowOf(this.terms)) this.#funding = { escrowId: act.body.escrow_id, deal, closes };
    else this.#performance = new Performance(this.sources, undefined, deal);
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

  #notePrincipals({ chains, signers }: Act, assenters = signers): void {
    for (const [agent, { principal }] of chains) {
      if (!assenters.includes(agent) || this.#principals.has(agent)) continue;
      this.#principals.set(agent, principal);
    }
  }

  #checkPrincipals({ chains, signers }: Act): void {
    for (const did of signers.filter((signer) => this.#principals.has(signer))) {
      ensure(chains.get(did)?.principal === this.#principals.get(did), "mandate/same-principal");
    }
  }
}
