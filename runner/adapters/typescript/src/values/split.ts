/** How a tranche divides, in basis points (§6.2.1). */
export type Split = { release_bps: number; refund_bps: number; penalty_bps?: number };

export type Claim = "completion" | "non_performance";

export type Basis = "ruling" | "uncontested_assertion" | "mutual_settlement" | "formula_split";

/** The numbers on which an escrow pays. It restates outcome.json. */
export type Directive = Split & {
  escrow_id: string;
  basis: Basis;
  basis_anchor: string;
  milestone?: string | null;
};

const WHOLE = 10_000;

export function isWhole({ release_bps, refund_bps }: Split): boolean {
  return release_bps + refund_bps === WHOLE;
}

/** What an assert stands for: everything to one side, and no penalty. */
export function claimedSplit(claim: Claim): Split {
  const release_bps = claim === "completion" ? WHOLE : 0;
  return { release_bps, refund_bps: WHOLE - release_bps };
}

export function sameSplit(a: Split, b: Split): boolean {
  return (
    a.release_bps === b.release_bps &&
    a.refund_bps === b.refund_bps &&
    (a.penalty_bps ?? 0) === (b.penalty_bps ?? 0)
  );
}

/** Compares what decides a payment, so defaults may be spelt out or not. */
export function sameDirective(a: Directive, b: Directive): boolean {
  return (
    a.escrow_id === b.escrow_id &&
    a.basis === b.basis &&
    a.basis_anchor === b.basis_anchor &&
    (a.milestone ?? null) === (b.milestone ?? null) &&
    sameSplit(a, b)
  );
}

/** A share of some base units, rounded down. */
export function share(units: bigint, bps: number): bigint {
  return (units * BigInt(bps)) / BigInt(WHOLE);
}

/** What an assert or a dispute must stake (§9.4). It rounds up, so no small tranche is free. */
export function requiredBond(tranche: bigint, bps: number, floor: bigint): bigint {
  const proportional = tranche - share(tranche, WHOLE - bps);
  return proportional > floor ? proportional : floor;
}
