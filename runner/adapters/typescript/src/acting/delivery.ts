import { ownTerms } from "../replay/content.js";
import { type Draft, revokesMandate, targetOf } from "./draft.js";
import type { Situation } from "./situation.js";

/** Who must get an Object (§6.4). An amend goes to those whom it drops, and those whom it adds. */
export function recipientsOf(situation: Situation, draft: Draft): string[] {
  const { thread_ref, type, body } = draft;
  const recipients = new Set(draft.signers.map(({ did }) => did));
  if (draft.type !== "receipt") {
    const agreement = situation.agreement(thread_ref);
    for (const terms of [ownTerms(draft), agreement?.terms, agreement?.proposal.terms]) {
      for (const party of terms?.parties ?? []) recipients.add(party);
    }
  }
  // The author of what is voted on or acknowledged may be no party.
  const target = targetOf(type, body);
  if (target !== undefined && !revokesMandate(situation, type, body)) {
    for (const { did } of situation.object(thread_ref, target).signers) recipients.add(did);
  }
  recipients.delete(situation.self.signer.did);
  return [...recipients];
}
