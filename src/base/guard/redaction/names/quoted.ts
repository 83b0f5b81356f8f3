// String literals, in the forms that most languages share.

import { endOfMatch, lineBefore, matchesAt, regex, type Span } from "../scanning.ts";

/** An optional prefix, as in `b"…"` or `@"…"`, and a quote. In JSON inside a string it is `\"`. */
const OPENING = /(?:[bBrRuUfLN]{1,2}#?|@|<<)?("""|'''|\\"|["'`“‘])/y;

/** What lies between two quotes. Only triple quotes run on past the end of the line. */
const CONTENTS: Record<string, RegExp> = {
  '"': /(?:[^"\\\n]+|\\.?)*/y,
  "'": /(?:[^'\\\n]+|\\.?|''(?=\w))*/y,
  "`": /[^`\n]*/y,
  "“": /[^“”\n]*/y,
  "‘": /[^‘’\n]*/y,
  '\\"': /(?:[^"\\\n]+|\\[^"\n])*/y,
  '"""': /[^]*?(?="""|$)/y,
  "'''": /[^]*?(?='''|$)/y,
};

/** From one literal's closing quote to the next part of the same value. */
const JOINT = regex(
  "y",
)`["'](?: ?[+.]\s{0,80}|\s{1,80}[+.] ?| ?\\?\n {1,80})(?=["'][^"'\s]{8,}["'](?!:| =))`;
/** What follows a string in code, and so does not begin a value. */
const AFTER_STRING = /[\s),;+.%}\]>]|$/y;
const COMMENT = /^\s*(?:\*|--)|(?:^|\s)(?:#|\/\/|\/\*)/;

/** The contents of the literal that opens at `at`. */
export function quotedAt(text: string, at: number): Span | undefined {
  OPENING.lastIndex = at;
  const quote = OPENING.exec(text)?.[1] ?? "";
  const contents = CONTENTS[quote];
  if (!contents) return;

  const start = OPENING.lastIndex;
  // In `prompt("Password: ")`, the quote after the name closes a string.
  const closes =
    matchesAt(AFTER_STRING, text, start) && (quote === "`" || openQuoteAt(text, at) === quote[0]);
  if (closes) return { start: at, end: at };
  return { start, end: endOfMatch(contents, text, start) ?? start };
}

const HEREDOC = /(?:\$\(cat )?<<[<~-]? ?["']?([A-Z]{2,20})["']?[\w.]{0,20}\n/y;
/** Go and JavaScript: a raw string that opens at the end of a line. */
const RAW_STRING = /(?<== )(`)\n/y;
const MAX_HEREDOC = 8000;

/** The lines of the heredoc that opens at `at`. */
export function heredocAt(text: string, at: number): Span | undefined {
  for (const opening of [HEREDOC, RAW_STRING]) {
    opening.lastIndex = at;
    const marker = opening.exec(text)?.[1];
    if (marker === undefined) continue;
    const start = opening.lastIndex;
    const body = text.slice(start, start + MAX_HEREDOC).split(marker, 1)[0]!;
    return {
      start: start + body.length - body.trimStart().length,
      end: start + body.trimEnd().length,
    };
  }
}

/** The literals that are joined on to `first`, as long values are. */
export function continuationsOf(text: string, first: Span): Span[] {
  const parts: Span[] = [];
  for (let part: Span | undefined = first; part;) {
    const next = endOfMatch(JOINT, text, part.end);
    part = next === undefined ? undefined : quotedAt(text, next);
    if (part) parts.push(part);
  }
  return parts;
}

/** Whether `at` lies in a string or a comment, as far as its own line can tell. */
export function isInText(text: string, at: number): boolean {
  return openQuoteAt(text, at) !== undefined || COMMENT.test(lineBefore(text, at));
}

function openQuoteAt(text: string, at: number): string | undefined {
  let open: string | undefined;
  for (const sign of lineBefore(text, at).match(/\\.|["'`]/g) ?? []) {
    if (sign === open) open = undefined;
    else if (sign.length === 1) open ??= sign;
  }
  return open;
}
