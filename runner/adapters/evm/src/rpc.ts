// JSON-RPC 2.0, one message a line, as docs/reference/harness.md has it.
import { z } from "zod";
import { BadParams, messageOf } from "./errors.js";

export type Methods = Map<string, (params: unknown) => Promise<unknown>>;

const id = z.union([z.string(), z.number(), z.null()]);
const request = z.object({
  jsonrpc: z.literal("2.0"),
  id: id.optional(),
  method: z.string(),
  params: z.union([z.looseObject({}), z.array(z.unknown())]).optional(),
});

/** The line that answers a line, or nothing for a blank one or a notification. */
export async function answer(line: string, methods: Methods): Promise<string | undefined> {
  if (line.trim() === "") return undefined;
  let message: unknown;
  try {
    message = JSON.parse(line);
  } catch (error) {
    return failure(null, -32700, messageOf(error));
  }

  const parsed = request.safeParse(message);
  if (!parsed.success) {
    const claimed = z.object({ id }).safeParse(message).data?.id ?? null;
    return failure(claimed, -32600, z.prettifyError(parsed.error));
  }
  const { id: requestId, method, params } = parsed.data;
  if (requestId === undefined) return undefined;
  const serve = methods.get(method);
  if (serve === undefined) return failure(requestId, -32601, `no method is named "${method}"`);

  try {
    return reply({ id: requestId, result: await serve(params) });
  } catch (error) {
    return failure(requestId, error instanceof BadParams ? -32602 : -32000, messageOf(error));
  }
}

function failure(id: unknown, code: number, message: string): string {
  return reply({ id, error: { code, message } });
}

function reply(body: object): string {
  return JSON.stringify({ jsonrpc: "2.0", ...body }, (_key, value) =>
    typeof value === "bigint" ? `${value}` : value,
  );
}
