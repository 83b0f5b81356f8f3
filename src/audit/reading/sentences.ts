import type { Block } from "./blocks.ts";
import { type Reference, referencesIn } from "./references.ts";
import { type Mark, type Meaning, meaningOf, wordsIn } from "./words.ts";

export interface Token extends Meaning {
  /** Empty for a reference. */
  word: string;
  reference?: Reference;
  line: number;
}

export interface Sentence {
  block: Block;
  tokens: Token[];
  /** As it is written, without a task's number and tags. */
  text: string;
}

/** `T012 [P] [US1]`, `1.2`, `Step 3:`, `(P)`. */
const NUMBERING =
  /^(?:[\s*_]{0,4}(?:(?:step|task|phase|part|unit) \d[\w.]{0,6}|[A-Z]{0,3}-?\d[\d.]{0,8}[a-z]?(?=[\s.:)*])|\[(?:P\??|[A-Z]{1,3}-?\d+)\]|\(P\))[.:)]?\**(?:\s[-–—])?){1,6}/i;
/** No real sentence is longer, and the rules scan the whole sentence for each reference. */
const MAX_TOKENS = 200;

export function sentencesOf(block: Block): Sentence[] {
  const { text } = block;
  const sentences: Sentence[] = [];
  let tokens: Token[] = [];
  let start = NUMBERING.exec(text)?.[0].length ?? 0;
  let [line, lineEnd] = [block.line, text.indexOf("\n")];

  function lineAt(offset: number): number {
    for (; lineEnd >= 0 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    return line;
  }

  function close(end: number): void {
    if (tokens.length > 0) sentences.push({ block, tokens, text: text.slice(start, end).trim() });
    [tokens, start] = [[], end + 1];
  }

  function addWords(from: number, to: number): void {
    for (const { word, offset } of wordsIn(text.slice(from, to))) {
      const isFull = tokens.length >= MAX_TOKENS;
      if (isFull || (word === "." && block.kind !== "row")) close(from + offset);
      else tokens.push({ ...meaningOf(word), word, line: lineAt(from + offset) });
    }
  }

  let done = start;
  for (const { reference, start: from, end } of referencesIn(text)) {
    if (from < done) continue;
    addWords(done, from);
    if (tokens.length >= MAX_TOKENS) close(from - 1);
    tokens.push({ word: "", marks: [], reference, line: lineAt(from) });
    done = end;
  }
  addWords(done, text.length);
  close(text.length);
  return sentences;
}

export function is(token: Token | undefined, ...marks: Mark[]): boolean {
  return token !== undefined && marks.some((mark) => token.marks.includes(mark));
}

export function isPreposition(token: Token | undefined): boolean {
  return is(token, "in", "to", "from", "link");
}

export function isPunctuation(token: Token | undefined): boolean {
  return token !== undefined && /^[.,;:()|/—→=]$/.test(token.word);
}
