import { Transform } from "node:stream";
import { MAX_HANDED_IN_BYTES } from "../base/disk/read-bounded.ts";

const NEWLINE = 0x0a;
/** How much of each end of an overlong message is kept, to find its id in. */
const END_BYTES = 1024;

// Only `params` is large, so the request's id stands before or after it.
const ID = String.raw`"id"\s*:\s*(?:(-?\d+)|"([^"\\]*)")`;
const OTHER = String.raw`"\w+"\s*:\s*"[^"\\]*"`;
const ID_AT_START = new RegExp(String.raw`^\s*\{\s*(?:${OTHER}\s*,\s*)*${ID}`);
const ID_AT_END = new RegExp(String.raw`,\s*${ID}(?:\s*,\s*${OTHER})*\s*\}\s*$`);

/**
 * Passes on whole lines, one JSON-RPC message each. A line over the limit is dropped as it
 * arrives, and reported when it ends. The SDK's transport would close the connection instead.
 */
export function boundedLines(onTooLong: (id: string | number | undefined) => void): Transform {
  let parts: Buffer[] = [];
  let length = 0;
  /** Set once the line is too long. From then on `parts` holds only its end. */
  let start: string | undefined;

  function append(part: Buffer): void {
    parts.push(part);
    length += part.length;
    if (length <= MAX_HANDED_IN_BYTES) return;
    const held = Buffer.concat(parts);
    start ??= held.toString("utf8", 0, END_BYTES);
    parts = [held.subarray(-END_BYTES)];
  }

  function endLine(stream: Transform): void {
    const line = Buffer.concat(parts);
    if (start === undefined) stream.push(line);
    else {
      const [, number, text] = ID_AT_START.exec(start) ?? ID_AT_END.exec(line.toString()) ?? [];
      onTooLong(number === undefined ? text : Number(number));
    }
    [parts, length, start] = [[], 0, undefined];
  }

  return new Transform({
    // Or lines that wait to be read would be joined, and could pass the limit together.
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      for (let from = 0; from < chunk.length;) {
        const next = chunk.indexOf(NEWLINE, from) + 1;
        append(chunk.subarray(from, next || chunk.length));
        if (next === 0) break;
        endLine(this);
        from = next;
      }
      done();
    },
    flush(done) {
      if (start !== undefined) endLine(this);
      done();
    },
  });
}
