import { Rejection } from "../rejection.js";
import type { Split } from "../values/split.js";
import { decodeBytes } from "../wire/bytes.js";
import { isObject, type Json, type JsonObject } from "../wire/json.js";
import type { Proof, Signer } from "../wire/object.js";

/** What an agent is told to `do`. Each kind reads only some of the members. */
export type Instruction = {
  do: string;
  /** Empty for the instructions that concern no Thread. */
  thread_ref: string;
  /** Null for the tranche with no name. */
  milestone: string | null;
  /** The terms themselves, or for `decide` the hashes of those that suit. */
  terms?: Json;
  changes?: JsonObject;
  body?: JsonObject;
  of?: string;
  verdict?: string;
  claim?: string;
  evidence?: Json[];
  split?: Split;
  escrow_id?: string;
  bond_id?: string;
  is_posted?: boolean;
  signers?: Signer[];
  draft?: Json;
  proofs?: Proof[];
  accounts?: Record<string, string>;
  call?: JsonObject;
  claims?: JsonObject;
  wants?: string;
  done?: boolean;
};

type Test = (value: Json | undefined) => boolean;

const isString: Test = (value) => typeof value === "string";
const isBoolean: Test = (value) => typeof value === "boolean";

// Only kinds are checked here. What goes into an Object or a call must pass that one's schema.
const MEMBERS: Record<string, Test> = {
  thread_ref: isString,
  milestone: isString,
  changes: isObject,
  body: isObject,
  of: isString,
  verdict: isString,
  claim: isString,
  evidence: Array.isArray,
  split: isObject,
  escrow_id: isString,
  bond_id: isString,
  is_posted: isBoolean,
  signers: (value) => Array.isArray(value) && value.every(isSigner),
  draft: (value) => decodeBytes(value) !== undefined,
  proofs: (value) => Array.isArray(value) && value.every(isObject),
  accounts: (value) => isObject(value) && Object.values(value).every(isString),
  call: isObject,
  claims: isObject,
  wants: isString,
  done: isBoolean,
};

/** Refuses a malformed instruction. A member that is null is taken as absent. */
export function readInstruction(value: Json | undefined): Instruction {
  if (!isObject(value) || !isString(value.do)) {
    throw new Rejection("instruction must be an object that says what to do");
  }
  const given = Object.fromEntries(Object.entries(value).filter(([, member]) => member !== null));
  for (const [name, fits] of Object.entries(MEMBERS)) {
    if (name in given && !fits(given[name])) throw new Rejection(`instruction has a bad ${name}`);
  }
  return { thread_ref: "", milestone: null, ...given } as Instruction;
}

export function readSigner(value: Json | undefined): Signer {
  if (!isSigner(value)) throw new Rejection("a signer must have a did and a role");
  return value;
}

function isSigner(value: Json | undefined): value is Signer {
  if (!isObject(value) || !isString(value.did) || !isString(value.role)) return false;
  const { authority = {} } = value;
  return isObject(authority) && Object.values(authority).every(isString);
}
