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
