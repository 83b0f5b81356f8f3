import type { RepositoryIndex } from "../code/index/repository-index.ts";
import { corpusOf } from "../find/corpus.ts";
import { rank } from "../find/rank.ts";
import { historyOf } from "../history/history.ts";
import type { Check } from "./record.ts";

/** The same code can have another history: after a revert, or once a shallow clone is deepened. */
export function hasStaleHistory(check: Check, commit: string | null): boolean {
  return check.commit !== commit || check.history === undefined || check.history_gap !== undefined;
}

export async function withCurrentHistory(check: Check, index: RepositoryIndex): Promise<Check> {
  const { history_gap: _, ...rest } = check;
  const cited = check.exists.flatMap(({ citations }) => citations);
  const ranking = await rank(corpusOf(index), check.intent);
  const citations = check.read_by === "search" ? undefined : cited;
  return { ...rest, ...(await historyOf(ranking, { citations })) };
}
