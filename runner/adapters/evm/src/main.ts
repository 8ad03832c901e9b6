import { createInterface } from "node:readline";
import { startAnvil } from "./anvil.js";
import { Chain } from "./chain.js";
import { messageOf } from "./errors.js";
import type { Mapping } from "./mapping.js";
import { chooseMapping, USAGE } from "./options.js";
import { parseParams } from "./params.js";
import { answer, type Methods } from "./rpc.js";
import { settle } from "./settle.js";

function hello({ name, version, smallClaims }: Mapping) {
  return {
    harness: 1,
    implementation: { name, version },
    capabilities: ["settlement", ...(smallClaims ? ["small-claims"] : []), "tokens"],
    suites: [],
  };
}

async function serve(chain: Chain, mapping: Mapping): Promise<void> {
  await chain.silence();
  for (const artifact of mapping.artifacts ?? []) await chain.link(artifact);

  const methods: Methods = new Map();
  methods.set("hello", async () => hello(mapping));
  methods.set("settle", async (params) => settle(chain, mapping, parseParams(params)));
  for await (const line of createInterface({ input: process.stdin })) {
    const reply = await answer(line, methods);
    if (reply !== undefined) await new Promise((sent) => process.stdout.write(`${reply}\n`, sent));
  }
}

async function main(): Promise<void> {
  const mapping = await chooseMapping(process.argv.slice(2));
  if (mapping === undefined) return console.log(USAGE);

  const anvil = await startAnvil();
  // Without a chain we can answer nothing. Exiting has the runner start a new process.
  const lost = anvil.stopped.then(() => Promise.reject(new Error("anvil has stopped")));
  try {
    await Promise.race([serve(new Chain(anvil.url), mapping), lost]);
  } finally {
    await anvil.stop();
  }
}

try {
  await main();
  process.exit(0);
} catch (error) {
  console.error(`error: ${messageOf(error)}`);
  process.exit(2);
}
