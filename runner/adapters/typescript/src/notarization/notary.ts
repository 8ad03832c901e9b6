import { ensure, Rejection } from "../rejection.js";
import type { Act } from "../replay/act.js";
import type { Machine, Standing } from "../replay/machine.js";
import type { Instant } from "../values/time.js";
import { Attestation, type NotarySources } from "./attestation.js";

/** A notary's Thread (§8). It reports the attestation at its head. */
export class Notary implements Machine {
  readonly #attestations = new Map<string, Attestation>();
  readonly #first: Attestation;
  #head: Attestation;

  constructor(
    private readonly sources: NotarySources,
    attest: Act<"attest">,
  ) {
    this.#first = this.#head = this.#add(attest);
  }

  admit({ type, speaksFor }: Act): void {
    ensure(type !== "attest" || this.#first.isIssuer(speaksFor), "thread/authorized-writer");
  }

  apply(act: Act): undefined {
    switch (act.type) {
      case "attest":
        this.#head = this.#add(act);
        break;
      case "witness":
        this.#target(act.body.attestation_hash).vote(act);
        break;
      case "revoke":
        this.#target(act.body.revokes).revoke(act);
        break;
      default:
        throw new Rejection(`a notary's Thread takes no ${act.type}`, "thread/one-pillar");
    }
  }

  beacon(value: string): void {
    for (const attestation of this.#attestations.values()) attestation.beacon(value);
  }

  report(now: Instant): Standing {
    const { revoked, suspended } = this.#head.standing(now);
    const state = this.#head.isWitnessed ? "WITNESSED" : "ANCHORED";
    return {
      state: revoked ? "REVOKED" : state,
      erasable: ![...this.#attestations.values()].some((each) => each.isWindowOpen(now)),
      witnessing: this.#head.act.body.witnessing,
      witnesses: [...this.#head.invited],
      suspended,
    };
  }

  #add(attest: Act<"attest">): Attestation {
    const attestation = new Attestation(this.sources, attest);
    this.#attestations.set(attest.hash, attestation);
    this.sources.attestations.set(attest.hash, attestation);
    return attestation;
  }

  #target(hash: string): Attestation {
    const attestation = this.#attestations.get(hash);
    ensure(attestation, "attachment/target");
    return attestation;
  }
}
