import { type Deal, dealOf, type Stage } from "../contracting/deal.js";
import { criteriaOf, type Terms } from "../contracting/terms.js";
import { meets } from "../notarization/attestation.js";
import { ensure } from "../rejection.js";
import { type Act, partyOf } from "../replay/act.js";
import type { Findings, State, TrancheReport } from "../replay/machine.js";
import type { Sources } from "../replay/sources.js";
import type { Escrow } from "../settlement/escrow.js";
import { total } from "../values/money.js";
import { isSubset, sameMembers } from "../values/sets.js";
import { claimedSplit, isWhole, requiredBond } from "../values/split.js";
import { type Instant, latest, longest } from "../values/time.js";
import { isObject, type JsonObject } from "../wire/json.js";
import { Arbitration } from "./arbitration.js";
import { hasForum } from "./clause.js";
import { checkDirective, type Outcome, recordedOn } from "./enforcement.js";

type DisputeAct = Act<"assert" | "settle" | "dispute" | "evidence" | "rule" | "appeal" | "enforce">;

export type Phase =
  | { state: "EXECUTED" | "SETTLED" }
  | { state: "ASSERTED"; asserter: string; outcome: Outcome; closes: Instant }
  /** Only small claims is CHALLENGED with an outcome at hand. */
  | { state: "FINALIZED" | "CHALLENGED"; outcome: Outcome }
  | Arbitration;

/**
 * The tranches of an executed Thread (§9.4). They follow the Objects that count, and the
 * contract's follow its calls, so the two are kept apart.
 */
export class Performance {
  readonly #tranches = new Map<string | null, Phase>();

  constructor(
    private readonly sources: Sources,
    /** Terms with criteria may have none (§7.2). Then no call and no bond is read. */
    readonly escrow: Escrow | undefined,
    /** The terms in force. */
    private deal: Deal,
  ) {
    for (const { id } of deal.stages) this.#tranches.set(id, { state: "EXECUTED" });
  }

