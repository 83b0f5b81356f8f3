import { isUtf8 } from "node:buffer";
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";

export const UTF8 = "utf-8";

/** U+FFFD, which decoding puts in place of bytes that don't fit the encoding. */
export const REPLACEMENT = "\ufffd";

/** Git looks this far for a NUL before it calls a file binary. */
const BINARY_SNIFF_LENGTH = 8000;

/**
 * Text with LF line ends, or `undefined` if the bytes are binary. This is the WHATWG "decode":
 * a byte order mark decides, and without one `encoding` does. Nothing is guessed.
 */
export function decodeText(bytes: Uint8Array, encoding = UTF8): string | undefined {
  const text = legacyHookDecode(bytes, encoding);
  if (text.slice(0, BINARY_SNIFF_LENGTH).includes("\0")) return undefined;
  return text.includes("\r") ? text.replaceAll(/\r\n?/g, "\n") : text;
}

/** Await this before decoding in `encoding`. The tables of Asian encodings would slow every start. */
export async function loadEncoding(encoding: string): Promise<void> {
  if (encoding !== UTF8) await import("@exodus/bytes/encoding.js");
}

/** Whether decoding replaced some bytes. A U+FFFD that is written in valid UTF-8 is no loss. */
export function isLossy(bytes: Uint8Array, decoded: Buffer | string, encoding = UTF8): boolean {
  return (encoding !== UTF8 || !isUtf8(bytes)) && decoded.includes(REPLACEMENT);
}

/** The notice for a text that the user handed in and that `isLossy`. */
export function lettersLost(subject: string): string {
  return `${subject} is not UTF-8, so some of its letters were lost. Save it as UTF-8.`;
}

/** Completes "… must be". */
export const ENCODING_NAMES =
  "the name of an ASCII-compatible encoding, such as windows-1252, iso-8859-7, shift_jis, gbk or euc-kr";

/**
 * The standard name for a label such as `latin1` or `Shift-JIS`, if a repository can be read in it.
 * UTF-16 is refused: it would scramble every ASCII file, and its secrets would escape redaction.
 */
export function encodingNamed(label: string): string | undefined {
  const name = normalizeEncoding(label);
  return name === null || /^(?:utf-16|replacement)/.test(name) ? undefined : name;
}
