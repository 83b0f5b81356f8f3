import { posix } from "node:path";
import { RUN, runOf } from "../code/index/history.ts";
import { roleOf } from "../code/repo/role.ts";
import { type Candidate, likenessOf } from "./candidates.ts";
import type { Log } from "./log.ts";
import type { Request } from "./request.ts";
import { wordsOf } from "./words.ts";

/** How far the best of a series may trail the best candidate. Further, for a proper name. */
const MAX_LAG = { word: 1, name: 2.5 };
const MIN_LIKENESS = 0.5;
/** A subject with this share of the request's words is about the example that the request gives. */
const NAMES_IT = 0.5;

/**
 * A request that names something new, such as one more provider or format, is best served by the
 * commits that added the others: each created a module, named in its subject, beside the others',
 * and changed much the same files. Gives those commits, or nothing if there is no such series.
 */
export function seriesFor(request: Request, strong: Candidate[], all: Candidate[]): Candidate[] {
  const { log, newWords, newNames, shares } = request;
  if (newWords.length === 0) return [];
  const lag = newNames.length > 0 ? MAX_LAG.name : MAX_LAG.word;
  const homes = new Map(all.map((each) => [each, homesOfNewModules(log, each.commit)]));

  for (const first of strong.filter(({ score }) => score >= all[0]!.score - lag)) {
    const siblings = all.filter(
      (other) =>
        other !== first &&
        homes.get(other)!.some((home) => homes.get(first)!.includes(home)) &&
        likenessOf(first, other) >= MIN_LIKENESS,
    );
    const [closest] = siblings.toSorted((a, b) => likenessOf(first, b) - likenessOf(first, a));
    if (closest) return [first, closest, ...siblings];
    // "Like Redis" asks for the commit that added Redis, even if that is the only one of its kind.
    if (homes.get(first)!.length > 0 && shares[first.commit]! >= NAMES_IT) return [first];
  }
  return [];
}

/** The folders in which a commit created a file, or a folder of files, that its subject names. */
function homesOfNewModules(log: Log, commit: number): string[] {
  const subject = runOf(log.history, commit, RUN.subject);
  const isNamed = (path: string): boolean =>
    wordsOf(log, posix.parse(path).name).some(({ forms }) =>
      forms.some((hash) => subject.includes(hash >>> 0)),
    );
  return Array.from(runOf(log.history, commit, RUN.created))
    .flatMap((hash) => log.paths.today(commit, hash) ?? [])
    .filter((path) => ["source", "template"].includes(roleOf(path)))
    .flatMap((path) => [path, posix.dirname(path)].filter(isNamed))
    .map((path) => posix.dirname(path));
}
