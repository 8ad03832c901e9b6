import type { Escrow } from "../settlement/escrow.js";
import { requiredBond } from "../values/split.js";
import type { JsonObject } from "../wire/json.js";
import type { Transaction } from "./answer.js";
import type { Draft } from "./draft.js";
import type { Situation } from "./situation.js";
import { milestoneOf } from "./tranche.js";

/** The bond that an assert or a dispute is to stake. */
export type Stake = { bond_id?: string; is_posted?: boolean };

export const BOND_ROLES = { assert: "asserter", dispute: "challenger" } as const;

/** What puts an Object on the ledger: its anchor, and whatever its escrow must be told. */
export function transactionsFor(
  situation: Situation,
  draft: Draft,
  hash: string,
  stake: Stake,
): Transaction[] {
  const { signer, account } = situation.self;
  const anchor = {
    object_hash: hash,
    object_type: draft.type,
    thread_ref: draft.thread_ref,
    status: "active",
    anchored_by: signer.did,
    ...(draft.type === "enforce" && { outcome: draft.body.outcome }),
  };
  const escrow = escrowBehind(situation, draft.thread_ref);
  if (!escrow) return [{ anchor }];
  const call = { sender: account, escrow_id: escrow.opening.escrow_id };
  if (draft.type === "enforce") {
    return [{ anchor, call: { method: "escrow.settle", ...call, outcome: draft.body.outcome } }];
  }
  if (draft.type !== "assert" && draft.type !== "dispute") return [{ anchor }];

  const milestone = milestoneOf(draft.body);
  const record: JsonObject = { method: `record.${draft.type}`, ...call, object_hash: hash };
  if (draft.type === "assert") record.claim = draft.body.claim;
  if (milestone !== null) record.milestone = milestone;

  const { bond_id, is_posted } = stake;
  if (bond_id === undefined) return [{ anchor, call: record }];
  if (is_posted) return [{ anchor, call: { ...record, bond_id } }];
  const amount = leastBond(situation, draft.thread_ref, milestone);
  if (amount === 0n) return [{ anchor, call: record }];
  const bond = { role: BOND_ROLES[draft.type], amount: `${amount}`, asset: escrow.opening.asset };
  return [
    { call: { method: "bond.post", ...call, bond_id, ...bond } },
    { anchor, call: { ...record, bond_id } },
  ];
}

/** §9.4: the floor, or the agreed share of the tranche if that is more. */
export function leastBond(
  situation: Situation,
  threadRef: string,
  milestone: string | null,
): bigint {
  const { bondBps, bondFloor } = situation.deal(threadRef);
  const amount = situation.tranches(threadRef)?.stageOf(milestone).amount ?? 0n;
  return requiredBond(amount, bondBps, bondFloor);
}

function escrowBehind(situation: Situation, threadRef: string): Escrow | undefined {
  const agreement = situation.agreement(threadRef);
  const rescission = agreement?.rescission;
  if (rescission) return situation.sources.contract.escrow(rescission.escrowId);
  return agreement?.tranches?.escrow;
}
