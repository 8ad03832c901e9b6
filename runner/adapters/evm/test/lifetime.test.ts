import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { request, start } from "./support.js";

const onLinux = { skip: process.platform !== "linux" };

const childOf = (pid: number | undefined) =>
  Number(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"));

function isRunning(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

async function started() {
  const bridge = start();
  bridge.stdin.write(`${request("hello", { harness: 1 })}\n`);
  await once(bridge.stdout, "data");
  const anvil = childOf(childOf(bridge.pid));
  assert.match(readFileSync(`/proc/${anvil}/comm`, "utf8"), /anvil/);
  return { bridge, anvil };
}

for (const way of ["the end of stdin", "SIGTERM", "SIGINT", "SIGKILL"] as const) {
  test(`anvil stops after ${way}`, onLinux, async () => {
    const { bridge, anvil } = await started();
    if (way === "the end of stdin") bridge.stdin.end();
    else bridge.kill(way);

    for (let waited = 0; waited < 5000 && isRunning(anvil); waited += 20) await setTimeout(20);
    assert.equal(isRunning(anvil), false);
  });
}

test("the bridge exits if anvil dies", onLinux, async () => {
  const { bridge, anvil } = await started();
  process.kill(anvil, "SIGKILL");
  assert.deepEqual(await once(bridge, "exit"), [2, null]);
});
