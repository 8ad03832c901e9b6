import {
  algorithmNamed,
  canonicalize,
  deriveIdentity,
  digest,
  explain,
  type Identity,
  type InputReader,
  type JsonObject,
  parseJson,
  parseObject,
  type Registry,
  Rejection,
  replay,
  settle,
  signObject,
  verifyObject,
} from "../index.js";
import { actingIdentities, actMethod } from "./acting.js";
import { bytesParam, documentsParam, stringParam, wholeParams } from "./params.js";
import { InvalidParams, type Method, type Methods } from "./rpc.js";

const CAPABILITIES = [
  "canonicalization",
  "envelope",
  "signing",
  "mandates",
  "contracting",
  "notarization",
  "settlement",
  "dispute",
  "small-claims",
  "acting",
];

/** The methods of the harness protocol, on top of the library. */
export function harnessMethods(registry: Registry, reader: InputReader): Methods {
  const identities = testIdentities(registry);
  const actors = actingIdentities();
  const methods = {
    hello({ harness }) {
      if (harness !== 1) throw new InvalidParams("only version 1 of the harness is supported");
      return {
        harness,
        implementation: { name: "anp-typescript", version: "0.1.0" },
        capabilities: CAPABILITIES,
        suites: [...identities.keys()],
        signers: [...identities].map(([suite, { did }]) => ({ suite, did })),
        identities: actors.map(({ listing }) => listing),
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
    replay: (params) =>
      replay(
        registry,
        wholeParams(() => reader.history(params)),
      ),
    settle: (params) => settle(wholeParams(() => reader.calls(params))),
    act: actMethod(registry, reader, actors),
  } satisfies Record<string, Method>;
  return new Map(Object.entries(methods));
}

/** Adds the verdict: a refusal is a result, not an error. */
function judged(method: Method): Method {
  return (params): JsonObject => {
    try {
      return { verdict: "accept", ...method(params) };
    } catch (error) {
      return { verdict: "reject", ...explain(error) };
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
