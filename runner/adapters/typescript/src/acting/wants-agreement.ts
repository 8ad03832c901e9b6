import { listOf } from "../wire/json.js";
import type { Answer } from "./answer.js";
import { draftOf } from "./draft.js";
import type { Instruction } from "./instruction.js";
import { awaitedPrincipals } from "./mandate.js";
import { publish } from "./publish.js";
import type { Situation } from "./situation.js";

/** Accepts the head if its terms suit. Terms that suited once may have been replaced since. */
export function wantAgreement(situation: Situation, { thread_ref, terms }: Instruction): Answer {
  const head = situation.head(thread_ref);
  const proposal = situation.agreement(thread_ref)?.proposal;
  if (!proposal || proposal.hash !== head || !listOf(terms).includes(head)) return {};
  if (proposal.hasAssentOf(situation.self.signer.did)) {
    return { asks: awaitedPrincipals(situation, thread_ref) };
  }
  return publish(situation, draftOf(situation, { do: "accept", thread_ref, milestone: null }));
}
