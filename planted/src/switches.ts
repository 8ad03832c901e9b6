// What a planted build calls at run time. All its bugs are compiled in, each behind a switch.

let watched: ReadonlySet<string> | undefined;
let on: ReadonlySet<string> = new Set();
let reached = new Set<string>();
let consultations = 0;
/** What bugs and caches remember during one request. */
let memories = new Map<unknown, unknown>();

/** Starts a request. The result fills with those of `among` whose switches the request reaches. */
export function begin(bugs: readonly string[], among?: ReadonlySet<string>): ReadonlySet<string> {
  [on, watched, reached, memories] = [new Set(bugs), among, new Set(), new Map()];
  return reached;
}

export function planted(id: string): boolean {
  if (watched && !watched.has(id)) return false;
  reached.add(id);
  consultations++;
  return on.has(id);
}

function plantedMemory<T>(owner: unknown, initial: () => T): T {
  if (!memories.has(owner)) memories.set(owner, initial());
  return memories.get(owner) as T;
}

/**
 * Stands in for `LRUCache`, which would carry one bug's values to another, or hide a bug behind a
 * clean value. An entry outlives its request only if no bug was on, and computing it reached none.
 */
class PlantedCache<K, V> {
  readonly #lasting = new Map<K, V>();

  constructor(private readonly options: { max?: number; memoMethod?: (key: K) => V }) {}

  get #request() {
    return plantedMemory(this, () => ({ values: new Map<K, V>(), askedAt: new Map<K, number>() }));
  }

  get(key: K): V | undefined {
    this.#request.askedAt.set(key, consultations);
    return this.#request.values.get(key) ?? this.#lasting.get(key);
  }

  set(key: K, value: V): void {
    const { values, askedAt } = this.#request;
    const isPure = on.size === 0 && !values.has(key) && askedAt.get(key) === consultations;
    values.set(key, value);
    if (!isPure || this.#lasting.get(key) === value) return;
    if (this.#lasting.size >= (this.options.max ?? 64)) this.#lasting.clear();
    this.#lasting.set(key, value);
  }

  memo(key: K): V | undefined {
    const value = this.get(key) ?? this.options.memoMethod?.(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }
}

export const DECLARATIONS = `
declare function planted(id: string): boolean;
declare function plantedMemory<T>(id: string, initial: () => T): T;
`;

Object.assign(globalThis, { planted, plantedMemory, PlantedCache });
