// The params of `settle` (schemas/harness/calls.json), read into numbers and with defaults filled in.
import { readdirSync, readFileSync } from "node:fs";
import { z } from "zod";
import { BadParams } from "./errors.js";
import { parseDuration, parseInstant } from "./time.js";

const PROFILES = new URL("../../../../schemas/profiles/", import.meta.url);

function parsedBy<T>(parse: (text: string) => T | undefined, expected: string) {
  return z.string().transform((text, context) => {
    const value = parse(text);
    if (value !== undefined) return value;
    context.addIssue({ code: "custom", message: `expected ${expected}` });
    return z.NEVER;
  });
}

function parseUnits(text: string): bigint | undefined {
  return /^(0|[1-9]\d{0,38})$/.test(text) && BigInt(text) < 2n ** 128n ? BigInt(text) : undefined;
}

function readProfile(name: string): unknown {
  const file = `${name}.json`;
  if (!readdirSync(PROFILES).includes(file)) throw new BadParams(`no profile is named "${name}"`);
  return JSON.parse(readFileSync(new URL(file, PROFILES), "utf8"));
}

const label = z.string().regex(/^[A-Za-z0-9._:-]{1,128}$/);
const milestone = label.nullish();
const digest = z.string().regex(/^(sha3-384|sha384):[0-9a-f]{96}$/);
const asset = z.string().min(1);
const bps = z.int().min(0).max(10_000);
const amount = parsedBy(parseUnits, "a whole number below 2^128");
const instant = parsedBy(parseInstant, "an RFC 3339 time");
const duration = parsedBy(parseDuration, "an ISO 8601 duration");

const split = z.object({ release_bps: bps, refund_bps: bps, penalty_bps: bps.default(0) });
const outcome = split.extend({
  escrow_id: label,
  basis: z.enum(["ruling", "uncontested_assertion", "mutual_settlement", "formula_split"]),
  milestone,
  basis_anchor: digest,
});
const schedule = { due: instant.optional(), challenge_window: duration.optional() };
const forum = z.object({
  arbiter: label.optional(),
  pool: z.array(label).default([]),
  seats: z.int().min(1).max(256).default(1),
  panel: z.array(label).default([]),
  evidence_window: duration,
  ruling_deadline: duration,
  appeal_window: duration.optional(),
  timeout_default: split.default({ release_bps: 5000, refund_bps: 5000, penalty_bps: 0 }),
});
const conditions = z.object({
  payer: label,
  provider: label,
  performance_bond: amount.default(0n),
  milestones: z.array(z.object({ id: label, amount, ...schedule })).default([]),
  ...schedule,
  bond_bps: bps.default(0),
  bond_floor: amount.default(0n),
  arbiter_fee: amount.default(0n),
  arbiters: z.array(label).default([]),
  drawn: z.boolean().default(false),
  ruling_window: duration.optional(),
  forum: forum.optional(),
  split: split.optional(),
});

function method<M extends string, S extends z.ZodRawShape>(name: M, shape: S) {
  return z.object({
    method: z.literal(name),
    sender: label,
    timestamp: instant,
    escrow_id: label,
    ...shape,
  });
}

const call = z.discriminatedUnion("method", [
  method("escrow.open", {
    thread_ref: z.string(),
    terms_hash: digest,
    parties: z.array(z.object({ did: z.string(), account: label })),
    amount,
    asset,
    conditions,
  }),
  method("escrow.fund", { amount }),
  method("escrow.approve_adjustment", { amount, milestone }),
  method("escrow.adjust", { amount, milestone }),
  method("escrow.approve_settlement", { outcome }),
  method("escrow.settle", { outcome }),
  method("escrow.cancel", {}),
  method("record.assert", {
    object_hash: digest,
    claim: z.enum(["completion", "non_performance"]),
    milestone,
    bond_id: label.optional(),
  }),
  method("record.dispute", { object_hash: digest, milestone, bond_id: label.optional() }),
  method("record.execute", { object_hash: digest, until: instant }),
  method("record.amend", { object_hash: digest, amount, conditions }),
  method("record.ruling", { object_hash: digest, milestone, split }),
  method("record.appeal", { object_hash: digest, milestone }),
  method("bond.post", {
    bond_id: label,
    role: z.enum(["performance", "asserter", "challenger", "arbiter", "notary", "watcher"]),
    amount,
    asset,
  }),
  method("bond.slash", { bond_id: label, outcome, harm: amount, harmed: label }),
  method("bond.release", { bond_id: label }),
  method("status.challenge", { milestone, bond_id: label.optional() }),
  method("status.resolve", { milestone, upheld: z.boolean() }),
  method("status.finalize", { milestone }),
]);

const ruling = z.object({
  thread_ref: z.string(),
  object_hash: digest,
  timestamp: instant,
  sender: label.optional(),
  milestone,
  outcome: split.optional(),
});

const profile = z
  .object({
    status_enforcement: z.discriminatedUnion("mode", [
      z.object({ mode: z.literal("optimistic"), window: duration }),
      z.object({ mode: z.enum(["native", "none"]) }),
    ]),
    burn_bps: bps.default(0),
  })
  .transform(({ status_enforcement: status, burn_bps }) => ({
    status_window: status.mode === "optimistic" ? status.window : undefined,
    burn_bps,
  }));

const quirks = z.strictObject({
  fee_bps: bps.optional(),
  blocks: label.optional(),
  calls_back: z.boolean().optional(),
});

const params = z.object({
  calls: z.array(call),
  rulings: z.array(ruling).default([]),
  profile: z
    .preprocess((value) => (typeof value === "string" ? readProfile(value) : value), profile)
    .default({ status_window: undefined, burn_bps: 0 }),
  token: quirks.optional(),
  sweep: z.boolean().default(false),
});

export type Params = z.output<typeof params>;
export type Call = z.output<typeof call>;
export type Method = Call["method"];
export type CallOf<M extends Method> = Extract<Call, { method: M }>;
export type Conditions = z.output<typeof conditions>;
export type Forum = z.output<typeof forum>;
export type Outcome = z.output<typeof outcome>;
export type Profile = z.output<typeof profile>;
export type Quirks = z.output<typeof quirks>;
export type Ruling = z.output<typeof ruling>;
export type Split = z.output<typeof split>;

export function parseParams(value: unknown): Params {
  const parsed = params.safeParse(value);
  if (!parsed.success) throw new BadParams(z.prettifyError(parsed.error));
  return parsed.data;
}

/** Every account that a case names. */
export function accountsOf({ calls, rulings, token }: Params): string[] {
  const named = calls.flatMap((call) => {
    if (call.method === "bond.slash") return [call.sender, call.harmed];
    if (!("conditions" in call)) return [call.sender];
    const { payer, provider, arbiters, forum } = call.conditions;
    const parties = "parties" in call ? call.parties.map((party) => party.account) : [];
    const benches = forum ? [forum.arbiter, ...forum.pool, ...forum.panel] : [];
    return [call.sender, payer, provider, ...parties, ...arbiters, ...benches];
  });
  const all = [...named, ...rulings.map((ruling) => ruling.sender), token?.blocks];
  return [...new Set(all.filter((account) => account !== undefined))];
}

/** Every asset that a case names. */
export function assetsOf({ calls }: Params): string[] {
  return [...new Set(calls.flatMap((call) => ("asset" in call ? [call.asset] : [])))];
}
