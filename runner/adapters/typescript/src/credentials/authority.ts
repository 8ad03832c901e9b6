import type { Terms } from "../contracting/terms.js";
import { ensure } from "../rejection.js";
import type { Content } from "../replay/content.js";
import { isSubset } from "../values/sets.js";
import type { Instant } from "../values/time.js";
import type { AnpObject } from "../wire/object.js";
import { type Chain, type ChainSources, resolveChain } from "./delegation.js";
import { allowsCounterparties, capOf, type Link } from "./mandate.js";
import { compareToCap, type RateSources, worthOf } from "./worth.js";

/** What the credentials of an Object's signers establish. */
export interface Authority {
  /** The DIDs that signed in person. */
  readonly signers: readonly string[];
  /** The signers, and then their Principals. */
  readonly speaksFor: ReadonlySet<string>;
  /** The chain of each signer that is an Agent. */
  readonly chains: ReadonlyMap<string, Chain>;
  /** For each Agent whose act escalates, the Principal to whom it does. */
  readonly escalatesTo: ReadonlyMap<string, string>;
  /** The issuers of the signers' accreditations. */
  readonly accreditors: readonly string[];
}

/** These bind nobody yet, or can wait for an approve. Any other act takes effect at once. */
const MAY_ESCALATE = ["offer", "counter_offer", "execute", "accept", "memorandum", "amend"];

/** Refuses unless every credential that a signer names holds (§5.3, §5.4). */
export function identify(sources: ChainSources, object: AnpObject, time: Instant): Authority {
  const signers = object.signers.map(({ did }) => did);
  const speaksFor = new Set(signers);
  const chains = new Map<string, Chain>();
  const accreditors: string[] = [];
  for (const signer of object.signers) {
    const { did, authority: { mandate, accreditation } = {} } = signer;
    if (accreditation)
      accreditors.push(sources.credentials.accreditor(accreditation, signer, time));
    if (!mandate) continue;
    const chain = resolveChain(sources, did, mandate, time);
    speaksFor.add(chain.principal);
    chains.set(did, chain);
  }
  return { signers, speaksFor, chains, escalatesTo: new Map(), accreditors };
}

/** Refuses unless every mandate covers the act, and returns its `escalatesTo`. */
export function authorize(
  sources: RateSources,
  act: Content & Authority,
  terms: Terms | undefined,
): Map<string, string> {
  const escalatesTo = new Map<string, string>();
  for (const [did, chain] of act.chains) {
    const { escalates } = checkCover(sources, did, chain, act, terms);
    if (escalates && !act.signers.includes(chain.principal)) escalatesTo.set(did, chain.principal);
  }
  return escalatesTo;
}

export function linksOf({ chains }: Authority): Link[] {
  return [...chains.values()].flatMap(({ links }) => links);
}

/** Whether an act would take effect before a Principal that must consent has done so. */
export function lacksPrincipal(
  { type, escalatesTo }: Content & Authority,
  approvers: readonly string[] = [],
): boolean {
  return !MAY_ESCALATE.includes(type) && !isSubset([...escalatesTo.values()], approvers);
}

function checkCover(
  sources: RateSources,
  agent: string,
  { links, principal }: Chain,
  content: Content,
  terms: Terms | undefined,
): { escalates: boolean } {
  const { pillar, amounts } = worthOf(content, terms);
  const counterparties = terms?.parties.filter((did) => did !== agent && did !== principal) ?? [];
  let escalates = false;
  for (const link of links) {
    ensure(link.scope.includes(pillar), "mandate/scope");
    ensure(link.constraints.allowed_actions.includes(content.type), "mandate/action");
    ensure(allowsCounterparties(link, counterparties), "mandate/counterparty");
    const cap = capOf(link, pillar, "max_value");
    const threshold = capOf(link, pillar, "escalation_threshold");
    for (const amount of amounts) {
      ensure(compareToCap(sources, link, amount, cap) <= 0, "mandate/max-value");
      if (compareToCap(sources, link, amount, threshold) >= 0) escalates = true;
    }
  }
  return { escalates };
}
