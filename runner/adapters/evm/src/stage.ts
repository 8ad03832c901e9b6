import { type Address, zeroAddress } from "viem";
import { addressOf, BRIDGE, type Chain, type Receipt } from "./chain.js";
import { messageOf } from "./errors.js";
import type { Deployment, Mapping, Transaction } from "./mapping.js";
import { accountsOf, assetsOf, type Params } from "./params.js";
import { Clock } from "./time.js";
import { Tokens } from "./tokens.js";

/** The account that sweeps. A case may well have a "stranger" of its own, who is another. */
export const STRANGER = addressOf("the stranger");

/** One case's contract, tokens and accounts, on the chain. */
export interface Stage {
  chain: Chain;
  clock: Clock;
  tokens: Tokens;
  deployment: Deployment;
  /** The name of each of the case's accounts. */
  accounts: Map<Address, string>;
  callsBack: boolean;
}

export async function setStage(chain: Chain, mapping: Mapping, params: Params): Promise<Stage> {
  const clock = new Clock(params.calls[0]?.timestamp);
  const accounts = new Map(accountsOf(params).map((name) => [addressOf(name), name]));
  const tokens = new Tokens(chain, [...accounts.keys(), STRANGER], params.token ?? {});
  await tokens.deploy(assetsOf(params));

  const deployment = await mapping.deploy({
    profile: params.profile,
    assets: tokens.assets,
    token: (asset) => tokens.address(asset),
    deadline: (due) => clock.deadline(due),
    deploy: (artifact, ...args) => chain.deploy(artifact, ...args),
  });
  if (!Array.isArray(deployment?.contracts) || !deployment.calls || !deployment.withdrawals) {
    throw new Error("the mapping's deploy() must return contracts, calls and withdrawals");
  }
  return {
    chain,
    clock,
    tokens,
    deployment,
    accounts,
    callsBack: params.token?.calls_back ?? false,
  };
}

/** Sends one transaction. `what` names it in the message of any fault. */
export async function transact(
  stage: Stage,
  from: Address,
  transaction: Transaction,
  what: string,
): Promise<Receipt> {
  try {
    if (stage.callsBack) await prepareCallbacks(stage, transaction);
    return await stage.chain.send(from, transaction);
  } catch (error) {
    throw new Error(`${what}: ${messageOf(error)}`);
  }
}

export function withdrawalsOf({ tokens, deployment }: Stage, account: Address): Transaction[] {
  return tokens.addresses.flatMap((token) => deployment.withdrawals(account, token));
}

/** A withdrawal may be refused. What it should have paid then stays in the contract, and shows. */
export async function withdraw(stage: Stage, account: Address): Promise<void> {
  for (const transaction of withdrawalsOf(stage, account)) {
    await transact(
      stage,
      account,
      transaction,
      `the withdrawal by ${stage.accounts.get(account) ?? "a stranger"}`,
    );
  }
}

/** Has everyone collect what it is owed, and completes any burn. */
export async function payEveryone(stage: Stage): Promise<void> {
  for (const account of stage.accounts.keys()) await withdraw(stage, account);
  for (const token of stage.tokens.addresses) {
    const burn = stage.deployment.burn?.(token);
    if (burn !== undefined) await transact(stage, BRIDGE, burn, "the burn");
  }
}

async function prepareCallbacks(stage: Stage, { to, data }: Transaction): Promise<void> {
  const withdrawals = [...stage.accounts.keys(), STRANGER].flatMap((account) =>
    withdrawalsOf(stage, account).map((withdrawal) => ({ ...withdrawal, account })),
  );
  await stage.tokens.setReentries([{ account: zeroAddress, to, data }, ...withdrawals]);
}
