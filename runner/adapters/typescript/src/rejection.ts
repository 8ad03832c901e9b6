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
