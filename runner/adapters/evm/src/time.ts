import { GENESIS_TIME } from "./anvil.js";
import { Unsupported } from "./errors.js";

/** Whole seconds since 1970, and the nanoseconds after them. */
export interface Instant {
  seconds: number;
  nanos: number;
}

const TIME = /^(\d{4}-\d\d-\d\d)T(\d\d:\d\d):(\d\d)(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)$/;
const DURATION = /^P(?!$)(?:(\d+)W|(?:(\d+)D)?(?:T(?!$)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?)$/;
const DAY = 86_400;
const UNITS = [7 * DAY, DAY, 3600, 60, 1];

/** Reads an RFC 3339 time. A leap second is read as the second before it (docs/reference/encodings.md). */
export function parseInstant(text: string): Instant | undefined {
  const [, date, clock, second, fraction = "", zone] = TIME.exec(text.toUpperCase()) ?? [];
  const isLeap = second === "60";
  const seconds = Date.parse(`${date}T${clock}:${isLeap ? "59" : second}${zone}`) / 1000;
  if (Number.isNaN(seconds) || (isLeap && (seconds + 1) % DAY !== 0)) return undefined;
  // Date.parse rolls 30 February and 24:00 over, where it should refuse them.
  if (!new Date(`${date}T${clock}Z`).toISOString().startsWith(`${date}T${clock}`)) return undefined;
  return { seconds, nanos: Number(fraction.padEnd(9, "0")) };
}

/** Reads an ISO 8601 duration, in seconds. */
export function parseDuration(text: string): number | undefined {
  const parts = DURATION.exec(text);
  if (parts === null) return undefined;
  const seconds = UNITS.reduce((sum, unit, i) => sum + unit * Number(parts[i + 1] ?? 0), 0);
  return seconds < 2 ** 40 ? seconds : undefined;
}

/**
 * Puts a case's instants on a chain's clock, which has whole seconds. Every window is whole
 * seconds too, so dropping a fraction that all transactions share changes no comparison.
 */
export class Clock {
  readonly #nanos: number;

  constructor(first: Instant | undefined) {
    this.#nanos = first?.nanos ?? 0;
  }

  blockTime({ seconds, nanos }: Instant): number {
    if (nanos !== this.#nanos) {
      throw new Unsupported("its calls are a fraction of a second apart, which no block can show");
    }
    if (seconds < GENESIS_TIME) throw new Unsupported("it has a call before any block's time");
    return seconds;
  }

  /** The first block time at which a deadline has been reached. */
  deadline({ seconds, nanos }: Instant): number {
    return Math.max(0, nanos > this.#nanos ? seconds + 1 : seconds);
  }
}
