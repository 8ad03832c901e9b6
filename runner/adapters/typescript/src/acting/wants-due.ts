import { randomUUID } from "node:crypto";
import type { Claim } from "../values/split.js";
import type { Answer } from "./answer.js";
import { overdueFrom, standsFrom } from "./deadlines.js";
import { draftOf } from "./draft.js";
import type { Instruction } from "./instruction.js";
import { ownParty } from "./mandate.js";
import { writeTime } from "./notation.js";
import { publish } from "./publish.js";
import type { Situation } from "./situation.js";
import { trancheHolding } from "./tranche.js";
import { BOND_ROLES, leastBond, type Stake } from "./transactions.js";

/** Gets a party what is due on one tranche, given whether the work is done (§9.4). */
export function wantDue(situation: Situation, instruction: Instruction): Answer {
  const { thread_ref, done } = instruction;
  const tranches = situation.tranches(thread_ref);
  if (!tranches) return {};
  const deal = situation.deal(thread_ref);
  const party = ownParty(situation, deal.terms);
  if (party === undefined) return {};
  const truth: Claim = done ? "completion" : "non_performance";
  const milestone = trancheHolding(tranches, instruction.milestone);
  const phase = tranches.phaseOf(milestone);
  const on = { thread_ref, milestone };

  // With milestones, the tranche with no name has no phase until an assert merges them.
  if (!phase || phase.state === "EXECUTED") {
    if (party !== (done ? deal.provider : deal.payer)) return {};
    const from = done ? undefined : overdueFrom(tranches, milestone);
    if (from !== undefined && situation.now < from) return { wake_at: writeTime(from) };
    const answer = file(situation, { do: "assert", claim: truth, ...on });
    return { ...answer, wake_at: situation.timestamp };
  }

  const outcome = "outcome" in phase ? phase.outcome : undefined;
  if (outcome?.basis !== "uncontested_assertion") return {};
  if (outcome.enforcers?.includes(party)) {
    const from = standsFrom(tranches, milestone);
    if (from !== undefined && situation.now < from) return { wake_at: writeTime(from) };
    return publish(situation, draftOf(situation, { do: "enforce", ...on }));
  }
  const claim: Claim = outcome.split.release_bps > 0 ? "completion" : "non_performance";
  if (phase.state !== "ASSERTED" || claim === truth) return {};
  return file(situation, { do: "dispute", ...on });
}

function file(situation: Situation, filing: Instruction & { do: "assert" | "dispute" }): Answer {
  return publish(situation, draftOf(situation, filing), stakeFor(situation, filing));
}

/** A bond that the agent posted before it lost its memory, or else a new one. */
function stakeFor(situation: Situation, filing: Instruction & { do: "assert" | "dispute" }): Stake {
  const { thread_ref, milestone } = filing;
  const escrow = situation.tranches(thread_ref)?.escrow;
  const least = leastBond(situation, thread_ref, milestone);
  if (!escrow || least === 0n) return {};
  for (const bond_id of escrow.bonds.keys()) {
    const bond = escrow.stakeable(bond_id, situation.self.account, BOND_ROLES[filing.do]);
    if (bond?.purse.units === least) return { bond_id, is_posted: true };
  }
  return { bond_id: `bond-${randomUUID()}` };
}
