// What a contract's author writes to put an ABI behind the harness. example/mapping.ts is one.
import type { Address } from "viem";
import type { Artifact } from "./artifact.js";
import type { Contract, Message, Receipt } from "./chain.js";
import type { CallOf, Method, Profile, Ruling } from "./params.js";
import type { Instant } from "./time.js";

export { type Artifact, loadArtifact } from "./artifact.js";
export { addressOf, type Contract, type Receipt } from "./chain.js";
export { Unsupported } from "./errors.js";
export type { CallOf, Conditions, Forum, Outcome, Split } from "./params.js";

export interface Mapping {
  /** The implementation's name in reports. */
  name: string;
  version: string;
  /** Whether the contract has the formula path of §9.4. */
  smallClaims: boolean;
  /** Artifacts whose libraries are worth deploying once, rather than for every case. */
  artifacts?: Artifact[];
  /** Deploys afresh for one case. Throw `Unsupported`, here or in an encoder, for what is not built. */
  deploy(setup: Setup): Promise<Deployment>;
}

export interface Setup {
  profile: Profile;
  /** The assets that the case names. */
  assets: string[];
  /** The bridge's ERC-20 for one of them. Every account is rich in it, and approves any spender. */
  token(asset: string): Address;
  /** A `due` as a block's time. */
  deadline(due: Instant): number;
  deploy(artifact: Artifact, ...constructorArgs: unknown[]): Promise<Contract>;
}

/** A mapping only encodes. Whether a call is accepted is for its receipt to say. */
export interface Transaction extends Required<Message> {
  /** Runs if the transaction succeeds, to capture an id that it returned or logged. */
  onAccepted?(receipt: Receipt): void;
  /** Takes the verdict and then undoes the transaction, for a call that the contract merges with a later one. */
  dryRun?: boolean;
}

/** A case that uses a method with no encoder is unsupported. */
export type Encoders = { [M in Method]?: (call: CallOf<M>) => Transaction };

export interface Deployment {
  /** Their ABIs explain refusals, and are what a sweep calls. */
  contracts: Contract[];
  calls: Encoders;
  /** Tells the contract of a ruling's anchor, if it wants to know. */
  recordRuling?(ruling: Ruling): Transaction;
  /** What `account` sends to collect all that it is owed. None, if the contract pushes payments. */
  withdrawals(account: Address, token: Address): Transaction[];
  /** What anyone sends to complete a burn, if the contract does not burn at once. */
  burn?(token: Address): Transaction;
  books?: Books;
}

/** The contract's own account of what it holds. The bridge checks the total against the token. */
export interface Books {
  heldInEscrow(escrowId: string): Promise<bigint>;
  heldInBonds(escrowId: string): Promise<bigint>;
  deficitOf(account: Address, token: Address): Promise<bigint>;
}
