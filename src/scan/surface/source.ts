import { remembered } from "../../base/lists.ts";
import { lineFinder } from "../../base/text/lines.ts";

/** A file that may declare something. */
export interface Source {
  path: string;
  text: string;
  /** The text with its comments blanked out, whole and in lines. */
  code: string;
  lines: string[];
}

export function sourceOf(path: string, text: string, code: string): Source {
  return { path, text, code, lines: code.split("\n") };
}

/** What is worked out once for each file. */
export function perFile<Value>(make: (file: Source) => Value): (file: Source) => Value {
  const known = new WeakMap<Source, Value>();
  return (file) => remembered(known, file, () => make(file));
}

/** Without it, each link of a long chain would walk the whole chain. */
const startsIn = perFile(() => new Map<number, number>());

const linesIn = perFile(({ code }) => lineFinder(code));

export const indentOf = (text: string): number => text.search(/\S/);

/** Counted from 0. */
export function lineAt(file: Source, offset: number): number {
  return linesIn(file)(offset) - 1;
}

/** The first line of the statement that a line belongs to, by the way that formatters break lines. */
export function statementAt(file: Source, line: number): number {
  const [{ lines }, starts] = [file, startsIn(file)];
  const above = (from: number, depth: number): number => {
    let at = from - 1;
    while (at >= 0 && (indentOf(lines[at]!) < 0 || indentOf(lines[at]!) > depth)) at--;
    return at;
  };
  const goesOn = (at: number): boolean =>
    /^\s*(?:[.)\]}>]|->)/.test(lines[at]!) || /[([,=]\s*$/.test(lines[above(at, Infinity)] ?? "");
  let start = line;
  while (!starts.has(start) && goesOn(start)) {
    const next = above(start, indentOf(lines[start]!));
    if (next < 0) break;
    start = next;
  }
  return remembered(starts, line, () => starts.get(start) ?? start);
}

/** The offset of the parenthesis that closes the first one from `offset` on. */
export function endOfCall(code: string, offset: number): number {
  const marks = /"[^"\n]*"|'[^'\n]*'|[()]/g;
  marks.lastIndex = offset;
  for (let depth = 0, mark = marks.exec(code); mark; mark = marks.exec(code)) {
    if (mark[0] === "(") depth++;
    else if (mark[0] === ")" && --depth <= 0) return mark.index;
  }
  return code.length;
}

const openersIn = perFile(({ lines }) => {
  const [indents, open]: [number[], number[]] = [lines.map(indentOf), []];
  return indents.map((indent, at) => {
    if (indent < 0) return -1;
    while (open.length > 0 && indents[open.at(-1)!]! >= indent) open.pop();
    open.push(at);
    return open.at(-2) ?? -1;
  });
});

/** The nearest line above that is indented less, or -1. */
export function openerOf(file: Source, line: number): number {
  return openersIn(file)[line] ?? -1;
}

const outermostIn = perFile(({ lines }) => {
  let first = -1;
  return lines.map((text, at) => (/^[\w@]/.test(text) ? (first = at) : first));
});

/** The first line of the top-level definition that holds a line. */
export function outermostAt(file: Source, line: number): number {
  return outermostIn(file)[line] ?? -1;
}
