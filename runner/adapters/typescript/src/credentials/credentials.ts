import type { Documents } from "../ledger/documents.js";
import { ensure, unlessRejected } from "../rejection.js";
import { type Instant, isWithin, period } from "../values/time.js";
import { digestsOf } from "../wire/digest.js";
import type { Signer } from "../wire/object.js";
import type { Registry } from "../wire/registry.js";
import { type Credential, parseCredential } from "./credential.js";
import type { Link, Mandate } from "./mandate.js";
import { type Status, statusAt } from "./status-list.js";

/** The credentials of a History, and whether each holds at a time (§5.3, §5.4). */
export class Credentials {
  readonly #byId = new Map<string, Credential[]>();
  readonly #mandatesByDigest = new Map<string, Credential>();
  /** The JWS of each mandate that was revoked on the ledger. */
  readonly #revoked = new Set<string>();

  constructor(
    private readonly registry: Registry,
    private readonly documents: Documents,
    tokens: readonly string[] = [],
  ) {
    for (const token of new Set(tokens)) {
      const credential = unlessRejected(() => parseCredential(registry, token));
      if (!credential) continue;
      const namesakes = this.#byId.get(credential.id) ?? [];
      namesakes.push(credential);
      this.#byId.set(credential.id, namesakes);
      if (credential.isMalformed || !credential.types.includes("AnpMandate")) continue;
      for (const hash of digestsOf(credential.jws.text))
        this.#mandatesByDigest.set(hash, credential);
    }
  }

  /** Refuses unless the mandate holds by itself, whatever its place in a chain. */
  mandate(id: string, time: Instant): Link {
    const credential = this.#find(id, "AnpMandate", time);
    const mandate = this.#mandateIn(credential);
    ensure(isWithin(credential.validity, time), "mandate/validity");
    ensure(isWithin(period(mandate.not_before, mandate.expires), time), "mandate/validity");
    ensure(!this.#revoked.has(credential.jws.text), "status/revoked");
    this.#checkStatus(mandate.status_list, credential.issuer, time);
    return { ...mandate, isSdJwt: credential.isSdJwt };
  }

  /** Refuses unless the accreditation holds for the signer, and returns its issuer. */
  accreditor(id: string, { did, role }: Signer, time: Instant): string {
    const { issuer, subject, validity, incomplete } = this.#find(id, "AnpRole", time);
    ensure(incomplete.length === 0, "credential/disclosed");
    ensure(subject.id === did && subject.role === role, "accreditation/subject");
    ensure(isWithin(validity, time), "accreditation/validity");
    if (subject.status_list !== undefined) {
      ensure(this.registry.spells("status_entry", subject.status_list), "credential/shape");
      this.#checkStatus(subject.status_list, issuer, time);
    }
    return issuer;
  }

  /** What one issuer's lists say of a status entry (§8.6). */
  status(entry: string, issuer: string, time: Instant): Status {
    const [id = "", index] = entry.split("#");
    const versions = (this.#byId.get(id) ?? []).filter((list) => {
      const date = list.validity.from;
      if (list.issuer !== issuer) return false;
      return date !== undefined && date <= time && this.#isAuthentic(list, date);
    });
    return statusAt(versions, Number(index), time);
  }

  /** Whether a revoke's target is a mandate, and not an attestation. */
  namesMandate(digest: string): boolean {
    return this.#mandatesByDigest.has(digest);
  }

  /** Applies a revoke that these DIDs signed in person. The mandate need not be in force. */
  revokeMandate(digest: string, signers: readonly string[], time: Instant): void {
    const target = this.#mandatesByDigest.get(digest);
    ensure(target, "credential/supplied");
    const credential = this.#find(target.id, "AnpMandate", time);
    ensure(credential === target, "credential/signature");
    this.#mandateIn(credential);
    ensure(signers.includes(credential.issuer), "revoke/by-issuer");
    ensure(!this.#revoked.has(credential.jws.text), "revoke/final");
    this.#revoked.add(credential.jws.text);
  }

  /** Refuses a mandate that is malformed, or that hides a claim which could restrict it. */
  #mandateIn(credential: Credential): Mandate {
    this.registry.validate("mandate.json", credential.subject, "credential/shape");
    const mandate = credential.subject as Mandate;
    ensure(mandate.mandate_id === credential.id, "credential/shape");
    ensure(mandate.principal === credential.issuer, "mandate/issuer");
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
    const candidates = this.#byId.get(id)?.filter(({ isMalformed }) => !isMalformed);
    ensure(candidates?.length, "credential/supplied");
    const [credential, rival] = candidates.filter((each) => this.#isAuthentic(each, time));
    ensure(credential, "credential/signature");
    ensure(!rival, "credential/unique");
    ensure(credential.types.includes(type), "credential/shape");
    return credential;
  }

  #isAuthentic({ jws, issuer }: Credential, time: Instant): boolean {
    return jws.isSignedBy(issuer, this.documents.at(time));
  }

  #checkStatus(entry: string, issuer: string, time: Instant): void {
    const status = this.status(entry, issuer, time);
    ensure(status === "good", status === "unknown" ? "status/known" : `status/${status}`);
  }
}
