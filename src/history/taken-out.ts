import type { Edit } from "../code/repo/history/edits.ts";
import { isBack } from "./back.ts";
import type { HistoryEntry } from "./entry.ts";
import { reasonIn } from "./message.ts";
import type { Request } from "./request.ts";
import { likelyTakeouts, type Takeout } from "./takeouts.ts";
import { foundIn, hashesOf, shareIn, weightOf, wordsOf } from "./words.ts";

const MAX_ENTRIES = { reverted: 3, removed: 2 };

/** What was tried and reverted, or built and removed, and has not come back. */
export async function takenOut(request: Request): Promise<HistoryEntry[]> {
  const { log } = request;
  const takeouts = await likelyTakeouts(request);
  const edits = await log.edits(takeouts.flatMap(({ changes }) => changes));
  const matches = takeouts
    .map((takeout) => {
      const own = takeout.changes.flatMap((change) => edits.get(change) ?? []);
      return { takeout, score: scoreOf(signalsOf(request, takeout, own)) };
    })
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score);

  const entries: HistoryEntry[] = [];
  for (const { takeout } of matches) {
    const isFull =
      entries.filter(({ kind }) => kind === takeout.kind).length >= MAX_ENTRIES[takeout.kind];
    if (!isFull && !(await isBack(log, takeout))) entries.push(entryOf(takeout));
  }
  return entries;
}

export function signalsOf(
  { log, words, terms, likelihoodOf }: Request,
  { commit, topics, kind }: Takeout,
  edits: Edit[],
) {
  const said = new Set(hashesOf(topics.join("\n")));
  const paths = commit.changes.map(({ path }) => path);
  const changed = edits.flatMap(({ lost, gained }) => [...lost, ...gained]);
  const around = new Set([
    ...said,
    ...hashesOf([commit.subject, commit.body, ...paths].join("\n")),
    ...changed,
  ]);
  return {
    asked: shareIn(words, said),
    topic: Math.max(...topics.map((topic) => shareIn(wordsOf(log, topic), terms))),
    matched: weightOf(foundIn(words, said)),
    count: foundIn(words, said).length,
    around: shareIn(words, around),
    aroundWeight: weightOf(foundIn(words, around)),
    changed: weightOf(foundIn(words, new Set(changed))),
    files: Math.max(...commit.changes.map(({ today }) => likelihoodOf(today))),
    size: paths.length,
    growth: edits.reduce((sum, { growth }) => sum + growth, 0),
    deleted: commit.changes.filter(({ after }) => after === undefined).length,
    isRemoval: Number(kind === "removed"),
  };
}

function scoreOf({
  asked,
  topic,
  around,
  files,
  matched,
  isRemoval,
}: ReturnType<typeof signalsOf>): number {
  return asked + topic + around + files / 2 + Math.min(matched, 2) / 2 - 2.3 - isRemoval / 2;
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
