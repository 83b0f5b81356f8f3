// The few tools that every finder of secrets is built from.

export const REDACTED = "[REDACTED]";

/** A stretch of text, from `start` up to but not including `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A template tag that builds a pattern from named ones: regex("y")`${QUOTE}?${GAP}=`. */
export function regex(flags = ""): (source: TemplateStringsArray, ...parts: RegExp[]) => RegExp {
  return (source, ...parts) =>
    new RegExp(String.raw(source, ...parts.map((part) => `(?:${part.source})`)), flags);
}

export function anyOf(patterns: readonly RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"), flags);
}

/** Where a sticky pattern's match at `at` ends, if it has one. */
export function endOfMatch(sticky: RegExp, text: string, at: number): number | undefined {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : undefined;
}

export function matchesAt(sticky: RegExp, text: string, at: number): boolean {
  return endOfMatch(sticky, text, at) !== undefined;
}

/** Like `matchAll`, without its copy of the pattern, which costs more than a short text does. */
export function matchesOf(global: RegExp, text: string): RegExpExecArray[] {
  const matches = [];
  global.lastIndex = 0;
  for (let match; (match = global.exec(text));) matches.push(match);
  return matches;
}

/** The last `length` characters of a match: all of it, unless told otherwise. */
export function spanOf(match: RegExpExecArray, length = match[0].length): Span {
  const end = match.index + match[0].length;
  return { start: end - length, end };
}

/** No rule looks further back than this, so that one enormous line stays cheap. */
const LOOK_BACK = 200;

export function lineBefore(text: string, at: number): string {
  const recent = text.slice(Math.max(0, at - LOOK_BACK), at);
  return recent.slice(recent.lastIndexOf("\n") + 1);
}
