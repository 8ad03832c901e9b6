// Puts SmallClaims.sol behind the harness. Whatever that contract has no way to say is Unsupported:
// a mapping that refused calls itself would earn passes that the contract has not.
import {
  addressOf,
  type CallOf,
  loadArtifact,
  type Mapping,
  type Setup,
  type Split,
  Unsupported,
} from "anp-evm";
import { stringToHex } from "viem";

// This path starts from the compiled file, in dist/example.
const artifact = loadArtifact(
  new URL("../../out/SmallClaims.sol/SmallClaims.json", import.meta.url),
);

const NO_DEAL = 0n;
const CLOSERS = {
  uncontested_assertion: "closeUncontested",
  formula_split: "closeByFormula",
  mutual_settlement: "closeByAssent",
};

function need(condition: unknown, lack: string): asserts condition {
  if (!condition) throw new Unsupported(`SmallClaims has no ${lack}`);
}

function sellerBps({ release_bps, refund_bps, penalty_bps }: Split): number {
  need(release_bps + refund_bps === 10_000 && penalty_bps === 0, "split but the seller's share");
  return release_bps;
}

function termsOf({ parties, amount, conditions: c }: CallOf<"escrow.open">, setup: Setup) {
  need(c.split && c.challenge_window !== undefined && c.due, "terms but those of small claims");
  need(c.bond_bps === 0 && c.bond_floor === 0n && c.performance_bond === 0n, "bonds");
  need(c.milestones.length === 0, "milestones");
  const accounts = parties.map((party) => party.account).sort();
  need(accounts.join() === [c.payer, c.provider].sort().join(), "parties but buyer and seller");
  return {
    buyer: addressOf(c.payer),
    seller: addressOf(c.provider),
    price: amount,
    due: setup.deadline(c.due),
    window: c.challenge_window,
    disputedSellerBps: sellerBps(c.split),
  };
}

export default {
  name: "SmallClaims",
  version: "1",
  smallClaims: true,

  async deploy(setup) {
    const [asset, ...others] = setup.assets;
    need(asset && others.length === 0, "second token");
    need(setup.profile.status_window === undefined, "status window");
    const contract = await setup.deploy(artifact, setup.token(asset));

    const unfunded = new Map<string, ReturnType<typeof termsOf>>();
    const ids = new Map<string, bigint>();
    const created: bigint[] = [];

    function on(
      call: { escrow_id: string; milestone?: unknown },
      name: string,
      ...args: unknown[]
    ) {
      need(call.milestone == null, "milestones");
      return contract.call(name, ids.get(call.escrow_id) ?? NO_DEAL, ...args);
    }

    function direct(call: CallOf<"escrow.settle" | "escrow.approve_settlement">, name: string) {
      const { outcome } = call;
      need(outcome.escrow_id === call.escrow_id, "second id in a directive");
      return on(outcome, name, sellerBps(outcome), stringToHex(outcome.basis_anchor));
    }

    return {
      contracts: [contract],
      withdrawals: () => created.map((id) => contract.call("collect", id)),
      calls: {
        // `create` both opens and funds. So the opening only tries it, and the funding sends it.
        "escrow.open": (call) => {
          const terms = termsOf(call, setup);
          const onAccepted = () => unfunded.set(call.escrow_id, terms);
          return { ...contract.call("create", terms), dryRun: true, onAccepted };
        },
        "escrow.fund": (call) => {
          const terms = unfunded.get(call.escrow_id);
          need(terms?.price === call.amount, "deposit but the whole price, once");
          return {
            ...contract.call("create", terms),
            onAccepted: ({ output }) => {
              unfunded.delete(call.escrow_id);
              ids.set(call.escrow_id, BigInt(output));
              created.push(BigInt(output));
            },
          };
        },
        "record.assert": (call) =>
          on(call, "claim", call.claim === "completion", stringToHex(call.object_hash)),
        "record.dispute": (call) => on(call, "dispute", stringToHex(call.object_hash)),
        "escrow.approve_settlement": (call) => {
          need(call.outcome.basis === "mutual_settlement", "assent on another basis");
          return direct(call, "assent");
        },
        "escrow.settle": (call) => {
          need(call.outcome.basis !== "ruling", "rulings");
          return direct(call, CLOSERS[call.outcome.basis]);
        },
      },
    };
  },
} satisfies Mapping;
