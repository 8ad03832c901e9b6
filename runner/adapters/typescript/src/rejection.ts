/** A refusal of the input. Any other exception is a fault of the caller or of this library. */
export class Rejection extends Error {
  override readonly name = "Rejection";

  constructor(
    detail: string,
    /** The id of the rule that was broken, where the encodings name one. */
    readonly rule?: string,
  ) {
    super(detail);
  }
}

/** Refuses the input under the named rule unless the condition holds. */
export function ensure(condition: unknown, rule: string): asserts condition {
  if (!condition) throw new Rejection(`breaks ${rule}`, rule);
}

/** Runs a step whose refusal costs only its own result. A bug still propagates. */
export function unlessRejected<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (error instanceof Rejection) return undefined;
    throw error;
  }
}

/** Why something was refused, in the harness's advisory members. */
export type Explanation = { reason?: string; detail?: string };

/** Explains a caught `Rejection`, and throws anything else again. */
export function explain(error: unknown): Explanation {
  if (!(error instanceof Rejection)) throw error;
  // The detail may quote input cut inside a surrogate pair, which strict readers refuse.
  return { ...(error.rule && { reason: error.rule }), detail: error.message.toWellFormed() };
}
