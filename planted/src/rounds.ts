import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { PLANTED, within } from "./files.js";
import { isObject } from "./pattern.js";

export type Edit = { file: string; find: string; within?: string; wrong?: string; before?: string };

export interface Bug {
  /** `ROUND/NAME`. */
  id: string;
  round: string;
  description: string;
  /** A section such as `§6.3`, or `convention`. */
  breaks: string;
  edits: Edit[];
  /** One with `as` is the witness of a fault in acting. */
  scenario?: { as?: unknown };
  respell?: { pattern: string; as: string }[];
  request?: { method: string; params: object };
}

const ROUNDS = join(PLANTED, "rounds");

export function allRounds(): string[] {
  return readdirSync(ROUNDS).filter((name) => !name.startsWith("."));
}

/** Takes `ROUND`, or `ROUND/NAME` for one bug. */
export function readBugs(selection: string): Bug[] {
  const [round = "", name] = selection.split("/");
  if (!allRounds().includes(round)) throw new Error(`there is no round ${round}`);
  const bugs = new Map<string, Bug>();
  for (const file of readdirSync(join(ROUNDS, round)).filter((file) => !file.startsWith("."))) {
    within(`rounds/${round}/${file}`, () => {
      const written: unknown = parse(readFileSync(join(ROUNDS, round, file), "utf8"));
      if (!isObject(written)) throw new Error("it must map names to bugs");
      for (const [key, bug] of Object.entries(written)) {
        if (bugs.has(key)) throw new Error(`the round has another bug called ${key}`);
        within(key, () => checkBug(key, bug));
        bugs.set(key, { ...(bug as Bug), id: `${round}/${key}`, round });
      }
    });
  }
  const selected = [...bugs.values()].filter(({ id }) => !name || id === selection);
  if (selected.length === 0) throw new Error(`${selection} names no bug`);
  return selected;
}

function checkBug(name: string, bug: unknown): void {
  if (!/^[a-z0-9-]+$/.test(name)) throw new Error("a name is made of a-z, 0-9 and -");
  checkKeys(bug, ["description", "breaks"], [], ["edits", "scenario", "respell", "request"]);
  const { breaks, edits, scenario, respell = [], request } = bug as Bug;
  if (!/^(convention|§[0-9A-Z][0-9.]*)$/.test(breaks)) {
    throw new Error("`breaks` is a section such as §6.3, or `convention`");
  }
  if (!Array.isArray(edits) || edits.length === 0) throw new Error("it needs a list of `edits`");
  for (const edit of edits) {
    checkKeys(edit, ["file", "find"], ["within", "wrong", "before"]);
    if (!edit.wrong === !edit.before) throw new Error("an edit has either `wrong` or `before`");
  }
  if (!scenario === !request) throw new Error("its witness is either a `scenario` or a `request`");
  if (request) checkKeys(request, ["method"], [], ["params"]);
  if (!Array.isArray(respell)) throw new Error("`respell` is a list");
  for (const each of respell) checkKeys(each, ["pattern", "as"], []);
}

function checkKeys(value: unknown, texts: string[], optional: string[], others: string[] = []) {
  if (!isObject(value)) throw new Error(`expected a mapping with \`${texts[0]}\``);
  for (const key of new Set([...Object.keys(value), ...texts])) {
    if (others.includes(key)) continue;
    if (![...texts, ...optional].includes(key)) throw new Error(`\`${key}\` is not a known key`);
    if (typeof value[key] !== "string") throw new Error(`\`${key}\` must be a string`);
  }
}
