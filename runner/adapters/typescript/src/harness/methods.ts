import {
  algorithmNamed,
  canonicalize,
  deriveIdentity,
  digest,
  type Identity,
  type JsonObject,
  parseJson,
  parseObject,
  type Registry,
  Rejection,
  signObject,
  verifyObject,
} from "../index.js";
import { bytesParam, documentsParam, stringParam } from "./params.js";
import { InvalidParams, type Method, type Methods } from "./rpc.js";

/** The methods of the harness protocol, on top of the library. */
export function harnessMethods(registry: Registry): Methods {
  const identities = testIdentities(registry);
  const methods = {
    hello({ harness }) {
      if (harness !== 1) throw new InvalidParams("only version 1 of the harness is supported");
      return {
        harness,
        implementation: { name: "anp-typescript", version: "0.1.0" },
        capabilities: ["canonicalization", "envelope", "signing"],
        suites: [...identities.keys()],
        signers: [...identities].map(([suite, { did }]) => ({ suite, did })),
      };
    },
    canonicalize: judged((params) => ({
      canonical: canonicalize(parseJson(bytesParam(params, "input"))),
    })),
    digest: judged((params) => {
      const input = bytesParam(params, "input");
      const { hash } = registry.suite(stringParam(params, "suite"));
      return { digest: digest(hash, parseJson(input)) };
    }),
    verify: judged((params) => ({
      object_hash: verifyObject(registry, bytesParam(params, "object"), documentsParam(params))
        .hash,
    })),
    sign: judged((params) => {
      const form = parseObject(bytesParam(params, "object"));
      const identity = typeof form.suite === "string" && identities.get(form.suite);
      if (!identity) throw new Rejection("unsupported suite");
      return { proof: signObject(registry, form, identity) };
    }),
  } satisfies Record<string, Method>;
  return new Map(Object.entries(methods));
}

/** Adds the verdict: a refusal is a result, not an error. */
function judged(method: Method): Method {
  return (params): JsonObject => {
    try {
      return { verdict: "accept", ...method(params) };
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      // The detail may quote input cut inside a surrogate pair, which strict readers refuse.
      const detail = error.message.toWellFormed();
      return { verdict: "reject", detail, ...(error.rule && { reason: error.rule }) };
    }
  };
}

/** One identity per suite, the same in every process. The seeds are public: tests only. */
function testIdentities(registry: Registry): Map<string, Identity> {
  const identities = new Map<string, Identity>();
  for (const [id, { algs }] of registry.suites) {
    const algorithm = algs.map(algorithmNamed).find((known) => known !== undefined);
    if (!algorithm) continue;
    const seed = Buffer.alloc(algorithm.scheme.lengths.seed ?? 0, `anp-typescript ${id}`);
    identities.set(id, deriveIdentity(algorithm, seed));
  }
  return identities;
}