  get isSettled(): boolean {
    return [...this.#tranches.values()].every(({ state }) => state === "SETTLED");
  }

  get state(): State {
    return this.#tranches.get(null)?.state ?? (this.isSettled ? "SETTLED" : "EXECUTED");
  }

  report(): TrancheReport[] {
    return [...this.#tranches].map(([milestone, { state }]) => ({ milestone, state }));
  }

  phaseOf(milestone: string | null): Phase | undefined {
    return this.#tranches.get(milestone);
  }

  stageOf(milestone: string | null): Stage {
    return this.#stage(milestone);
  }

  /** The deal under new terms. Refuses those that the funded escrow could not follow. */
  amended(terms: Terms): Deal {
    const [old, next] = [this.deal, dealOf(terms, this.sources.profile)];
    const amounts = new Map(next.stages.map(({ id, amount }) => [id, amount]));
    const ids = old.stages.map(({ id }) => id);
    ensure(
      sameMembers(old.terms.parties, terms.parties) &&
        old.payer === next.payer &&
        old.provider === next.provider &&
        old.asset === next.asset &&
        old.performanceBond === next.performanceBond &&
        !old.terms.dispute === !terms.dispute &&
        sameMembers(ids, [...amounts.keys()]) &&
        old.stages.every(({ id, amount }) => !this.#isPaid(id) || amounts.get(id) === amount),
      "amend/keeps-escrow",
    );
    return next;
  }

  /** Puts an amended deal in force, for open disputes too. */
  adopt(deal: Deal): void {
    this.deal = deal;
    const clause = deal.terms.dispute;
    // Small claims has no forum that could take a dispute over.
    if (!clause || !hasForum(clause)) return;
    for (const arbitration of this.#arbitrations) arbitration.clause = clause;
  }

  advance(time: Instant): void {
    for (const [id, phase] of this.#tranches) {
      if (phase instanceof Arbitration) phase.advance(time);
      else if (phase.state === "ASSERTED" && time >= phase.closes) {
        this.#tranches.set(id, { state: "FINALIZED", outcome: phase.outcome });
      }
    }
  }

  beacon(value: string, time: Instant): void {
    for (const arbitration of this.#arbitrations) arbitration.beacon(value, time);
  }

  apply(act: DisputeAct): Findings | undefined {
    if (act.type === "evidence") {
      const arbitration = this.#arbitrations.find(({ hash }) => hash === act.body.dispute_hash);
      ensure(arbitration, "evidence/open-dispute");
      arbitration.takeEvidence(act);
      return undefined;
    }
    if (act.type === "assert") return this.#assert(act, trancheNamedBy(act.body));
    const id = trancheNamedBy(act.type === "enforce" ? { outcome: act.body.outcome } : act.body);
    const phase = this.#tranches.get(id);
    ensure(phase, "tranche/exists");
    ensure(phase.state !== "SETTLED", "tranche/pays-once");
    this.#tranches.set(id, this.#next(phase, act, id));
    return undefined;
  }

  get #arbitrations(): Arbitration[] {
    return [...this.#tranches.values()].filter((phase) => phase instanceof Arbitration);
  }

  #assert(act: Act<"assert">, id: string | null): Findings {
    const { claim } = act.body;
    const parts = [...this.#tranches].filter(([key]) => (id ? key === id : !this.#isPaid(key)));
    ensure(parts.length > 0, "tranche/exists");
    const areUnasserted = parts.every(([, { state }]) => state === "EXECUTED");
    ensure(areUnasserted, "assert/one-per-tranche");
    const { window, due = act.time } = this.#stage(id);
    ensure(this.deal.terms.dispute && window !== undefined, "assert/needs-clause");
    ensure(claim === "completion" || act.time >= due, "assert/after-deadline");
    this.#checkFiling(act, id);

    const asserter = partyOf(act, this.deal.terms);
    const outcome: Outcome = {
      basis: "uncontested_assertion",
      anchor: act.hash,
      split: claimedSplit(claim),
      enforcers: [asserter],
    };
    if (id === null) for (const [key] of parts) this.#tranches.delete(key);
    this.#tranches.set(id, { state: "ASSERTED", asserter, outcome, closes: act.time + window });
    return claim === "completion" ? this.#weighEvidence(act, id) : {};
  }

  #next(
    phase: Phase,
    act: Exclude<DisputeAct, Act<"assert" | "evidence">>,
    id: string | null,
  ): Phase {
    const { terms, formula } = this.deal;
    switch (act.type) {
      case "settle": {
        const split = act.body.outcome;
        ensure(phase.state === "ASSERTED", "settle/open-window");
        ensure(isSubset(terms.parties, act.speaksFor), "settle/all-sign");
        ensure(isWhole(split), "directive/whole");
        return {
          state: "FINALIZED",
          outcome: { basis: "mutual_settlement", anchor: act.hash, split },
        };
      }
      case "dispute": {
        ensure(phase.state === "ASSERTED", "dispute/open-assert");
        ensure(partyOf(act, terms) !== phase.asserter, "dispute/other-party");
        this.#checkFiling(act, id);
        if (terms.dispute && hasForum(terms.dispute)) {
          return new Arbitration(this.sources.artifacts, terms.dispute, act);
        }
        ensure(formula, "assert/needs-clause");
        const outcome: Outcome = { basis: "formula_split", anchor: act.hash, split: formula };
        return { state: "CHALLENGED", outcome };
      }
      case "rule":
        ensure(phase instanceof Arbitration, "ruling/open-dispute");
        phase.rule(act);
        return phase;
      case "appeal":
        ensure(phase instanceof Arbitration, "appeal/needs-ruling");
        phase.appeal(act);
        return phase;
      case "enforce":
        ensure(phase.state !== "ASSERTED", "enforce/window-elapsed");
        ensure("outcome" in phase && phase.outcome, "enforce/when-final");
        checkDirective(act, phase.outcome, terms);
        ensure(!this.escrow || recordedOn(this.escrow, act), "contract/record");
        return { state: "SETTLED" };
    }
  }

  /** The escrow's conditions may ask for a smaller bond than the terms do. */
  #checkFiling(act: Act<"assert" | "dispute">, id: string | null): void {
    if (!this.escrow) return;
    ensure(recordedOn(this.escrow, act, id), "contract/record");
    const staked = this.escrow.find(id)?.[act.type]?.bond?.purse.units ?? 0n;
    const { bondBps, bondFloor } = this.deal;
    ensure(
      staked >= requiredBond(this.#stage(id).amount, bondBps, bondFloor),
      `${act.type}/bonded`,
    );
  }

  /** A tranche under the terms in force. With no name, it is all that is unpaid. */
  #stage(id: string | null): Stage {
    const { stages, whole } = this.deal;
    const unpaid = stages.filter((stage) => !this.#isPaid(stage.id));
    return (
      stages.find((stage) => stage.id === id) ?? {
        ...whole,
        amount: total(unpaid.map(({ amount }) => amount)),
        due: latest(unpaid.map(({ due }) => due)),
        window: longest(stages.map(({ window }) => window)),
      }
    );
  }

  #isPaid(id: string | null): boolean {
    return this.#tranches.get(id)?.state === "SETTLED";
  }

  /** Unmet criteria are a reason to dispute, and never void the assert (§7.4). */
  #weighEvidence({ body, time }: Act<"assert">, id: string | null): Findings {
    const { artifacts, attestations } = this.sources;
    const all = criteriaOf(this.deal.terms);
    const holder = all.some(({ milestone }) => milestone === id) ? id : null;
    const criteria = all.filter(({ milestone }) => id === null || milestone === holder);
    if (criteria.length === 0) return {};
    const cited = (body.evidence ?? []).flatMap((hash) => attestations.get(hash) ?? []);
    return {
      criteria_met: criteria.every(({ criterion }) =>
        cited.some((attestation) => meets(artifacts, attestation, criterion, time)),
      ),
    };
  }
}

/** Bodies are open, so either member may be one that this type's schema never checked. */
function trancheNamedBy({ milestone, outcome }: JsonObject): string | null {
  const names = [milestone, isObject(outcome) ? outcome.milestone : null];
  const [name = null, other = name] = names.filter((each) => typeof each === "string");
  ensure(name === other, "tranche/exists");
  return name;
}
