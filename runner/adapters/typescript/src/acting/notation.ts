import { Rejection } from "../rejection.js";
import { smaller } from "../values/money.js";
import { type Duration, type Instant, SECOND } from "../values/time.js";

// A year has four digits, and an offset reaches a day further at either end than UTC does.
const OFFSETS = [
  { suffix: "Z", seconds: 0n },
  { suffix: "-23:59", seconds: -86_340n },
  { suffix: "+23:59", seconds: 86_340n },
];

// Each part of a duration has a limit on its digits.
const PARTS = [
  { unit: "DT", seconds: 86_400n, most: 99_999n },
  { unit: "H", seconds: 3_600n, most: 999_999n },
  { unit: "M", seconds: 60n, most: 999_999_999n },
  { unit: "S", seconds: 1n, most: 999_999_999n },
];

/** Spells an instant to the nanosecond. Refuses one that RFC 3339 cannot spell. */
export function writeTime(time: Instant): string {
  const nanoseconds = ((time % SECOND) + SECOND) % SECOND;
  const whole = (time - nanoseconds) / SECOND;
  const fraction = nanoseconds === 0n ? "" : `.${`${nanoseconds}`.padStart(9, "0")}`;
  for (const { suffix, seconds } of OFFSETS) {
    const local = new Date(Number(whole + seconds) * 1000).toISOString();
    if (/^\d{4}-/.test(local)) return `${local.slice(0, 19)}${fraction}${suffix}`;
  }
  throw new Rejection("a time lies beyond the year 9999");
}

/** Spells whole seconds, or returns undefined if there are too many. */
export function writeDuration(length: Duration): string | undefined {
  let left = length / SECOND;
  let text = "P";
  for (const { unit, seconds, most } of PARTS) {
    const count = smaller(left / seconds, most);
    text += `${count}${unit}`;
    left -= count * seconds;
  }
  return left === 0n ? text : undefined;
}
