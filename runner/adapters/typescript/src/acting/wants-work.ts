import { conditionsAgree } from "../contracting/backing.js";
import { unlessRejected } from "../rejection.js";
import type { Answer } from "./answer.js";
import type { Instruction } from "./instruction.js";
import { ownParty } from "./mandate.js";
import type { Situation } from "./situation.js";

export function wantWork(situation: Situation, { thread_ref }: Instruction): Answer {
  return { performs: unlessRejected(() => isSafeToStart(situation, thread_ref)) ?? false };
}

/** EXECUTED shows that the money is there, but not that it can reach this agent (§7.4). */
function isSafeToStart(situation: Situation, threadRef: string): boolean {
  const agreement = situation.agreement(threadRef);
  if (agreement?.report(situation.now).state !== "EXECUTED") return false;
  const party = ownParty(situation, agreement.terms);
  if (party === undefined) return false;
  const escrow = agreement.tranches?.escrow;
  if (!escrow) return true;
  const binding = escrow.opening.parties.find(({ did }) => did === party);
  if (binding?.account !== situation.self.account) return false;
  return conditionsAgree(escrow, situation.deal(threadRef));
}
