import { createHash } from "node:crypto";

/**
 * Draws from a pool by an anchored hash and the beacon that followed it, which its author could
 * not know (§8.3). A pool that is too small seats nobody.
 */
export function draw(
  pool: readonly string[],
  count: number,
  hash: string,
  beacon: string,
): string[] {
  if (pool.length < count) return [];
  const ticket = (did: string) =>
    createHash("sha3-384").update(["anp-draw/1", hash, beacon, did].join("\n")).digest();
  return pool
    .map((did) => ({ did, ticket: ticket(did) }))
    .sort((a, b) => a.ticket.compare(b.ticket))
    .slice(0, count)
    .map(({ did }) => did);
}
