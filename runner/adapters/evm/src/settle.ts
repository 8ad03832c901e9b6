import { type Holdings, itemize, observe, tidy } from "./balances.js";
import type { Chain } from "./chain.js";
import { Unsupported } from "./errors.js";
import type { Mapping } from "./mapping.js";
import type { Params } from "./params.js";
import { explainRefusal, play } from "./play.js";
import { payEveryone, setStage } from "./stage.js";
import { sweep } from "./sweep.js";

export interface Settled extends Holdings {
  calls: { accepted: boolean; detail?: string }[];
  detail?: string;
}

/** Serves `settle` on a fresh contract, and leaves the chain as it was. */
export async function settle(
  chain: Chain,
  mapping: Mapping,
  params: Params,
): Promise<Settled | { unsupported: string }> {
  try {
    return await chain.rehearse(() => run(chain, mapping, params));
  } catch (error) {
    if (error instanceof Unsupported) return { unsupported: error.message };
    throw error;
  }
}

async function run(chain: Chain, mapping: Mapping, params: Params): Promise<Settled> {
  const stage = await setStage(chain, mapping, params);
  const played = await play(stage, params);
  const theft = params.sweep ? await sweep(stage, played) : undefined;
  await payEveryone(stage);

  const calls = played.map(({ receipt }) =>
    receipt.succeeded
      ? { accepted: true }
      : { accepted: false, detail: explainRefusal(stage, receipt.output) },
  );
  const observed = await observe(stage);
  const holdings = params.token ? { balances: observed } : await itemize(stage, played, observed);
  if (theft === undefined) return { calls, ...holdings };
  return {
    calls,
    ...holdings,
    balances: tidy([...holdings.balances, ...theft.gains]),
    detail: theft.detail,
  };
}
