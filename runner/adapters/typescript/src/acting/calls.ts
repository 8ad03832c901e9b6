import { ensure } from "../rejection.js";
import type { Split } from "../values/split.js";
import type { JsonObject } from "../wire/json.js";
import type { Answer } from "./answer.js";
import { directiveOf } from "./directive.js";
import type { Instruction } from "./instruction.js";
import { rehearse } from "./rehearsal.js";
import type { Situation } from "./situation.js";
import { milestoneOf } from "./tranche.js";

/** Sends a call from the agent's account. Refuses one that the contract would refuse. */
export function sendCall(situation: Situation, { timestamp: _, ...members }: JsonObject): Answer {
  const { account } = situation.self;
  const call = { sender: account, ...members };
  ensure(call.sender === account, "act/account");
  const ledger = [{ call }];
  rehearse(situation, ledger);
  return { ledger };
}

export function fundEscrow(situation: Situation, { thread_ref, escrow_id }: Instruction): Answer {
  const { asset, whole } = situation.deal(thread_ref);
  ensure(asset !== undefined, "execute/needs-escrow");
  ensure(escrow_id !== undefined, "act/instruction");
  return sendCall(situation, { method: "escrow.fund", escrow_id, amount: `${whole.amount}` });
}

/** Assents on the ledger to the split of a settle or a rescind. */
export function approveSettlement(situation: Situation, { thread_ref, of }: Instruction): Answer {
  ensure(of !== undefined, "act/instruction");
  const { type, body, signers } = situation.object(thread_ref, of);
  ensure((type === "settle" || type === "rescind") && body.outcome, "enforce/basis");
  // The contract pays on assents alone, so a split that only others have signed gets none.
  const hasCounted = situation.acts(thread_ref).some(({ hash }) => hash === of);
  const isOwn = signers.some(({ did }) => did === situation.self.signer.did);
  ensure(hasCounted || isOwn, "enforce/basis");

  const escrow_id = situation.escrowId(thread_ref);
  // A rescind unwinds every tranche.
  const milestone = type === "settle" ? milestoneOf(body) : null;
  const agreed = { basis: "mutual_settlement", anchor: of, split: body.outcome as Split } as const;
  const outcome = directiveOf(escrow_id, agreed, milestone);
  return sendCall(situation, { method: "escrow.approve_settlement", escrow_id, outcome });
}
