import type { Documents } from "../ledger/documents.js";
import { ensure } from "../rejection.js";
import { append } from "../values/sets.js";
import type { Instant } from "../values/time.js";
import type { Registry } from "../wire/registry.js";
import type { Credential } from "./credential.js";
import { DamagedList } from "./damaged-list.js";
import type { StatusEntry } from "./status-entry.js";
import { readList, type Status, statusAt, type Version } from "./status-list.js";

/** The versions of every status list in a History, and whose they are. */
export class StatusLists {
  readonly #byId = new Map<string, (Version & { issuer: string })[]>();
  readonly #damaged: DamagedList[] = [];
  /** The issuers of the things that name each list. */
  readonly #reliers = new Map<string, string[]>();

  constructor(
    private readonly registry: Registry,
    private readonly documents: Documents,
  ) {}

  /** Takes a list, or refuses one that is not well formed, dated and signed. */
  add(list: Credential): void {
    const { id, issuer, jws } = list;
    const version = { ...readList(list), issuer };
    ensure(jws.isSignedBy(this.documents.keyring(issuer, version.date)), "credential/signature");
    append(this.#byId, id, version);
  }

  /** Takes any other token, since it may have a list's id. */
  addOther(token: string): void {
    this.#damaged.push(new DamagedList(this.registry, token));
  }

  /** Notes that something by this issuer names a list. */
  rely({ list }: StatusEntry, issuer: string): void {
    append(this.#reliers, list, issuer);
  }

  /** Refuses a list that is named, but by nothing of its own issuer's. */
  checkRelied({ id, issuer }: Credential): void {
    ensure(this.#reliers.get(id)?.includes(issuer) ?? true, "status/list-issuer");
  }

  /** What one issuer's lists say of an entry (§8.6). */
  status(entry: StatusEntry, issuer: string, time: Instant): Status {
    const good = this.#byId.get(entry.list)?.filter((list) => list.issuer === issuer) ?? [];
    const damaged = this.#damaged.filter((it) => it.standsFor(entry.list, issuer, this.documents));
    return statusAt([...good, ...damaged], entry, time);
  }
}
