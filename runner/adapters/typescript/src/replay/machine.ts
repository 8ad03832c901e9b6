import type { Terms } from "../contracting/terms.js";
import type { Criterion } from "../notarization/criteria.js";
import type { Explanation } from "../rejection.js";
import type { Instant } from "../values/time.js";
import type { Act } from "./act.js";

export type State =
  | ("PROPOSED" | "ACCEPTED" | "APPROVED" | "EXECUTED" | "TERMINATED" | "RESCINDED")
  | ("ASSERTED" | "CHALLENGED" | "RULED" | "APPEALED" | "FINALIZED" | "SETTLED")
  | ("ANCHORED" | "WITNESSED" | "REVOKED");

export type TrancheReport = { milestone: string | null; state: State };

/** Where a Thread stands. Each kind of Thread fills in its own members. */
export type Standing = {
  state: State;
  /** No window is open and no money is held (§12). */
  erasable: boolean;
  binding?: boolean;
  terms?: string;
  criteria?: (Explanation & { milestone: string | null; met: boolean; by?: string })[];
  tranches?: TrancheReport[];
  witnessing?: "observed" | "relayed";
  witnesses?: string[];
  suspended?: boolean;
  warnings?: string[];
};

/** What a machine says of an act besides that it counts. */
export type Findings = { criteria_met?: boolean };

/** The rules of one kind of Thread. */
export interface Machine {
  /** The terms on the table or in force, if it is an agreement. */
  readonly terms?: Terms;
  /** What the terms with this hash ask for, while they bind and the Thread runs. */
  criteriaInForce?(hash: string): Criterion[];
  /** Refuses an act whose signers may not write it, whatever the state. */
  admit(act: Act): void;
  /** Takes an admitted act, or throws a `Rejection` having changed nothing. */
  apply(act: Act, head: string): Findings | undefined;
  /** Catches up with deadlines and with the contract. */
  advance?(time: Instant): void;
  /** Makes every draw that is due. */
  beacon(value: string, time: Instant): void;
  report(now: Instant): Standing;
}
