import { counted, grouped } from "../../base/text/phrases.ts";
import type { RepositoryIndex } from "./repository-index.ts";

export interface IndexSummary {
  files: number;
  /** How many files were not read, by reason. `long_line` counts files that were read in part. */
  skipped: Record<string, number>;
  symbols: number;
  /** How many past commits the search can draw on. */
  commits: number;
}

export function summarize(index: RepositoryIndex): IndexSummary {
  const skipped: Record<string, number> = {};
  for (const { reason } of index.unread) skipped[reason] = (skipped[reason] ?? 0) + 1;
  if (index.cutFiles > 0) skipped.long_line = index.cutFiles;
  return {
    files: index.roles.filter(Boolean).length,
    skipped,
    symbols: index.definitionCounts.reduce((sum, count) => sum + count, 0),
    commits: index.history.count,
  };
}

export function describeIndexed({
  files,
  skipped,
}: Pick<IndexSummary, "files" | "skipped">): string {
  const { long_line: _, ...unread } = skipped;
  const count = Object.values(unread).reduce((sum, some) => sum + some, 0);
  return `${counted(files, "file")} searched${count > 0 ? `, ${grouped(count)} not read` : ""}`;
}
