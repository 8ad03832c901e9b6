// Usage: adapter.js BUILD [BUG]…. A planted build as an adapter, for the real runner.
// It adds the params of each `act` to the file that PLANTED_RECORD names, if any.

import { appendFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { importFrom, load } from "./implementation.js";
import { begin } from "./switches.js";

const [build = "", ...bugs] = process.argv.slice(2);
const methods = await load(build);
for (const [name, method] of methods) {
  methods.set(name, (params) => {
    const record = process.env.PLANTED_RECORD;
    if (record && name === "act") appendFileSync(record, `${JSON.stringify(params)}\n`);
    begin(bugs);
    return method(params);
  });
}
const { serve } = await importFrom(build, "harness/rpc.js");
await pipeline(serve(methods, process.stdin), process.stdout);
