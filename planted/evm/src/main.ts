import { parseArgs } from "node:util";
import { readBugs } from "./bugs.js";
import { applies, check } from "./check.js";
import { score } from "./score.js";

const USAGE = `Usage: planted/evm/run COMMAND [BUG]... [OPTIONS]

  applies   Verify that every edit still applies. Compiles nothing
  check     Compile each bug, and verify its witness. Reads no case
  score     Score the suite against the bugs, or the stories of --cases DIR

With no bug named, all are taken. planted/evm/README.md has the method.`;

async function main(): Promise<boolean> {
  const options = { cases: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [command, ...names] = positionals;
  switch (command) {
    case "applies":
      return applies(readBugs(names));
    case "check":
      return check(readBugs(names));
    case "score":
      return score(readBugs(names), values.cases);
    default:
      throw new Error(USAGE);
  }
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
