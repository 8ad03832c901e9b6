import assert from "node:assert/strict";
import { test } from "node:test";
import { baseUnits } from "../src/values/money.js";
import { requiredBond } from "../src/values/split.js";
import { duration, instant, SECOND } from "../src/values/time.js";

test("time is exact to the nanosecond, across offsets and leap seconds", () => {
  assert.equal(instant("1970-01-01t01:00:00.000000001+01:00"), 1n);
  assert.equal(instant("1969-12-31T23:59:59.5z"), -SECOND / 2n);
  assert.equal(instant("2016-12-31T23:59:60Z"), instant("2016-12-31T23:59:59Z"));
  assert.equal(duration("P1DT2H5S"), 93_605n * SECOND);
});

test("amounts are never rounded, and bonds round up", () => {
  assert.equal(baseUnits("12345678901234567890.123456", 6), 12345678901234567890123456n);
  assert.equal(baseUnits("1.000000000000000000000000000000001", 18), undefined);
  assert.equal(requiredBond(101n, 1000, 0n), 11n);
});
