import type { Citation } from "../code/citations/citation.ts";
import { isShallow } from "../code/index/history.ts";
import { rarity } from "../find/corpus.ts";
import { entryWithFiles, type HistoryEntry } from "./entry.ts";
import { commitsTouching, type Log, type PastCommit } from "./log.ts";
import type { Request } from "./request.ts";
import { mainCodeIn } from "./takeouts.ts";
import { hashesOf } from "./words.ts";

/** Terms that stand in a file today, each with what it counts for. */
type Sought = Map<string, Map<number, number>>;

const MAX_FILES = 4;
/** For each file. Every one costs two versions of the file to read. */
const MAX_COMMITS = 16;
/** A cited term that the intent has too says more of the feature than its neighbours do. */
const ASKED_FOR = 4;
/** The commit must have brought this share of what is sought. */
const MIN_SHARE = 0.4;

/** The commit that first brought the cited code into its files. */
export async function introducedCited(
  request: Request,
  citations: readonly Citation[],
): Promise<HistoryEntry[]> {
  const { log, terms, shares } = request;
  const sought: Sought = new Map();
  for (const { path, quote } of citations) {
    if (!sought.has(path) && sought.size === MAX_FILES) continue;
    const weights = hashesOf(quote).map((hash): [number, number] => [
      hash,
      rarity(log.corpus, "body", hash) * (terms.has(hash) ? ASKED_FOR : 1),
    ]);
    sought.set(path, new Map([...(sought.get(path) ?? []), ...weights]));
  }
  const candidates = [...sought.keys()].flatMap((path) => {
    const [oldest, ...later] = commitsTouching(log, path).toReversed();
    const likeliest = later.toSorted((a, b) => shares[b]! - shares[a]!);
    return oldest === undefined ? [] : [oldest, ...likeliest].slice(0, MAX_COMMITS);
  });
  const commit = await firstToBring(log, candidates, sought);
  return commit ? [entryWithFiles("introduced", commit)] : [];
}

/** Each term counts for the oldest commit after which its file had it, and before which it did not. */
async function firstToBring(
  log: Log,
  candidates: number[],
  sought: Sought,
): Promise<PastCommit | undefined> {
  const commits = await log.read([...new Set(candidates)].toSorted((a, b) => b - a));
  const edits = await log.edits(
    commits.flatMap(({ changes }) => changes.filter(({ today = "" }) => sought.has(today))),
  );
  const total = [...sought.values()]
    .flatMap((terms) => [...terms.values()])
    .reduce((a, b) => a + b, 0);
  const left = structuredClone(sought);
  const credits = commits.map((commit) => {
    let credit = 0;
    const brought: number[] = [];
    for (const change of commit.changes) {
      const terms = left.get(change.today ?? "");
      for (const hash of edits.get(change)?.gained ?? []) {
        credit += terms?.get(hash) ?? 0;
        if (terms?.delete(hash)) brought.push(hash);
      }
    }
    return { commit, credit, brought };
  });

  const [first] = credits.toSorted((a, b) => b.credit - a.credit);
  if (!first || first.credit === 0 || first.credit < MIN_SHARE * total) return undefined;
  return (await onlySeemsToBring(log, first.commit, first.brought)) ? undefined : first.commit;
}

/** The oldest commit of a shallow clone seems to add everything, and a refactoring what it moves. */
export async function onlySeemsToBring(
  log: Log,
  { isRoot, changes }: PastCommit,
  terms: number[],
): Promise<boolean> {
  if (isRoot && isShallow(log.history)) return true;
  const edits = await log.edits(mainCodeIn(changes.filter(({ isCreated }) => !isCreated)));
  const lost = new Set([...edits.values()].flatMap((edit) => edit.lost));
  return terms.filter((term) => lost.has(term)).length > terms.length / 2;
}
