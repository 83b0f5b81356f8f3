import type { Citation } from "./citation.ts";

export type Place = Omit<Citation, "path">;

/** Offsets in the text. `to` is not included. */
interface Stretch {
  from: number;
  to: number;
}

/** Scripts that are written without spaces have no word edges to keep to. */
const WORD_CHARACTER = /[\w\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u;
const MAX_WORD = 80;

/**
 * Finds a quote in a text, white space aside, and gives the text's own wording and lines.
 * Of several occurrences it takes the nearest to line `near`. One that cuts into a word comes last
 * and is given with the whole word, so that `disallow = true` never passes for `allow = true`.
 */
export function locateQuote(text: string, quote: string, near: number): Place | undefined {
  let best: (Stretch & { start: number; cost: number }) | undefined;
  let line = 1;
  let counted = 0;
  for (const found of occurrences(text, quote)) {
    for (; counted < found.from; counted++) if (text[counted] === "\n") line++;
    const whole = toWordEdges(text, found);
    const isCut = whole.from < found.from || whole.to > found.to;
    const cost = Math.abs(line - near) + (isCut ? text.length : 0);
    if (!best || cost < best.cost) best = { ...whole, start: line, cost };
  }
  if (!best) return undefined;

  const wording = text.slice(best.from, best.to);
  const end = best.start + wording.split("\n").length - 1;
  // The lines of a longer quote keep their shape only if the first has its indentation too.
  const before = text.slice(text.lastIndexOf("\n", best.from) + 1, best.from);
  const indent = end > best.start && before.trim() === "" ? before : "";
  return { start: best.start, end, quote: indent + wording };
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

function squeezed(text: string): string {
  return text.replaceAll(/\s+/g, "");
}
