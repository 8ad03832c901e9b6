import type { Documents } from "../ledger/documents.js";
import type { Unusable } from "../ledger/unusable.js";
import { ensure, Rejection } from "../rejection.js";
import { append } from "../values/sets.js";
import { type Instant, isWithin, period } from "../values/time.js";
import { digestsOf } from "../wire/digest.js";
import type { Signer } from "../wire/object.js";
import type { Registry } from "../wire/registry.js";
import { type Credential, parseCredential } from "./credential.js";
import type { Link, Mandate } from "./mandate.js";
import { isStatusList, readList } from "./status-list.js";
import { StatusLists } from "./status-lists.js";

/** The credentials of a History, and whether each holds at a time (§5.3, §5.4). */
export class Credentials {
  readonly lists: StatusLists;
  /** Where each stands in the History. */
  readonly #places = new Map<Credential, string>();
  readonly #byId = new Map<string, Credential[]>();
  readonly #mandatesByDigest = new Map<string, Credential>();
  /** The JWS of each mandate that was revoked on the ledger. */
  readonly #revoked = new Set<string>();

  constructor(
    private readonly registry: Registry,
    private readonly documents: Documents,
    private readonly unusable: Unusable,
    tokens: readonly string[] = [],
  ) {
    this.lists = new StatusLists(registry, documents);
    const seen = new Set<string>();
    for (const [index, token] of tokens.entries()) {
      if (seen.has(token)) continue;
      seen.add(token);
      const place = `/credentials/${index}`;
      const isGoodList = unusable.check(place, () =>
        this.#add(parseCredential(registry, token), place),
      );
      if (!isGoodList) this.lists.addOther(token);
    }
  }

  /** Refuses unless the mandate holds by itself, whatever its place in a chain. */
  mandate(id: string, time: Instant): Link {
    const link = this.#link(id, time);
    this.checkInForce(link, time);
    return link;
  }

  /** Refuses a mandate that is outside its dates, or not in good status. */
  checkInForce({ credential, not_before, expires }: Link, time: Instant): void {
    ensure(isWithin(credential.validity, time), "mandate/validity");
    ensure(isWithin(period(not_before, expires), time), "mandate/validity");
    ensure(!this.#revoked.has(credential.jws.text), "status/revoked");
    this.#checkStatus(credential, time);
  }

  /** Refuses unless the accreditation holds for the signer, and returns its issuer. */
  accreditor(id: string, { did, role }: Signer, time: Instant): string {
    const credential = this.#find(id, "AnpRole", time);
    const { issuer, subject, validity, incomplete } = credential;
    ensure(incomplete.length === 0, "credential/disclosed");
    ensure(subject.id === did && subject.role === role, "accreditation/subject");
    ensure(isWithin(validity, time), "accreditation/validity");
    this.#checkStatus(credential, time);
    return issuer;
  }

  /** Whether a revoke's target is a mandate, and not an attestation. */
  namesMandate(digest: string): boolean {
    return this.#mandatesByDigest.has(digest);
  }

  /** Applies a revoke that these DIDs signed in person. The mandate need not be in force. */
  revokeMandate(digest: string, signers: readonly string[], time: Instant): void {
    const target = this.#mandatesByDigest.get(digest);
    ensure(target, "credential/supplied");
    const { credential } = this.#link(target.id, time);
    ensure(credential === target, "credential/signature");
    ensure(signers.includes(credential.issuer), "revoke/by-issuer");
    ensure(!this.#revoked.has(credential.jws.text), "revoke/final");
    this.#revoked.add(credential.jws.text);
  }

  /** Names those that could never hold, whether or not anything needed them. */
  audit(): void {
    for (const [credential, place] of this.#places) {
      const { types, jws, issuer, incomplete } = credential;
      this.unusable.check(place, () => {
        if (isStatusList(credential)) return this.lists.checkRelied(credential);
        if (types.includes("AnpMandate")) this.#mandateIn(credential);
        else ensure(types.includes("AnpRole") && incomplete.length === 0, "credential/shape");
        const keyrings = this.documents.keyrings(issuer);
        ensure(
          keyrings.some((keyring) => jws.isSignedBy(keyring)),
          "credential/signature",
        );
      });
    }
  }

  /** Returns whether it is a good status list, and refuses a faulty one. */
  #add(credential: Credential, place: string): boolean {
    const { id, issuer, types, jws, statusEntries } = credential;
    this.#places.set(credential, place);
    append(this.#byId, id, credential);
    if (types.includes("AnpMandate")) {
      for (const hash of digestsOf(jws.text)) this.#mandatesByDigest.set(hash, credential);
    }
    const isList = isStatusList(credential);
    if (isList) this.lists.add(credential);
    else for (const entry of statusEntries) this.lists.rely(entry, issuer);
    return isList;
  }

  #link(id: string, time: Instant): Link {
    const credential = this.#find(id, "AnpMandate", time);
    const mandate = this.#mandateIn(credential);
    ensure(mandate.mandate_id === id, "credential/shape");
    ensure(mandate.principal === credential.issuer, "mandate/issuer");
    return { ...mandate, credential };
  }

  /** Refuses a mandate that is malformed, or that hides a claim which could restrict it. */
  #mandateIn(credential: Credential): Mandate {
    this.registry.validate("mandate.json", credential.subject, "credential/shape");
    const mandate = credential.subject as Mandate;
    // Once `per_scope` is shown, no hidden constraint can be one that a verifier applies.
    for (const [outer, inner, ...deeper] of credential.incomplete) {
      const inConstraints = outer === "credentialSubject" && inner === "constraints";
      ensure(
        inConstraints && !deeper.length && mandate.constraints.per_scope,
        "credential/disclosed",
      );
    }
    return mandate;
  }

  #find(id: string, type: string, time: Instant): Credential {
    const candidates = this.#byId.get(id);
    ensure(candidates, "credential/supplied");
    const authentic = candidates.filter(({ jws, issuer }) =>
      jws.isSignedBy(this.documents.keyring(issuer, time)),
    );
    const [credential, rival] = authentic;
    ensure(credential, "credential/signature");
    if (rival) {
      const rejection = new Rejection("a namesake verifies too", "credential/unique");
      for (const each of authentic) this.unusable.note(this.#places.get(each) ?? "", rejection);
      throw rejection;
    }
    ensure(credential.types.includes(type), "credential/shape");
    // What is also typed as a list must be a readable one.
    if (isStatusList(credential)) readList(credential);
    return credential;
  }

  #checkStatus({ statusEntries, issuer }: Credential, time: Instant): void {
    for (const entry of statusEntries) {
      const status = this.lists.status(entry, issuer, time);
      ensure(status === "good", status === "unknown" ? "status/known" : `status/${status}`);
    }
  }
}
