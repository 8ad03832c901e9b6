// How each call of the harness is encoded for IAnpEscrow.
import {
  concat,
  type Hex,
  keccak256,
  stringToBytes,
  stringToHex,
  toFunctionSelector,
  zeroHash,
} from "viem";
import { addressOf, type Contract } from "./chain.js";
import type { Encoders, Setup } from "./mapping.js";
import type { CallOf, Conditions, Outcome, Split } from "./params.js";
import type { Instant } from "./time.js";

/** Types.sol's value for a time or a window that is left out. */
export const UNSET = 2 ** 48 - 1;

const BASIS = { ruling: 0, uncontested_assertion: 1, mutual_settlement: 2, formula_split: 3 };
const CLAIM = { completion: 0, non_performance: 1 };
const ROLE = { performance: 0, asserter: 1, challenger: 2, arbiter: 3, notary: 4, watcher: 5 };
export const NO_SPLIT = { release_bps: 0, refund_bps: 0, penalty_bps: 0 };

/** A name of any length as a `bytes32`, or zero for none. */
export function id(name: string | null | undefined): Hex {
  return name == null ? zeroHash : keccak256(stringToBytes(name));
}

/** A tagged digest as opaque bytes: its tag and colon in ASCII, and then the hash. */
export function digest(tagged: string): Hex {
  const [tag, hash] = tagged.split(":");
  return `${stringToHex(`${tag}:`)}${hash}`;
}

export function standardCalls(escrow: Contract, setup: Setup): Required<Encoders> {
  const on = (call: { escrow_id: string }, functionName: string, ...args: unknown[]) =>
    escrow.call(functionName, id(call.escrow_id), ...args);
  // The interface lacks the repairs' calls, but the refusal should still be the contract's.
  const absent = (functionName: string) => (call: { escrow_id: string }) => ({
    to: escrow.address,
    data: concat([toFunctionSelector(`${functionName}(bytes32)`), id(call.escrow_id)]),
  });

  return {
    "escrow.open": (c) => on(c, "open", terms(c, setup)),
    "escrow.fund": (c) => on(c, "fund", c.amount),
    "escrow.approve_adjustment": (c) => on(c, "approveAdjustment", id(c.milestone), c.amount),
    "escrow.adjust": (c) => on(c, "adjust", id(c.milestone), c.amount),
    "escrow.approve_settlement": (c) => on(c, "approveSettlement", directive(c.outcome)),
    "escrow.settle": (c) => on(c, "settle", directive(c.outcome)),
    "record.assert": (c) =>
      on(c, "recordAssert", id(c.milestone), digest(c.object_hash), CLAIM[c.claim], id(c.bond_id)),
    "record.dispute": (c) =>
      on(c, "recordDispute", id(c.milestone), digest(c.object_hash), id(c.bond_id)),
    "bond.post": (c) =>
      on(c, "postBond", id(c.bond_id), ROLE[c.role], c.amount, setup.token(c.asset)),
    "bond.slash": (c) =>
      on(c, "slashBond", id(c.bond_id), directive(c.outcome), c.harm, addressOf(c.harmed)),
    "bond.release": (c) => on(c, "releaseBond", id(c.bond_id)),
    "status.challenge": (c) => on(c, "challengeStatus", id(c.milestone), id(c.bond_id)),
    "status.resolve": (c) => on(c, "resolveStatus", id(c.milestone), c.upheld),
    "status.finalize": (c) => on(c, "finalizeStatus", id(c.milestone)),
    "escrow.cancel": absent("cancel"),
    "record.execute": absent("recordExecute"),
    "record.amend": absent("recordAmend"),
    "record.ruling": absent("recordVote"),
    "record.appeal": absent("recordAppeal"),
  };
}

export function split({ release_bps, refund_bps, penalty_bps }: Split) {
  return { releaseBps: release_bps, refundBps: refund_bps, penaltyBps: penalty_bps };
}

function directive(outcome: Outcome) {
  return {
    escrowId: id(outcome.escrow_id),
    basis: BASIS[outcome.basis],
    split: split(outcome),
    milestone: id(outcome.milestone),
    basisAnchor: digest(outcome.basis_anchor),
  };
}

export function terms(call: CallOf<"escrow.open">, setup: Setup) {
  return {
    threadRef: id(call.thread_ref),
    termsHash: digest(call.terms_hash),
    parties: call.parties.map(({ did, account }) => ({ did, account: addressOf(account) })),
    amount: call.amount,
    asset: setup.token(call.asset),
    conditions: conditionsOf(call.conditions, setup),
  };
}

export function conditionsOf(conditions: Conditions, setup: Setup) {
  const due = (instant: Instant | undefined) => (instant ? setup.deadline(instant) : UNSET);
  return {
    payer: addressOf(conditions.payer),
    provider: addressOf(conditions.provider),
    performanceBond: conditions.performance_bond,
    due: due(conditions.due),
    milestones: conditions.milestones.map((milestone) => ({
      id: id(milestone.id),
      amount: milestone.amount,
      due: due(milestone.due),
      challengeWindow: milestone.challenge_window ?? UNSET,
    })),
    challengeWindow: conditions.challenge_window ?? UNSET,
    bondBps: conditions.bond_bps,
    bondFloor: conditions.bond_floor,
    arbiterFee: conditions.arbiter_fee,
    arbiters: conditions.arbiters.map(addressOf),
    drawn: conditions.drawn,
    rulingWindow: conditions.ruling_window ?? UNSET,
    smallClaims: conditions.split !== undefined,
    formula: split(conditions.split ?? NO_SPLIT),
  };
}
