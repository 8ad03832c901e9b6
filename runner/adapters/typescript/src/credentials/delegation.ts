import { ensure } from "../rejection.js";
import type { Profile } from "../values/profile.js";
import type { Instant } from "../values/time.js";
import type { Credentials } from "./credentials.js";
import { type Link, narrows } from "./mandate.js";

export type ChainSources = { credentials: Credentials; profile: Profile };

export interface Chain {
  /** The Agent's own mandate comes first. */
  readonly links: readonly Link[];
  readonly principal: string;
}

// This also ends a cycle of parents.
const MAX_LINKS = 8;

/** Follows an Agent's mandate back to its Principal, and refuses a chain with a fault (§5.3). */
export function resolveChain(
  { credentials, profile }: ChainSources,
  agent: string,
  mandateId: string,
  time: Instant,
): Chain {
  let link = credentials.mandate(mandateId, time);
  ensure(link.agent === agent, "mandate/agent");
  const links = [link];
  while (link.parent !== undefined) {
    ensure(links.length < MAX_LINKS, "limit/mandate-chain");
    const parent = credentials.mandate(link.parent, time);
    const { allowed, max_depth } = parent.sub_delegation;
    ensure(parent.agent === link.principal, "delegation/linked");
    const depth = allowed ? Math.min(max_depth, profile.maxDelegationDepth) : 0;
    ensure(links.length <= depth, "delegation/depth");
    ensure(narrows(link, parent), "delegation/narrows");
    links.push(parent);
    link = parent;
  }
  return { links, principal: link.principal };
}
