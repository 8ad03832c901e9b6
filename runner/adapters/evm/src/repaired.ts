// How the calls of the repaired protocol (docs/findings/repaired.md) are encoded for IAnpRepairedEscrow.
import { type Address, zeroAddress } from "viem";
import { addressOf, type Contract } from "./chain.js";
import type { Encoders, Setup, Transaction } from "./mapping.js";
import type { Forum } from "./params.js";
import type { Protocol } from "./standard.js";
import {
  conditionsOf,
  digest,
  id,
  NO_SPLIT,
  split,
  standardCalls,
  terms,
  UNSET,
} from "./standard-calls.js";

const NO_FORUM: Forum = {
  pool: [],
  seats: 0,
  panel: [],
  evidence_window: 0,
  ruling_deadline: UNSET,
  timeout_default: NO_SPLIT,
};

export const REPAIRED: Protocol = {
  interface: "IAnpRepairedEscrow",
  contract: "AnpRepairedEscrow",
  drive(escrow, setup) {
    const standard = standardCalls(escrow, setup);
    const bonds: { owner: Address; escrowId: string; bondId: string }[] = [];
    const cancelled = new Set<string>();
    // A cancel may leave each owner to collect its own bonds.
    const reclaims = (account: Address): Transaction[] =>
      bonds
        .filter((bond) => bond.owner === account && cancelled.has(bond.escrowId))
        .map((bond) => escrow.call("reclaimBond", id(bond.escrowId), id(bond.bondId)));

    return {
      calls: {
        ...standard,
        ...recordCalls(escrow, setup),
        "bond.post": (c) => ({
          ...standard["bond.post"](c),
          onAccepted: () =>
            bonds.push({ owner: addressOf(c.sender), escrowId: c.escrow_id, bondId: c.bond_id }),
        }),
        "escrow.cancel": (c) => ({
          ...escrow.call("cancel", id(c.escrow_id)),
          onAccepted: () => cancelled.add(c.escrow_id),
        }),
      },
      withdrawals: (account, token) => [...reclaims(account), escrow.call("withdraw", token)],
    };
  },
};

function recordCalls(escrow: Contract, setup: Setup): Encoders {
  const on = (call: { escrow_id: string }, functionName: string, ...args: unknown[]) =>
    escrow.call(functionName, id(call.escrow_id), ...args);

  return {
    "escrow.open": (c) =>
      c.conditions.forum === undefined
        ? on(c, "open", terms(c, setup))
        : on(c, "openWithForum", terms(c, setup), forumOf(c.conditions.forum)),
    "record.execute": (c) => on(c, "recordExecute", digest(c.object_hash), setup.deadline(c.until)),
    "record.amend": (c) =>
      on(c, "recordAmend", {
        objectHash: digest(c.object_hash),
        amount: c.amount,
        conditions: conditionsOf(c.conditions, setup),
        forum: forumOf(c.conditions.forum ?? NO_FORUM),
      }),
    "record.ruling": (c) =>
      on(c, "recordVote", id(c.milestone), digest(c.object_hash), split(c.split)),
    "record.appeal": (c) => on(c, "recordAppeal", id(c.milestone), digest(c.object_hash)),
  };
}

function forumOf(forum: Forum) {
  return {
    arbiter: forum.arbiter === undefined ? zeroAddress : addressOf(forum.arbiter),
    pool: forum.pool.map(addressOf),
    seats: forum.seats,
    panel: forum.panel.map(addressOf),
    evidenceWindow: forum.evidence_window,
    rulingDeadline: forum.ruling_deadline,
    appealWindow: forum.appeal_window ?? UNSET,
    timeoutDefault: split(forum.timeout_default),
  };
}
