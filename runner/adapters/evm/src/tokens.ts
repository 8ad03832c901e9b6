import { type Address, erc20Abi, isAddressEqual, parseEventLogs, zeroAddress } from "viem";
import { bridgeArtifact } from "./artifact.js";
import {
  addressOf,
  BRIDGE,
  type Chain,
  type Contract,
  type Message,
  type Receipt,
} from "./chain.js";
import type { Quirks } from "./params.js";

/** What a token shows of everyone whom a transfer has reached. */
export interface Statement {
  holdings: { holder: Address; balance: bigint; received: bigint }[];
  destroyed: bigint;
}

/** A call that `account` makes when the token calls it back. The zero address stands for any account. */
export interface Reentry extends Required<Message> {
  account: Address;
}

/** The bridge's own tokens in one case: one for each asset. */
export class Tokens {
  readonly #contracts = new Map<string, Contract>();
  readonly #chain: Chain;
  readonly #accounts: Address[];
  readonly #quirks: Quirks;

  constructor(chain: Chain, accounts: Address[], quirks: Quirks) {
    this.#chain = chain;
    this.#accounts = accounts;
    this.#quirks = quirks;
  }

  async deploy(assets: string[]): Promise<void> {
    const { fee_bps = 0, blocks, calls_back } = this.#quirks;
    const blocked = blocks === undefined ? zeroAddress : addressOf(blocks);
    for (const asset of assets) {
      const token = await this.#chain.deploy(
        bridgeArtifact("TestToken"),
        asset,
        this.#accounts,
        fee_bps,
        blocked,
      );
      this.#contracts.set(asset, token);
    }
    if (!calls_back) return;
    const puppet = await this.#chain.deploy(bridgeArtifact("Puppet"));
    const code = (await this.#chain.codeAt(puppet.address)) ?? "0x";
    for (const account of this.#accounts) await this.#chain.setCode(account, code);
  }

  get assets(): string[] {
    return [...this.#contracts.keys()];
  }

  get addresses(): Address[] {
    return this.assets.map((asset) => this.address(asset));
  }

  address(asset: string): Address {
    return this.#find(asset).address;
  }

  async balanceOf(asset: string, account: Address): Promise<bigint> {
    return (await this.#find(asset).read("balanceOf", account)) as bigint;
  }

  async statement(asset: string): Promise<Statement> {
    const [holdings, destroyed] = (await this.#find(asset).read("statement")) as [
      Statement["holdings"],
      bigint,
    ];
    return { holdings, destroyed };
  }

  async setReentries(reentries: Reentry[]): Promise<void> {
    const calls = reentries.map(({ account, to, data }) => ({ account, target: to, data }));
    for (const token of this.#contracts.values()) {
      const { succeeded } = await this.#chain.send(BRIDGE, token.call("setReentries", calls));
      if (!succeeded) throw new Error("the token could not be set to call back");
    }
  }

  /** The accounts from which a transaction took tokens. */
  debited({ logs }: Receipt): Address[] {
    const ours = logs.filter((log) =>
      this.addresses.some((token) => isAddressEqual(token, log.address)),
    );
    return parseEventLogs({ abi: erc20Abi, eventName: "Transfer", logs: ours })
      .filter(({ args }) => args.value > 0n && this.#accounts.includes(args.from))
      .map(({ args }) => args.from);
  }

  #find(asset: string): Contract {
    const token = this.#contracts.get(asset);
    if (token === undefined) throw new Error(`the case has no asset "${asset}"`);
    return token;
  }
}
