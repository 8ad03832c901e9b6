import { ensure } from "../rejection.js";
import type { Answer } from "./answer.js";
import { isObjectType } from "./body.js";
import { approveSettlement, fundEscrow, sendCall } from "./calls.js";
import { cosign, lead } from "./cosigning.js";
import { decide } from "./decide.js";
import { draftOf } from "./draft.js";
import type { Instruction } from "./instruction.js";
import { issue } from "./issue.js";
import { openEscrow } from "./opening.js";
import { publish } from "./publish.js";
import { type Setting, Situation } from "./situation.js";

/**
 * Follows one instruction, knowing only the History (§7.5). Throws a `Rejection` to refuse, and
 * returns undefined for an instruction that it does not know.
 */
export function act(setting: Setting, instruction: Instruction): Answer | undefined {
  if (instruction.do === "issue") return issue(setting.self, instruction.claims);
  const situation = new Situation(setting);
  switch (instruction.do) {
    case "cosign":
      return cosign(situation, instruction);
    case "decide":
      return decide(situation, instruction);
    case "escrow.open":
      return openEscrow(situation, instruction);
    case "escrow.fund":
      return fundEscrow(situation, instruction);
    case "escrow.approve_settlement":
      return approveSettlement(situation, instruction);
    case "call":
      ensure(instruction.call, "act/instruction");
      return sendCall(situation, instruction.call);
  }
  if (!isObjectType(instruction.do)) return undefined;
  const draft = draftOf(situation, instruction);
  if (draft.signers.length > 1) return lead(situation, draft, instruction);
  return publish(situation, draft, instruction);
}
