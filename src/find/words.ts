import { termsOf, WORD } from "../base/text/terms.ts";
import { isFiller } from "./filler.ts";

/** The stems of a text's words, without stop words. */
export function wordsOf(text: string): Set<number> {
  const words = termsOf(text).filter((term) => term.kind === WORD && !isFiller(term.text));
  return new Set(words.map(({ hash }) => hash));
}

export function sharedWords(a: Set<number>, b: Set<number>): number {
  return [...a].filter((word) => b.has(word)).length;
}

export function isSameTitle(a: string, b: string): boolean {
  const bare = (title: string): string =>
    title
      .toLowerCase()
      .replaceAll(/[\s.`]+/g, " ")
      .trim();
  return bare(a) === bare(b);
}
