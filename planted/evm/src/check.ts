// Shows that no bug is equivalent to the clean contract. It reads no case.
import { execFileSync } from "node:child_process";
import type { Bug } from "./bugs.js";
import { bridgeWith, sourcesWith } from "./contract.js";

interface Settled {
  calls: { accepted: boolean }[];
  balances: Balance[];
  deficits?: Balance[];
}

type Balance = Record<"holder" | "id" | "asset" | "amount", string>;

const START = Date.parse("2026-01-01T00:00:00Z");

/** Whether every bug's edits apply. It compiles nothing. */
export function applies(bugs: Bug[]): boolean {
  return holdsForAll(bugs, (bug) => {
    sourcesWith([bug]);
    return "applies";
  });
}

/** Whether every bug compiles, and changes the answer to its witness. */
export function check(bugs: Bug[]): boolean {
  const clean = answer(bridgeWith([]), bugs);
  return holdsForAll(bugs, (bug, index) => {
    const right = clean[index] ?? [];
    const [wrong = []] = answer(bridgeWith([bug]), [bug]);
    const changes = [
      ...right.filter((fact) => !wrong.includes(fact)).map((fact) => `-${fact}`),
      ...wrong.filter((fact) => !right.includes(fact)).map((fact) => `+${fact}`),
    ];
    if (changes.length === 0) throw new Error("its witness is answered as by the clean contract");
    return changes.join(", ");
  });
}

function holdsForAll(bugs: Bug[], test: (bug: Bug, index: number) => string): boolean {
  let holding = 0;
  for (const [index, bug] of bugs.entries()) {
    try {
      console.log(`ok    ${bug.name}: ${test(bug, index)}`);
      holding++;
    } catch (error) {
      console.log(`FAIL  ${bug.name}: ${(error as Error).message}`);
    }
  }
  console.log(`${holding} of ${bugs.length} hold`);
  return holding === bugs.length;
}

/** What one bridge makes of each bug's witness. */
function answer(bridge: string[], bugs: Bug[]): string[][] {
  const requests = bugs.map((bug) =>
    JSON.stringify({ jsonrpc: "2.0", id: bug.name, method: "settle", params: paramsOf(bug) }),
  );
  const input = `${requests.join("\n")}\n`;
  const output = execFileSync(process.execPath, bridge, { input, encoding: "utf8", stdio: "pipe" });
  return output
    .trim()
    .split("\n")
    .map((line) => {
      const { result } = JSON.parse(line);
      if (result?.calls === undefined) throw new Error(`a witness was not settled: ${line}`);
      return factsOf(result);
    });
}

function paramsOf({ witness }: Bug): object {
  let seconds = 0;
  const calls = (witness.calls.flat(Infinity) as { at?: number }[]).map(({ at, ...call }) => {
    seconds = at ?? seconds;
    return { escrow_id: "e", timestamp: new Date(START + 1000 * seconds).toISOString(), ...call };
  });
  return { ...witness, calls };
}

function factsOf({ calls, balances, deficits = [] }: Settled): string[] {
  const show = ({ holder, id, asset, amount }: Balance) => `${holder}/${id} ${amount} ${asset}`;
  return [
    ...calls.flatMap(({ accepted }, index) => (accepted ? [] : [`call ${index} refused`])),
    ...balances.map(show),
    ...deficits.map((deficit) => `deficit of ${show(deficit)}`),
  ];
}
