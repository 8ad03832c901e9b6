import Big from "big.js";
import { escrowOf, type Terms } from "../contracting/terms.js";
import { ensure } from "../rejection.js";
import type { Content } from "../replay/content.js";
import type { Sources } from "../replay/sources.js";
import type { Money } from "../values/money.js";
import { isObject } from "../wire/json.js";
import type { Mandate, Pillar } from "./mandate.js";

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

/** Compares exactly, at the rate that the Principal pinned and so the Agent cannot choose. */
export function compareToCap(
  { artifacts, registry }: Sources,
  { constraints: { fx_ref, fx_hash } }: Mandate,
  { amount, currency }: Money,
  cap: Money,
): number {
  if (currency === cap.currency) return Big(amount).cmp(cap.amount);
  const table = fx_ref !== undefined && fx_hash !== undefined ? artifacts.get(fx_hash) : undefined;
  ensure(isObject(table) && table.base === cap.currency && isObject(table.rates), "mandate/fx");
  const rate = table.rates[currency];
  ensure(registry.spells("amount", rate), "mandate/fx");
  return Big(amount).times(rate).cmp(cap.amount);
}
