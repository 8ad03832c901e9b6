import { ensure } from "../rejection.js";
import { checkEnvelope } from "../wire/envelope.js";
import { canonicalize } from "../wire/json.js";
import { type AnpObject, type Proof, parseObject } from "../wire/object.js";
import { signObject } from "../wire/sign.js";
import { checkProofs } from "../wire/verify.js";
import { checkAggregate } from "./aggregate.js";
import type { Answer } from "./answer.js";
import { checkTiming } from "./deadlines.js";
import { recipientsOf } from "./delivery.js";
import { type Draft, revokesMandate, signingForm } from "./draft.js";
import { awaitedPrincipals, checkMandate, ownChain } from "./mandate.js";
import { assume, rehearse } from "./rehearsal.js";
import type { Situation } from "./situation.js";
import { type Stake, transactionsFor } from "./transactions.js";

const ASSENTS = ["accept", "memorandum", "amend"];

/** Signs a draft, adds the co-signers' proofs, and anchors and delivers the Object. */
export function publish(
  situation: Situation,
  draft: Draft,
  stake: Stake = {},
  others: readonly Proof[] = [],
): Answer {
  checkMaySign(situation, draft);
  const object = withProofs(situation, draft, [ownProof(situation, draft), ...others]);
  const text = canonicalize(object);
  // Given members may have taken it past the limits of size or depth.
  parseObject(Buffer.from(text));
  const objects = [{ object: { text }, to: recipientsOf(situation, draft) }];
  if (draft.type === "receipt") return { objects };

  const ledger = transactionsFor(situation, draft, assume(situation, object), stake);
  rehearse(situation, ledger);
  const asks = ASSENTS.includes(draft.type) ? awaitedPrincipals(situation, draft.thread_ref) : [];
  return { objects, ledger, asks };
}

/** Refuses a draft that misnames the agent, exceeds its authority, or comes at the wrong time. */
export function checkMaySign(situation: Situation, draft: Draft): void {
  const own = canonicalize(situation.self.signer);
  const isListed = draft.signers.some((signer) => canonicalize(signer) === own);
  ensure(isListed, "act/signer");
  // A receipt commits to nothing, so it needs no mandate.
  if (draft.type === "receipt" || revokesMandate(situation, draft.type, draft.body)) return;
  const chain = ownChain(situation);
  if (chain) {
    checkMandate(situation, chain, draft);
    checkAggregate(situation, chain, draft);
  }
  checkTiming(situation, draft);
}

export function ownProof({ self, sources }: Situation, draft: Draft): Proof {
  return signObject(sources.registry, signingForm(draft), self.identity);
}

/** Puts the proofs in the signers' order (§6.3). Refuses unless each holds under the keys of now. */
function withProofs(
  { sources, now }: Situation,
  draft: Draft,
  proofs: readonly Proof[],
): AnpObject {
  const proof = draft.signers.flatMap(({ did }) => proofs.find((each) => each.did === did) ?? []);
  const object = checkEnvelope(sources.registry, { ...draft, proof });
  checkProofs(sources.registry, object, (did) => sources.documents.keyring(did, now));
  return object;
}
