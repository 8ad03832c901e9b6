import Big from "big.js";
import type { Money } from "../values/money.js";
import { isSubset } from "../values/sets.js";
import { earliest, type Instant, instant, latest } from "../values/time.js";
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
export function narrows(child: Link, parent: Link): boolean {
  const isNoHigher = (pillar: Pillar, cap: keyof Caps) => {
    const [own, above] = [capOf(child, pillar, cap), capOf(parent, pillar, cap)];
    return own.currency === above.currency && Big(own.amount).lte(above.amount);
  };
  return (
    isSubset(child.scope, parent.scope) &&
    isSubset(child.constraints.allowed_actions, parent.constraints.allowed_actions) &&
    allowsCounterparties(parent, child.constraints.allowed_counterparties) &&
    startOf(child) >= startOf(parent) &&
    endOf(child) <= endOf(parent) &&
    child.scope.every((p) => isNoHigher(p, "max_value") && isNoHigher(p, "escalation_threshold"))
  );
}

function startOf({ not_before, credential }: Link): Instant {
  const own = instant(not_before);
  return latest([own, credential.validity.from]) ?? own;
}

function endOf({ expires, credential }: Link): Instant {
  const own = instant(expires);
  return earliest([own, credential.validity.until]) ?? own;
}
