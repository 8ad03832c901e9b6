/**
 * Splits a stream at line feeds, and yields null in place of a line of more than `limit` bytes.
 * `node:readline` has no limit, repairs broken UTF-8 and splits at other characters too.
 */
export async function* readLines(
  input: AsyncIterable<Buffer>,
  limit: number,
): AsyncGenerator<Buffer | null> {
  let parts: Buffer[] = [];
  let length = 0;
  const add = (part: Buffer) => {
    length += part.length;
    if (length <= limit) parts.push(part);
  };
  const take = () => {
    const line = length <= limit ? Buffer.concat(parts) : null;
    parts = [];
    length = 0;
    return line;
  };

  for await (const chunk of input) {
    let start = 0;
    for (let end = chunk.indexOf(0x0a); end >= 0; end = chunk.indexOf(0x0a, start)) {
      add(chunk.subarray(start, end));
      yield take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  if (length > 0) yield take();
}
