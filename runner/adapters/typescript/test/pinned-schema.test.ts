import assert from "node:assert/strict";
import { test } from "node:test";
import type { Json, JsonObject } from "../src/index.js";
import { Artifacts } from "../src/ledger/artifacts.js";
import { Unusable } from "../src/ledger/unusable.js";
import { pinnedSchema } from "../src/notarization/pinned-schema.js";
import { unlessRejected } from "../src/rejection.js";
import { registry } from "./fixtures.js";
import { pin } from "./script.js";

function accepts(schema: JsonObject, value: Json = {}): boolean | undefined {
  const artifacts = new Artifacts(registry, new Unusable(), [schema]);
  return unlessRejected(() => pinnedSchema(artifacts, pin(schema))(value));
}

test("a pinned schema that is faulty or refers outside itself accepts nothing", () => {
  assert(accepts({ $ref: "#/$defs/a", $defs: { a: { type: "object" } } }));
  assert(!accepts({ $ref: "https://json-schema.org/draft/2020-12/schema" }));
  assert(!accepts({ $ref: "#" }));
  assert(!accepts({ minLength: -1 }));
  assert(!accepts({ $async: true, type: "string" }));
});

test("a pinned schema's keywords from outside 2020-12 are ignored, at any depth", () => {
  const ignored: JsonObject[] = [
    { id: "statement" },
    { nullable: false },
    { $async: true },
    { dependencies: { a: ["b"] } },
    { $recursiveRef: "#", $recursiveAnchor: "a" },
    { note: { $anchor: "not an anchor" } },
  ];
  for (const extra of ignored) {
    assert(accepts(extra, { a: 1 }));
    assert(accepts({ items: { allOf: [extra] } }, [{ a: 1 }]));
    assert(accepts({ $ref: "#/definitions/id", definitions: { id: extra } }, { a: 1 }));
  }
  assert(!accepts({ type: "string", nullable: true }, null));
  assert(!accepts({ properties: { nullable: false } }, { nullable: 1 }));
  assert(accepts({ const: { nullable: 1 } }, { nullable: 1 }));
  assert(accepts({ $ref: "#a", $defs: { b: { $anchor: "a" } } }, 1));
});

test("a fault that the root can reach spoils a schema, whatever the statement", () => {
  const patterns = String.raw`(?=a) (?<!a) (a)\1 \b \B [] [^] \ud83d \u{dc00} \p{Script=Greek} \_`;
  const faults: JsonObject[] = [
    ...patterns.split(" ").map((pattern) => ({ pattern })),
    { patternProperties: { "(?=a)": true } },
    { anyOf: [true, { $ref: "#/$defs/a" }] },
    { $ref: "other.json" },
  ];
  for (const a of faults) {
    assert.equal(accepts({ items: { $ref: "#/$defs/a" }, $defs: { a } }), undefined);
    assert(accepts({ $defs: { a } }), JSON.stringify(a));
  }
  assert(accepts({ pattern: String.raw`^(?:[\b(?=]|(?<n>\\b\p{Lu}))\u{1d800}?$` }, "="));
  assert(accepts({ $id: "urn:x:y", items: { $ref: "#" } }, [[]]));
});

test("multipleOf is exact in decimal", () => {
  assert(accepts({ multipleOf: 0.01 }, 19.99));
  assert(!accepts({ multipleOf: 0.01 }, 19.991));
});
