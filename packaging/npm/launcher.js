#!/usr/bin/env node
// Runs the binary in this platform's package, and ends as it does.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const require = createRequire(import.meta.url);
const platform = `${process.platform}-${process.arch}`;
const isWindows = process.platform === "win32";

/**
 * @param {string} reason
 * @returns {never}
 */
function fail(reason) {
  console.error(`error: ${reason}`);
  console.error("  To build it, run `cargo install --locked --path runner` in a checkout.");
  process.exit(2); // The binary's own status for "could not run".
}

function binary() {
  const name = `anp-conform-${platform}`;
  /** @type {{ optionalDependencies?: Record<string, string> }} */
  const { optionalDependencies = {} } = require("./package.json");
  if (!(name in optionalDependencies)) {
    const known = Object.keys(optionalDependencies).join(", ").replaceAll("anp-conform-", "");
    fail(`anp-conform has no binary for ${platform}, only for ${known}.`);
  }
  try {
    return require.resolve(`${name}/anp-conform${isWindows ? ".exe" : ""}`);
  } catch {
    const libc = process.platform === "linux" ? " It needs glibc, which Alpine lacks." : "";
    fail(`${name} is not installed. Reinstall anp-conform with its optional dependencies.${libc}`);
  }
}

// The launcher must outlive a signal, since the binary stops its adapters before it exits.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])) {
  // On Windows the console tells the binary itself, and `kill` would end it at once.
  process.on(signal, () => isWindows || child.kill(signal));
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" });
child.on("error", (error) => fail(`the binary for ${platform} cannot start: ${error.message}`));
child.on("exit", (code, signal) => {
  if (signal === null) process.exit(code);
  // A shell's status stands in if Node survives the signal, as it does SIGPIPE.
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  // SIGUSR1 would open Node's debugger.
  if (signal !== "SIGUSR1") process.kill(process.pid, signal);
});
