import { Arbitration } from "../disputes/arbitration.js";
import { ensure } from "../rejection.js";
import type { Json, JsonObject } from "../wire/json.js";
import { directiveFor, outcomeOf } from "./directive.js";
import type { Instruction } from "./instruction.js";
import type { Situation } from "./situation.js";

type Members = Record<string, Json | undefined>;
type Writer = (instruction: Instruction, situation: Situation) => Members;

const withTerms: Writer = ({ terms }) => ({ terms });
const withChanges: Writer = (instruction, situation) => ({
  terms: changedTerms(situation, instruction),
});
const withSplit: Writer = ({ split, milestone }) => ({
  outcome: split && outcomeOf(split, milestone),
});
const onTranche: Writer = ({ milestone }) => ({ milestone: milestone ?? undefined });

const WRITERS = new Map<string, Writer>(
  Object.entries<Writer>({
    offer: withTerms,
    memorandum: withTerms,
    counter_offer: withChanges,
    amend: withChanges,
    accept: ({ of, thread_ref }, situation) => ({ accepts_hash: of ?? situation.head(thread_ref) }),
    approve: ({ of }) => ({ approves_hash: of }),
    revoke: ({ of }) => ({ revokes: of }),
    receipt: ({ of }) => ({ receipt_hash: of }),
    witness: ({ of, verdict }) => ({ attestation_hash: of, verdict }),
    terminate: () => ({}),
    execute: ({ escrow_id }) => ({ escrow_id }),
    attest: () => ({}),
    assert: ({ claim, evidence, milestone }) => ({
      claim,
      evidence,
      milestone: milestone ?? undefined,
    }),
    dispute: onTranche,
    evidence: (instruction, situation) => ({
      dispute_hash: disputeOn(situation, instruction),
      evidence: instruction.evidence,
    }),
    rule: withSplit,
    settle: withSplit,
    rescind: withSplit,
    appeal: onTranche,
    enforce: ({ thread_ref, milestone }, situation) => ({
      outcome: directiveFor(situation, thread_ref, milestone),
    }),
  }),
);

export function isObjectType(name: string): boolean {
  return WRITERS.has(name);
}

/** The body that an instruction asks for. Whatever it lacks, its schema will refuse. */
export function bodyOf(situation: Situation, instruction: Instruction): JsonObject {
  const written = WRITERS.get(instruction.do)?.(instruction, situation);
  const members = Object.entries({ ...written, ...instruction.body });
  return Object.fromEntries(members.filter(([, value]) => value !== undefined)) as JsonObject;
}

/** Entries, and not assignments, since a member may be called `__proto__`. */
function changedTerms(situation: Situation, { thread_ref, changes = {} }: Instruction): JsonObject {
  const latest = situation.latestTerms(thread_ref);
  ensure(latest, "thread/opening");
  const terms = new Map(Object.entries(latest as JsonObject));
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) terms.delete(name);
    else terms.set(name, value);
  }
  return Object.fromEntries(terms);
}

function disputeOn(
  situation: Situation,
  { thread_ref, milestone }: Instruction,
): string | undefined {
  const phase = situation.tranches(thread_ref)?.phaseOf(milestone);
  return phase instanceof Arbitration ? phase.hash : undefined;
}
