import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fund, inPackage, money, open, run, settle } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "anp-evm-"));
after(() => rmSync(folder, { recursive: true }));

const built = (name: string) => inPackage(`../../../reference/evm/out/${name}.sol/${name}.json`);
const read = (name: string) => JSON.parse(readFileSync(built(name), "utf8"));

function write(name: string, text: string): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** Writes a contract as Hardhat does, with a byte order mark and CRLF, and without its books. */
function asHardhat(source: string, name: string): string {
  const { abi, bytecode } = read(name);
  const artifact = {
    abi: abi.filter((item: { name?: string }) => item.name !== "heldInEscrow"),
    bytecode: bytecode.object,
    linkReferences: bytecode.linkReferences,
  };
  const text = JSON.stringify(artifact, null, 2).replaceAll("\n", "\r\n");
  return write(`artifacts/${source}/${name}.json`, `\uFEFF${text}`);
}

test("a Hardhat artifact is linked and served", () => {
  for (const name of ["Bonds", "Opening", "Payouts", "Rulings", "Tranches", "Vault"]) {
    asHardhat(`src/lib/${name}.sol`, name);
  }
  const [reply] = settle(["--artifact", asHardhat("src/AnpEscrow.sol", "AnpEscrow")], {
    calls: [open(), fund],
  });
  assert.deepEqual(money(reply), { contract: "1000" });
});

const refusals: [string, string[], RegExp][] = [
  ["a missing artifact", ["--artifact", join(folder, "none.json")], /none.json cannot be read/],
  ["an artifact that is not JSON", ["--artifact", write("a.json", "contract A {}")], /is not JSON/],
  ["a bare ABI", ["--artifact", write("b.json", "[]")], /not a Foundry or Hardhat artifact/],
  [
    "code that is not hex",
    ["--artifact", write("c.json", '{"abi":[],"bytecode":"0xZZ"}')],
    /not hex/,
  ],
  ["an interface", ["--artifact", built("IAnpEscrow")], /has no code/],
  [
    "another ABI",
    ["--artifact", inPackage("out/SmallClaims.sol/SmallClaims.json")],
    /needs a mapping: adjust/,
  ],
  [
    "a contract without the repairs' calls",
    ["--repaired", "--artifact", built("AnpEscrow")],
    /IAnpRepairedEscrow, so it needs a mapping: cancel/,
  ],
  [
    "a missing library",
    ["--artifact", write("d.json", JSON.stringify(read("AnpEscrow")))],
    /needs the library/,
  ],
  ["a missing mapping", ["--mapping", join(folder, "none.mjs")], /none.mjs does not exist/],
  [
    "a mapping that does not parse",
    ["--mapping", write("e.mjs", "export {")],
    /e.mjs cannot be loaded/,
  ],
  [
    "a mapping with no deploy",
    ["--mapping", write("f.mjs", "\uFEFFexport default {}\r\n")],
    /not a Mapping.*deploy/s,
  ],
  ["two contracts", ["--artifact", "a", "--mapping", "b"], /not both/],
  ["an unknown flag", ["--artefact"], /--artefact/],
];

for (const [what, args, message] of refusals) {
  test(`${what} is refused with its cause`, () => {
    const { status, stdout, stderr } = run(args);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
    assert.match(stderr, message);
  });
}
