import {
  type Abi,
  type Address,
  createPublicClient,
  encodeDeployData,
  encodeFunctionData,
  getAddress,
  type Hex,
  keccak256,
  type Log,
  RpcRequestError,
  slice,
  stringToBytes,
  testActions,
  toHex,
  webSocket,
} from "viem";
import { GAS_LIMIT, GENESIS_TIME } from "./anvil.js";
import type { Artifact } from "./artifact.js";

/** What a transaction did. */
export interface Receipt {
  succeeded: boolean;
  /** What the call returned, or its revert data. */
  output: Hex;
  logs: Log[];
  gasUsed: bigint;
  created: Address | null;
}

export interface Message {
  to?: Address;
  data: Hex;
}

/** A deployed contract. */
export interface Contract {
  address: Address;
  abi: Abi;
  /** Encodes a call, and sends nothing. */
  call(functionName: string, ...args: unknown[]): Required<Message>;
  read(functionName: string, ...args: unknown[]): Promise<unknown>;
  /** The same contract, seen through another ABI. */
  as(abi: Abi): Contract;
}

interface Frame {
  error?: string;
  result?: { output?: Hex } | null;
}

/** The address of a case's account. Names with a space are the bridge's own, as no case has one. */
export function addressOf(account: string): Address {
  return getAddress(slice(keccak256(stringToBytes(account)), 12));
}

export const BRIDGE = addressOf("the bridge");

function connect(url: string) {
  const transport = webSocket(url, {
    keepAlive: false,
    reconnect: false,
    retryCount: 0,
    timeout: 60_000,
  });
  // With CCIP reads on, a contract's view could make the bridge fetch any URL.
  return createPublicClient({ transport, ccipRead: false }).extend(testActions({ mode: "anvil" }));
}

/** An anvil on which each transaction has a block to itself, at a time that we choose. */
export class Chain {
  /** The time of the blocks to come, in seconds. */
  time = GENESIS_TIME;
  readonly #client: ReturnType<typeof connect>;
  readonly #libraries = new Map<string, Address>();

  constructor(url: string) {
    this.#client = connect(url);
  }

  async silence(): Promise<void> {
    await this.#client.setLoggingEnabled(false);
  }

  /** Mines one transaction. Running out of gas is thrown, because it is no verdict on the call. */
  async send(from: Address, { to, data }: Message): Promise<Receipt> {
    const gas = toHex(GAS_LIMIT);
    const hash = await this.#rpc<Hex>("eth_sendTransaction", {
      from,
      to,
      data,
      gas,
      gasPrice: "0x0",
    });
    await this.#rpc("evm_mine", this.time);
    const [receipt, frames] = await Promise.all([
      this.#client.getTransactionReceipt({ hash }),
      this.#rpc<Frame[]>("trace_transaction", hash),
    ]);
    const succeeded = receipt.status === "success";
    if (!succeeded && ranOutOfGas(frames)) throw new Error(`it ran out of gas, given ${GAS_LIMIT}`);
    const { logs, gasUsed, contractAddress } = receipt;
    return {
      succeeded,
      output: frames[0]?.result?.output ?? "0x",
      logs,
      gasUsed,
      created: contractAddress ?? null,
    };
  }

  /** Whether a transaction would succeed in the latest block. It changes nothing. */
  async wouldSucceed(from: Address, { to, data }: Message): Promise<boolean> {
    try {
      await this.#rpc("eth_call", { from, to, data }, "latest");
      return true;
    } catch (error) {
      if (error instanceof Error && error.cause instanceof RpcRequestError) return false;
      if (error instanceof RpcRequestError) return false;
      throw error;
    }
  }

  /** Deploys a contract, after any library that it needs and the chain lacks. */
  async deploy(artifact: Artifact, ...args: unknown[]): Promise<Contract> {
    const { abi, path } = artifact;
    if (artifact.bytecode === "")
      throw new Error(`${path} has no code: it is abstract or an interface`);
    const bytecode = await this.link(artifact);
    const { succeeded, created } = await this.send(BRIDGE, {
      data: encodeDeployData({ abi, bytecode, args }),
    });
    if (!succeeded || created === null) {
      throw new Error(
        `${path} was not deployed: its constructor reverted, or it is over 24,576 bytes`,
      );
    }
    return this.#contract(getAddress(created), [...abi, ...libraryErrors(artifact)]);
  }

  /** An artifact's creation code, with the addresses of its libraries filled in. */
  async link(artifact: Artifact): Promise<Hex> {
    let code = artifact.bytecode;
    for (const { artifact: library, offsets } of artifact.libraries) {
      const address = this.#libraries.get(library.path) ?? (await this.deploy(library)).address;
      this.#libraries.set(library.path, address);
      for (const offset of offsets) {
        code = code.slice(0, 2 * offset) + address.slice(2) + code.slice(2 * offset + 40);
      }
    }
    return `0x${code}`;
  }

  /** Does `work`, and then puts the chain back as it was. */
  async rehearse<T>(work: () => Promise<T>): Promise<T> {
    const id = await this.#client.snapshot();
    const [time, libraries] = [this.time, new Set(this.#libraries.keys())];
    try {
      return await work();
    } finally {
      await this.#client.revert({ id });
      this.time = time;
      for (const path of this.#libraries.keys()) {
        if (!libraries.has(path)) this.#libraries.delete(path);
      }
    }
  }

  async codeAt(address: Address): Promise<Hex | undefined> {
    return this.#client.getCode({ address });
  }

  async setCode(address: Address, bytecode: Hex): Promise<void> {
    await this.#client.setCode({ address, bytecode });
  }

  #contract(address: Address, abi: Abi): Contract {
    return {
      address,
      abi,
      call: (functionName, ...args) => ({
        to: address,
        data: encodeFunctionData({ abi, functionName, args }),
      }),
      read: (functionName, ...args) =>
        this.#client.readContract({ address, abi, functionName, args }),
      as: (other) => this.#contract(address, other),
    };
  }

  #rpc<T>(method: string, ...params: unknown[]): Promise<T> {
    return this.#client.transport.request({ method, params }) as Promise<T>;
  }
}

/** A contract's ABI leaves out the errors that its libraries revert with. */
function libraryErrors({ libraries }: Artifact): Abi {
  return libraries.flatMap(({ artifact }) => artifact.abi.filter((item) => item.type === "error"));
}

/** A caller keeps 1/64 of its gas and can revert in the usual way, so look at every depth. */
function ranOutOfGas(frames: Frame[]): boolean {
  return frames.some((frame) => /out ?of ?gas|OOG/i.test(frame.error ?? ""));
}
