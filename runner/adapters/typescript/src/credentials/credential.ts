import Big from "big.js";
import { ensure } from "../rejection.js";
import {
  earliest,
  type Instant,
  instant,
  isTime,
  latest,
  type Period,
  SECOND,
} from "../values/time.js";
import { decodeBase64url } from "../wire/base64url.js";
import { isObject, type Json, type JsonObject, listOf } from "../wire/json.js";
import type { Registry } from "../wire/registry.js";
import { disclose, type Path } from "./disclosure.js";
import { Jws, parseSegment } from "./jws.js";
import { parseCredentialStatus, parseStatusEntry, type StatusEntry } from "./status-entry.js";

/** A parsed VC (§5.2). Its signature is checked later, since keys depend on the time. */
export interface Credential {
  readonly id: string;
  readonly issuer: string;
  readonly types: readonly string[];
  readonly subject: JsonObject;
  readonly statusEntries: readonly StatusEntry[];
  readonly validity: Period;
  readonly jws: Jws;
  readonly isSdJwt: boolean;
  /** Where something that might restrict it is left undisclosed. */
  readonly incomplete: readonly Path[];
}

const MAX_CREDENTIAL_BYTES = 1 << 20;
const VC_CONTEXT = "https://www.w3.org/ns/credentials/v2";

export function parseCredential(registry: Registry, token: string): Credential {
  ensure(Buffer.byteLength(token) <= MAX_CREDENTIAL_BYTES, "credential/shape");
  ensure(/^[\w.~-]*$/.test(token), "credential/shape");
  const [text = "", ...rest] = token.split("~");
  const jws = new Jws(text);
  // The Object's proof does the job of a key-binding JWT, so only its shape is checked.
  const binding = rest.at(-1);
  ensure(!binding || isJwt(binding), "credential/shape");
  // A bare JWS takes this path too, or cutting off every `~` would hide that claims are hidden.
  const { claims: payload, incomplete } = disclose(jws.payload, rest.slice(0, -1));
  const claims = unwrap(payload);

  const { id, credentialSubject: subject } = claims;
  const issuer = isObject(claims.issuer) ? claims.issuer.id : claims.issuer;
  const types = listOf(claims.type);
  ensure(typeof id === "string" && registry.spells("did", issuer), "credential/shape");
  ensure(isObject(subject) && types.includes("VerifiableCredential"), "credential/shape");
  ensure(
    types.every((type) => typeof type === "string"),
    "credential/shape",
  );
  const agrees = ({ iss }: JsonObject) => iss === undefined || iss === issuer;
  ensure(agrees(claims) && agrees(jws.header), "credential/shape");
  ensure(!("aud" in claims), "credential/shape");
  const isGrant = types.includes("AnpMandate") || types.includes("AnpRole");
  const isV2 =
    listOf(claims["@context"])[0] === VC_CONTEXT && !("vc" in payload || "vp" in payload);
  ensure(isV2 || (!isGrant && types.includes("StatusList2021Credential")), "credential/shape");

  const statusEntries = parseCredentialStatus(claims.credentialStatus);
  if (isGrant && subject.status_list !== undefined)
    statusEntries.push(parseStatusEntry(subject.status_list));
  const { validUntil, expirationDate, exp } = claims;
  const until = earliest([dateTime(validUntil), dateTime(expirationDate), numericDate(exp)]);
  const validity = { from: dateOf(claims), until };
  const isSdJwt = rest.length > 0;
  return { id, issuer, types, subject, statusEntries, validity, jws, isSdJwt, incomplete };
}

/** The credential in a payload. The JWT form of VC 1.1 has it in `vc`, and some members beside. */
export function unwrap(payload: JsonObject): JsonObject {
  const { type, vc, jti = null, iss = null } = payload;
  if (type !== undefined || !isObject(vc)) return payload;
  const beside = Object.entries(payload).filter(([name]) =>
    ["iss", "nbf", "exp", "aud"].includes(name),
  );
  return { id: jti, issuer: iss, ...vc, ...Object.fromEntries(beside) };
}

/** From when a credential holds. Every bound that is given narrows its period. */
export function dateOf({ validFrom, issuanceDate, nbf }: JsonObject): Instant | undefined {
  return latest([dateTime(validFrom), dateTime(issuanceDate), numericDate(nbf)]);
}

function isJwt(text: string): boolean {
  const segments = text.split(".");
  if (segments.length !== 3 || !segments.every(decodeBase64url)) return false;
  return segments.slice(0, 2).map(parseSegment).every(isObject);
}

function dateTime(value: Json | undefined): Instant | undefined {
  if (value === undefined) return undefined;
  ensure(isTime(value), "credential/shape");
  return instant(value);
}

function numericDate(seconds: Json | undefined): Instant | undefined {
  if (seconds === undefined) return undefined;
  ensure(typeof seconds === "number" && Number.isFinite(seconds), "credential/shape");
  return BigInt(Big(seconds).times(`${SECOND}`).toFixed(0, Big.roundUp));
}
