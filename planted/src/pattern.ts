// The patterns of vectors/golden/README.md.

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function matches(pattern: unknown, value: unknown): boolean {
  const items = Array.isArray(value) ? value : undefined;
  if (Array.isArray(pattern)) {
    return items?.length === pattern.length && pattern.every((each, i) => matches(each, items[i]));
  }
  if (!isObject(pattern)) return pattern === value;
  const { $oneOf, $allOf, $between, $unordered, $includes, $excludes } = pattern;
  if (Array.isArray($oneOf)) return $oneOf.some((each) => matches(each, value));
  if (Array.isArray($allOf)) return $allOf.every((each) => matches(each, value));
  if (Array.isArray($between)) {
    if (typeof value !== "string" || !/^\d+$/.test(value)) return false;
    return BigInt($between[0]) <= BigInt(value) && BigInt(value) <= BigInt($between[1]);
  }
  if (Array.isArray($unordered)) return !!items && pairsOff($unordered, items);
  if ($includes !== undefined) return !!items?.some((item) => matches($includes, item));
  if ($excludes !== undefined) {
    return value === undefined || (!!items && !items.some((item) => matches($excludes, item)));
  }
  const members = Object.entries(pattern);
  // Taking a new operator for a member would fail every answer, or pass a wrong one.
  const unknown = members.find(([name]) => name.startsWith("$"));
  if (unknown) throw new Error(`the pattern operator ${unknown[0]} is not known`);
  return isObject(value) && members.every(([name, each]) => matches(each, value[name]));
}

function pairsOff(patterns: unknown[], items: unknown[]): boolean {
  if (patterns.length !== items.length) return false;
  const [first, ...rest] = patterns;
  return (
    items.length === 0 ||
    items.some((item, i) => matches(first, item) && pairsOff(rest, items.toSpliced(i, 1)))
  );
}
