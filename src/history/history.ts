import type { Citation } from "../code/citations/citation.ts";
import type { Ranking } from "../find/rank.ts";
import type { HistoryFindings } from "./entry.ts";
import { gapIn } from "./gap.ts";
import { introducedCited, introducedMatching } from "./introduced.ts";
import { logOf } from "./log.ts";
import { precedents } from "./precedents.ts";
import { requestOf } from "./request.ts";
import { takenOut } from "./taken-out.ts";

export interface HistoryOptions {
  /** The user's own words, if the ranking's query has guessed words before them. */
  intent?: string;
  /**
   * Verified citations of what exists. An empty list says that nothing does. Without the list,
   * only a strong match is named as having introduced it.
   */
  citations?: readonly Citation[];
}

/**
 * What past commits say of an intent: what was tried and taken out, how such a change was made
 * before, and when what exists came in. A weak match is left out. Calling it again with the same
 * corpus reads nothing twice.
 */
export async function historyOf(
  ranking: Ranking,
  { intent = ranking.query.text, citations }: HistoryOptions = {},
): Promise<HistoryFindings> {
  const log = await logOf(ranking.corpus);
  const request = requestOf(log, ranking, intent);
  const entries = await Promise.all([
    takenOut(request),
    precedents(request),
    citations ? introducedCited(request, citations) : introducedMatching(request),
  ]);
  const gap = gapIn(log);
  return { history: entries.flat(), ...(gap && { history_gap: gap }) };
}
