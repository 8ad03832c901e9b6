// Packs and installs the packages, with a shell in the binary's place.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const work = mkdtempSync(join(tmpdir(), "launcher-"));
after(() => rmSync(work, { recursive: true }));
const platform = `${process.platform}-${process.arch}`;
const folder = join(work, "binaries", platform);
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "anp-conform"), '#!/bin/sh\nexec sh -c "$@"\n', { mode: 0o755 });
execFileSync("node", [join(import.meta.dirname, "pack.js"), "1.2.3", join(folder, ".."), work]);
const tarballs = ["./anp-conform-1.2.3.tgz", `./anp-conform-${platform}-1.2.3.tgz`];
execFileSync("npm", ["install", "--offline", "--prefix", work, ...tarballs], { cwd: work });
const launcher = join(work, "node_modules/.bin/anp-conform");
const binary = join(work, `node_modules/anp-conform-${platform}/anp-conform`);

test("passes on arguments, stdio and the exit status", () => {
  const script = 'cat; printf "[%s]" "$@" >&2; exit 7';
  const args = [script, "sh", "a b", "", "--", "$HOME", "--help"];
  const { status, stdout, stderr } = spawnSync(launcher, args, { input: "in", encoding: "utf8" });
  assert.deepEqual([status, stdout, stderr], [7, "in", "[a b][][--][$HOME][--help]"]);
});

for (const signal of ["INT", "TERM", "HUP", "QUIT"]) {
  // A terminal signals the group, and a supervisor only the process.
  for (const isGroup of [true, false]) {
    test(`waits for the binary after ${signal} to the ${isGroup ? "group" : "process"}`, async () => {
      const trap = `trap 'trap "" ${signal}; sleep 0.2; exit 5' ${signal}`;
      const script = `ulimit -c 0; ${trap}; echo; for _ in $(seq 200); do sleep 0.05; done`;
      const child = spawn(launcher, [script], { detached: true });
      await once(child.stdout, "data");
      assert(child.pid);
      process.kill(isGroup ? -child.pid : child.pid, `SIG${signal}`);
      assert.deepEqual(await once(child, "exit"), [5, null]);
    });
  }
}

test("dies of the signal that the binary died of", () => {
  for (const signal of ["INT", "TERM", "KILL"]) {
    assert.equal(spawnSync(launcher, [`kill -${signal} $$`]).signal, `SIG${signal}`);
  }
  assert.equal(spawnSync(launcher, ["kill -PIPE $$"]).status, 141);
});

test("says why there is nothing to run", () => {
  /** @type {(message: RegExp, ...options: string[]) => void} */
  const refuses = (message, ...options) => {
    const { status, stderr } = spawnSync("node", [...options, launcher], { encoding: "utf8" });
    assert.match(stderr, message);
    assert.equal(status, 2);
  };
  const mips = 'data:text/javascript,Object.defineProperty(process, "arch", { value: "mips" })';
  refuses(new RegExp(`no binary for \\w+-mips, only for ${platform}`), "--import", mips);
  chmodSync(binary, 0o644);
  refuses(/cannot start/);
  rmSync(binary);
  refuses(/is not installed. Reinstall/);
});
