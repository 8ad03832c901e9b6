import { ensure, unlessRejected } from "../rejection.js";
import { digestsOf } from "../wire/digest.js";
import { canonicalize, isObject, type Json } from "../wire/json.js";
import type { Registry } from "../wire/registry.js";
import type { Unusable } from "./unusable.js";

export type Pin = { id: string; hash: string };

export type RateTable = { id?: Json; base: string; rates: Record<string, string> };

/** Schemas, trust lists and rate tables. A pin finds one by hash and never by name (§7.3). */
export class Artifacts {
  readonly #indexes = new Map<string, number>();

  constructor(
    private readonly registry: Registry,
    private readonly unusable: Unusable,
    private readonly artifacts: readonly Json[] = [],
  ) {
    for (const [index, artifact] of artifacts.entries()) {
      for (const hash of hashesOf(artifact))
        if (!this.#indexes.has(hash)) this.#indexes.set(hash, index);
    }
  }

  /** Reads a pinned artifact, and names it if `read` refuses it. */
  use<T>(hash: string, read: (artifact: Json) => T): T {
    const index = this.#indexes.get(hash);
    ensure(index !== undefined, "pin/hash");
    try {
      return read(this.artifacts[index] ?? null);
    } catch (error) {
      this.unusable.note(`/artifacts/${index}`, error);
      throw error;
    }
  }

  trustList({ hash }: Pin): string[] {
    return this.use(hash, (list) => {
      this.registry.validate("trust-list.json", list, "pin/hash");
      return (list as { members: string[] }).members;
    });
  }

  /** The members of a pinned trust list, or nobody if it cannot be used. */
  members(pin: Pin): string[] {
    return unlessRejected(() => this.trustList(pin)) ?? [];
  }

  rateTable(hash: string): RateTable {
    return this.use(hash, (table) => {
      ensure(this.#isRateTable(table), "mandate/fx");
      return table;
    });
  }

  /** The tables in a currency that have a source's name, or else those that have no name. */
  rateTablesOf(source: string, base: string): RateTable[] {
    const tables = this.artifacts
      .filter((it) => this.#isRateTable(it))
      .filter((it) => it.base === base);
    const named = tables.filter(({ id }) => id === source);
    return named.length > 0 ? named : tables.filter(({ id }) => typeof id !== "string");
  }

  #isRateTable(value: Json): value is RateTable {
    if (!isObject(value) || typeof value.base !== "string" || !isObject(value.rates)) return false;
    return Object.values(value.rates).every((rate) => this.registry.spells("amount", rate));
  }
}

function hashesOf(artifact: Json): string[] {
  try {
    return digestsOf(canonicalize(artifact));
  } catch {
    // Artifacts arrive parsed, and nothing can pin one that has no canonical form.
    return [];
  }
}
