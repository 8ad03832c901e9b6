import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PLANTED = fileURLToPath(new URL("..", import.meta.url));
export const ADAPTER = join(PLANTED, "../runner/adapters/typescript");
export const SCHEMAS = join(PLANTED, "../schemas");

let scratch: string | undefined;

/** A new folder, which is removed when the process exits. */
export function temporary(): string {
  if (!scratch) {
    const root = mkdtempSync(join(tmpdir(), "anp-planted-"));
    process.on("exit", () => rmSync(root, { recursive: true }));
    scratch = root;
  }
  return mkdtempSync(join(scratch, "x"));
}

export function readJson<T>(path: string): T {
  return within(path, () => JSON.parse(readFileSync(path, "utf8")));
}

/** Names the place in any error of the step. */
export function within<T>(place: string, step: () => T): T {
  try {
    return step();
  } catch (error) {
    throw new Error(`${place}: ${(error as Error).message}`);
  }
}
