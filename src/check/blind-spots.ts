import { termsOf, WORD } from "../base/text/terms.ts";
import { absentWords } from "../code/repo/absent-words.ts";
import type { Role } from "../code/repo/role.ts";
import { isHidden, type Unread } from "../code/repo/unread.ts";
import { type Corpus, filesWith, rarity } from "../find/corpus.ts";
import type { Ranking } from "../find/rank.ts";
import { wordsOf } from "./intent-words.ts";

const MAX_UNMATCHED = 24;
const MAX_UNREAD = 6;

/** A word in one of these does not show that the project's code knows of it. */
const NOT_OUR_CODE = new Set<Role | undefined>(["plan", "vendored", "generated"]);

/** Any one of these terms shows a wording to be there. */
export function termsSought(wording: string): number[] {
  const terms = termsOf(wording.trim().replaceAll(/\s+/g, "_"));
  const whole = terms.findLast(({ kind }) => kind !== WORD);
  // Text without spaces has no whole. Any two characters of it may be the word that matters.
  return (whole ? [whole] : terms).map(({ hash }) => hash);
}

/** The files that hold a word, an identifier or a phrase, in any inflection or spelling of its case. */
export function filesMentioning(corpus: Corpus, wording: string): number[] {
  const holders = (hash: number): readonly number[] =>
    (["body", "file", "folder"] as const).flatMap((field) => filesWith(corpus, field, hash));
  const files = termsSought(wording).flatMap(holders);
  return [...new Set(files)].filter((file) => !NOT_OUR_CODE.has(corpus.index.roles[file]));
}

/** The intent's words that are nowhere in the files that were searched. */
export async function unmatchedTerms({ corpus, query }: Ranking): Promise<string[]> {
  const isUnknownToIndex = (word: string): boolean => {
    const parts = termsOf(word).filter(({ kind }) => kind === WORD);
    // The index holds a long name as a whole, so a part of one is known only by its pairs.
    const pairs = termsOf(word).filter(({ kind, text }) => kind !== WORD && text !== word);
    const mayBeInsideAnother =
      parts.length > 2 &&
      pairs.slice(0, 2).every(({ text }) => filesMentioning(corpus, text).length > 0);
    return parts.length > 0 && !mayBeInsideAnother && filesMentioning(corpus, word).length === 0;
  };
  const suspects = wordsOf(query.text).filter(isUnknownToIndex).slice(0, MAX_UNMATCHED);

  // The index can't see into `smtplib`, so the text has the last word.
  const { snapshot, roles } = corpus.index;
  const files = snapshot.files.filter((_, file) => !NOT_OUR_CODE.has(roles[file]));
  return absentWords(snapshot, files, suspects);
}

/** The unread files and folders whose paths suit the intent. Hidden files are never named. */
export function suitedButUnread({ corpus, query }: Ranking): Unread[] {
  const wanted = new Set(
    [...query.inTitle.words, ...query.inTitle.phrases].map(({ hash }) => hash),
  );
  const suited = corpus.index.unread.flatMap((file) => {
    if (isHidden(file) || file.reason === "output_folder") return [];
    const hitsIn = (text: string): number[] =>
      [...new Set(termsOf(text).map(({ hash }) => hash))].filter((hash) => wanted.has(hash));
    const hits = hitsIn(file.path);
    // Pictures and fonts are legion, and one word of a name is no sign that one matters.
    const isSuited =
      file.reason === "binary"
        ? hitsIn(file.path.slice(file.path.lastIndexOf("/") + 1)).length >=
          Math.min(2, query.inTitle.words.length)
        : hits.length > 0;
    const score = hits.reduce((sum, hash) => sum + rarity(corpus, "body", hash), 0);
    return isSuited && hits.length > 0 ? [{ file, score }] : [];
  });
  return suited
    .toSorted((a, b) => b.score - a.score)
    .slice(0, MAX_UNREAD)
    .map(({ file }) => file);
}
