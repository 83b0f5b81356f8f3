import { commitId } from "../code/index/history.ts";
import { type Candidate, candidatesFor, likenessOf, sharedFiles } from "./candidates.ts";
import { entryWithFiles, type HistoryEntry } from "./entry.ts";
import { statementOf } from "./message.ts";
import type { Request } from "./request.ts";
import { seriesFor } from "./series.ts";

const MAX_PRECEDENTS = 3;
/** More are picked than shown, as a commit may turn out to be hidden or to take something out. */
const MAX_PICKED = 6;
const MAX_LEADING = 40;
/** A precedent must have changed a file that is at least this likely. */
const LIKELY_FILE = 0.6;
/** A subject with this share of the request's words is about something similar. */
const SIMILAR_SUBJECT = 0.2;
/** Files that this many other commits changed together are a pattern, and no coincidence. */
const MIN_REPEATS = 1;
/** Outside a series, a candidate that scores less is seldom more than an earlier edit of the same files. */
const MIN_SCORE = 5.1;
/** A checklist must go beyond this many of the search's first files, which the reader already has. */
const KNOWN_FILES = 3;
const MIN_NEW_FILES = 2;

/**
 * Past commits that made the same kind of change, whose files serve as a checklist. The commit that
 * `introduced` what exists is not named again, unless it is the recipe for one more of a series.
 */
export async function precedents(
  request: Request,
  introduced: readonly HistoryEntry[],
): Promise<HistoryEntry[]> {
  if (isForeign(request)) return [];
  const { log, ranking } = request;
  const candidates = candidatesFor(request);
  const leading = candidates.slice(0, MAX_LEADING);
  const strong = leading.filter((each) => isStrong(request, each, leading));

  const known = ranking.files.slice(0, KNOWN_FILES).map(({ file }) => file);
  const useful = strong.filter((each) => each.score >= MIN_SCORE && countNew(each, known) > 0);
  const series = new Set(seriesFor(request, strong, candidates));
  const picked = [...series];
  for (const pick of spread(useful, leading)) if (addsTo(picked, pick)) picked.push(pick);

  const isRepeat = (pick: Candidate): boolean =>
    !series.has(pick) &&
    introduced.some(({ commit }) => commit === commitId(log.history, pick.commit));
  const wanted = picked.filter((pick) => !isRepeat(pick)).slice(0, MAX_PICKED);
  return (await log.read(wanted.map(({ commit }) => commit)))
    .filter(({ isRoot, subject }) => {
      const { action } = statementOf(subject);
      return !isRoot && (action === "other" || action === statementOf(request.title).action);
    })
    .map((commit) => entryWithFiles("precedent", commit))
    .filter(({ files }) => files.length > 1)
    .slice(0, MAX_PRECEDENTS);
}

/** Each further checklist must have more that is new: a third of the second, and half of the third. */
function addsTo(earlier: Candidate[], pick: Candidate): boolean {
  const listed = earlier.flatMap(({ files }) => [...files]);
  const needed = (pick.files.size * earlier.length) / (earlier.length + 2);
  return countNew(pick, listed) >= Math.max(MIN_NEW_FILES, needed);
}

function countNew({ files }: Candidate, known: number[]): number {
  return [...files].filter((file) => !known.includes(file)).length;
}

/** The code has never heard of half of what is asked, so what the search found is chance. */
function isForeign({ words, newWords, newNames }: Request): boolean {
  const unknown = newWords.length - newNames.length;
  return unknown > 1 && unknown >= words.length / 2;
}

/** The search always has a first file, so sharing files with it is not evidence enough. */
function isStrong(request: Request, candidate: Candidate, all: Candidate[]): boolean {
  const { words, newWords, shares, likelihoods } = request;
  if (![...candidate.files].some((file) => likelihoods[file]! >= LIKELY_FILE)) return false;
  if (shares[candidate.commit]! >= SIMILAR_SUBJECT) return true;

  const isAboutThisCode = newWords.length <= words.length / 2;
  const repeats = all.filter((other) => other !== candidate && likenessOf(candidate, other) >= 0.5);
  return isAboutThisCode && repeats.length >= MIN_REPEATS;
}

/**
 * Picks varied precedents: each pick is the best checklist for the candidates that earlier picks do not
 * cover, since any of them may be like the coming change.
 */
function spread(strong: Candidate[], all: Candidate[]): Candidate[] {
  const odds = ({ score }: Candidate): number => Math.exp(score - all[0]!.score);
  const open = new Map(all.map((each) => [each, Math.sqrt(odds(each))]));
  const served = new Map(strong.map((pick) => [pick, all.filter((other) => serves(pick, other))]));
  const gain = (pick: Candidate): number =>
    served.get(pick)!.reduce((sum, other) => sum + open.get(other)!, odds(pick));

  const picks: Candidate[] = [];
  while (served.size > 0 && picks.length < MAX_PICKED) {
    const pick = [...served.keys()].reduce((a, b) => (gain(b) > gain(a) ? b : a));
    for (const other of served.get(pick)!) open.set(other, open.get(other)! / 10);
    served.delete(pick);
    picks.push(pick);
  }
  return picks;
}

/** It lists half of the other's files, and a third of those that it lists are needed. */
function serves(pick: Candidate, other: Candidate): boolean {
  const shared = sharedFiles(pick, other);
  return shared >= other.files.size / 2 && shared >= pick.files.size / 3;
}
