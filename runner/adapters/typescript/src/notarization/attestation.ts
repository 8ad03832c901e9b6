import type { Status } from "../credentials/status-list.js";
import type { Pin } from "../ledger/artifacts.js";
import { ensure } from "../rejection.js";
import type { Act } from "../replay/act.js";
import type { Sources } from "../replay/sources.js";
import type { Money } from "../values/money.js";
import { isSubset } from "../values/sets.js";
import { duration, type Instant } from "../values/time.js";
import type { JsonObject } from "../wire/json.js";
import { draw } from "./draw.js";

export type Quorum = { witness_pool: Pin; n: number; m: number; witness_window: string } & (
  | { selection: "explicit"; witness_set: string[] }
  | { selection: "vrf" }
);

export type AttestBody = {
  witnessing: "observed" | "relayed";
  statement: JsonObject;
  validity?: { not_before?: string; expires?: string };
  status_list?: string;
  quorum?: Quorum;
  fee?: Money;
  revoker?: string;
};

/** One counted attest, with its votes and its standing (§8.7). */
export class Attestation {
  /** When voting ends. With no quorum it never began. */
  readonly #closes: Instant;
  readonly #voters = new Set<string>();
  #concurrences = 0;
  #revoked = false;
  /** Undefined while a draw is due. */
  #invited: readonly string[] | undefined = [];

  constructor(
    private readonly sources: Sources,
    readonly act: Act<"attest">,
  ) {
    const { quorum } = act.body;
    this.#closes = act.time + (quorum ? duration(quorum.witness_window) : 0n);
    if (!quorum) return;
    ensure(quorum.m <= quorum.n, "quorum/size");
    if (quorum.selection === "vrf") {
      this.#invited = undefined;
    } else {
      ensure(quorum.witness_set.length === quorum.n, "quorum/size");
      const pool = sources.artifacts.members(quorum.witness_pool);
      if (isSubset(quorum.witness_set, pool)) this.#invited = quorum.witness_set;
    }
  }

  get invited(): readonly string[] {
    return this.#revoked ? [] : (this.#invited ?? []);
  }

  get isWitnessed(): boolean {
    const { quorum } = this.act.body;
    return quorum !== undefined && this.#concurrences >= quorum.m;
  }

  /** A counted revoke closes the witness window early, as no vote can count after it. */
  isWindowOpen(time: Instant): boolean {
    return !this.#revoked && time < this.#closes;
  }

  beacon(value: string): void {
    const { quorum } = this.act.body;
    if (!quorum || this.#invited) return;
    const pool = this.sources.artifacts.members(quorum.witness_pool);
    this.#invited = draw(pool, quorum.n, this.act.hash, value);
  }

  vote({ signers, speaksFor, time, body }: Act<"witness">): void {
    ensure(signers.length === 1, "witness/signs-alone");
    ensure(!this.#revoked, "revoke/final");
    const voter = [...speaksFor].find((did) => this.invited.includes(did));
    ensure(voter, "witness/invited");
    ensure(!this.isIssuer(speaksFor), "witness/independent");
    ensure(this.isWindowOpen(time), "witness/in-window");
    ensure(!this.#voters.has(voter), "witness/once");
    this.#voters.add(voter);
    if (body.verdict === "concur") this.#concurrences++;
  }

  revoke({ speaksFor }: Act<"revoke">): void {
    const { revoker } = this.act.body;
    ensure(this.isIssuer(speaksFor) || (revoker && speaksFor.has(revoker)), "revoke/by-issuer");
    ensure(!this.#revoked, "revoke/final");
    this.#revoked = true;
  }

  isIssuer(dids: ReadonlySet<string>): boolean {
    return [...this.act.speaksFor].some((did) => dids.has(did));
  }

  /** Its status by the revokes so far and by its signers' lists at that time (§8.6). */
  standing(time: Instant): { revoked: boolean; suspended: boolean; good: boolean } {
    const { signers, body } = this.act;
    const entry = body.status_list;
    const listed: Status[] = entry
      ? signers.map((did) => this.sources.credentials.status(entry, did, time))
      : ["good"];
    const revoked = this.#revoked || listed.includes("revoked");
    const suspended = listed.includes("suspended");
    return { revoked, suspended, good: listed.includes("good") && !revoked && !suspended };
  }
}
