import Big from "big.js";
import { escrowOf, type Terms } from "../contracting/terms.js";
import type { Artifacts } from "../ledger/artifacts.js";
import { ensure } from "../rejection.js";
import type { Content } from "../replay/content.js";
import type { Money } from "../values/money.js";
import type { Mandate, Pillar } from "./mandate.js";

export type RateSources = { artifacts: Artifacts };

/** An act as a mandate sees it. Each amount is held against the caps by itself. */
export type Worth = { pillar: Pillar; amounts: Money[] };

/** The value mapping of §5.3, under the Object's own terms or else its Thread's. */
export function worthOf({ type, body }: Content, terms: Terms | undefined): Worth {
  const worth = (pillar: Pillar, ...amounts: (Money | undefined)[]) => ({
    pillar,
    amounts: amounts.filter((amount) => amount !== undefined),
  });
  const escrow = terms && escrowOf(terms);
  switch (type) {
    case "offer":
    case "counter_offer":
    case "memorandum":
    case "amend":
    case "accept":
    case "execute":
    case "rescind":
      return worth("contracting", terms?.price, escrow, terms?.performance_bond);
    case "terminate":
    case "approve":
      return worth("contracting");
    case "attest":
      return worth("notarization", body.fee);
    case "witness":
    case "revoke":
      return worth("notarization");
    default:
      return worth("dispute", escrow);
  }
}

/** Compares exactly, at the highest rate that the Principal's source quotes. */
export function compareToCap(
  { artifacts }: RateSources,
  { constraints: { fx_ref, fx_hash, max_value } }: Mandate,
  { amount, currency }: Money,
  cap: Money,
): number {
  if (currency === cap.currency) return Big(amount).cmp(cap.amount);
  ensure(fx_ref !== undefined, "mandate/fx");
  const tables = fx_hash
    ? [artifacts.rateTable(fx_hash)]
    : artifacts.rateTablesOf(fx_ref, max_value.currency);
  const comparisons = tables
    .filter(({ base, rates }) => base === cap.currency && Object.hasOwn(rates, currency))
    .map(({ rates }) =>
      Big(amount)
        .times(rates[currency] ?? 0)
        .cmp(cap.amount),
    );
  ensure(comparisons.length > 0, "mandate/fx");
  return Math.max(...new Set(comparisons));
}
