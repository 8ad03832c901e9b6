import Big from "big.js";

export type Money = { amount: string; currency: string };

/** A decimal amount in base units, or undefined if it is not a whole number of them (§10.2). */
export function baseUnits(amount: string, decimals: number): bigint | undefined {
  const units = Big(amount).times(`1e${decimals}`);
  return units.eq(units.round()) ? BigInt(units.toFixed()) : undefined;
}

export function total(units: readonly bigint[]): bigint {
  return units.reduce((sum, part) => sum + part, 0n);
}

export function smaller(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}
