import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { messageOf, systemCode } from "../../base/errors.ts";
import { isRecord, redactedJson } from "../../base/guard/redacted-json.ts";
import { decodeText } from "../../base/text/decode.ts";
import { parseJson } from "../../model/json.ts";
import type { Scan } from "../../scan/schema.ts";
import { Envelope, SCHEMA_VERSION } from "../../review/schema.ts";
import { REVIEW_FILE, type ProjectFolder } from "../project-folder.ts";

export { REVIEW_FILE, type ProjectFolder, projectFolderOf } from "../project-folder.ts";

const MAX_FILE = 32 * 1024 * 1024;

/** What lies on a shelf. It may have come with the repository, so all of it is redacted. */
export type Stored =
  | { state: "none" }
  | { state: "current"; envelope: Envelope; isEdited: boolean }
  | { state: "older"; content: unknown }
  | { state: "newer" }
  | { state: "damaged"; problem: string; content?: unknown }
  /** Neither read nor written: a link, or something else that is not ours to replace. */
  | { state: "blocked"; problem: string };

/** Never throws for what it finds, and follows no link. */
export function loadReview({ folder, supplied }: ProjectFolder): Stored {
  const file = join(folder, REVIEW_FILE);
  try {
    if (supplied && lstatSync(folder).isSymbolicLink())
      return { state: "blocked", problem: `${folder} is a symbolic link` };
    const stats = lstatSync(file);
    if (!stats.isFile()) {
      const what = stats.isSymbolicLink() ? "a symbolic link" : "not a regular file";
      return { state: "blocked", problem: `${file} is ${what}` };
    }
    if (stats.size > MAX_FILE) return { state: "damaged", problem: "it is far too large" };
    return understood(decodeText(readFileSync(file)));
  } catch (error) {
    if (systemCode(error) === "ENOENT") return { state: "none" };
    if (systemCode(error) === "ENOTDIR")
      return { state: "blocked", problem: `${folder} is not a folder` };
    return { state: "blocked", problem: `${file} can't be read (${messageOf(error)})` };
  }
}

/** The scan to compare with. A review in an older schema has none: the scan starts fresh. */
export function previousScan(stored: Stored): Scan | undefined {
  return stored.state === "current" ? stored.envelope.scan : undefined;
}

/** Of the content alone, so that a formatter or git's line ends don't count as an edit. */
export function checksumOf(review: unknown): string {
  return createHash("sha256").update(JSON.stringify(review)).digest("hex").slice(0, 16);
}

function understood(text: string | undefined): Stored {
  if (text === undefined) return { state: "damaged", problem: "it is not text" };
  const raw = parseJson(text);
  if (!isRecord(raw)) {
    const hasConflict = /^<{7} /m.test(text);
    const problem = hasConflict ? "it holds a merge conflict" : "it is not a JSON object";
    return { state: "damaged", problem };
  }

  const version = Number(raw.schema_version ?? 1);
  if (version > SCHEMA_VERSION) return { state: "newer" };
  const { scan, review: written, ...rest } = raw;
  if (version < SCHEMA_VERSION) return { state: "older", content: redactedJson(written ?? rest) };

  const review = redactedJson(written);
  const parsed = Envelope.safeParse({
    ...rest,
    commit: redactedJson(rest.commit),
    scan: redactedJson(scan, { byName: false }),
    review,
  });
  if (parsed.success)
    return {
      state: "current",
      envelope: parsed.data,
      isEdited: raw.checksum !== checksumOf(written),
    };
  const { path, message } = parsed.error.issues[0]!;
  const problem = String(redactedJson(`${z.core.toDotPath(path)}: ${message}`));
  return { state: "damaged", problem, content: review };
}
