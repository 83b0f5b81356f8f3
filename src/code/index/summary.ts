import { UTF8 } from "../../base/text/decode.ts";
import { counted, grouped } from "../../base/text/phrases.ts";
import type { RepositoryIndex } from "./repository-index.ts";

export interface IndexSummary {
  files: number;
  /**
   * How many files were not read, by reason. `long_line`, `not_utf8` and `wrong_encoding` count
   * files that were read in part.
   */
  skipped: Record<string, number>;
  /** How many of the files under `not_utf8` or `wrong_encoding` are source. Absent if none is. */
  misread_source?: number;
  symbols: number;
  /** How many past commits the search can draw on. */
  commits: number;
}

export function summarize(index: RepositoryIndex): IndexSummary {
  const skipped: Record<string, number> = {};
  for (const { reason } of index.unread) skipped[reason] = (skipped[reason] ?? 0) + 1;
  if (index.cutFiles > 0) skipped.long_line = index.cutFiles;
  if (index.lossyFiles > 0)
    skipped[index.snapshot.encoding === UTF8 ? "not_utf8" : "wrong_encoding"] = index.lossyFiles;
  return {
    files: index.roles.filter(Boolean).length,
    skipped,
    ...(index.lossySources > 0 && { misread_source: index.lossySources }),
    symbols: index.definitionCounts.reduce((sum, count) => sum + count, 0),
    commits: index.history.count,
  };
}

export function describeIndexed({
  files,
  skipped,
  misread_source,
}: Pick<IndexSummary, "files" | "skipped" | "misread_source">): string {
  const count = Object.values(notRead(skipped)).reduce((sum, some) => sum + some, 0);
  return [
    `${counted(files, "file")} searched`,
    count > 0 && `${grouped(count)} not read`,
    // A parser's test data is often in other encodings on purpose, and no setting would fix that.
    misread_source && describeLossy(skipped),
  ]
    .filter(Boolean)
    .join(", ");
}

/** The counts of `skipped`, without the files that were read in part. */
export function notRead(skipped: IndexSummary["skipped"]): IndexSummary["skipped"] {
  const { long_line: _cut, not_utf8: _notUtf8, wrong_encoding: _wrong, ...unread } = skipped;
  return unread;
}

/** The files in which only the ASCII can be relied on, and how to have the rest read. */
export function describeLossy({
  not_utf8,
  wrong_encoding,
}: IndexSummary["skipped"]): string | undefined {
  const count = not_utf8 ?? wrong_encoding;
  if (!count) return undefined;
  const fault = not_utf8 ? "not UTF-8" : "not in the encoding that is set";
  return `${grouped(count)} ${fault} (name the encoding: groundplan config set encoding NAME)`;
}
