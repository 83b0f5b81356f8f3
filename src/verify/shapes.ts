import type { Citation } from "../code/citations/citation.ts";
import { definedOn } from "../code/languages/definitions.ts";
import { definitionExtents } from "../code/languages/extent.ts";

/** A definition, reduced to what a copy keeps when its own names are changed. */
export interface Shape {
  name: string;
  /** Of its first lines. */
  citation: Citation;
  end: number;
  text: string;
  runs: Set<string>;
}

/** Anything shorter is alike by chance: a getter, a re-export, a one-line wrapper. */
const MIN_TOKENS = 28;
const RUN = 4;
const QUOTED_LINES = 12;

const COMMENT = /^\s*(?:\/\/|\/\*|\*|#|--)/;
const TOKEN = /[\p{L}_$][\p{L}\p{N}_$]*|\d+|\S/gu;
const KEYWORDS = new Set(
  `if else elif unless for while in of do end return yield await async try catch except finally throw
  raise new not and or is switch case match when break continue true false null nil none self this`.split(
    /\s+/,
  ),
);

export function shapesIn(path: string, lines: readonly string[]): Shape[] {
  return definitionExtents(path, lines).flatMap(({ head, end }) => {
    const name = definedOn(path, lines[head - 1]!) ?? "";
    const own = lines.slice(head - 1, end);
    const text = own.filter((line) => !COMMENT.test(line)).join("\n");
    const tokens = withoutOwnNames(text.match(TOKEN) ?? [], name);
    if (tokens.length < MIN_TOKENS) return [];

    const quoted = own.slice(0, QUOTED_LINES);
    const citation = { path, start: head, end: head + quoted.length - 1, quote: quoted.join("\n") };
    const runs = tokens.slice(RUN - 1).map((_, at) => tokens.slice(at, at + RUN).join(" "));
    return [{ name, citation, end, text, runs: new Set(runs) }];
  });
}

/** From 0 to 1: the share of their runs of tokens that two definitions have in common. */
export function likeness(a: Shape, b: Shape): number {
  let shared = 0;
  for (const run of a.runs) if (b.runs.has(run)) shared++;
  return (2 * shared) / (a.runs.size + b.runs.size);
}

/** What it calls and which members it uses say what it does. Its variables could have any name. */
function withoutOwnNames(tokens: string[], name: string): string[] {
  let quote: string | undefined;
  return tokens.map((token, at) => {
    if (/^["'`]$/.test(token) && tokens[at - 1] !== "\\")
      quote = quote === undefined ? token : quote === token ? undefined : quote;
    const isWord = /^[\p{L}_$]/u.test(token) && !KEYWORDS.has(token.toLowerCase());
    const isTelling =
      quote !== undefined ||
      /^[.>]$/.test(tokens[at - 1] ?? "") ||
      /^[(]$/.test(tokens[at + 1] ?? "") ||
      /^\p{Lu}/u.test(token);
    return token === name || (isWord && !isTelling) ? "_" : token;
  });
}
