import { randomUUID } from "node:crypto";
import { ensure } from "../rejection.js";
import type { Content } from "../replay/content.js";
import { checkEnvelope } from "../wire/envelope.js";
import type { JsonObject } from "../wire/json.js";
import { type AnpObject, ATTACHMENT_TARGETS } from "../wire/object.js";
import { bodyOf } from "./body.js";
import type { Instruction } from "./instruction.js";
import type { Situation } from "./situation.js";

/** An Object that has passed its schemas, with a stand-in for the proofs to come. */
export type Draft = AnpObject & (Content | { type: "receipt"; body: { receipt_hash: string } });

type Linkage = { sequence: number; previous_hash: string | null };

/** Writes the Object that an instruction asks for. */
export function draftOf(situation: Situation, instruction: Instruction): Draft {
  const { self, timestamp } = situation;
  const { do: type, thread_ref, signers = [self.signer] } = instruction;
  const body = bodyOf(situation, instruction);
  return checkForm(situation, {
    anp_version: "0.3",
    type,
    object_id: `urn:uuid:${randomUUID()}`,
    thread_ref,
    ...linkageOf(situation, thread_ref, type, body),
    timestamp,
    suite: self.suite,
    signers,
    body,
  });
}

/** Refuses a signing form that no proofs could make valid. */
export function checkForm({ self, sources }: Situation, form: JsonObject): Draft {
  ensure(!Object.hasOwn(form, "proof"), "act/draft");
  const standIn = { did: self.signer.did, alg: self.identity.algorithm.name, value: "AAAA" };
  return checkEnvelope(sources.registry, { ...form, proof: [standIn] }) as Draft;
}

/** What the signers sign (§6.3). */
export function signingForm({ proof: _, ...form }: AnpObject): JsonObject {
  return form;
}

/** The hash that an attachment or a receipt names. */
export function targetOf(type: string, body: JsonObject): string | undefined {
  const member = type === "receipt" ? "receipt_hash" : ATTACHMENT_TARGETS.get(type);
  const target = member && body[member];
  return typeof target === "string" ? target : undefined;
}

/** Such a revoke belongs to no Thread, and needs no authority but its issuer's signature. */
export function revokesMandate({ sources }: Situation, type: string, body: JsonObject): boolean {
  return type === "revoke" && sources.credentials.namesMandate(targetOf(type, body) ?? "");
}

/** §6.1: an attachment sits beside its target, and a chain Object follows the head. */
function linkageOf(
  situation: Situation,
  threadRef: string,
  type: string,
  body: JsonObject,
): Linkage {
  if (revokesMandate(situation, type, body)) return { sequence: 0, previous_hash: null };
  const target = targetOf(type, body);
  if (target !== undefined) {
    return { sequence: situation.object(threadRef, target).sequence, previous_hash: null };
  }
  const head = situation.head(threadRef);
  if (head === undefined) return { sequence: 0, previous_hash: null };
  return { sequence: situation.object(threadRef, head).sequence + 1, previous_hash: head };
}
