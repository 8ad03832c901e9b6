import { conditionsAgree } from "../contracting/backing.js";
import type { Deal } from "../contracting/deal.js";
import { type ForumClause, hasForum } from "../disputes/clause.js";
import { ensure } from "../rejection.js";
import type { Conditions } from "../settlement/calls.js";
import { duration } from "../values/time.js";
import type { Answer } from "./answer.js";
import { sendCall } from "./calls.js";
import { outcomeOf } from "./directive.js";
import type { Instruction } from "./instruction.js";
import { writeDuration, writeTime } from "./notation.js";
import type { Situation } from "./situation.js";

type Accounts = ReadonlyMap<string, string>;

/** Opens an escrow that would act as the Thread's terms say (§10.1). */
export function openEscrow(situation: Situation, instruction: Instruction): Answer {
  const { thread_ref, escrow_id } = instruction;
  const deal = situation.deal(thread_ref);
  const terms_hash = situation.agreement(thread_ref)?.report(situation.now).terms;
  ensure(deal.asset !== undefined && terms_hash, "execute/needs-escrow");
  ensure(escrow_id !== undefined, "act/instruction");

  const accounts = new Map(Object.entries(instruction.accounts ?? {}));
  const clause = deal.terms.dispute;
  const forum = clause && hasForum(clause) ? forumOf(situation, deal, clause, accounts) : {};
  const answer = sendCall(situation, {
    method: "escrow.open",
    escrow_id,
    thread_ref,
    terms_hash,
    parties: deal.terms.parties.map((did) => ({ did, account: accountOf(accounts, did) })),
    amount: `${deal.whole.amount}`,
    asset: deal.asset,
    conditions: { ...conditionsOf(deal, accounts), ...forum },
  });
  // The rehearsal has opened it. Given accounts may leave it with nobody to rule.
  const escrow = situation.sources.contract.escrow(escrow_id);
  ensure(escrow && conditionsAgree(escrow, deal), "executed/conditions");
  return answer;
}

function conditionsOf(deal: Deal, accounts: Accounts): Conditions {
  const { terms, whole, stages } = deal;
  const conditions: Conditions = {
    payer: accountOf(accounts, deal.payer),
    provider: accountOf(accounts, deal.provider),
  };
  if (deal.performanceBond > 0n) conditions.performance_bond = `${deal.performanceBond}`;
  if (whole.due !== undefined) conditions.due = writeTime(whole.due);
  if (terms.milestones) {
    conditions.milestones = terms.milestones.map(({ id, deadline, challenge_window }, index) => {
      const { amount, due } = stages[index] ?? whole;
      return {
        id,
        amount: `${amount}`,
        ...(deadline !== undefined && due !== undefined && { due: writeTime(due) }),
        ...(challenge_window !== undefined && { challenge_window }),
      };
    });
  }
  const window = terms.dispute?.challenge_window;
  if (window !== undefined) conditions.challenge_window = window;
  if (deal.bondBps > 0) conditions.bond_bps = deal.bondBps;
  if (deal.bondFloor > 0n) conditions.bond_floor = `${deal.bondFloor}`;
  if (deal.arbiterFee > 0n) conditions.arbiter_fee = `${deal.arbiterFee}`;
  if (deal.formula) conditions.split = outcomeOf(deal.formula, null);
  return conditions;
}

/** Everyone who could come to rule, the first arbiter first, and how long that one has. */
function forumOf(
  { sources: { artifacts } }: Situation,
  { terms }: Deal,
  clause: ForumClause,
  accounts: Accounts,
): Partial<Conditions> {
  const { arbiter, arbiter_pool, appeal } = clause;
  const dids = [
    ...(arbiter ? [arbiter] : []),
    ...(arbiter_pool ? artifacts.members(arbiter_pool) : []),
    ...(appeal.allowed && appeal.panel ? artifacts.members(appeal.panel) : []),
  ];
  // A party that could send a ruling could pay itself.
  const neutral = dids.filter((did) => !terms.parties.includes(did));
  const window = writeDuration(duration(clause.evidence_window) + duration(clause.ruling_deadline));
  return {
    arbiters: [...new Set(neutral.map((did) => accountOf(accounts, did)))],
    ...(!arbiter && { drawn: true }),
    ...(window !== undefined && { ruling_window: window }),
  };
}

function accountOf(accounts: Accounts, did = ""): string {
  const account = accounts.get(did);
  ensure(account !== undefined, "escrow/bindings");
  return account;
}
