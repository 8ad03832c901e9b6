import { type Address, ContractFunctionExecutionError } from "viem";
import type { Books } from "./mapping.js";
import type { Played } from "./play.js";
import type { Stage } from "./stage.js";

const BURN_ADDRESS: Address = "0x000000000000000000000000000000000000dEaD";

export interface Balance {
  holder: "account" | "burned" | "contract" | "escrow" | "bonds";
  id: string;
  asset: string;
  amount: bigint;
}

export interface Holdings {
  balances: Balance[];
  deficits?: Balance[];
}

/** Where the money is, by the tokens' word alone. */
export async function observe({ chain, tokens, accounts, deployment }: Stage): Promise<Balance[]> {
  const balances: Balance[] = [];
  for (const asset of tokens.assets) {
    const { holdings, destroyed } = await tokens.statement(asset);
    balances.push({ holder: "burned", id: "", asset, amount: destroyed });

    for (const { holder, balance, received } of holdings) {
      const name = accounts.get(holder);
      if (name !== undefined) {
        balances.push({ holder: "account", id: name, asset, amount: received });
      } else if (holder === BURN_ADDRESS) {
        balances.push({ holder: "burned", id: "", asset, amount: balance });
      } else if (
        deployment.contracts.some((c) => c.address === holder) ||
        (await chain.codeAt(holder))
      ) {
        // A contract may keep deposits in vaults that it creates.
        balances.push({ holder: "contract", id: "", asset, amount: balance });
      } else {
        balances.push({ holder: "account", id: holder, asset, amount: balance });
      }
    }
  }
  return tidy(balances);
}

/** Puts the contract's books in the place of its real balance, if they add up to it. */
export async function itemize(
  stage: Stage,
  played: Played[],
  observed: Balance[],
): Promise<Holdings> {
  const { books } = stage.deployment;
  if (books === undefined) return { balances: observed };

  const real = observed.filter((balance) => balance.holder === "contract");
  const rest = observed.filter((balance) => balance.holder !== "contract");
  try {
    const [held, deficits] = await Promise.all([
      readHeld(books, played),
      readDeficits(books, stage),
    ]);
    if (stage.tokens.assets.every((asset) => total(held, asset) === total(real, asset))) {
      return { balances: [...rest, ...held], deficits };
    }
    console.error("The contract's books do not add up to its token balance, so they are left out.");
  } catch (error) {
    if (!(error instanceof ContractFunctionExecutionError)) throw error;
    console.error(
      `The contract's books cannot be read, so they are left out: ${error.shortMessage}`,
    );
  }
  return { balances: observed };
}

/** One entry for each place, and none of zero. */
export function tidy(balances: Balance[]): Balance[] {
  const places = new Map<string, Balance>();
  for (const balance of balances) {
    const key = JSON.stringify([balance.holder, balance.id, balance.asset]);
    places.set(key, { ...balance, amount: balance.amount + (places.get(key)?.amount ?? 0n) });
  }
  return [...places.values()].filter((balance) => balance.amount !== 0n);
}

async function readHeld(books: Books, played: Played[]): Promise<Balance[]> {
  const opened = new Map<string, string>();
  for (const { call, receipt } of played) {
    if (call.method === "escrow.open" && receipt.succeeded) opened.set(call.escrow_id, call.asset);
  }
  const held: Balance[] = [];
  for (const [id, asset] of opened) {
    held.push({ holder: "escrow", id, asset, amount: await books.heldInEscrow(id) });
    held.push({ holder: "bonds", id, asset, amount: await books.heldInBonds(id) });
  }
  return tidy(held);
}

async function readDeficits(books: Books, { tokens, accounts }: Stage): Promise<Balance[]> {
  const deficits: Balance[] = [];
  for (const asset of tokens.assets) {
    for (const [address, id] of accounts) {
      const amount = await books.deficitOf(address, tokens.address(asset));
      deficits.push({ holder: "account", id, asset, amount });
    }
  }
  return tidy(deficits);
}

function total(balances: Balance[], asset: string): bigint {
  return balances.reduce(
    (sum, balance) => (balance.asset === asset ? sum + balance.amount : sum),
    0n,
  );
}
