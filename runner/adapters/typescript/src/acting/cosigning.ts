import { ensure, explain } from "../rejection.js";
import { sameDirective } from "../values/split.js";
import { decodeBytes } from "../wire/bytes.js";
import { canonicalize, type Json } from "../wire/json.js";
import { parseObject } from "../wire/object.js";
import type { Answer } from "./answer.js";
import { directiveFor } from "./directive.js";
import { checkForm, type Draft, signingForm } from "./draft.js";
import type { Instruction } from "./instruction.js";
import { checkMaySign, ownProof, publish } from "./publish.js";
import { assume, rehearse } from "./rehearsal.js";
import type { Situation } from "./situation.js";
import { milestoneOf } from "./tranche.js";
import { transactionsFor } from "./transactions.js";

/** The first signer's two rounds (§6.3): it hands out a draft, and later completes it. */
export function lead(situation: Situation, fresh: Draft, instruction: Instruction): Answer {
  if (instruction.draft === undefined) {
    checkMaySign(situation, fresh);
    if (fresh.type !== "receipt") {
      rehearse(situation, transactionsFor(situation, fresh, assume(situation, fresh), instruction));
    }
    return { draft: { text: canonicalize(signingForm(fresh)) } };
  }
  // It remembers nothing, so it knows its own draft by writing it again.
  const draft = readDraft(situation, instruction.draft);
  const again = { ...fresh, object_id: draft.object_id, timestamp: draft.timestamp };
  ensure(canonicalize(draft) === canonicalize(again), "act/draft");
  return publish(situation, draft, instruction, instruction.proofs);
}

/** Another signer's round. Its signature binds as the first one's does, so it checks as much. */
export function cosign(situation: Situation, instruction: Instruction): Answer {
  const draft = readDraft(situation, instruction.draft);
  checkMaySign(situation, draft);
  if (draft.type === "enforce") {
    const due = directiveFor(situation, draft.thread_ref, milestoneOf(draft.body));
    const { outcome } = draft.body;
    const isEscrowRead = situation.deal(draft.thread_ref).asset !== undefined;
    const escrow_id = isEscrowRead ? due.escrow_id : outcome.escrow_id;
    ensure(sameDirective(outcome, { ...due, escrow_id }), "enforce/matches");
  }
  if (draft.type !== "receipt") rehearseAnchor(situation, draft);
  return { proof: ownProof(situation, draft) };
}

function readDraft(situation: Situation, written: Json | undefined): Draft {
  const bytes = decodeBytes(written);
  ensure(bytes, "act/draft");
  return checkForm(situation, parseObject(bytes));
}

/** The calls are the first signer's to send, so their absence is no fault of the draft. */
function rehearseAnchor(situation: Situation, draft: Draft): void {
  const transactions = transactionsFor(situation, draft, assume(situation, draft), {});
  const anchors = transactions.flatMap(({ anchor }) => (anchor ? [{ anchor }] : []));
  try {
    rehearse(situation, anchors);
  } catch (error) {
    if (explain(error).reason !== "contract/record") throw error;
  }
}
