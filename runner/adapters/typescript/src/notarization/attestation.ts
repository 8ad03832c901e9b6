import type { Credentials } from "../credentials/credentials.js";
import { parseStatusEntry } from "../credentials/status-entry.js";
import type { Status } from "../credentials/status-list.js";
import type { Artifacts } from "../ledger/artifacts.js";
import { ensure } from "../rejection.js";
import type { Act } from "../replay/act.js";
import type { Machine } from "../replay/machine.js";
import { isSubset } from "../values/sets.js";
import { duration, type Instant, isWithin, period } from "../values/time.js";
import { canonicalize } from "../wire/json.js";
import { asksFor, type Criterion, type Quorum } from "./criteria.js";
import { draw } from "./draw.js";

/** All that a notary's Thread may consult outside itself. */
export interface NotarySources {
  readonly credentials: Credentials;
  readonly artifacts: Artifacts;
  /** Those that have counted so far in any Thread, by hash and in ledger order. */
  readonly attestations: Map<string, Attestation>;
  /** For each set of terms that has counted, in ledger order, its hash and its agreement. */
  readonly agreements: Map<string, Machine>;
}

/** One counted attest, with its votes and its standing (§8.7). */
export class Attestation {
  /** Its own, or else the one that an agreement asks for (§8.3). */
  readonly quorum: Quorum | undefined;
  /** When voting ends. With no quorum it never began. */
  readonly #closes: Instant;
  readonly #voters = new Set<string>();
  /** Those who revoked it for the criteria that designate them (§8.6). */
  readonly #revokers = new Set<unknown>();
  #concurrences = 0;
  #revoked = false;
  /** Undefined while a draw is due. */
  #invited: readonly string[] | undefined = [];

  constructor(
    private readonly sources: NotarySources,
    readonly act: Act<"attest">,
  ) {
    const { quorum: own, status_list } = act.body;
    ensure(!own || isSound(own), "quorum/size");
    const quorum =
      own ??
      criteriaAskingFor(sources, act)
        .map((it) => it.quorum)
        .find((it) => it && isSound(it));
    this.quorum = quorum;
    if (status_list) {
      for (const did of act.signers)
        sources.credentials.lists.rely(parseStatusEntry(status_list), did);
    }
    this.#closes = act.time + (quorum ? duration(quorum.witness_window) : 0n);
    if (!quorum) return;
    if (quorum.selection === "vrf") {
      this.#invited = undefined;
    } else {
      const pool = sources.artifacts.members(quorum.witness_pool);
      if (isSubset(quorum.witness_set, pool)) this.#invited = quorum.witness_set;
    }
  }

  get invited(): readonly string[] {
    return this.#revoked ? [] : (this.#invited ?? []);
  }

  get hasConcurrences(): boolean {
    return this.quorum !== undefined && this.#concurrences >= this.quorum.m;
  }

  /** One concurrence is no quorum (§8.3). */
  get isWitnessed(): boolean {
    return this.hasConcurrences && this.quorum?.m !== 1;
  }

  /** Being revoked closes the witness window early, as no vote can count after it. */
  isWindowOpen(time: Instant): boolean {
    return !this.#revoked && time < this.#closes;
  }

  beacon(value: string): void {
    const { quorum } = this;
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
    ensure(!this.#revoked, "revoke/final");
    if (this.isIssuer(speaksFor)) {
      this.#revoked = true;
      return;
    }
    const designated = criteriaAskingFor(this.sources, this.act).map(({ revoker }) => revoker);
    const revokers = [...speaksFor].filter((did) => designated.includes(did));
    ensure(revokers.length > 0, "revoke/by-issuer");
    ensure(!revokers.every((did) => this.isRevokedBy(did)), "revoke/final");
    for (const did of revokers) this.#revokers.add(did);
    // Anyone can make an agreement, so its word binds others only if the issuer named the same.
    this.#revoked = this.isRevokedBy(this.act.body.revoker);
  }

  isRevokedBy(revoker: unknown): boolean {
    return this.#revokers.has(revoker);
  }

  isIssuer(dids: ReadonlySet<string>): boolean {
    return [...this.act.speaksFor].some((did) => dids.has(did));
  }

  /** Its status by the revokes so far and by its signers' lists at that time (§8.6). */
  standing(time: Instant): { revoked: boolean; suspended: boolean; good: boolean } {
    const { signers, body } = this.act;
    const entry = body.status_list && parseStatusEntry(body.status_list);
    const listed: Status[] = entry
      ? signers.map((did) => this.sources.credentials.lists.status(entry, did, time))
      : ["good"];
    const revoked = this.#revoked || listed.includes("revoked");
    const suspended = listed.includes("suspended");
    return { revoked, suspended, good: listed.includes("good") && !revoked && !suspended };
  }
}

/** Whether an attestation meets an acceptance criterion, at a time (§7.3). */
export function meets(
  artifacts: Artifacts,
  attestation: Attestation,
  criterion: Criterion,
  time: Instant,
): boolean {
  const { witnessing, quorum, revoker } = criterion;
  const { body } = attestation.act;
  const hasQuorum = (asked: Quorum) =>
    canonicalize(asked) === canonicalize(attestation.quorum ?? null);
  return (
    isWithin(period(body.validity?.not_before, body.validity?.expires), time) &&
    attestation.standing(time).good &&
    !attestation.isRevokedBy(revoker) &&
    (!witnessing || witnessing === body.witnessing) &&
    (!quorum || (attestation.hasConcurrences && hasQuorum(quorum))) &&
    asksFor(artifacts, criterion, attestation.act)
  );
}

/** The criteria of the agreements in force that ask for an attestation, the oldest first. */
function criteriaAskingFor(
  { agreements, artifacts }: NotarySources,
  attest: Act<"attest">,
): Criterion[] {
  return [...agreements]
    .flatMap(([hash, agreement]) => agreement.criteriaInForce?.(hash) ?? [])
    .filter((criterion) => asksFor(artifacts, criterion, attest));
}

function isSound(quorum: Quorum): boolean {
  const { m, n } = quorum;
  return m <= n && (quorum.selection === "vrf" || quorum.witness_set.length === n);
}
