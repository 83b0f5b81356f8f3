import { createHash } from "node:crypto";
import { UNSETTLED } from "./listing/disk-files.ts";
import type { ListedFile } from "./listing/listing.ts";
import { isExportedPlan } from "./not-code.ts";
import { RAW } from "./raw.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Unread } from "./unread.ts";

export interface SizedFile {
  path: string;
  lines: number;
  /** Of its text, so the same under any line ends or encoding, committed or not. */
  digest: string;
  isExport: boolean;
  /** It holds bytes that do not fit the snapshot's encoding. */
  isLossy: boolean;
}

export interface Sizes {
  /** In order of path. */
  files: SizedFile[];
  /** The snapshot's, and those that only opening showed to be unreadable. */
  unread: Unread[];
  /** False if a file may have changed since it was listed. */
  isSettled: boolean;
}

/** Opens every file, but gives out no text, and so need not wait for redaction. */
export async function measureSizes(
  snapshot: Snapshot,
  wanted: readonly ListedFile[] = snapshot.files,
): Promise<Sizes> {
  const sizes: Sizes = { files: [], unread: [...snapshot.unread], isSettled: true };
  for await (const [{ path, version }, content, isLossy] of snapshot[RAW].load(wanted)) {
    sizes.isSettled &&= version !== UNSETTLED;
    if (typeof content === "string") sizes.unread.push({ path, reason: content });
    else
      sizes.files.push({
        path,
        lines: linesIn(content),
        digest: shortDigest(content),
        isExport: isExportedPlan(path, content),
        isLossy,
      });
  }
  sizes.files.sort((a, b) => (a.path < b.path ? -1 : 1));
  return sizes;
}

/** 36 bits: enough to tell two versions of one file apart, not to tell all files apart. */
export function shortDigest(content: Buffer | string): string {
  return createHash("sha1").update(content).digest("base64url").slice(0, 6);
}

function linesIn(text: Buffer): number {
  let lines = 0;
  for (let from = 0; from < text.length; lines++) from = text.indexOf(10, from) + 1 || text.length;
  return lines;
}
