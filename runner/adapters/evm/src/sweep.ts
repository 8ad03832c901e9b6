// A stranger tries every function that can change state, to see whether one of them pays it.
import {
  type AbiFunction,
  decodeAbiParameters,
  encodeFunctionData,
  slice,
  toFunctionSelector,
} from "viem";
import { Arguments, show } from "./arguments.js";
import { type Balance, tidy } from "./balances.js";
import type { Contract } from "./chain.js";
import type { Transaction } from "./mapping.js";
import type { Played } from "./play.js";
import { STRANGER, type Stage, transact, withdraw } from "./stage.js";

const TRIES_PER_FUNCTION = 128;

export interface Theft {
  gains: Balance[];
  detail: string;
}

/** The first call that leaves the stranger richer. The chain ends as it began. */
export async function sweep(stage: Stage, played: Played[]): Promise<Theft | undefined> {
  const pool = poolOf(stage, played);
  const before = await wealth(stage);

  for (const contract of stage.deployment.contracts) {
    for (const item of mutatorsOf(contract)) {
      const tries = pool.combinations(item.inputs, TRIES_PER_FUNCTION).map((args) => ({
        what: `${item.name}(${args.map(show).join(", ")})`,
        to: contract.address,
        data: encodeFunctionData({ abi: [item], args }),
      }));
      // Most tries are refused, and a call finds that out much faster than a block does.
      const viable = await Promise.all(tries.map((t) => stage.chain.wouldSucceed(STRANGER, t)));

      for (const attempt of tries.filter((_, i) => viable[i])) {
        const gains = await stage.chain.rehearse(() =>
          gainsOf(stage, attempt, attempt.what, before),
        );
        if (gains.length > 0)
          return { gains, detail: `A stranger gains by calling ${attempt.what}` };
      }
    }
  }
  return undefined;
}

async function gainsOf(
  stage: Stage,
  attempt: Transaction,
  what: string,
  before: Balance[],
): Promise<Balance[]> {
  await transact(stage, STRANGER, attempt, `a stranger's ${what}`);
  await withdraw(stage, STRANGER);
  const spent = before.map((balance) => ({ ...balance, amount: -balance.amount }));
  return tidy([...(await wealth(stage)), ...spent]).filter((change) => change.amount > 0n);
}

async function wealth({ tokens }: Stage): Promise<Balance[]> {
  const balances: Balance[] = [];
  for (const asset of tokens.assets) {
    const amount = await tokens.balanceOf(asset, STRANGER);
    balances.push({ holder: "account", id: "stranger", asset, amount });
  }
  return balances;
}

function mutatorsOf({ abi }: Contract): AbiFunction[] {
  const functions = abi.filter((item) => item.type === "function");
  return functions.filter(
    (item) => item.stateMutability !== "view" && item.stateMutability !== "pure",
  );
}

/** Reads the case's values back from its transactions, so that ids are in the contract's own form. */
function poolOf(stage: Stage, played: Played[]): Arguments {
  const pool = new Arguments(STRANGER, [...stage.tokens.addresses, ...stage.accounts.keys()]);
  const functions = stage.deployment.contracts.flatMap(mutatorsOf);
  const bySelector = new Map(functions.map((item) => [toFunctionSelector(item), item]));

  for (const { transaction, receipt } of played) {
    const item = bySelector.get(slice(transaction.data, 0, 4));
    if (item === undefined) continue;
    const returned = receipt.succeeded ? item.outputs : [];
    const parameters = [...returned, ...item.inputs];
    const values = [
      ...(receipt.succeeded ? decodeAbiParameters(returned, receipt.output) : []),
      ...decodeAbiParameters(item.inputs, `0x${transaction.data.slice(10)}`),
    ];
    for (const [i, parameter] of parameters.entries()) pool.learn(parameter, values[i]);
  }
  return pool;
}
