import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Abi } from "viem";
import { z } from "zod";
import { messageOf } from "./errors.js";

/** A compiled contract, with the libraries that its code has yet to be linked to. */
export interface Artifact {
  path: string;
  abi: Abi;
  /** Creation code in hex, with a placeholder for each library's address. */
  bytecode: string;
  libraries: { artifact: Artifact; offsets: number[] }[];
}

const links = z.record(z.string(), z.record(z.string(), z.array(z.object({ start: z.int() }))));
const abi = z.array(z.looseObject({ type: z.string() }));
const foundry = z
  .object({ abi, bytecode: z.object({ object: z.string(), linkReferences: links.default({}) }) })
  .transform(({ abi, bytecode }) => ({ abi, ...bytecode, bytecode: bytecode.object }));
const hardhat = z.object({ abi, bytecode: z.string(), linkReferences: links.default({}) });

const own = new Map<string, Artifact>();

/** Reads a Foundry or Hardhat artifact, and those of its libraries from the same build. */
export function loadArtifact(file: string | URL): Artifact {
  const path = file instanceof URL ? fileURLToPath(file) : resolve(file);
  const parsed = z.union([foundry, hardhat]).safeParse(readJson(path));
  if (!parsed.success) {
    throw new Error(`${path} is not a Foundry or Hardhat artifact: it needs "abi" and "bytecode"`);
  }
  const bytecode = parsed.data.bytecode.replace(/^0x/, "");
  if (bytecode.length % 2 !== 0 || /[^0-9a-f]/i.test(bytecode.replace(/__\$\w{34}\$__/g, ""))) {
    throw new Error(`${path} has a "bytecode" that is not hex`);
  }

  const libraries = Object.entries(parsed.data.linkReferences).flatMap(([source, names]) =>
    Object.entries(names).map(([name, places]) => ({
      artifact: loadArtifact(findLibrary(path, source, name)),
      offsets: places.map((place) => place.start),
    })),
  );
  return { path, abi: parsed.data.abi as unknown as Abi, bytecode, libraries };
}

/** An artifact that `npm run build` made from this package's own Solidity. */
export function bridgeArtifact(name: string): Artifact {
  const artifact =
    own.get(name) ?? loadArtifact(new URL(`../out/${name}.sol/${name}.json`, import.meta.url));
  own.set(name, artifact);
  return artifact;
}

/** An artifact that `npm run build` made from reference/evm. */
export function referenceArtifact(name: string): Artifact {
  const out = new URL("../../../../reference/evm/out/", import.meta.url);
  return loadArtifact(new URL(`${name}.sol/${name}.json`, out));
}

function readJson(path: string): unknown {
  try {
    // TextDecoder drops a byte order mark, which JSON.parse would refuse.
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    const fault = error instanceof SyntaxError ? "is not JSON" : "cannot be read";
    throw new Error(`the artifact ${path} ${fault}: ${messageOf(error)}`);
  }
}

/** Both tools file an artifact under some tail of its source's path, in a folder above `from`. */
function findLibrary(from: string, source: string, name: string): string {
  const parts = source.split("/");
  for (let folder = dirname(from); folder !== dirname(folder); folder = dirname(folder)) {
    for (let skipped = 0; skipped < parts.length; skipped++) {
      const path = join(folder, ...parts.slice(skipped), `${name}.json`);
      if (existsSync(path)) return path;
    }
  }
  throw new Error(
    `${from} needs the library ${source}:${name}, whose artifact is not in its build`,
  );
}
