import { numberedLine, quotedPath } from "../base/guard/quoting.ts";
import { exactMatcher, linesMatching, looseMatcher, loosePattern } from "../base/text/matchers.ts";
import { counted, grouped, shortened } from "../base/text/phrases.ts";
import { termsOf } from "../base/text/terms.ts";
import { withoutComments } from "../code/languages/comments.ts";
import { filesMatching } from "../code/repo/files-matching.ts";
import { ownPath } from "../code/repo/full-path.ts";
import { type Corpus, pathOf } from "../find/corpus.ts";
import type { Ranking } from "../find/rank.ts";
import { filesMentioning, filesWithEveryPart, wholeTerm } from "./mentions.ts";

/** Where a word is in the code that was read. */
interface WordSearch {
  word: string;
  /** The files that have it as it was written, best first. */
  exact: number[];
  /** False if so many files might have it that not all were read. */
  isComplete: boolean;
  /** Those with only another spelling or inflection, as `entry.Language` is to `EntryLanguage`. */
  near: number[];
  /** Exact ones or, failing those, near ones. Without a line, it is the path that matches. */
  examples: Example[];
}

interface Example {
  path: string;
  line?: { number: number; text: string };
  spelling: string;
}

const MAX_READ = 1500;
const MAX_EXAMPLES = 2;
const MAX_LINE = 100;

/**
 * A count alone can't tell the feature from a coincidence, and a line can. So each word gets one,
 * unless `shown` has that word already.
 */
export function describeSearches(
  corpus: Corpus,
  searches: readonly WordSearch[],
  shown: string,
): string[] {
  return searches.flatMap((search) => [
    `- ${JSON.stringify(search.word)}: ${describeCounts(corpus, search)}`,
    ...(exactMatcher(search.word)(shown).next().done ? search.examples.slice(0, 1) : []).map(
      ({ path, line }) =>
        `  ${quotedPath(path)} ${line ? numberedLine(line.number, line.text) : "(in the path)"}`,
    ),
  ]);
}

function describeCounts(corpus: Corpus, { exact, isComplete, near, examples }: WordSearch): string {
  if (exact.length > 0) {
    const inCode = exact.filter((file) => corpus.isCode[file]).length;
    const share = inCode === exact.length ? "" : `, ${grouped(inCode)} of them code`;
    const others =
      isComplete && near.length > 0 ? `; another form in ${grouped(near.length)} more` : "";
    return `in ${isComplete ? "" : "at least "}${counted(exact.length, "file")}${share}${others}`;
  }
  const none = isComplete ? "in 0 files" : `in none of the ${grouped(MAX_READ)} likeliest files`;
  if (examples.length === 0) return none;
  const spellings = new Set(examples.map(({ spelling }) => JSON.stringify(spelling)));
  return `${none}. Only near it, such as ${[...spellings].join(" or ")}: ${counted(near.length, "file")}`;
}

export async function searchWords(
  { corpus, signals }: Ranking,
  words: readonly string[],
): Promise<WordSearch[]> {
  const { snapshot, roles } = corpus.index;
  const relevance = (file: number): number =>
    corpus.isCode[file]! + Number(roles[file] === "source");
  const bestFirst = (a: number, b: number): number =>
    relevance(b) - relevance(a) || signals.text[b]! - signals.text[a]! || a - b;

  const searches = words.map((word) => {
    const alike = filesMentioning(corpus, word).toSorted(bestFirst);
    const candidates = [...new Set([...alike, ...filesWithEveryPart(corpus, word)])];
    const read = candidates.toSorted(bestFirst).slice(0, MAX_READ);
    const files = read.map((file) => snapshot.files[file]!);
    const isComplete = read.length === candidates.length;
    return { word, alike, read, isComplete, files, matches: exactMatcher(word) };
  });
  // The index has pairs of words and whole names, so it misses three words inside a longer name.
  const loose = searches.map(({ word, files }) => ({ files, matches: looseMatcher(word) }));
  const matching = await filesMatching(snapshot, [...searches, ...loose]);
  const looselyMatching = matching.slice(searches.length);

  const counts = searches.map(({ word, alike, read, isComplete, matches }, at) => {
    const has = (path: string): boolean =>
      matching[at]!.has(path) || !matches(ownPath(snapshot, path)).next().done;
    const exact = read.filter((file) => has(pathOf(corpus, file)));
    const isExact = new Set(exact);
    const inside = read.filter((file) => looselyMatching[at]!.has(pathOf(corpus, file)));
    const near = [...new Set([...alike, ...inside])].filter((file) => !isExact.has(file));
    const shown = (exact.length > 0 ? exact : near).slice(0, MAX_EXAMPLES);
    return { word, exact, isComplete, near, paths: shown.map((file) => pathOf(corpus, file)) };
  });
  const texts = await snapshot.read(counts.flatMap(({ paths }) => paths));

  return counts.map(({ paths, ...search }) => {
    const exampleIn = search.exact.length > 0 ? exactExample : nearExample;
    const examples = paths.flatMap((path) => {
      const text = texts.get(path);
      return (typeof text === "string" && exampleIn(search.word, path, text)) || [];
    });
    // A word that redaction takes out is a secret, and a count would confirm a guess at it.
    return examples.length > 0
      ? { ...search, examples }
      : { ...search, exact: [], near: [], examples };
  });
}

/** A line of code says more than a comment does. */
function exactExample(word: string, path: string, text: string): Example | undefined {
  const matches = exactMatcher(word);
  const [number = linesMatching(matches, text, 1)[0]] = linesMatching(
    matches,
    withoutComments(path, text),
    1,
  );
  if (number !== undefined) return { path, line: lineAt(text, number), spelling: word };
  return matches(path).next().done ? undefined : { path, spelling: word };
}

function nearExample(word: string, path: string, text: string): Example | undefined {
  const [sought, pattern] = [wholeTerm(word), loosePattern(word)];
  function spellingIn(line: string): string | undefined {
    const term =
      termsOf(line).find(({ hash }) => hash === sought)?.text ?? line.match(pattern)?.[0];
    // The word may be only a part of a longer name, and then that name is what is near it.
    return term && (line.match(/\w+/g)?.find((name) => name.includes(term)) ?? term);
  }
  for (const searched of [withoutComments(path, text), text]) {
    for (const [at, line] of searched.split("\n").entries()) {
      const spelling = spellingIn(line);
      if (spelling !== undefined) return { path, line: lineAt(text, at + 1), spelling };
    }
  }
  const spelling = spellingIn(path);
  return spelling === undefined ? undefined : { path, spelling };
}

function lineAt(text: string, number: number): Example["line"] {
  return { number, text: shortened(text.split("\n", number).at(-1)!.trim(), MAX_LINE) };
}
