import { RUN, runOf } from "../code/index/history.ts";
import { type Edit, hashesIn } from "../code/repo/history/edits.ts";
import { spreadOf } from "../find/corpus.ts";
import { touchedBy } from "../find/past-commits.ts";
import { best } from "../find/scores.ts";
import type { Log, PastChange, PastCommit } from "./log.ts";
import { statementOf } from "./message.ts";
import { revertedBy, type Takeout } from "./takeouts.ts";
import { sharesBySubject, wordsOf } from "./words.ts";

/** With this share of its lost terms and lines in the same files again, the code is back. */
const BACK_IN_CODE = 0.5;
/** A later subject with this share of the topic's words is about the same thing. */
const SAME_TOPIC = 0.75;
const MAX_LATER = 8;

/** Whether what a commit took out is there again, so that naming the commit would mislead. */
export async function isBack(log: Log, takeout: Takeout): Promise<boolean> {
  const edits = await log.edits(takeout.changes);
  return (
    (takeout.kind === "removed" && !isGone(log, takeout, edits)) ||
    (await isCodeBack(log, edits)) ||
    (await wasPutBack(log, takeout))
  );
}

/** "Remove X" is a removal only if the code shrank, and now says less of X than was taken out. */
function isGone(log: Log, { commit, topics }: Takeout, edits: Map<PastChange, Edit>): boolean {
  if (edits.size === 0) return commit.changes.some(({ after, today }) => !after && !today);
  const all = [...edits.values()];
  const lostFrom = (hash: number): number => all.filter(({ lost }) => lost.includes(hash)).length;
  return (
    all.reduce((sum, { growth }) => sum + growth, 0) < 0 &&
    wordsOf(log, topics.join("\n"))
      .flatMap(({ forms }) => forms)
      .some((hash) => spreadOf(log.corpus, "body", hash) < lostFrom(hash))
  );
}

async function isCodeBack({ corpus }: Log, edits: Map<PastChange, Edit>): Promise<boolean> {
  const texts = await corpus.index.snapshot.read(
    [...edits.keys()].flatMap(({ today }) => today ?? []),
  );
  // What only moved to another file was not taken out.
  const moved = new Set([...edits.values()].flatMap(({ gained }) => gained));
  const areBack = [...edits].flatMap(([{ today = "" }, { lost }]) => {
    const text = texts.get(today);
    const present = hashesIn(Buffer.from(typeof text === "string" ? text : ""));
    return lost.filter((hash) => !moved.has(hash)).map((hash) => present.has(hash));
  });
  return areBack.length > 0 && areBack.filter(Boolean).length >= BACK_IN_CODE * areBack.length;
}

/** The latest commit on the same topic has the last word: it took the thing out, or put it back. */
async function wasPutBack(log: Log, takeout: Takeout): Promise<boolean> {
  const { commit, topics } = takeout;
  const reverted = revertedBy(log);
  const isUndone = (earlier: number): boolean =>
    [...reverted].some(([later, targets]) => targets.includes(earlier) && !isUndone(later));
  if (isUndone(commit.number)) return true;

  const shares = topics.map((topic) => sharesBySubject(log, wordsOf(log, topic)));
  const alike = shares.flatMap((each) =>
    best(each, MAX_LATER, (later) => later < commit.number && each[later]! >= SAME_TOPIC),
  );
  for (const later of await log.read([...new Set(alike)].toSorted((a, b) => a - b))) {
    const { action } = statementOf(later.subject);
    if (action === "reverts" || (action === "removes" && takeout.kind === "removed")) return false;
    if (action === "relands" || (!isUndone(later.number) && buildsAgain(log, later, commit)))
      return true;
  }
  return false;
}

/** A commit on the same topic builds it again if it adds code, or edits the code that was changed. */
function buildsAgain(log: Log, later: PastCommit, takeout: PastCommit): boolean {
  const { corpus, past, history } = log;
  const files = touchedBy(past, later.number).filter((file) => corpus.isCode[file]);
  const changed = touchedBy(past, takeout.number);
  return (
    files.some((file) => changed.includes(file)) ||
    (files.length > 0 && runOf(history, later.number, RUN.created).length > 0)
  );
}
