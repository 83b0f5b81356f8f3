import { printable } from "../base/text/printable.ts";

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;

export type Paint = (text: string) => string;

/**
 * Styles are written as random marks, which become colour codes only at printing. That lets one place strip
 * control codes from all output, without each caller having to remember.
 */
const MARK = `\ufdd0${Math.random().toString(36).slice(2, 8)}`;
const MARKED = new RegExp(`${MARK}(\\d+);`, "g");

function paint(name: keyof typeof CODES): Paint {
  const [on, off] = CODES[name];
  return (text) => `${MARK}${on};${text}${MARK}${off};`;
}

export const bold = paint("bold");
export const dim = paint("dim");
export const red = paint("red");
export const green = paint("green");
export const yellow = paint("yellow");
export const cyan = paint("cyan");

/** `path:line`, which terminals and editors open on a click. Not all of them take a range. */
export function place(path: string, line?: number): string {
  return cyan(path.replaceAll("\n", "\\n") + (line === undefined ? "" : `:${line}`));
}

export function render(styled: string, { colour }: { colour: boolean }): string {
  return printable(styled).replaceAll(MARKED, colour ? "\x1b[$1m" : "");
}

function widthOf(styled: string): number {
  return styled.replaceAll(MARKED, "").length;
}

/** Breaks prose into lines. The first begins with `lead`, and the others stand under its end. */
export function wrap(lead: string, text: string, columns: number): string {
  const indent = " ".repeat(widthOf(lead));
  const lines = [""];
  for (const word of text.trim().split(/\s+/)) {
    const line = lines.at(-1)!;
    if (line !== "" && indent.length + widthOf(line) + 1 + widthOf(word) > columns)
      lines.push(word);
    else lines[lines.length - 1] = line === "" ? word : `${line} ${word}`;
  }
  return lead + lines.join(`\n${indent}`);
}

/** Pads every column but the last to the width of its widest cell. */
export function table(rows: readonly (readonly string[])[], indent = ""): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => widthOf(row[column] ?? ""))),
  );
  return rows.map(
    (row) =>
      indent +
      row
        .map((cell, column) => cell + " ".repeat(widths[column]! - widthOf(cell)))
        .join("  ")
        .trimEnd(),
  );
}
