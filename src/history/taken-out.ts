import type { Edit } from "../code/repo/history/edits.ts";
import { spreadOf } from "../find/corpus.ts";
import { isBack } from "./back.ts";
import type { HistoryEntry } from "./entry.ts";
import { reasonIn } from "./message.ts";
import type { Request } from "./request.ts";
import { likelyTakeouts, type Takeout } from "./takeouts.ts";
import { foundIn, hashesOf, shareIn, weightOf, wordsOf } from "./words.ts";

const MAX_ENTRIES = { reverted: 3, removed: 2 };
/** The least score of a match. Far more commits remove something than revert, so they need more. */
const MIN_SCORE = { reverted: 2.15, removed: 2.5 };
/** The request must have this share of the words for what was removed. */
const MIN_REMOVED_TOPIC = 0.5;
/** Below this, a match can't reach the least score whatever its code says, so that is not read. */
const MIN_SCORE_BY_MESSAGE = 1.3;

/** What was tried and reverted, or built and removed, and has not come back. */
export async function takenOut(request: Request): Promise<HistoryEntry[]> {
  const { log } = request;
  const takeouts = (await likelyTakeouts(request)).filter(
    (takeout) => compare(request, takeout, []).score >= MIN_SCORE_BY_MESSAGE,
  );
  const edits = await log.edits(takeouts.flatMap(({ changes }) => changes));
  const matches = takeouts
    .map((takeout) => {
      const own = takeout.changes.flatMap((change) => edits.get(change) ?? []);
      return { takeout, ...compare(request, takeout, own) };
    })
    .filter(({ takeout: { kind }, score, isRemoval }) => score >= MIN_SCORE[kind] && (kind === "reverted" || isRemoval))
    .toSorted((a, b) => b.score - a.score);

  const entries: HistoryEntry[] = [];
  for (const { takeout } of matches) {
    const found = entries.filter(({ kind }) => kind === takeout.kind).length;
    if (found < MAX_ENTRIES[takeout.kind] && !(await isBack(log, takeout)))
      entries.push(entryOf(takeout));
  }
  return entries;
}

/**
 * How well a takeout matches the request. `isRemoval` says whether it took away the very thing that
 * is asked for, since many a "Remove X" is a fix or a feature.
 */
function compare(
  { log, words, terms, likelihoodOf }: Request,
  { commit, topics }: Takeout,
  edits: Edit[],
): { score: number; isRemoval: boolean } {
  const { subject, body, changes } = commit;
  const said = new Set(hashesOf(topics.join("\n")));
  const matched = foundIn(words, said);
  const topic = Math.max(...topics.map((each) => shareIn(wordsOf(log, each), terms)));
  const around = new Set([
    ...said,
    ...hashesOf([subject, body, ...changes.map(({ path }) => path)].join("\n")),
    ...edits.flatMap(({ lost, gained }) => [...lost, ...gained]),
  ]);

  // The search can't vouch for files that no longer exist, nor speak against them.
  const files = Math.max(...changes.map(({ today }) => (today ? likelihoodOf(today) : 0.5)));
  const losses = [
    ...edits.map(({ lost }) => lost),
    ...changes.filter(({ after }) => after === undefined).map(({ path }) => hashesOf(path)),
  ];
  const isGone = (hash: number): boolean =>
    spreadOf(log.corpus, "body", hash) < losses.filter((lost) => lost.includes(hash)).length;
  // A word that left the code with this commit tells more than a phrase that did.
  const gone = matched.some(({ hash }) => isGone(hash))
    ? 0.7
    : Number(matched.some(({ forms }) => forms.some(isGone))) * 0.3;
  const hasGrown = edits.reduce((sum, { growth }) => sum + growth, 0) > 0;

  return {
    score:
      shareIn(words, said) +
      topic +
      shareIn(words, around) +
      Math.min(1, weightOf(matched) / 2) +
      files / 2 +
      gone,
    isRemoval: gone > 0 && !hasGrown && topic >= MIN_REMOVED_TOPIC,
  };
}

function entryOf({ kind, commit }: Takeout): HistoryEntry {
  const reason = reasonIn(commit);
  return {
    kind,
    commit: commit.id,
    date: commit.date,
    subject: commit.subject,
    ...(reason && { reason }),
    files: [...new Set(commit.changes.map(({ path, today }) => today ?? path))],
  };
}
