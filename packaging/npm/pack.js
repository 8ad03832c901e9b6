// Packs each folder BINARIES/OS-CPU as a package, and the launcher as one that depends on them.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

const [version, binaries, out] = process.argv.slice(2);
if (!version || !binaries || !out) {
  console.error("usage: node pack.js VERSION BINARIES OUT");
  process.exit(2);
}
const destination = resolve(out);
const here = import.meta.dirname;
const license = join(here, "../../LICENSE");

// Trusted publishing refuses a package that does not name the repository it was built in.
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: home } = process.env;
const repository = server && home ? { type: "git", url: `git+${server}/${home}.git` } : undefined;

/**
 * @param {{ name: string } & Record<string, unknown>} fields
 * @param {string[]} files
 */
function pack({ name, ...fields }, files) {
  const folder = mkdtempSync(join(tmpdir(), "anp-conform-"));
  try {
    for (const file of [license, ...files]) cpSync(file, join(folder, basename(file)));
    const manifest = { name, version, license: "MIT", repository, ...fields };
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    execFileSync("npm", ["pack", "--loglevel=warn", "--pack-destination", destination], {
      cwd: folder,
      stdio: "inherit",
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @type {Record<string, string>} */
const optionalDependencies = {};
for (const platform of readdirSync(binaries)) {
  const [os, cpu] = platform.split("-");
  const name = `anp-conform-${platform}`;
  optionalDependencies[name] = version;
  pack(
    {
      name,
      description: `The binary of anp-conform for ${platform}`,
      os: [os],
      cpu: [cpu],
      libc: os === "linux" ? ["glibc"] : undefined,
      preferUnplugged: true, // Yarn cannot run a binary from a zip file.
    },
    [join(binaries, platform, os === "win32" ? "anp-conform.exe" : "anp-conform")],
  );
}
pack(
  {
    name: "anp-conform",
    description: "Certify an implementation of ANP v0.3 against its conformance suite",
    type: "module",
    bin: { "anp-conform": "launcher.js" },
    engines: { node: ">=20" },
    optionalDependencies,
  },
  [join(here, "launcher.js"), join(here, "../../README.md")],
);
