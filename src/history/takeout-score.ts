import { RUN } from "../code/index/history.ts";
import type { Edit } from "../code/repo/history/edits.ts";
import { filesWith } from "../find/corpus.ts";
import type { Log, PastChange } from "./log.ts";
import type { Request } from "./request.ts";
import type { Takeout } from "./takeouts.ts";
import { foundIn, hashesOf, shareIn, weightOf, type Word, wordsOf } from "./words.ts";

/** How well a revert or a removal matches a request. Tuned on `bench/cases/history/tuning.jsonl`. */

type Edits = ReadonlyMap<PastChange, Edit>;

/** Far more commits remove something than revert, so those must match better. */
const MIN_SCORE = { reverted: 2.15, removed: 2.5 };
const MIN_SCORE_WITHOUT_CODE = 1.3;
/** The request must have this share of the words for what was removed. */
const MIN_REMOVED_TOPIC = 0.5;
/** A word that left the code with the commit tells more than a phrase that did. */
const GONE = { word: 0.7, phrase: 0.3 };

/** Whether the commit's code is worth reading. */
export function mayMatch(request: Request, takeout: Takeout): boolean {
  return scoreOf(request, takeout, new Map()) >= MIN_SCORE_WITHOUT_CODE;
}

export function isMatch(request: Request, takeout: Takeout, edits: Edits): boolean {
  if (scoreOf(request, takeout, edits) < MIN_SCORE[takeout.kind]) return false;
  if (takeout.kind === "reverted") return true;

  // Many a "Remove X" is a fix or a feature. A removal shrinks the code by what is asked for.
  const growth = takeout.changes.reduce((sum, change) => sum + (edits.get(change)?.growth ?? 0), 0);
  return (
    growth <= 0 &&
    topicShare(request, takeout) >= MIN_REMOVED_TOPIC &&
    goneScore(request, takeout, edits) > 0
  );
}

export function scoreOf(request: Request, takeout: Takeout, edits: Edits): number {
  const { words, likelihoodOf } = request;
  const { subject, body, changes } = takeout.commit;
  const matched = matchedWords(request, takeout);
  const anywhere = new Set([
    ...hashesOf([...takeout.topics, subject, body, ...changes.map(({ path }) => path)].join("\n")),
    ...takeout.changes
      .flatMap((change) => edits.get(change) ?? [])
      .flatMap(({ lost, gained }) => [...lost, ...gained]),
  ]);
  // The search can neither vouch for files that no longer exist, nor speak against them.
  const files = changes.reduce((most, { today }) => Math.max(most, today ? likelihoodOf(today) : 0.5), 0);

  return (
    weightOf(matched) / weightOf(words) +
    Math.min(1, weightOf(matched) / 2) +
    topicShare(request, takeout) +
    shareIn(words, anywhere) +
    files / 2 +
    goneScore(request, takeout, edits)
  );
}

function matchedWords({ words }: Request, { topics }: Takeout): Word[] {
  return foundIn(words, new Set(hashesOf(topics.join("\n"))));
}

/** How much of what was taken out the request speaks of. */
function topicShare({ log, terms }: Request, { topics }: Takeout): number {
  return Math.max(...topics.map((topic) => shareIn(wordsOf(log, topic), terms)));
}

function goneScore(request: Request, takeout: Takeout, edits: Edits): number {
  const isGone = (hash: number): boolean => hasLeftTheCode(request.log, takeout, edits, hash);
  const matched = matchedWords(request, takeout);
  if (matched.some(({ hash }) => isGone(hash))) return GONE.word;
  return matched.some(({ forms }) => forms.some(isGone)) ? GONE.phrase : 0;
}

/** Fewer files have the term today than lost it, and none of those is newer than the commit. */
function hasLeftTheCode(log: Log, { commit }: Takeout, edits: Edits, term: number): boolean {
  const { corpus } = log;
  const { roles, pathHashes } = corpus.index;
  const losers = commit.changes.filter(
    (change) =>
      edits.get(change)?.lost.includes(term) ||
      (change.after === undefined && hashesOf(change.path).includes(term)),
  );
  if (losers.length === 0) return false;

  const holders = filesWith(corpus, "body", term).filter(
    (file) => corpus.isCode[file] && roles[file] !== "migration",
  );
  const isNewer = (file: number): boolean =>
    log.holding(RUN.created, pathHashes[file]!).some((later) => later < commit.number);
  return holders.length < losers.length && !holders.some(isNewer);
}
