/** Refuses padding, stray bits and foreign characters, so that bytes have one spelling. */
export function decodeBase64url(text: string): Buffer | undefined {
  // Node's decoder is fast but lax, and its encoder is exact.
  const bytes = Buffer.from(text, "base64url");
  return bytes.toString("base64url") === text ? bytes : undefined;
}
