import { unlessRejected } from "../rejection.js";
import { digestsOf } from "../wire/digest.js";
import { canonicalize, type Json } from "../wire/json.js";
import type { Registry } from "../wire/registry.js";

export type Pin = { id: string; hash: string };

/** Schemas, trust lists and rate tables, found by hash and never by name (§7.3). */
export class Artifacts {
  readonly #byHash = new Map<string, Json>();

  constructor(
    private readonly registry: Registry,
    artifacts: readonly Json[] = [],
  ) {
    for (const artifact of artifacts) {
      for (const hash of hashesOf(artifact)) this.#byHash.set(hash, artifact);
    }
  }

  get(hash: string): Json | undefined {
    return this.#byHash.get(hash);
  }

  /** The members of a pinned trust list, or nobody if it does not resolve. */
  members(pin: Pin): string[] {
    const members = unlessRejected(() => {
      const list = this.get(pin.hash) ?? null;
      this.registry.validate("trust-list.json", list);
      return (list as { members: string[] }).members;
    });
    return members ?? [];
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
