import assert from "node:assert/strict";
import { actingIdentities } from "../src/harness/acting.js";
import { harnessMethods } from "../src/harness/methods.js";
import { type Answer, type JsonObject, replay, type Signer } from "../src/index.js";
import { reader, registry, UUID } from "./fixtures.js";
import { at } from "./script.js";

export type Player = { as: Signer; account: string };
type Result = Answer & { verdict?: string; reason?: string; unsupported?: string };

const actors = actingIdentities();
const methods = harnessMethods(registry, reader);

export function player(index: number, account: string, mandate?: string): Player {
  const did = actors[index]?.identity.did ?? assert.fail("no such identity");
  const as = mandate ? { did, role: "agent", authority: { mandate } } : { did, role: "principal" };
  return { as, account };
}

/** The ledger and the clock around agents that are asked through the harness. */
export class Stage {
  now = at(0);
  thread = UUID;
  readonly objects: JsonObject[] = [];
  readonly ledger: JsonObject[] = [];
  readonly credentials: string[] = [];
  readonly artifacts: JsonObject[] = [];

  get history(): JsonObject {
    const { objects, ledger, credentials, artifacts, now } = this;
    const documents = actors.map(({ listing }) => listing.document ?? null);
    return { objects, ledger, credentials, artifacts, documents, now };
  }

  get replayed() {
    return replay(registry, reader.history(this.history));
  }

  get state(): string | undefined {
    return this.replayed.threads.find(({ thread_ref }) => thread_ref === this.thread)?.state;
  }

  /** Asks, and changes nothing. */
  ask(who: Player, instruction: JsonObject): Result {
    const params = { history: this.history, ...who };
    const act = methods.get("act") ?? assert.fail("no act");
    return act({ ...params, instruction: { thread_ref: this.thread, ...instruction } });
  }

  /** Asks, and puts the answer on the ledger, where all of it must count. */
  play(who: Player, instruction: JsonObject): Result & { hash: string } {
    const answer = this.ask(who, instruction);
    assert.equal(answer.verdict, "accept", JSON.stringify(answer));
    const timestamp = this.now;
    for (const { object } of answer.objects ?? []) this.objects.push(object);
    for (const { anchor, call } of answer.ledger ?? []) {
      this.ledger.push({
        ...(anchor && { anchor: { ...anchor, timestamp } }),
        ...(call && { call: { ...call, timestamp } }),
      });
    }
    if (answer.credential) this.credentials.push(answer.credential);
    assert(this.replayed.entries.every(({ counted }) => counted));
    return { ...answer, hash: answer.ledger?.at(-1)?.anchor?.object_hash ?? "" };
  }

  /** The three rounds of co-signing. */
  playTogether(first: Player, others: Player[], instruction: JsonObject) {
    const signers = [first, ...others].map(({ as }) => as);
    const { draft = null } = this.play(first, { ...instruction, signers });
    const proofs = others.map((each) => this.play(each, { do: "cosign", draft }).proof ?? null);
    return this.play(first, { ...instruction, signers, draft, proofs: proofs.toReversed() });
  }

  /** Wakes an agent for as long as it asks, and returns the type and time of each anchor. */
  decide(who: Player, wants: JsonObject): string[] {
    const anchored: string[] = [];
    for (let turn = 0; turn < 32; turn++) {
      const { ledger = [], wake_at } = this.play(who, { do: "decide", ...wants });
      for (const { anchor } of ledger)
        if (anchor) anchored.push(`${anchor.object_type} ${this.now}`);
      if (wake_at === undefined) return anchored;
      this.now = wake_at;
    }
    return assert.fail("it never rests");
  }
}
