import { Rejection } from "../rejection.js";
import type { Call } from "../settlement/calls.js";
import type { Profile } from "../values/profile.js";
import type { Directive } from "../values/split.js";
import { type Instant, instant } from "../values/time.js";
import type { Json, JsonObject } from "../wire/json.js";

// These types restate history.json. `InputReader` checks a value against them.

/** Only the required members are known to fit until the record has passed anchor.json. */
export type Anchor = {
  object_hash: string;
  object_type: string;
  thread_ref: string;
  status: string;
  anchored_by: string;
  timestamp: string;
  locator?: string | null;
  outcome?: Directive | null;
};

export type StatusChange = {
  object_hash: string;
  status: string;
  backed_by?: string | null;
  timestamp: string;
};

/** Exactly one member, or an anchor with a call. */
export type Entry = {
  anchor?: Anchor;
  call?: Call;
  status?: StatusChange;
  beacon?: { value: string; timestamp: string };
  commitment?: { value: string; timestamp: string };
};

export type Rotation = { from: string; document: JsonObject };

export type Opening = { object_hash: string; salt: string };

export interface History {
  readonly objects: readonly Uint8Array[];
  readonly ledger: readonly Entry[];
  readonly now: string;
  readonly documents?: readonly JsonObject[];
  readonly rotations?: readonly Rotation[];
  readonly credentials?: readonly string[];
  readonly artifacts?: readonly Json[];
  readonly openings?: readonly Opening[];
  readonly profile: Profile;
}

/** The time of an entry. Refuses one that is not a single transaction. */
export function entryTime({ anchor, call, status, beacon, commitment }: Entry): Instant {
  const members = [anchor, call, status, beacon, commitment].filter((member) => !!member);
  const [time, second = time] = members.map(({ timestamp }) => instant(timestamp));
  if (time === undefined || time !== second || members.length > (anchor && call ? 2 : 1)) {
    throw new Rejection("is not one transaction", "history/shape");
  }
  return time;
}
