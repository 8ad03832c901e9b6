#!/usr/bin/env node
// Gives npm's solc the two commands that forge uses. Its own `solcjs` refuses forge's flags.
import { text } from "node:stream/consumers";
import solc from "solc";

if (process.argv.includes("--version")) {
  console.log(`Version: ${solc.version().replace(".Emscripten.clang", "")}`);
} else {
  console.log(solc.compile(await text(process.stdin)));
}
