import type { Citation } from "./citation.ts";

/** Where a quote stands. `quote` holds the whole lines. */
export interface Place extends Omit<Citation, "path"> {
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

/** Scripts that are written without spaces have no word edges to keep to. */
const WORD_CHARACTER = /[\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u;
const MAX_WORD = 80;
/** How far a quote is widened on each side. Only minified code has lines that reach further. */
const MAX_WIDENING = 500;

/**
 * Finds a quote in a text, white space aside. `code` is that text with its comments blanked.
 * Of several occurrences it takes the nearest to line `near`, but one in a comment comes after those
 * in code, and one that cuts into a word, as `allow = true` does in `disallow = true`, comes last.
 */
export function locateQuote(
  text: string,
  quote: string,
  near: number,
  code = text,
): Place | undefined {
  let best: (Stretch & { start: number; cost: number }) | undefined;
  let line = 1;
  let counted = 0;
  for (const found of occurrences(text, quote)) {
    for (; counted < found.from; counted++) if (text[counted] === "\n") line++;
    const whole = toWordEdges(text, found);
    const isCut = whole.from < found.from || whole.to > found.to;
    const isComment = code.slice(found.from, found.to).trim() === "";
    const cost = Math.abs(line - near) + (Number(isComment) + 2 * Number(isCut)) * text.length;
    if (!best || cost < best.cost) best = { ...whole, start: line, cost };
  }
  if (!best) return undefined;

  const { from, to, start } = best;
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

function* occurrences(text: string, quote: string): Generator<Stretch> {
  const needle = squeezed(quote);
  const haystack = squeezed(text);
  if (needle === "" || !haystack.includes(needle)) return;

  const offsets = new Uint32Array(haystack.length);
  let filled = 0;
  for (const { 0: run, index } of text.matchAll(/\S+/g))
    for (let at = 0; at < run.length; at++) offsets[filled++] = index + at;

  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1))
    yield { from: offsets[at]!, to: offsets[at + needle.length - 1]! + 1 };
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
