/** The start of a stream, and the size of all of it. */
export interface Output {
  head: Uint8Array;
  bytes: number;
  lines: number;
}

const NEWLINE = 10;

export const NO_OUTPUT: Output = { head: new Uint8Array(), bytes: 0, lines: 0 };

export function withChunk({ head, bytes, lines }: Output, chunk: Buffer, limit: number): Output {
  let added = 0;
  for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) added++;
  const room = limit - head.length;
  return {
    head: room > 0 ? Buffer.concat([head, chunk.subarray(0, room)]) : head,
    bytes: bytes + chunk.length,
    lines: lines + added,
  };
}

export function isCut({ head, bytes }: Output): boolean {
  return bytes > head.length;
}

/** A cut falls after a whole line if there is one, and never inside a character. */
export function textOf(output: Output): string {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  if (!isCut(output)) return decoder.decode(output.head);
  const text = decoder.decode(output.head, { stream: true });
  return text.slice(0, text.lastIndexOf("\n") + 1) || text;
}
