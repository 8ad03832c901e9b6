import { ensure } from "../rejection.js";
import { type Duration, duration } from "./time.js";

/** The members of profile.json that are checked or read. */
export type Declaration = {
  ledger: Record<string, boolean>;
  vrf_selection: boolean;
  randomness_source?: string;
  hashes: { compares_digests: boolean; recomputes: string[]; recomputation: string };
  status_enforcement: { mode: "optimistic"; window: string } | { mode: "native" | "none" };
  max_delegation_depth: number;
  assets: Record<string, number>;
  burn_bps?: number;
};

/** What the rules need to know about a ledger (§13). */
export interface Profile {
  /** Undefined for an asset that no escrow can hold. */
  decimals(asset: string): number | undefined;
  readonly maxDelegationDepth: number;
  /** Undefined unless status is enforced optimistically (§6.5). */
  readonly statusWindow: Duration | undefined;
  readonly burnBps: number;
}

export const DEFAULT_PROFILE: Profile = {
  decimals: () => 6,
  maxDelegationDepth: 7,
  statusWindow: undefined,
  burnBps: 0,
};

const REQUIREMENTS = [
  "cheap_anchoring",
  "fast_finality",
  "smart_contracts",
  "programmatic_wallets",
  "quantum_pairing",
  "contract_readable_records",
  "anchor_discovery",
];

/** Refuses a ledger that falls short of §13.1. */
export function profileOf(declaration: Declaration): Profile {
  const { ledger, hashes, status_enforcement: enforcement } = declaration;
  ensure(
    REQUIREMENTS.every((requirement) => ledger[requirement]) &&
      hashes.compares_digests &&
      [...hashes.recomputes, "dispute-path"].includes(hashes.recomputation) &&
      (!declaration.vrf_selection || declaration.randomness_source),
    "profile/requirements",
  );
  const assets = new Map(Object.entries(declaration.assets));
  return {
    decimals: (asset) => assets.get(asset),
    maxDelegationDepth: declaration.max_delegation_depth,
    statusWindow: enforcement.mode === "optimistic" ? duration(enforcement.window) : undefined,
    burnBps: declaration.burn_bps ?? 0,
  };
}
