import type { Pin } from "../ledger/artifacts.js";
import { ensure } from "../rejection.js";
import { isWhole, type Split } from "../values/split.js";

const OPTIMISTIC = "urn:anp:dispute:optimistic-v1";
const SMALL_CLAIMS = "urn:anp:dispute:small-claims-v1";

/** A dispute clause as terms.json has it, where each profile's members are all optional. */
export type Clause = {
  process_profile?: string;
  arbiter?: string;
  arbiter_pool?: Pin;
  panel_size?: number;
  arbiter_fee?: string;
  challenge_window?: string;
  evidence_window?: string;
  ruling_deadline?: string;
  bond?: { bps_of_escrow: number; floor?: string };
  appeal?: { allowed: boolean; appeal_window?: string; panel?: Pin };
  timeout_default?: Split;
  split?: Split;
};

/** An optimistic clause that has passed `checkClause`. */
export type ForumClause = Clause &
  Required<Pick<Clause, "evidence_window" | "ruling_deadline" | "appeal">>;

export function isSmallClaims({ process_profile }: Clause): boolean {
  return process_profile === SMALL_CLAIMS;
}

export function hasForum(clause: Clause): clause is ForumClause {
  const { process_profile, evidence_window, ruling_deadline, appeal } = clause;
  return process_profile === OPTIMISTIC && Boolean(evidence_window && ruling_deadline && appeal);
}

/** Refuses a clause that lacks what its profile needs (§9.2). */
export function checkClause(clause: Clause, hasEscrow: boolean): void {
  const { process_profile, appeal, split, timeout_default } = clause;
  ensure(process_profile !== undefined && clause.challenge_window, "clause/fields");
  ensure(process_profile === OPTIMISTIC || isSmallClaims(clause), "clause/known-profile");
  if (isSmallClaims(clause)) {
    ensure(split, "clause/fields");
  } else {
    ensure(hasForum(clause) && (clause.arbiter || clause.arbiter_pool), "clause/fields");
    ensure(clause.bond || !hasEscrow, "clause/fields");
  }
  ensure(!appeal?.allowed || appeal.appeal_window, "clause/appeal-window");
  for (const each of [split, timeout_default]) ensure(!each || isWhole(each), "directive/whole");
}
