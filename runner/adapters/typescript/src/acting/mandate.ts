import type { Terms } from "../contracting/terms.js";
import { type Chain, resolveChain } from "../credentials/delegation.js";
import { allowsCounterparties, capOf } from "../credentials/mandate.js";
import { compareToCap, worthOf } from "../credentials/worth.js";
import { ensure } from "../rejection.js";
import { type Content, ownTerms } from "../replay/content.js";
import type { AnpObject } from "../wire/object.js";
import type { Situation } from "./situation.js";

/** These count although they escalate. Any other act would be held for an approve. */
const COUNTS_UNAPPROVED = ["offer", "counter_offer", "execute", "accept", "memorandum", "amend"];

/** The agent's mandates up to its Principal, if it acts under any. Refuses if one does not hold. */
export function ownChain({ self, sources, now }: Situation): Chain | undefined {
  const { did, authority } = self.signer;
  if (authority?.mandate === undefined) return undefined;
  return resolveChain(sources, did, authority.mandate, now);
}

/** The DIDs that the agent speaks for: its own, and then its Principal's. */
export function ownDids(situation: Situation): string[] {
  const { did } = situation.self.signer;
  const chain = ownChain(situation);
  return chain ? [did, chain.principal] : [did];
}

/** The party that the agent is or stands for. */
export function ownParty(situation: Situation, { parties }: Terms): string | undefined {
  const { did } = situation.self.signer;
  if (parties.includes(did)) return did;
  return ownDids(situation).find((each) => parties.includes(each));
}

/** Refuses an act that any link does not cover, or that needs a Principal who does not sign (§5.3). */
export function checkMandate(situation: Situation, chain: Chain, draft: AnpObject & Content): void {
  const { self, sources } = situation;
  const terms = ownTerms(draft) ?? situation.agreement(draft.thread_ref)?.terms;
  const { pillar, amounts } = worthOf(draft, terms);
  const parties = terms?.parties ?? [];
  const others = parties.filter((did) => did !== self.signer.did && did !== chain.principal);

  let escalates = false;
  for (const link of chain.links) {
    ensure(link.scope.includes(pillar), "mandate/scope");
    ensure(link.constraints.allowed_actions.includes(draft.type), "mandate/action");
    ensure(allowsCounterparties(link, others), "mandate/counterparty");
    for (const amount of amounts) {
      const toCap = compareToCap(sources, link, amount, capOf(link, pillar, "max_value"));
      ensure(toCap <= 0, "mandate/max-value");
      const threshold = capOf(link, pillar, "escalation_threshold");
      if (compareToCap(sources, link, amount, threshold) >= 0) escalates = true;
    }
  }
  if (!escalates || COUNTS_UNAPPROVED.includes(draft.type)) return;
  const isCosigned = draft.signers.some(({ did }) => did === chain.principal);
  ensure(isCosigned, "mandate/cosigned");
}

/** The agent's Principal, if the Thread's terms wait for its approve. */
export function awaitedPrincipals(situation: Situation, threadRef: string): string[] {
  const chain = ownChain(situation);
  const proposal = situation.agreement(threadRef)?.proposal;
  return chain && proposal?.awaitsApproveOf(chain.principal) ? [chain.principal] : [];
}
