import assert from "node:assert/strict";
import { test } from "node:test";
import { canonicalize, parseJson, Rejection } from "../src/index.js";
import { checkWeight } from "../src/wire/json.js";

const canonical = (input: string | Buffer) => canonicalize(parseJson(Buffer.from(input)));
const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

test("writes numbers as doubles and sorts names by UTF-16 code unit", () => {
  assert.equal(canonical("[-0.0, 1E21, 9007199254740993]"), "[0,1e+21,9007199254740992]");
  assert.equal(canonical('{"\uffff":1,"😀":2,"9":3,"10":4}'), '{"10":4,"9":3,"😀":2,"\uffff":1}');
});

test("keeps names that are special in JavaScript", () => {
  const text = '{"__proto__":{"a":1},"toJSON":{"a":1,"b":2}}';
  assert.equal(canonical(text), text);
});

test("refuses what JSON.parse or the tokenizer would let through", () => {
  const texts = ['{"a":1,"\\u0061":1}', '"\\ud800"', '{"\\udc00":1}', "1e999", "\ufeff1", "1//"];
  for (const input of [...texts, Buffer.from([0x22, 0xff, 0x22])]) {
    assert.throws(() => canonical(input), Rejection, `${input}`);
  }
});

test("the depth limit is inclusive, and holds far past the stack's", () => {
  assert.equal(canonical(nested(64)), nested(64));
  for (const depth of [65, 1e6]) {
    assert.throws(() => canonical(nested(depth)), { rule: "limit/depth" });
  }
});

test("a text over 1 MiB may hold only so many values", () => {
  const objects = (count: number) => Buffer.from(`[${"{},".repeat(count)}0]`);
  assert.throws(() => parseJson(objects(380_000)), /too many values/);
  assert.doesNotThrow(() => checkWeight([objects(370_000)]));
  assert.throws(() => checkWeight([objects(190_000), objects(190_000)]), /too many values/);
});
