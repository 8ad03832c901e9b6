import { Instrumenter } from "@stryker-mutator/instrumenter";
import { build, readSources } from "./build.js";
import { importFrom } from "./implementation.js";
import { begin, planted } from "./switches.js";

export type Mutant = { id: string; description: string };

type Node = { type: string; callee?: { name?: string } };

/** A refusal's rule id and message are advisory, so no case could see them change. */
function shouldIgnore(path: object): string | undefined {
  const { node, parent } = path as { node: Node; parent: Node };
  const isText = node.type === "StringLiteral" || node.type === "TemplateLiteral";
  const isRefusal = ["ensure", "Rejection", "Error"].includes(parent.callee?.name ?? "");
  return isText && isRefusal ? "advisory" : undefined;
}

/** One build with all of Stryker's mutants, and those of them that can be switched. */
export async function buildMutants(): Promise<{ folder: string; mutants: Mutant[] }> {
  const silent = new Proxy({}, { get: () => () => false });
  const instrumenter = new Instrumenter(silent as ConstructorParameters<typeof Instrumenter>[0]);
  const { files, mutants } = await instrumenter.instrument(
    [...readSources()].map(([name, content]) => ({ name, content, mutate: true })),
    { plugins: null, excludedMutations: [], ignorers: [{ shouldIgnore }], noHeader: true },
  );
  // Without Stryker's header, its two helpers are ours to supply.
  const header = `const stryMutAct_9fa48 = ${planted.name}, stryCov_9fa48 = () => {};\n`;
  const folder = build(new Map(files.map(({ name, content }) => [name, header + content])));

  // A constant is computed once, as its module loads.
  const constants = begin([]);
  await importFrom(folder, "index.js");
  const switchable = mutants.filter(({ id, status }) => !status && !constants.has(id));
  return {
    folder,
    mutants: switchable.map(({ id, fileName, location, mutatorName, replacement }) => {
      const code = replacement.replace(/\s+/g, " ").slice(0, 80);
      const place = `${fileName}:${location.start.line + 1}:${location.start.column + 1}`;
      return { id, description: `${place} ${mutatorName} ${code}` };
    }),
  };
}
