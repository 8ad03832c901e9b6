import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createContext, Script } from "node:vm";
import { readJson, SCHEMAS } from "./files.js";
import { begin } from "./switches.js";

export type Methods = Map<string, (params: unknown) => unknown>;

/** `params` is JSON text, so that no answer can change what the next one reads. */
export type Request = { method: string; params: string };

export type Answer = { result: unknown; reached: ReadonlySet<string> };

// A bug may loop for ever, and only a script can be stopped.
const TIMEOUT_MS = 30_000;
const [script, context] = [new Script("step()"), createContext()];

export function importFrom(build: string, file: string) {
  return import(pathToFileURL(join(build, "dist", file)).href);
}

/** Starts a build as its `main.ts` does, with every bug off. */
export async function load(build: string): Promise<Methods> {
  begin([]);
  const { InputReader, Registry } = await importFrom(build, "index.js");
  const { harnessMethods } = await importFrom(build, "harness/methods.js");
  const hash = readJson<Record<string, string>>(join(SCHEMAS, "registry-hashes.json"))["0.3"];
  return harnessMethods(new Registry(join(SCHEMAS, "v0.3"), hash), new InputReader(SCHEMAS));
}

/** Answers with those bugs on. An exception is the result `{error}`, which no case expects. */
export function answer(
  methods: Methods,
  { method, params }: Request,
  on: readonly string[],
  among?: ReadonlySet<string>,
): Answer {
  const serve = methods.get(method);
  if (!serve) throw new Error(`the implementation has no method ${method}`);
  const reached = begin(on, among);
  context.step = () => JSON.stringify(serve(JSON.parse(params)));
  try {
    return { result: JSON.parse(script.runInContext(context, { timeout: TIMEOUT_MS })), reached };
  } catch (error) {
    return { result: { error: `${error}` }, reached };
  }
}

/** Puts the build's DID in place of the stand-in that a `sign` request has. */
export function withOwnDid(methods: Methods, params: string, suite: string): string {
  const { result } = answer(methods, { method: "hello", params: '{"harness":1}' }, [], new Set());
  const { signers } = result as { signers: { suite: string; did: string }[] };
  const did = signers.find((signer) => signer.suite === suite)?.did ?? "";
  return params.replaceAll("did:example:the-implementation-under-test", did);
}
