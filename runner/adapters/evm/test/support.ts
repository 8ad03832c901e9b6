import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** A path within the package. The tests run from build/test. */
export const inPackage = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const MAIN = inPackage("dist/main.js");

export interface Reply {
  id: unknown;
  error?: { code: number; message: string };
  result?: {
    calls?: { accepted: boolean; detail?: string }[];
    balances?: { holder: string; id: string; amount: string }[];
    deficits?: unknown[];
    detail?: string;
    unsupported?: string;
    capabilities?: string[];
  };
}

export const start = () => spawn(process.execPath, [MAIN]);

/** Runs the bridge on these lines, to the end. */
export function run(args: string[], lines: string[] = []) {
  const input = lines.map((line) => `${line}\n`).join("");
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], {
    input,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

export function request(method: string, params: unknown): string {
  return JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
}

export function replies(args: string[], lines: string[]): Reply[] {
  const { status, stdout, stderr } = run(args, lines);
  if (status !== 0) throw new Error(stderr);
  return stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** One reply for each set of params, from one process. */
export function settle(args: string[], ...cases: object[]): Reply[] {
  return replies(
    args,
    cases.map((params) => request("settle", params)),
  );
}

export const faulty = (name: string) => ["--artifact", inPackage(`out/Faulty.sol/${name}.json`)];

/** The balances as {"account buyer": "300"}. */
export function money(reply: Reply | undefined): Record<string, string> {
  if (!reply?.result?.balances) throw new Error(`no balances in ${JSON.stringify(reply)}`);
  return Object.fromEntries(
    reply.result.balances.map((b) => [`${b.holder} ${b.id}`.trim(), b.amount]),
  );
}

export const verdicts = (reply: Reply | undefined) =>
  reply?.result?.calls?.map((call) => call.accepted);

export const HASH = `sha3-384:${"ab".repeat(48)}`;

export function call(method: string, sender: string, rest: object = {}) {
  return { method, sender, timestamp: "2026-06-01T09:00:00Z", escrow_id: "e", ...rest };
}

export function open(conditions: object = {}) {
  return call("escrow.open", "buyer", {
    thread_ref: "urn:uuid:7b0e1c52-3f4a-4d86-9a1e-00000000a001",
    terms_hash: HASH,
    parties: ["buyer", "seller"].map((account) => ({ did: `did:example:${account}`, account })),
    amount: "1000",
    asset: "USDC",
    conditions: { payer: "buyer", provider: "seller", challenge_window: "PT1H", ...conditions },
  });
}

export const fund = call("escrow.fund", "buyer", { amount: "1000" });

/** A bond that stays in the contract, so that there is something to steal. */
export const bond = call("bond.post", "notary", {
  bond_id: "n",
  role: "notary",
  amount: "500",
  asset: "USDC",
});

const outcome = {
  escrow_id: "e",
  basis: "mutual_settlement",
  release_bps: 7000,
  refund_bps: 3000,
  basis_anchor: HASH,
};

/** Settles for 700 to the seller and 300 to the buyer. */
export const agree = [
  call("escrow.approve_settlement", "buyer", { outcome }),
  call("escrow.approve_settlement", "seller", { outcome }),
  call("escrow.settle", "seller", { outcome }),
];
