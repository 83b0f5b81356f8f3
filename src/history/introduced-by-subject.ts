import { hashesIn } from "../code/repo/history/edits.ts";
import { touchedBy } from "../find/past-commits.ts";
import { best } from "../find/scores.ts";
import { entryWithFiles, type HistoryEntry } from "./entry.ts";
import { onlySeemsToBring } from "./introduced.ts";
import type { Log, PastChange, PastCommit } from "./log.ts";
import { statementOf } from "./message.ts";
import type { Request } from "./request.ts";
import { mainCodeIn, revertedBy } from "./takeouts.ts";
import { foundIn, hashesOf, shareIn, wordsOf } from "./words.ts";

const MAX_COMMITS = 6;
const LIKELY_FILE = 0.5;
/** The intent and the subject must each have this share of the other's words. */
const SAME_TOPIC = 0.4;
/** This share of the intent's words must be in the subject or in the code that the commit brought. */
const ALL_OF_IT = 0.9;
/** The subject must have each of these: support for JSON, or for version 2, is not support for YAML or 3. */
const NAME_OR_NUMBER = /(?<=\s\W?)\p{Lu}\p{L}+|\d+(?:\.\d+)*/gu;

/** With nothing cited: the first commit whose subject says that it adds what is asked, and which did. */
export async function introducedBySubject(request: Request): Promise<HistoryEntry[]> {
  const { log, title, newWords, shares, likelihoods, additions } = request;
  if (newWords.length > 0 || statementOf(title).action !== "other") return [];

  const undone = new Set([...revertedBy(log)].flat(2));
  const candidates = best(
    shares,
    MAX_COMMITS,
    (commit) =>
      shares[commit]! >= SAME_TOPIC &&
      additions.has(commit) &&
      !undone.has(commit) &&
      touchedBy(log.past, commit).some((file) => likelihoods[file]! >= LIKELY_FILE),
  );
  for (const commit of await log.read(candidates.toSorted((a, b) => b - a))) {
    if (saysIt(request, commit) && (await bringsIt(request, commit)))
      return [entryWithFiles("introduced", commit)];
  }
  return [];
}

function saysIt({ log, title, terms }: Request, { subject }: PastCommit): boolean {
  const { action, topic } = statementOf(subject);
  return (
    action === "other" &&
    shareIn(wordsOf(log, topic), terms) >= SAME_TOPIC &&
    (title.match(NAME_OR_NUMBER) ?? []).every((name) =>
      topic.toLowerCase().includes(name.toLowerCase()),
    )
  );
}

async function bringsIt(request: Request, commit: PastCommit): Promise<boolean> {
  const { log, words, likelihoodOf } = request;
  const likeliestFirst = commit.changes
    .filter(({ today, after }) => today && after)
    .toSorted((a, b) => likelihoodOf(b.today) - likelihoodOf(a.today));
  const brought = await lastingTerms(log, mainCodeIn(likeliestFirst));
  const asked = words.flatMap(({ forms }) => forms).filter((hash) => brought.has(hash));
  const said = hashesOf(commit.subject);
  const rarestSaid = foundIn(words, new Set(said))
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, 1);
  return (
    foundIn(rarestSaid, brought).length > 0 &&
    shareIn(words, new Set([...asked, ...said])) >= ALL_OF_IT &&
    !(await onlySeemsToBring(log, commit, asked))
  );
}

/** The terms that the changes brought into their files, and that those files still have. */
async function lastingTerms(log: Log, changes: PastChange[]): Promise<Set<number>> {
  const texts = await log.corpus.index.snapshot.read(changes.flatMap(({ today }) => today ?? []));
  return new Set(
    [...(await log.edits(changes))].flatMap(([{ today = "" }, { gained }]) => {
      const text = texts.get(today);
      const present = hashesIn(Buffer.from(typeof text === "string" ? text : ""));
      return gained.filter((hash) => present.has(hash));
    }),
  );
}
