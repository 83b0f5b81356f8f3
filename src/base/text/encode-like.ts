import { isAscii, isUtf8 } from "node:buffer";
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { REPLACEMENT } from "./decode.ts";

/** The new text of an edited file, saved as it was `before`. Undefined if that would damage it. */
export function encodeLike(before: Buffer, text: string): Buffer | undefined {
  const marked = getBOMEncoding(before);
  if (marked === "utf-16le") return Buffer.from(`\ufeff${text}`, "utf16le");
  if (marked === "utf-16be") return Buffer.from(`\ufeff${text}`, "utf16le").swap16();
  if (isUtf8(before)) return Buffer.from(marked ? `\ufeff${text}` : text);

  // The encoding is unknown. All up to the last undecoded byte must stay, and the rest be ASCII.
  const old = legacyHookDecode(before);
  const kept = old.slice(0, old.lastIndexOf(REPLACEMENT) + 1);
  const rest = Buffer.from(text.slice(kept.length));
  if (!text.startsWith(kept) || !isAscii(rest)) return undefined;
  const keptBytes = before.length - Buffer.byteLength(old.slice(kept.length));
  return Buffer.concat([before.subarray(0, keptBytes), rest]);
}
