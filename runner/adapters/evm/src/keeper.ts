// Runs the command in its arguments for as long as its own stdin is open. The system closes that
// pipe however the bridge dies, so anvil stops even after a SIGKILL, which no handler can catch.
import { spawn } from "node:child_process";

const [command = "", ...args] = process.argv.slice(2);
const child = spawn(command, args, { stdio: ["ignore", "inherit", "inherit"] });
const stop = () => child.kill("SIGKILL");

child.on("exit", () => process.exit());
process.stdin.on("close", stop).resume();
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
