export function isDistinct<T>(items: readonly T[]): boolean {
  return new Set(items).size === items.length;
}

export function isSubset<T>(items: readonly T[], of: Iterable<T>): boolean {
  const members = new Set(of);
  return items.every((item) => members.has(item));
}

export function sameMembers<T>(a: readonly T[], b: readonly T[]): boolean {
  return isSubset(a, b) && isSubset(b, a);
}

/** Adds an item to the list under a key. */
export function append<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
