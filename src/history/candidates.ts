import { RUN, runOf } from "../code/index/history.ts";
import { touchedBy } from "../find/past-commits.ts";
import { best } from "../find/scores.ts";
import type { Request } from "./request.ts";
import { revertedBy } from "./takeouts.ts";
import { commitsSaying, hashesOf } from "./words.ts";

/** A commit that may be a precedent. */
export interface Candidate {
  commit: number;
  /** Those that still exist. */
  files: Set<number>;
  /** The log of the odds that it is like the coming change, plus a constant. */
  score: number;
}

const MAX_CANDIDATES = 150;
/** A commit that says one of these made another kind of change, unless the request says it too. */
const CHORES =
  "typo lint rename bump release cleanup refactor reformat formatting translation crowdin";

/** Tuned on `bench/cases/history/tuning.jsonl` and on other commits of its repositories. */
const WEIGHTS = {
  /** How much of the search's first files it changed, where the first count most. */
  recall: 3.6,
  /** The share of its code that the search lists at all, and how highly. */
  listed: 1.8,
  precision: 2.2,
  /** How much of the request's words its subject has. */
  subject: 1.2,
  /** The same by the search's measure, which knows synonyms, as a share of the best. */
  alike: 0.7,
  /** Whether its subject says that it adds something. */
  adds: 0.5,
  /** How many kinds of file it changed: source, templates, labels, tests and so on. */
  layers: 0.37,
  /** The share of its files that still exist. */
  surviving: 2,
  /** The logs of how many commits ago it was, and of how far it exceeds a usual feature's size. */
  age: -0.27,
  excess: -1.7,
};
const USUAL_FILES = 12;

/** The commits whose files are most like those that the request will need, best first. */
export function candidatesFor(request: Request): Candidate[] {
  const { log, terms, likelihoods } = request;
  const chores = CHORES.split(" ").filter((word) => !terms.has(hashesOf(word)[0]!));
  const unfit = new Set([...[...revertedBy(log)].flat(2), ...commitsSaying(log, chores.join(" "))]);
  const scoreOf = scorer(request);

  const odds = new Float32Array(log.history.count);
  const { starts, files } = log.past;
  for (let commit = 0; commit < odds.length; commit++) {
    let isNear = false;
    for (let at = starts[commit]!; at < starts[commit + 1]!; at++)
      isNear ||= likelihoods[files[at]!]! > 0;
    if (isNear && starts[commit + 1]! - starts[commit]! > 1 && !unfit.has(commit))
      odds[commit] = Math.exp(scoreOf(commit));
  }
  return best(odds, MAX_CANDIDATES).map((commit) => ({
    commit,
    files: new Set(touchedBy(log.past, commit)),
    score: Math.log(odds[commit]!),
  }));
}

function scorer(request: Request): (commit: number) => number {
  const { log, ranking, likelihoods, shares, additions } = request;
  const { roles } = log.corpus.index;
  const mostAlike = Math.max(...ranking.alike) || 1;
  const listed = ranking.files.filter(({ file }) => likelihoods[file]! > 0);
  const byPlace = new Map(listed.map(({ file }, place) => [file, 1 / (place + 2)]));
  const total = [...byPlace.values()].reduce((sum, worth) => sum + worth, 0);

  return (commit) => {
    const files = touchedBy(log.past, commit);
    const layers = new Set<string | undefined>();
    let [recall, hits, likelihood, code, translations] = [0, 0, 0, 1, 0];
    for (const file of files) {
      layers.add(roles[file]);
      recall += (byPlace.get(file) ?? 0) / total;
      likelihood += likelihoods[file]!;
      if (roles[file] === "translation") translations++;
      if (!log.corpus.isCode[file] && roles[file] !== "labels") continue;
      code++;
      if (byPlace.has(file)) hits++;
    }
    const size = files.length - Math.max(0, translations - 1);
    return (
      WEIGHTS.recall * recall +
      (WEIGHTS.listed * hits + WEIGHTS.precision * likelihood) / code +
      (WEIGHTS.alike * ranking.alike[commit]!) / mostAlike +
      WEIGHTS.subject * shares[commit]! +
      (additions.has(commit) ? WEIGHTS.adds : 0) +
      WEIGHTS.layers * layers.size +
      (WEIGHTS.surviving * files.length) / runOf(log.history, commit, RUN.touched).length +
      WEIGHTS.age * Math.log(commit + 10) +
      WEIGHTS.excess * Math.max(0, Math.log(size / USUAL_FILES))
    );
  };
}

export function sharedFiles(a: Candidate, b: Candidate): number {
  let shared = 0;
  for (const file of a.files) if (b.files.has(file)) shared++;
  return shared;
}

/** From 0 to 1: the share of the larger commit's files that both changed. */
export function likenessOf(a: Candidate, b: Candidate): number {
  return sharedFiles(a, b) / Math.max(a.files.size, b.files.size);
}
