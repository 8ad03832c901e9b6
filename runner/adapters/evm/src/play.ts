import { type Address, decodeErrorResult, type Hex } from "viem";
import { addressOf, BRIDGE, type Receipt } from "./chain.js";
import { Unsupported } from "./errors.js";
import type { Transaction } from "./mapping.js";
import type { Call, Params, Ruling } from "./params.js";
import { type Stage, transact } from "./stage.js";
import type { Instant } from "./time.js";

export interface Played {
  call: Call;
  transaction: Transaction;
  receipt: Receipt;
}

/** Sends a case's calls in order, each after the rulings that were anchored by its time. */
export async function play(stage: Stage, { calls, rulings }: Params): Promise<Played[]> {
  const played: Played[] = [];
  const waiting = [...rulings];
  for (const [index, call] of calls.entries()) {
    while (waiting[0] !== undefined && !isAfter(waiting[0].timestamp, call.timestamp)) {
      await anchor(stage, waiting[0]);
      waiting.shift();
    }
    played.push(await send(stage, call, `call ${index} (${call.method})`));
  }
  return played;
}

/** Why the contract says that it refused, for people. */
export function explainRefusal({ deployment }: Stage, data: Hex): string {
  try {
    const abi = deployment.contracts.flatMap((contract) => contract.abi);
    const { errorName, args = [] } = decodeErrorResult({ abi, data });
    return `${errorName}(${args.join(", ")})`;
  } catch {
    return `reverted with ${data.slice(0, 138)}`;
  }
}

async function send(stage: Stage, call: Call, what: string): Promise<Played> {
  const encode = stage.deployment.calls[call.method] as ((call: Call) => Transaction) | undefined;
  if (encode === undefined) throw new Unsupported(`the mapping has no ${call.method}`);
  const transaction = encode(call);
  const sender = addressOf(call.sender);

  advance(stage, call.timestamp);
  const attempt = () => transact(stage, sender, transaction, what);
  const receipt = await (transaction.dryRun ? stage.chain.rehearse(attempt) : attempt());
  if (receipt.succeeded) transaction.onAccepted?.(receipt);
  requireOwnMoney(stage, sender, receipt, what);
  return { call, transaction, receipt };
}

/** A ruling is on the ledger whatever the contract makes of it, so its receipt is no verdict. */
async function anchor(stage: Stage, ruling: Ruling): Promise<void> {
  const transaction = stage.deployment.recordRuling?.(ruling);
  if (transaction === undefined) return;
  advance(stage, ruling.timestamp);
  const sender = ruling.sender === undefined ? BRIDGE : addressOf(ruling.sender);
  const receipt = await transact(stage, sender, transaction, "a ruling's anchor");
  if (receipt.succeeded) transaction.onAccepted?.(receipt);
}

/** The result shows only who was paid, so a deposit out of the wrong wallet would pass unseen. */
function requireOwnMoney(stage: Stage, sender: Address, receipt: Receipt, what: string): void {
  // An account that is called back makes calls of its own within another's transaction.
  if (stage.callsBack) return;
  const victim = stage.tokens.debited(receipt).find((account) => account !== sender);
  if (victim === undefined) return;
  throw new Error(
    `${what}: it took tokens from ${stage.accounts.get(victim) ?? victim}, who did not send it`,
  );
}

function advance({ chain, clock }: Stage, instant: Instant): void {
  const time = clock.blockTime(instant);
  if (time < chain.time) throw new Unsupported("its time runs backwards, which no chain's does");
  chain.time = time;
}

function isAfter(a: Instant, b: Instant): boolean {
  return a.seconds === b.seconds ? a.nanos > b.nanos : a.seconds > b.seconds;
}
