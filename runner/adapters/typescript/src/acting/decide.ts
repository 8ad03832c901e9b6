import { unlessRejected } from "../rejection.js";
import type { Answer } from "./answer.js";
import type { Instruction } from "./instruction.js";
import type { Situation } from "./situation.js";
import { wantAgreement } from "./wants-agreement.js";
import { wantDue } from "./wants-due.js";
import { wantRuling } from "./wants-ruling.js";
import { wantWork } from "./wants-work.js";

const WANTS = new Map([
  ["agreement", wantAgreement],
  ["work", wantWork],
  ["due", wantDue],
  ["ruling", wantRuling],
]);

/** Takes the next step toward what the agent wants. A step that it must refuse is not taken. */
export function decide(situation: Situation, instruction: Instruction): Answer | undefined {
  const pursue = WANTS.get(instruction.wants ?? "");
  if (!pursue) return undefined;
  return unlessRejected(() => pursue(situation, instruction)) ?? {};
}
