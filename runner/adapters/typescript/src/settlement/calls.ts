import type { Profile } from "../values/profile.js";
import type { Claim, Directive, Split } from "../values/split.js";

// These types restate calls.json. Amounts are decimal strings of base units.

export type Conditions = {
  payer: string;
  provider: string;
  performance_bond?: string;
  due?: string;
  milestones?: { id: string; amount: string; due?: string; challenge_window?: string }[];
  challenge_window?: string;
  bond_bps?: number;
  bond_floor?: string;
  arbiter_fee?: string;
  arbiters?: string[];
  drawn?: boolean;
  ruling_window?: string;
  split?: Split;
};

export type BondRole = "performance" | "asserter" | "challenger" | "arbiter" | "notary" | "watcher";

type OnTranche = { milestone?: string | null };

type Arguments = {
  "escrow.open": {
    thread_ref: string;
    terms_hash: string;
    parties: { did: string; account: string }[];
    amount: string;
    asset: string;
    conditions: Conditions;
  };
  "escrow.fund": { amount: string };
  "escrow.approve_adjustment": OnTranche & { amount: string };
  "escrow.adjust": OnTranche & { amount: string };
  "escrow.approve_settlement": { outcome: Directive };
  "escrow.settle": { outcome: Directive };
  "record.assert": OnTranche & { object_hash: string; claim: Claim; bond_id?: string };
  "record.dispute": OnTranche & { object_hash: string; bond_id?: string };
  "bond.post": { bond_id: string; role: BondRole; amount: string; asset: string };
  "bond.slash": { bond_id: string; outcome: Directive; harm: string; harmed: string };
  "bond.release": { bond_id: string };
  "status.challenge": OnTranche & { bond_id?: string };
  "status.resolve": OnTranche & { upheld: boolean };
  "status.finalize": OnTranche;
};

/** A call of the given method, or of any. */
export type Call<M extends keyof Arguments = keyof Arguments> = {
  [K in M]: { method: K; sender: string; timestamp: string; escrow_id: string } & Arguments[K];
}[M];

/** What the contract sees of a ruling. */
export type RulingAnchor = { thread_ref: string; object_hash: string; timestamp: string };

export interface CallList {
  readonly calls: readonly Call[];
  readonly rulings?: readonly RulingAnchor[];
  readonly profile: Profile;
}
