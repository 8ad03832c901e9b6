import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PLANTED, readJson, temporary } from "./files.js";

export const BINARY = process.env.ANP_CONFORM ?? "anp-conform";

/** Gives the real binary's output, or throws its words unless it exits with an allowed status. */
export function anpConform(args: string[], allowed = [0], env = process.env): string {
  const options = { encoding: "utf8", env, maxBuffer: 1 << 28 } as const;
  const { error, status, stdout, stderr } = spawnSync(BINARY, args, options);
  if (error) throw new Error(`${error.message}; put anp-conform on the path, or in ANP_CONFORM`);
  if (!allowed.includes(status ?? -1)) throw new Error(`${stdout}${stderr}`.trim());
  return stdout;
}

/** The command that starts a build with these bugs on. */
export function adapter(build: string, bugs: string[]): string[] {
  return [process.execPath, join(PLANTED, "dist/adapter.js"), build, ...bugs];
}

/** The outcome of each of these cases, by the real runner. */
export function outcomes(build: string, bugs: string[], cases: string[]): Map<string, string> {
  const report = join(temporary(), "report.json");
  const options = ["--jobs", "1", "--timeout", "60", "--report", report];
  const only = cases.flatMap((id) => ["--only", id]);
  anpConform(["run", ...options, ...only, "--", ...adapter(build, bugs)], [0, 1]);
  const rows = readJson<{ cases: { id: string; outcome: string }[] }>(report).cases;
  return new Map(rows.map(({ id, outcome }) => [id, outcome]));
}

export function isFailure(outcome: string | undefined): boolean {
  return outcome !== undefined && !/^(pass|unsupported|not.run)$/.test(outcome);
}
