import { readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { harnessMethods } from "./harness/methods.js";
import { serve } from "./harness/rpc.js";
import { InputReader, isObject, parseJson, Registry } from "./index.js";

const VERSION = "0.3";
const SCHEMAS = new URL("../../../../schemas/", import.meta.url);

function loadRegistry(): Registry {
  const hashes = parseJson(readFileSync(new URL("registry-hashes.json", SCHEMAS)));
  const hash = isObject(hashes) && hashes[VERSION];
  if (typeof hash !== "string") throw new Error(`no registry hash is published for ${VERSION}`);
  return new Registry(fileURLToPath(new URL(`v${VERSION}`, SCHEMAS)), hash);
}

try {
  const methods = harnessMethods(loadRegistry(), new InputReader(fileURLToPath(SCHEMAS)));
  await pipeline(serve(methods, process.stdin), process.stdout);
} catch (error) {
  console.error(`anp-typescript: ${error}`);
  process.exitCode = 1;
}
