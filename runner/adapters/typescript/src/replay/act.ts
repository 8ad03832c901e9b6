import type { Terms } from "../contracting/terms.js";
import type { Authority } from "../credentials/authority.js";
import { ensure } from "../rejection.js";
import type { Call } from "../settlement/calls.js";
import type { Instant } from "../values/time.js";
import type { ActType, Content } from "./content.js";

/** An anchored Object that has passed the checks which all Threads share. */
export type Act<T extends ActType = ActType> = Content<T> &
  Authority & {
    readonly hash: string;
    readonly thread_ref: string;
    /** The anchor's time. The Object's own timestamp is only its signers' claim. */
    readonly time: Instant;
    /** The call that the contract accepted in the same transaction. */
    readonly call: Call | undefined;
  };

/** The party that acts: the first to sign, or else the first Principal. Refuses an outsider (§6.1). */
export function partyOf({ speaksFor }: Act, { parties }: Terms): string {
  const party = [...speaksFor].find((did) => parties.includes(did));
  ensure(party, "thread/authorized-writer");
  return party;
}
