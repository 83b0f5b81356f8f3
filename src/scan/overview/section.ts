import { grouped } from "../../base/text/phrases.ts";

/** A part of the overview, for the terminal or for Markdown. A row's first cell is a path or a command. */
export interface Section {
  title: string;
  columns: string[];
  rows: string[][];
  /** Prose below the rows. */
  note: string;
}

/** `cut` is how many rows were missing already. */
export function section(
  title: string,
  columns: string[],
  all: string[][],
  { limit = all.length, cut = 0 } = {},
): Section {
  const rows = all.slice(0, limit);
  const more = all.length - rows.length + cut;
  return { title, columns, rows, note: more > 0 ? `And ${grouped(more)} more.` : "" };
}

export function listed(names: readonly string[], limit: number, cut = 0): string {
  const more = Math.max(0, names.length - limit) + cut;
  return names.slice(0, limit).join(", ") + (more > 0 ? ` and ${grouped(more)} more` : "");
}
