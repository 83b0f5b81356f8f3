import type { Citation } from "./citation.ts";

/** Where a quote was found. `quote` holds the whole lines. */
export interface QuoteMatch extends Omit<Citation, "path"> {
  /** The part of those lines that was quoted, in the file's own wording. */
  matched: string;
  /** The same, with its comments blanked. */
  code: string;
}

/** Offsets in the text. `to` is not included. */
interface Stretch {
  from: number;
  to: number;
}

interface Match extends Stretch {
  start: number;
  cost: number;
}

export type QuoteLocator = (quote: string, near: number) => QuoteMatch | undefined;

/** Lists only scripts that put spaces between words. The others have no word boundaries to respect. */
const WORD_CHARACTER = /[\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u;
const MAX_WORD = 80;
/** How far a quote is widened on each side. Only minified code has lines that reach further. */
const MAX_WIDENING = 500;

/**
 * Reads a text once, and gives the function that finds a quote in it, white space aside. `code` is that text with its comments blanked.
 * Of several occurrences it takes the nearest to line `near`, but one in a comment comes after those
 * in code, and one that cuts into a word, as `allow = true` does in `disallow = true`, comes last.
 */
export function quoteLocator(text: string, code = text): QuoteLocator {
  const haystack = squeezed(text);
  // For each character of the haystack: where it is in the text, and on which line.
  const offsets = new Uint32Array(haystack.length);
  const lines = new Uint32Array(haystack.length);
  // For each line, from 1: where it starts in the haystack.
  const lineStarts = [0, 0];
  let filled = 0;
  for (const { 0: run, index } of text.matchAll(/\S+|\n/g)) {
    if (run === "\n") lineStarts.push(filled);
    else
      for (let at = 0; at < run.length; at++, filled++) {
        offsets[filled] = index + at;
        lines[filled] = lineStarts.length - 1;
      }
  }

  function bestWithin(from: number, to: number, needle: string, near: number): Match | undefined {
    const part = haystack.slice(from, to);
    let best: Match | undefined;
    for (let at = part.indexOf(needle); at >= 0; at = part.indexOf(needle, at + 1)) {
      const first = from + at;
      const found = { from: offsets[first]!, to: offsets[first + needle.length - 1]! + 1 };
      const whole = toWordEdges(text, found);
      const isCut = whole.from < found.from || whole.to > found.to;
      const isComment = code.slice(found.from, found.to).trim() === "";
      const start = lines[first]!;
      const cost = Math.abs(start - near) + (Number(isComment) + 2 * Number(isCut)) * text.length;
      if (!best || cost < best.cost) best = { ...whole, start, cost };
    }
    return best;
  }

  return (quote, near) => {
    const needle = squeezed(quote);
    if (needle === "") return undefined;
    // Most quotes are where they are said to be, and then the rest of the file need not be searched.
    const lineEnd = lineStarts[near + 1] ?? haystack.length;
    const there = bestWithin(lineStarts[near] ?? lineEnd, lineEnd + needle.length, needle, near);
    const best = there?.cost === 0 ? there : bestWithin(0, haystack.length, needle, near);
    return best && placeOf(best, text, code);
  };
}

export function locateQuote(
  text: string,
  quote: string,
  near: number,
  code = text,
): QuoteMatch | undefined {
  return quoteLocator(text, code)(quote, near);
}

function placeOf({ from, to, start }: Match, text: string, code: string): QuoteMatch {
  const matched = text.slice(from, to);
  const end = start + matched.split("\n").length - 1;
  const before = text
    .slice(Math.max(0, from - MAX_WIDENING), from)
    .split("\n")
    .at(-1)!;
  const after = text.slice(to, to + MAX_WIDENING).split("\n")[0]!;
  const lines = (before + matched + after).trimEnd();
  // Several lines keep their shape only if the first has its indentation too.
  const shown = end > start ? lines : lines.trimStart();
  return { start, end, quote: shown, matched, code: code.slice(from, to) };
}

function toWordEdges(text: string, found: Stretch): Stretch {
  const isInsideWord = (at: number): boolean =>
    WORD_CHARACTER.test(text[at - 1] ?? "") && WORD_CHARACTER.test(text[at] ?? "");
  let { from, to } = found;
  while (found.from - from < MAX_WORD && isInsideWord(from)) from--;
  while (to - found.to < MAX_WORD && isInsideWord(to)) to++;
  return { from, to };
}

export function squeezed(text: string): string {
  return text.replaceAll(/\s+/g, "");
}
