/** The case cannot be put to this contract on a chain. It earns neither credit nor blame. */
export class Unsupported extends Error {}

/** The request does not fit the harness's schema. */
export class BadParams extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
