// Makes up arguments for any function of an ABI, from the values that a case has used.
import { type AbiParameter, type Address, type Hex, pad, zeroHash } from "viem";

const MADE_UP_TUPLES = 8;

/** JSON that can hold the numbers of an ABI. */
export function show(value: unknown): string {
  return JSON.stringify(value, (_key, item) => (typeof item === "bigint" ? `${item}` : item));
}

export class Arguments {
  /** The values of each kind, with those most likely to matter first. */
  readonly #pools = new Map<string, Map<string, unknown>>();
  readonly #stranger: Address;

  constructor(stranger: Address, addresses: Address[]) {
    this.#stranger = stranger;
    for (const address of [stranger, ...addresses]) this.learn({ type: "address" }, address);
  }

  /** Adds a value, and every value within it. */
  learn(parameter: AbiParameter, value: unknown): void {
    const kind = kindOf(parameter);
    const pooled = kind === "integer" ? BigInt(value as number | bigint) : value;
    this.#pools.set(kind, (this.#pools.get(kind) ?? new Map()).set(show(pooled), pooled));

    const element = elementOf(parameter);
    if (element !== undefined) {
      for (const item of value as unknown[]) this.learn(element, item);
    } else if ("components" in parameter) {
      const members = Object.values(value as object);
      for (const [i, component] of parameter.components.entries())
        this.learn(component, members[i]);
    }
  }

  /** At most `limit` lists of arguments. Every parameter's early values come before any late one. */
  combinations(parameters: readonly AbiParameter[], limit: number): unknown[][] {
    const choices = parameters.map((parameter) => this.#candidates(parameter));
    const found: unknown[][] = [];
    for (let depth = 0; depth <= deepest(choices); depth++) {
      for (const combination of atDepth(choices, depth)) {
        if (found.push(combination) === limit) return found;
      }
    }
    return found;
  }

  #candidates(parameter: AbiParameter): unknown[] {
    const seen = [...(this.#pools.get(kindOf(parameter))?.values() ?? [])];
    const element = elementOf(parameter);
    if (element !== undefined) {
      const length = Number(/\[(\d*)\]$/.exec(parameter.type)?.[1] || 1);
      return [...seen, ...this.#candidates(element).map((item) => Array(length).fill(item))];
    }
    if ("components" in parameter)
      return [...seen, ...this.combinations(parameter.components, MADE_UP_TUPLES)];
    return [...new Set(this.#scalars(parameter.type, seen))];
  }

  #scalars(type: string, seen: unknown[]): unknown[] {
    const [, unsigned, bits] = /^(u?)int(\d+)$/.exec(type) ?? [];
    if (bits !== undefined) {
      const bound = 2n ** BigInt(Number(bits) - (unsigned ? 0 : 1));
      return [1n, 0n, ...(seen as bigint[])].filter((value) => value >= 0n && value < bound);
    }
    if (type === "bool") return [true, false];
    if (type === "string") return [...seen, ""];
    if (type === "bytes") return [...seen, "0x", pad(this.#stranger)];
    if (type.startsWith("bytes"))
      return [...seen, zeroHash.slice(0, 2 + 2 * Number(type.slice(5))) as Hex];
    return seen;
  }
}

/** Integers of all widths share a pool. A tuple shares one only with its like. */
function kindOf(parameter: AbiParameter): string {
  if (/^u?int\d+$/.test(parameter.type)) return "integer";
  return "components" in parameter ? show([parameter.type, parameter.components]) : parameter.type;
}

function elementOf(parameter: AbiParameter): AbiParameter | undefined {
  const type = /^(.*)\[\d*\]$/.exec(parameter.type)?.[1];
  return type === undefined ? undefined : { ...parameter, type };
}

function deepest(choices: unknown[][]): number {
  return choices.reduce((sum, values) => sum + values.length - 1, 0);
}

/** The combinations whose positions in their lists add up to `depth`. */
function* atDepth(choices: unknown[][], depth: number): Generator<unknown[]> {
  const [first, ...rest] = choices;
  if (first === undefined) {
    if (depth === 0) yield [];
    return;
  }
  for (let i = Math.max(0, depth - deepest(rest)); i <= depth && i < first.length; i++) {
    for (const tail of atDepth(rest, depth - i)) yield [first[i], ...tail];
  }
}
