import { unwrap } from "../credentials/credential.js";
import { ensure } from "../rejection.js";
import { isObject, type Json, type JsonObject } from "../wire/json.js";
import type { Answer } from "./answer.js";
import type { Self } from "./situation.js";

/** Signs a credential as a compact JWS (§5.2). Refuses one in another's name. */
export function issue({ identity }: Self, claims: JsonObject | undefined): Answer {
  ensure(claims, "act/instruction");
  const { did, algorithm, secretKey } = identity;
  const { issuer } = unwrap(claims);
  ensure((isObject(issuer) ? issuer.id : issuer) === did, "credential/signature");

  const input = `${segment({ alg: algorithm.name, typ: "vc+jwt" })}.${segment(claims)}`;
  const signature = algorithm.scheme.sign(Buffer.from(input), secretKey);
  return { credential: `${input}.${Buffer.from(signature).toString("base64url")}` };
}

function segment(value: Json): string {
  return Buffer.from(JSON.stringify(value)).toString("base64url");
}
