import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { z } from "zod";
import { loadArtifact, referenceArtifact } from "./artifact.js";
import { messageOf } from "./errors.js";
import type { Mapping } from "./mapping.js";
import { REPAIRED } from "./repaired.js";
import { AS_WRITTEN, standardMapping } from "./standard.js";

export const USAGE = `Certifies an ANP escrow on a private EVM chain. See docs/guides/evm.md.

Usage: anp-conform run -- node dist/main.js [--repaired] [--artifact FILE | --mapping FILE]

  --artifact FILE  A Foundry or Hardhat artifact of a contract that has IAnpEscrow
  --mapping FILE   A JavaScript module whose default export maps the calls to another ABI
  --repaired       Serve the repaired protocol. An artifact then needs IAnpRepairedEscrow

With no FILE, it serves our own contract, from reference/evm.`;

const mappingShape = z.object({
  name: z.string(),
  version: z.string(),
  smallClaims: z.boolean(),
  deploy: z.function(),
});

/** The mapping that the command line asks for, or nothing if it asks for help. */
export async function chooseMapping(args: string[]): Promise<Mapping | undefined> {
  const { artifact, mapping, repaired, help } = parseArgs({
    args,
    options: {
      artifact: { type: "string" },
      mapping: { type: "string" },
      repaired: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  }).values;

  if (help) return undefined;
  if (mapping !== undefined && artifact !== undefined)
    throw new Error("give --artifact or --mapping, not both");
  if (mapping !== undefined) return importMapping(mapping);
  const protocol = repaired ? REPAIRED : AS_WRITTEN;
  return standardMapping(
    artifact === undefined ? referenceArtifact(protocol.contract) : loadArtifact(artifact),
    protocol,
  );
}

async function importMapping(path: string): Promise<Mapping> {
  if (!existsSync(path)) throw new Error(`the mapping ${path} does not exist`);
  const module = await import(pathToFileURL(path).href).catch((error) => {
    const hint =
      error?.code === "ERR_UNKNOWN_FILE_EXTENSION" ? ". Compile it to JavaScript first" : "";
    throw new Error(`the mapping ${path} cannot be loaded: ${messageOf(error)}${hint}`);
  });
  const parsed = mappingShape.safeParse(module.default);
  if (parsed.success) return module.default;
  throw new Error(
    `the default export of ${path} is not a Mapping:\n${z.prettifyError(parsed.error)}`,
  );
}
