import type { Artifacts } from "../ledger/artifacts.js";
import { draw } from "../notarization/draw.js";
import { ensure } from "../rejection.js";
import type { Act } from "../replay/act.js";
import { isWhole } from "../values/split.js";
import { type Duration, duration, type Instant } from "../values/time.js";
import type { ForumClause } from "./clause.js";
import { isSignedByMajority, type Outcome } from "./enforcement.js";

type Phase =
  | {
      state: "CHALLENGED";
      turn: "first" | "redrawn" | "panel";
      /** Undefined while a draw is due. An amendment does not change who sits. */
      drawn: readonly string[] | undefined;
      /** Undefined until the beacon that replaces a late bench. */
      closes: Instant | undefined;
    }
  | { state: "RULED" | "APPEALED"; ruling: Outcome; closes: Instant }
  /** With no ruling, every tier timed out, and no basis of §6.2.1 can pay. */
  | { state: "FINALIZED"; ruling: Outcome | undefined };

/** One dispute before its forum (§9.4). An amendment leaves its running windows as they are. */
export class Arbitration {
  readonly hash: string;
  readonly #evidenceCloses: Instant;
  #phase: Phase;

  constructor(
    private readonly artifacts: Artifacts,
    /** The clause in force, which each step reads afresh. */
    public clause: ForumClause,
    dispute: Act<"dispute">,
  ) {
    this.hash = dispute.hash;
    this.#evidenceCloses = dispute.time + duration(clause.evidence_window);
    this.#phase = {
      state: "CHALLENGED",
      turn: "first",
      drawn: clause.arbiter ? [clause.arbiter] : undefined,
      closes: this.#evidenceCloses + this.#timeToRule,
    };
  }

  get state(): Phase["state"] {
    return this.#phase.state;
  }

  get outcome(): Outcome | undefined {
    return this.#phase.state === "FINALIZED" ? this.#phase.ruling : undefined;
  }

  /** Who may rule next, when evidence closes, and when the present turn or window ends. */
  get schedule(): { bench: readonly string[]; opens: Instant; ends: Instant | undefined } {
    const ends = "closes" in this.#phase ? this.#phase.closes : undefined;
    return { bench: Array.from(this.#forum || []), opens: this.#evidenceCloses, ends };
  }

  get #timeToRule(): Duration {
    return duration(this.clause.ruling_deadline);
  }

  get #panel(): readonly string[] | undefined {
    const { allowed, panel } = this.clause.appeal;
    return allowed && panel ? this.artifacts.members(panel) : undefined;
  }

  /** Whose turn it is to rule. Undefined while a draw is due. */
  get #forum(): readonly string[] | undefined {
    const phase = this.#phase;
    return phase.state === "CHALLENGED" ? phase.drawn : this.#panel;
  }

  /** Passes every deadline up to that time. One may start the next. */
  advance(time: Instant): void {
    const phase = this.#phase;
    if (phase.state === "FINALIZED" || phase.closes === undefined || time < phase.closes) return;
    if (phase.state !== "CHALLENGED") {
      this.#phase = { state: "FINALIZED", ruling: phase.ruling };
    } else if (this.clause.arbiter_pool) {
      this.#phase = { ...phase, turn: "redrawn", drawn: undefined, closes: undefined };
    } else if (this.#panel && phase.turn !== "panel") {
      const closes = phase.closes + this.#timeToRule;
      this.#phase = { ...phase, turn: "panel", drawn: this.#panel, closes };
    } else {
      this.#phase = { state: "FINALIZED", ruling: undefined };
    }
    this.advance(time);
  }

  beacon(value: string, time: Instant): void {
    const { arbiter_pool, panel_size = 1 } = this.clause;
    const phase = this.#phase;
    if (phase.state !== "CHALLENGED" || phase.turn === "panel" || this.#forum) return;
    // An amendment may have dropped the pool. Then nobody is seated, and the turn runs out.
    const pool = arbiter_pool ? this.artifacts.members(arbiter_pool) : [];
    phase.drawn = draw(pool, panel_size, this.hash, value);
    phase.closes ??= time + this.#timeToRule;
  }

  takeEvidence({ time }: Act<"evidence">): void {
    ensure(this.#phase.state === "CHALLENGED", "evidence/open-dispute");
    ensure(time < this.#evidenceCloses, "evidence/in-window");
  }

  rule(act: Act<"rule">): void {
    const phase = this.#phase;
    const split = act.body.outcome;
    ensure(phase.state === "CHALLENGED" || phase.state === "APPEALED", "ruling/open-dispute");
    ensure(act.time >= this.#evidenceCloses, "ruling/after-evidence");
    const forum = this.#forum;
    ensure(forum, "ruling/by-forum");
    ensure(
      isSignedByMajority(act, forum),
      forum.length > 1 ? "ruling/majority" : "ruling/by-forum",
    );
    ensure(isWhole(split), "directive/whole");

    const ruling: Outcome = { basis: "ruling", anchor: act.hash, split, enforcers: forum };
    const { allowed, appeal_window } = this.clause.appeal;
    this.#phase =
      phase.state === "CHALLENGED" && phase.turn !== "panel" && allowed && appeal_window
        ? { state: "RULED", ruling, closes: act.time + duration(appeal_window) }
        : { state: "FINALIZED", ruling };
  }

  appeal({ time }: Act<"appeal">): void {
    const phase = this.#phase;
    ensure(phase.state !== "CHALLENGED", "appeal/needs-ruling");
    ensure(phase.state === "RULED", "appeal/open-ruling");
    this.#phase = { state: "APPEALED", ruling: phase.ruling, closes: time + this.#timeToRule };
  }
}
