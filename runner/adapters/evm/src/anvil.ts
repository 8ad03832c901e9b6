import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const GAS_LIMIT = 30_000_000n;
export const GENESIS_TIME = 1;

const FLAGS = [
  ...["--host", "127.0.0.1", "--port", "0", "--no-cors", "--accounts", "0", "--auto-impersonate"],
  ...["--no-mining", "--timestamp", `${GENESIS_TIME}`, "--prune-history", "--threads", "1"],
  ...["--base-fee", "0", "--gas-price", "0", "--disable-min-priority-fee"],
  ...["--gas-limit", `${GAS_LIMIT}`, "--disable-default-create2-deployer"],
];

export interface Anvil {
  url: string;
  /** Settles when anvil has gone, for whatever reason. */
  stopped: Promise<unknown>;
  stop(): Promise<unknown>;
}

/** Starts a private chain on a free loopback port. It cannot outlive this process. */
export async function startAnvil(): Promise<Anvil> {
  const script = fileURLToPath(new URL("keeper.js", import.meta.url));
  const keeper = spawn(process.execPath, [script, findBinary(), ...FLAGS], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const stopped = once(keeper, "exit");
  const stop = () => {
    keeper.stdin.destroy();
    return stopped;
  };

  for await (const line of createInterface({ input: keeper.stdout })) {
    const address = /^Listening on (127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address === undefined) continue;
    // Leaving this loop pauses the stream, and anvil would block on a full pipe.
    setImmediate(() => keeper.stdout.resume());
    return { url: `ws://${address}`, stopped, stop };
  }
  throw new Error("anvil stopped before it was listening");
}

function findBinary(): string {
  const arch = process.arch === "x64" ? "amd64" : process.arch;
  const name = `@foundry-rs/anvil-${process.platform}-${arch}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/bin/anvil`);
  } catch {
    throw new Error(`${name} is not installed: run npm ci in the bridge's folder`);
  }
}
