import Big from "big.js";
import { ensure } from "../rejection.js";
import { earliest, type Instant, instant, latest, type Period, SECOND } from "../values/time.js";
import { isObject, type Json, type JsonObject } from "../wire/json.js";
import type { Registry } from "../wire/registry.js";
import { disclose, type Path } from "./disclosure.js";
import { Jws } from "./jws.js";

/** A parsed VC (§5.2). Its signature is checked later, since keys depend on the time. */
export interface Credential {
  readonly id: string;
  readonly issuer: string;
  readonly types: readonly Json[];
  readonly subject: JsonObject;
  /** Its `type` or subject is no VC's. It then counts only as a status list that cannot be read. */
  readonly isMalformed: boolean;
  readonly validity: Period;
  readonly jws: Jws;
  readonly isSdJwt: boolean;
  /** The objects in which members are left undisclosed. */
  readonly incomplete: readonly Path[];
}

const MAX_CREDENTIAL_BYTES = 1 << 20;
const VC_CONTEXT = "https://www.w3.org/ns/credentials/v2";

export function parseCredential(registry: Registry, token: string): Credential {
  ensure(Buffer.byteLength(token) <= MAX_CREDENTIAL_BYTES, "credential/shape");
  const [text = "", ...rest] = token.split("~");
  const jws = new Jws(text);
  // A bare JWS takes this path too, or cutting off every `~` would hide that claims are hidden.
  // The last part is the key-binding JWT, whose job the Object's proof does.
  const { claims, incomplete } = disclose(jws.payload, rest.slice(0, -1));

  const { id, type, credentialSubject, "@context": context } = claims;
  const issuer = isObject(claims.issuer) ? claims.issuer.id : claims.issuer;
  ensure(typeof id === "string", "credential/shape");
  ensure(registry.spells("did", issuer), "credential/shape");
  const types = Array.isArray(type) ? type : [];
  const subject = isObject(credentialSubject) ? credentialSubject : {};
  const isMalformed = !isObject(credentialSubject) || !types.includes("VerifiableCredential");
  const isV2 = Array.isArray(context) && context[0] === VC_CONTEXT;
  const isLegacyList = types.every((kind) => kind !== "AnpMandate" && kind !== "AnpRole");
  ensure(isV2 || (isLegacyList && types.includes("StatusList2021Credential")), "credential/shape");

  const validity = validityOf(registry, claims);
  const isSdJwt = rest.length > 0;
  return { id, issuer, types, subject, isMalformed, validity, jws, isSdJwt, incomplete };
}

/** Every bound that is given narrows the period. */
function validityOf(registry: Registry, claims: JsonObject): Period {
  const time = (value: Json | undefined) => {
    if (value === undefined) return undefined;
    ensure(registry.spells("time", value), "credential/shape");
    return instant(value);
  };
  return {
    from: latest([time(claims.validFrom), time(claims.issuanceDate), numericDate(claims.nbf)]),
    until: earliest([
      time(claims.validUntil),
      time(claims.expirationDate),
      numericDate(claims.exp),
    ]),
  };
}

function numericDate(seconds: Json | undefined): Instant | undefined {
  if (seconds === undefined) return undefined;
  ensure(typeof seconds === "number", "credential/shape");
  return BigInt(Big(seconds).times(`${SECOND}`).toFixed(0, Big.roundUp));
}
