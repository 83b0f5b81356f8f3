/** Finds a word, a phrase or a name in text. The index can't: its terms are stemmed, and ignore punctuation. */

/** Gives the offset of each match. */
export type Matcher = (text: string) => Generator<number>;

const NAME = /[\p{Ll}\d]\p{Lu}|\p{Lu}{2}\p{Ll}{2}|[^\p{L}\p{M}\p{N}\s]/u;
const BETWEEN_PARTS = /[^\p{L}\p{M}\p{N}]+|(?<=[\p{Ll}\d])(?=\p{Lu})/u;
const MIN_STEM = 4;

/**
 * A name, such as `EntryLanguage` or `request/count`, must stand whole and letter for letter.
 * Plain words match in any case, and also as part of a name: "polly" is in `PollyClient`.
 */
export function exactMatcher(wording: string): Matcher {
  const source = escaped(wording.trim()).replaceAll(/\s+/g, String.raw`\s+`);
  return NAME.test(wording)
    ? matcher(new RegExp(source, "g"), isEdgeOfName)
    : matcher(new RegExp(source, "gi"), isEdgeOfWord);
}

/** In any case, however its parts are joined, and for plain words also with another ending. */
export function looseMatcher(wording: string): Matcher {
  return matcher(loosePattern(wording), isEdgeOfWord);
}

export function loosePattern(wording: string): RegExp {
  const parts = wording.split(BETWEEN_PARTS).filter(Boolean);
  const source = NAME.test(wording)
    ? parts.join("[_./-]?")
    : [...parts.slice(0, -1), inflected(parts.at(-1) ?? "")].join("[ _.-]?");
  return new RegExp(parts.length > 0 ? source : "(?!)", "gi");
}

function inflected(word: string): string {
  const stems = [
    word.replace(/ies$/i, "y"),
    word.replace(/y$/i, "ies"),
    word.replace(/(?:s|(?<=e)d)$/i, ""),
    word.replace(/(?:ed|ing|(?<=[sxh])es)$/i, ""),
  ].filter((stem) => stem.length >= MIN_STEM);
  const endings = word.length >= MIN_STEM ? "(?:ing|e?[sd])?" : "s?";
  return `(?:${[...new Set([word, ...stems])].join("|")})${endings}`;
}

function matcher(pattern: RegExp, isEdge: (before: string, after: string) => boolean): Matcher {
  return function* (text) {
    const isEdgeAt = (at: number): boolean => isEdge(text[at - 1] ?? "", text.slice(at, at + 2));
    for (const { 0: found, index } of text.matchAll(pattern))
      if (isEdgeAt(index) && isEdgeAt(index + found.length)) yield index;
  };
}

function isEdgeOfName(before: string, after: string): boolean {
  return !/\w/.test(before) || !/^\w/.test(after);
}

/** Scripts without capitals, such as Chinese, have an edge everywhere. */
function isEdgeOfWord(before: string, after: string): boolean {
  if (/\p{Ll}/u.test(before)) return !/^\p{Ll}/u.test(after);
  return !/\p{Lu}/u.test(before) || !/^\p{LC}/u.test(after) || /^\p{Lu}\p{Ll}/u.test(after);
}

/** A regular expression's source that matches just this text. */
export function escaped(text: string): string {
  return text.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
}

/** The lines of the first few matches, counted from 1. */
export function linesMatching(matches: Matcher, text: string, limit: number): number[] {
  const lines = new Set<number>();
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const offset of matches(text)) {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    if (lines.add(line).size === limit) break;
  }
  return [...lines];
}
