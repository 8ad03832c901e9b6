import { Rejection } from "../rejection.js";
import { append } from "../values/sets.js";
import { DAWN, type Instant, instant } from "../values/time.js";
import { type Keyring, keyringOf, sameDocument } from "../wire/did.js";
import type { JsonObject } from "../wire/json.js";
import type { History } from "./history.js";
import type { Unusable } from "./unusable.js";

type Version = { place: string; from: Instant; document: JsonObject };

/** DID documents over time, since a signature is judged by the keys of its day (§5.1). */
export class Documents {
  /** Each DID's versions, the newest first. */
  readonly #versions = new Map<unknown, Version[]>();

  constructor({ documents = [], rotations = [] }: History, unusable: Unusable) {
    const versions = [
      ...documents.map((document, n) => ({ place: `/documents/${n}`, from: DAWN, document })),
      ...rotations.map(({ from, document }, n) => ({
        place: `/rotations/${n}/document`,
        from: instant(from),
        document,
      })),
    ];
    for (const version of versions.sort((a, b) => Number(b.from - a.from))) {
      append(this.#versions, version.document.id, version);
    }
    for (const { place, from, document } of versions) {
      const ties = this.#at(document.id, from);
      if (ties.every((tie) => sameDocument(document, tie))) continue;
      unusable.note(
        place,
        new Rejection("another document of its DID and time differs", "did/resolves"),
      );
    }
  }

  /** A DID's keys at a time. */
  keyring(did: string, time: Instant): Keyring {
    return keyringOf(did, this.#at(did, time), time);
  }

  /** Its keys at the start of each of its documents. A key that ever signs does so then. */
  keyrings(did: string): Keyring[] {
    const versions = this.#versions.get(did) ?? [{ from: DAWN }];
    return versions.map(({ from }) => this.keyring(did, from));
  }

  /** A DID's newest document. Ties are all kept, so that a DID in doubt does not resolve. */
  #at(did: unknown, time: Instant): JsonObject[] {
    const versions = this.#versions.get(did) ?? [];
    const newest = versions.find(({ from }) => from <= time);
    return versions.filter(({ from }) => from === newest?.from).map(({ document }) => document);
  }
}
