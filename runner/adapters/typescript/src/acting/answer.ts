import type { Anchor } from "../ledger/history.js";
import type { JsonObject } from "../wire/json.js";
import type { Proof } from "../wire/object.js";

/** A ledger entry without its time, which the ledger adds. */
export type Transaction = { anchor?: Omit<Anchor, "timestamp">; call?: JsonObject };

/** What an agent does. An empty one is to do nothing. */
export type Answer = {
  objects?: { object: { text: string }; to: string[] }[];
  ledger?: Transaction[];
  /** The Principals whose approve it asks for. */
  asks?: string[];
  draft?: { text: string };
  proof?: Proof;
  credential?: string;
  performs?: boolean;
  /** When it wants to decide again. */
  wake_at?: string;
};
