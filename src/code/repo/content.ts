import { holdsCredentials } from "../../base/guard/credential-file.ts";
import { decodeText } from "../../base/text/decode.ts";
import { withoutOutputs } from "./notebook.ts";
import { MAX_TEXT_BYTES } from "./size-limit.ts";
import type { UnreadReason } from "./unread.ts";

/** Known by name, so that they need not be opened. Any other binary is known by its bytes. */
const BINARY_EXTENSIONS = new Set(
  `png jpg jpeg gif webp avif ico icns bmp tif tiff psd heic mp3 mp4 m4a wav ogg flac webm mov avi
  woff woff2 ttf otf eot zip gz tgz bz2 xz zst 7z rar tar jar war whl pdf docx xlsx pptx exe dll so
  dylib class pyc wasm mo npy npz pkl onnx`.split(/\s+/),
);

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\//;
const MAX_LFS_POINTER_BYTES = 1024;

export function hasBinaryName(path: string): boolean {
  const dot = path.lastIndexOf(".");
  return dot > 0 && BINARY_EXTENSIONS.has(path.slice(dot + 1).toLowerCase());
}

/** A file's bytes as plain UTF-8, not yet redacted, or why they are not to be read. */
export function readableContent(
  path: string,
  bytes: Buffer,
  encoding: string,
): Buffer | UnreadReason {
  const text = decodeText(bytes, encoding);
  if (text === undefined) return "binary";
  const plain = Buffer.from(text);
  if (holdsCredentials(path, plain)) return "never_read";
  if (plain.length < MAX_LFS_POINTER_BYTES && LFS_POINTER.test(text)) return "lfs_pointer";
  if (!path.endsWith(".ipynb")) return plain;

  const cells = Buffer.from(withoutOutputs(text));
  return cells.length > MAX_TEXT_BYTES ? "too_large" : cells;
}
