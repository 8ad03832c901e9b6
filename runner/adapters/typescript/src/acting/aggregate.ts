import Big from "big.js";
import type { Terms } from "../contracting/terms.js";
import { linksOf } from "../credentials/authority.js";
import type { Chain } from "../credentials/delegation.js";
import type { Link } from "../credentials/mandate.js";
import { worthOf } from "../credentials/worth.js";
import { ensure } from "../rejection.js";
import type { Act } from "../replay/act.js";
import type { Content } from "../replay/content.js";
import type { Money } from "../values/money.js";
import { duration } from "../values/time.js";
import type { AnpObject } from "../wire/object.js";
import type { Situation } from "./situation.js";

// No counterparty can see an Agent's other Threads, so it keeps to this cap by itself (§5.3).

type AggregateCap = Money & { window: string };

/** Refuses an assent that would take any mandate of the chain past its `aggregate_value`. */
export function checkAggregate(
  situation: Situation,
  { links }: Chain,
  draft: AnpObject & Content,
): void {
  const terms = newlyAssented(situation, draft);
  if (!terms) return;
  for (const link of links) {
    const cap = (link.constraints as { aggregate_value?: AggregateCap }).aggregate_value;
    if (!cap) continue;
    let sum = largestAmount(situation, link, terms, cap.currency);
    for (const agreed of commitments(situation, link, cap, draft.thread_ref)) {
      sum = sum.plus(largestAmount(situation, link, agreed, cap.currency));
    }
    ensure(sum.lte(cap.amount), "mandate/aggregate");
  }
}

/** The terms to which a draft would commit the agent. A proposal alone commits nobody. */
function newlyAssented(situation: Situation, draft: AnpObject & Content): Terms | undefined {
  if (draft.type === "memorandum" || draft.type === "amend") return draft.body.terms;
  if (draft.type !== "accept") return undefined;
  const proposal = situation.agreement(draft.thread_ref)?.proposal;
  if (proposal?.hash !== draft.body.accepts_hash || proposal.isBinding) return undefined;
  return proposal.hasAssentOf(situation.self.signer.did) ? undefined : proposal.terms;
}

/**
 * The binding terms that were assented to within the window, under this mandate or one below it.
 * The draft's own Thread is left out, since new terms replace its old ones.
 */
function commitments(
  situation: Situation,
  link: Link,
  cap: AggregateCap,
  ownThread: string,
): Terms[] {
  const { now, verifier } = situation;
  const acts = verifier.acts.filter((act) =>
    linksOf(act).some(({ mandate_id }) => mandate_id === link.mandate_id),
  );
  const found: Terms[] = [];
  for (const threadRef of new Set(acts.map(({ thread_ref }) => thread_ref))) {
    const agreement = situation.agreement(threadRef);
    if (!agreement || threadRef === ownThread) continue;
    const { binding, terms: hash } = agreement.report(now);
    const assent = acts.find((act) => assentsTo(act, hash));
    if (!binding || !assent) continue;
    if (now < assent.time + duration(cap.window)) found.push(agreement.terms);
  }
  return found;
}

function assentsTo(act: Act, termsHash: string | undefined): boolean {
  if (act.type === "accept") return act.body.accepts_hash === termsHash;
  return (act.type === "memorandum" || act.type === "amend") && act.hash === termsHash;
}

function largestAmount(situation: Situation, link: Link, terms: Terms, currency: string): Big {
  const { amounts } = worthOf({ type: "offer", body: { terms } }, terms);
  return largest(amounts.map((amount) => converted(situation, link, amount, currency)));
}

/** At the highest rate that the Principal's source quotes. Refuses if it quotes none. */
function converted({ sources }: Situation, { constraints }: Link, money: Money, to: string): Big {
  if (money.currency === to) return Big(money.amount);
  const { fx_ref, fx_hash, max_value } = constraints;
  ensure(fx_ref !== undefined, "mandate/fx");
  const tables = fx_hash
    ? [sources.artifacts.rateTable(fx_hash)]
    : sources.artifacts.rateTablesOf(fx_ref, max_value.currency);
  const quotes = tables
    .filter(({ base, rates }) => base === to && Object.hasOwn(rates, money.currency))
    .map(({ rates }) => Big(rates[money.currency] ?? 0));
  ensure(quotes.length > 0, "mandate/fx");
  return largest(quotes).times(money.amount);
}

function largest(values: readonly Big[]): Big {
  return values.reduce((most, value) => (value.gt(most) ? value : most), Big(0));
}
