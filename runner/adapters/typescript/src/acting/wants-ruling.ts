import { Arbitration } from "../disputes/arbitration.js";
import type { Answer } from "./answer.js";
import { payableFrom } from "./deadlines.js";
import { draftOf } from "./draft.js";
import type { Instruction } from "./instruction.js";
import { ownDids } from "./mandate.js";
import { writeTime } from "./notation.js";
import { publish } from "./publish.js";
import type { Situation } from "./situation.js";
import { trancheHolding } from "./tranche.js";

/** Takes an arbiter through one dispute: it rules, waits out any appeal, and enforces (§9.4). */
export function wantRuling(situation: Situation, instruction: Instruction): Answer {
  const { now } = situation;
  const { thread_ref, split } = instruction;
  const tranches = situation.tranches(thread_ref);
  if (!tranches || !split) return {};
  const milestone = trancheHolding(tranches, instruction.milestone);
  const arbitration = tranches.phaseOf(milestone);
  if (!(arbitration instanceof Arbitration)) return {};
  const own = ownDids(situation);
  const on = { thread_ref, milestone };

  if (arbitration.state === "FINALIZED") {
    // After an appeal, the final ruling may be the panel's.
    if (!arbitration.outcome?.enforcers?.some((did) => own.includes(did))) return {};
    const from = payableFrom(tranches, milestone, now);
    if (from !== undefined && now < from) return { wake_at: writeTime(from) };
    return publish(situation, draftOf(situation, { do: "enforce", ...on }));
  }

  const { bench, opens, ends } = arbitration.schedule;
  if (now < opens) return { wake_at: writeTime(opens) };
  if (arbitration.state !== "RULED" && bench.some((did) => own.includes(did))) {
    const answer = publish(situation, draftOf(situation, { do: "rule", split, ...on }));
    return { ...answer, wake_at: situation.timestamp };
  }
  // Then its ruling is final, or the turn may pass to it.
  return ends === undefined ? {} : { wake_at: writeTime(ends) };
}
