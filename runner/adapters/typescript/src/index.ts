export { Rejection } from "./rejection.js";
export { type Algorithm, algorithmNamed } from "./wire/algorithms.js";
export { digest, type HashTag } from "./wire/digest.js";
export { canonicalize, isObject, type Json, type JsonObject, parseJson } from "./wire/json.js";
export { type AnpObject, type Proof, parseObject, type Signer } from "./wire/object.js";
export { Registry, type Suite } from "./wire/registry.js";
export { deriveIdentity, type Identity, signObject } from "./wire/sign.js";
export { type VerifiedObject, verifyObject } from "./wire/verify.js";
