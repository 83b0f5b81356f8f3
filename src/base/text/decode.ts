import { isUtf8 } from "node:buffer";
import { decodeLegacy, decodeStrictly } from "./legacy-encodings.ts";

/** Git looks this far for a NUL before it calls a file binary. */
const SNIFFED_BYTES = 8000;
const CARRIAGE_RETURN = 0x0d;

export type NotText = "binary" | "undecodable";

/**
 * Gives UTF-8 with LF line ends and no byte order mark, however the text was saved.
 * Bytes that are in that form already come back as they are, with no copy.
 */
export function toPlainUtf8(bytes: Buffer): Buffer | NotText {
  const wide = utf16Variant(bytes);
  if (wide) return fromUtf16(bytes, wide);
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return "binary";

  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const body = hasMark ? bytes.subarray(3) : bytes;
  if (isUtf8(body)) return body.includes(CARRIAGE_RETURN) ? encode(body.toString()) : body;
  if (hasManyControls(body)) return "binary";
  return encode(hasMark ? body.toString() : decodeLegacy(body));
}

/** The text of a file that a user hands us, or `undefined` if it holds none. */
export function decodeText(bytes: Buffer): string | undefined {
  const plain = toPlainUtf8(bytes);
  return typeof plain === "string" ? undefined : plain.toString();
}

function encode(text: string): Buffer {
  return Buffer.from(text.replaceAll(/\r\n?/g, "\n"));
}

function fromUtf16(bytes: Buffer, variant: string): Buffer | NotText {
  const text = decodeStrictly(bytes, variant);
  if (text === undefined) return "undecodable";
  return text.includes("\0") ? "binary" : encode(text);
}

function utf16Variant(bytes: Buffer): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (bytes.length < 8 || bytes.length % 2 === 1 || (bytes[0] !== 0 && bytes[1] !== 0)) return;

  // With no mark, source code still gives itself away: mostly ASCII, every other byte zero.
  const low = bytes[0] === 0 ? 1 : 0;
  const units = Math.min(bytes.length / 2, 256);
  let ascii = 0;
  for (let at = 0; at < units * 2; at += 2) {
    const byte = bytes[at + low]!;
    if (bytes[at + 1 - low] === 0 && byte >= 0x09 && byte < 0x7f) ascii++;
  }
  if (ascii > units * 0.7) return low === 0 ? "utf-16le" : "utf-16be";
}

function hasManyControls(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, SNIFFED_BYTES);
  const controls = sample.filter((byte) => byte < 0x09 || (byte > 0x0d && byte < 0x1b));
  return controls.length > sample.length / 50;
}
