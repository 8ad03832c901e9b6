import { fullFormats } from "ajv-formats/dist/formats.js";

/** Nanoseconds since 1970. A `Date` would round to the millisecond. */
export type Instant = bigint;

/** Nanoseconds. */
export type Duration = bigint;

export const SECOND: Duration = 1_000_000_000n;

/** Before every time that can be written. */
export const DAWN: Instant = -(10n ** 12n) * SECOND;

// M is always minutes, since the encodings have no months.
const UNIT_SECONDS = { W: 604_800n, D: 86_400n, H: 3_600n, M: 60n, S: 1n };

const dateTime = fullFormats["date-time"] as { validate: (text: string) => boolean };

// In looking for leap seconds, ajv-formats skips its range checks: it takes 24:59:00+01:00.
const TIME = /^.{10}T([01]\d|2[0-3]):[0-5]\d:\d\d(\.\d{1,9})?(Z|[+-]\d\d:\d\d)$/i;

/** Whether a value is an RFC 3339 time, to the nanosecond at most. */
export function isTime(value: unknown): value is string {
  return typeof value === "string" && TIME.test(value) && dateTime.validate(value);
}

/** Reads a time that has passed its schema. A leap second is the second before it. */
export function instant(text: string): Instant {
  const [, minute, second, fraction = "", offset] =
    /^(.{17})(\d\d)(?:\.(\d+))?(.+)$/.exec(text.toUpperCase()) ?? [];
  const milliseconds = Date.parse(`${minute}${second === "60" ? "59" : second}${offset}`);
  return BigInt(milliseconds / 1000) * SECOND + BigInt(fraction.padEnd(9, "0"));
}

/** Reads a duration that has passed its schema. */
export function duration(text: string): Duration {
  let seconds = 0n;
  for (const [unit, length] of Object.entries(UNIT_SECONDS)) {
    seconds += BigInt(text.match(`(\\d+)${unit}`)?.[1] ?? 0) * length;
  }
  return seconds * SECOND;
}

/** A half-open period. A missing bound leaves that side open. */
export type Period = { from: Instant | undefined; until: Instant | undefined };

export function period(from: string | undefined, until: string | undefined): Period {
  return {
    from: from === undefined ? undefined : instant(from),
    until: until === undefined ? undefined : instant(until),
  };
}

export function isWithin({ from, until }: Period, time: Instant): boolean {
  return (from === undefined || from <= time) && (until === undefined || time < until);
}

/** The latest of the times that are given. */
export function latest(times: readonly (Instant | undefined)[]): Instant | undefined {
  return times.reduce((a, b) => (a === undefined || (b !== undefined && b > a) ? b : a), undefined);
}

/** The longest of the durations that are given. */
export const longest: (lengths: readonly (Duration | undefined)[]) => Duration | undefined = latest;

/** The earliest of the times that are given. */
export function earliest(times: readonly (Instant | undefined)[]): Instant | undefined {
  return times.reduce((a, b) => (a === undefined || (b !== undefined && b < a) ? b : a), undefined);
}
