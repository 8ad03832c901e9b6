import Big from "big.js";
import type { Money } from "../values/money.js";
import { isSubset } from "../values/sets.js";
import { instant } from "../values/time.js";
import type { Credential } from "./credential.js";

export type Pillar = "contracting" | "notarization" | "dispute";

type Caps = { max_value: Money; escalation_threshold: Money };

/** It restates mandate.json. */
export type Mandate = {
  mandate_id: string;
  principal: string;
  agent: string;
  parent?: string;
  scope: Pillar[];
  constraints: Caps & {
    allowed_counterparties: string[];
    allowed_actions: string[];
    per_scope?: { [P in Pillar]?: Partial<Caps> };
    fx_ref?: string;
    fx_hash?: string;
  };
  sub_delegation: { allowed: boolean; max_depth: number };
  not_before: string;
  expires: string;
  status_list: string;
};

/** A mandate that holds, as one link of a chain. */
export type Link = Mandate & { credential: Credential };

export function capOf({ constraints }: Mandate, pillar: Pillar, cap: keyof Caps): Money {
  return constraints.per_scope?.[pillar]?.[cap] ?? constraints[cap];
}

export function allowsCounterparties({ constraints }: Mandate, dids: readonly string[]): boolean {
  const allowed = constraints.allowed_counterparties;
  return allowed.includes("*") || isSubset(dids, allowed);
}

/** Whether a sub-delegation grants nothing beyond its parent. */
export function narrows(child: Mandate, parent: Mandate): boolean {
  const isNoHigher = (pillar: Pillar, cap: keyof Caps) => {
    const [own, above] = [capOf(child, pillar, cap), capOf(parent, pillar, cap)];
    return own.currency === above.currency && Big(own.amount).lte(above.amount);
  };
  return (
    isSubset(child.scope, parent.scope) &&
    isSubset(child.constraints.allowed_actions, parent.constraints.allowed_actions) &&
    allowsCounterparties(parent, child.constraints.allowed_counterparties) &&
    instant(child.not_before) >= instant(parent.not_before) &&
    instant(child.expires) <= instant(parent.expires) &&
    child.scope.every((p) => isNoHigher(p, "max_value") && isNoHigher(p, "escalation_threshold"))
  );
}
