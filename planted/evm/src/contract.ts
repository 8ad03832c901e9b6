// Plants bugs in a copy of the contract, and compiles it.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Bug, ROOT } from "./bugs.js";

const CONTRACTS = join(ROOT, "reference/evm");
const BRIDGE = join(ROOT, "runner/adapters/evm");
const BUILDS = join(ROOT, "planted/node_modules/.cache/evm");
const ENTRY = "AnpEscrow.sol";

/** The contract and all that it imports, by path, with the bugs' edits made. */
export function sourcesWith(bugs: Bug[]): Map<string, string> {
  const read = (file: string) => readFileSync(join(CONTRACTS, "src", file), "utf8");
  const sources = new Map([[ENTRY, read(ENTRY)]]);
  for (const [file, text] of sources) {
    for (const [, path = ""] of text.matchAll(/"(\.[\w./]+\.sol)"/g)) {
      const imported = join(dirname(file), path);
      sources.set(imported, read(imported));
    }
  }
  for (const { edits } of bugs) {
    for (const { file, find, replace } of edits) {
      const parts = (sources.get(file) ?? "").split(find);
      if (parts.length !== 2) {
        throw new Error(`${file} has "${find}" ${parts.length - 1} times, not once`);
      }
      sources.set(file, parts.join(replace));
    }
  }
  return sources;
}

/** Node's arguments for a bridge that serves the contract with these bugs. Builds are kept. */
export function bridgeWith(bugs: Bug[]): string[] {
  const main = join(BRIDGE, "dist/main.js");
  if (!existsSync(main)) throw new Error(`run npm ci and npm run build in ${BRIDGE}`);

  const sources = sourcesWith(bugs);
  const config = readFileSync(join(CONTRACTS, "foundry.toml"), "utf8");
  const tools = readFileSync(join(BRIDGE, "package-lock.json"), "utf8");
  const key = createHash("sha256").update(JSON.stringify([...sources, config, tools]));
  const copy = join(BUILDS, key.digest("hex").slice(0, 16));
  const artifact = join(copy, "out", ENTRY, "AnpEscrow.json");

  if (!existsSync(artifact)) {
    for (const [file, text] of sources) {
      mkdirSync(dirname(join(copy, "src", file)), { recursive: true });
      writeFileSync(join(copy, "src", file), text);
    }
    writeFileSync(join(copy, "foundry.toml"), config);
    execFileSync(join(BRIDGE, "tools/forge"), ["build", "--root", copy], { stdio: "pipe" });
  }
  return [main, "--artifact", artifact];
}
