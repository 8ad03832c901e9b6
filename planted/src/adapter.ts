// Usage: adapter.js BUILD [BUG]. A planted build as an adapter, for the real runner.

import { pipeline } from "node:stream/promises";
import { importFrom, load } from "./implementation.js";
import { begin } from "./switches.js";

const [build = "", ...bugs] = process.argv.slice(2);
const methods = await load(build);
for (const [name, method] of methods) {
  methods.set(name, (params) => {
    begin(bugs);
    return method(params);
  });
}
const { serve } = await importFrom(build, "harness/rpc.js");
await pipeline(serve(methods, process.stdin), process.stdout);
