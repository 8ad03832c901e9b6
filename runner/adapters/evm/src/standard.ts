import { basename } from "node:path";
import { type Abi, type AbiFunction, keccak256, stringToBytes, toFunctionSignature } from "viem";
import { type Artifact, referenceArtifact } from "./artifact.js";
import type { Contract } from "./chain.js";
import { Unsupported } from "./errors.js";
import type { Books, Deployment, Mapping, Setup } from "./mapping.js";
import type { Profile } from "./params.js";
import { digest, id, standardCalls, UNSET } from "./standard-calls.js";

/** An interface of reference/evm, our own contract that has it, and how to drive any that does. */
export interface Protocol {
  interface: string;
  contract: string;
  drive(escrow: Contract, setup: Setup): Pick<Deployment, "calls" | "recordRuling" | "withdrawals">;
}

export const AS_WRITTEN: Protocol = {
  interface: "IAnpEscrow",
  contract: "AnpEscrow",
  drive: (escrow, setup) => ({
    calls: standardCalls(escrow, setup),
    recordRuling: (r) => escrow.call("recordRuling", id(r.thread_ref), digest(r.object_hash)),
    withdrawals: (_account, token) => [escrow.call("withdraw", token)],
  }),
};

/** The mapping for any contract that has the protocol's interface. */
export function standardMapping(artifact: Artifact, protocol: Protocol): Mapping {
  const escrowAbi = referenceArtifact(protocol.interface).abi;
  const booksAbi = referenceArtifact("IAnpBooks").abi;
  const missing = lacking(artifact.abi, escrowAbi);
  if (missing.length > 0) {
    const names = missing.map((item) => item.name).join(", ");
    throw new Error(
      `${artifact.path} lacks these functions of ${protocol.interface}, so it needs a mapping: ${names}`,
    );
  }
  if (artifact.bytecode === "")
    throw new Error(`${artifact.path} has no code: it is abstract or an interface`);
  const hasBooks = lacking(artifact.abi, booksAbi).length === 0;
  const takesProfile = constructorTakesProfile(artifact);

  return {
    name: basename(artifact.path, ".json"),
    // A report should tell one build of a contract from the next.
    version: keccak256(stringToBytes(artifact.bytecode)).slice(2, 10),
    smallClaims: true,
    artifacts: [artifact],
    async deploy(setup) {
      const deployed = await setup.deploy(
        artifact,
        ...constructorArgs(takesProfile, setup.profile),
      );
      // Encode by the interface, since the contract may name a struct's members otherwise.
      const escrow = deployed.as([...escrowAbi, ...booksAbi]);
      return {
        contracts: [deployed],
        ...protocol.drive(escrow, setup),
        burn: (token) => escrow.call("burn", token),
        ...(hasBooks && { books: booksOf(escrow) }),
      };
    },
  };
}

function lacking(abi: Abi, required: Abi): AbiFunction[] {
  const functions = (items: Abi) => items.filter((item) => item.type === "function");
  const present = new Set(functions(abi).map((item) => toFunctionSignature(item)));
  return functions(required).filter((item) => !present.has(toFunctionSignature(item)));
}

function constructorTakesProfile({ abi, path }: Artifact): boolean {
  const inputs = abi.find((item) => item.type === "constructor")?.inputs ?? [];
  if (inputs.length === 0) return false;
  const [first] = inputs;
  const members = first && "components" in first ? first.components.map((c) => c.type) : [];
  if (inputs.length === 1 && members.join() === "uint48,uint16") return true;
  throw new Error(
    `${path} has a constructor that takes neither a Profile nor nothing, so it needs a mapping`,
  );
}

function constructorArgs(takesProfile: boolean, { status_window, burn_bps }: Profile): unknown[] {
  if (takesProfile) return [[status_window ?? UNSET, burn_bps]];
  if (status_window === undefined && burn_bps === 0) return [];
  throw new Unsupported("the contract's constructor takes no profile");
}

function booksOf(escrow: Contract): Books {
  const read = (view: string, ...args: unknown[]) => escrow.read(view, ...args) as Promise<bigint>;
  return {
    heldInEscrow: (escrowId) => read("heldInEscrow", id(escrowId)),
    heldInBonds: (escrowId) => read("heldInBonds", id(escrowId)),
    deficitOf: (account, token) => read("deficitOf", account, token),
  };
}
