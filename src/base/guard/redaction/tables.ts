// A column or a row headed `Password`: in Markdown and its like, in CSV, and in SQL's INSERT.

import { type Bar, highestBar, type SecretName, secretName } from "./names/secret-names.ts";
import { endOfMatch, matchesOf, type Span } from "./scanning.ts";
import type { Syntax } from "./syntax.ts";
import { isSecret } from "./values.ts";

interface Cell extends Span {
  text: string;
}

/** The first row is the heading. */
type Table = Cell[][];

const PIPE_TABLE = /^[^\n|]{0,80}\|.*(?:\n(?:[^\n|]{0,200}\|.*|[ \t]*\+[-=+]+$))+/gm;
const PIPE_CELL = /(?:^[ \t]*\||^|\|)((?:[^|\\]+|\\.?)*)/dg;
const CSV_CELL = /(?:^|[,;\t])("[^"]*"|[^,;\t]*)/dg;
const INSERT = /insert into [^\s(]{1,120}\s{0,40}\(([^()]{1,2000})\)\s{0,40}values/dgi;
const SQL_ROW = /\s{0,200},?\s{0,200}\((?:'[^']{0,2000}'|\([^()]{0,200}\)|[^'()]){1,2000}\)/y;
const SQL_CELL = /(?:^\s*,?\s*\(|^|,)((?:'[^']*'|\([^()]*\)|[^,'()])*)/dg;
const DECORATION = /^[\s*`"']*/;
const VALUE_HEADING = /^(?:default|value|example|default value)$/i;
const MAX_HEADING_WORDS = 3;

export function findTableSecrets(text: string, syntax: Syntax): Span[] {
  const pipeTables = syntax === "prose" ? matchesOf(PIPE_TABLE, text) : [];
  return [
    ...pipeTables.map((table) => rowsOf(table[0], table.index, PIPE_CELL)),
    ...(syntax === "table" ? [rowsOf(text, 0, CSV_CELL)] : []),
    ...matchesOf(INSERT, text).map((insert) => insertedRows(text, insert)),
  ].flatMap((table) => secretsIn(table, syntax));
}

function secretsIn([heading = [], ...rows]: Table, syntax: Syntax): Span[] {
  const columns = heading.map(nameIn);
  const valueColumn = heading.findIndex(({ text }) => VALUE_HEADING.test(text));
  const judge = (cell: Cell | undefined, name: SecretName | undefined, bar?: Bar): Span[] => {
    const isOneWord = cell !== undefined && /^\S{4,}$/.test(cell.text);
    const holdsSecret =
      isOneWord && name && isSecret(cell.text, name, highestBar(name.bar, bar), syntax);
    return holdsSecret ? [{ start: cell.start, end: cell.end }] : [];
  };
  return rows.flatMap((row) => [
    ...row.flatMap((cell, at) => judge(cell, columns[at])),
    // With no column of values, the cell beside a name may as well be its type.
    ...(valueColumn > 0
      ? judge(row[valueColumn], nameIn(row[0]))
      : judge(row[1], nameIn(row[0]), "long")),
  ]);
}

function nameIn(cell: Cell | undefined): SecretName | undefined {
  const isName = cell !== undefined && cell.text.split(" ").length <= MAX_HEADING_WORDS;
  const name = isName ? secretName(cell.text) : undefined;
  // A column headed `Token` may as well list a theme's or a grammar's.
  return name?.head === "token" && name.words.length === 1
    ? { ...name, bar: "password_like" }
    : name;
}

function rowsOf(table: string, offset: number, cell: RegExp): Table {
  return matchesOf(/.+/g, table).map((line) => cellsOf(line[0], offset + line.index, cell));
}

function insertedRows(text: string, insert: RegExpExecArray): Table {
  const rows = [cellsOf(insert[1]!, insert.indices![1]![0], SQL_CELL)];
  let at = insert.index + insert[0].length;
  for (let end; (end = endOfMatch(SQL_ROW, text, at)); at = end) {
    // Anything but a string is a parameter, a number or a call.
    const cells = cellsOf(text.slice(at, end), at, SQL_CELL);
    rows.push(cells.map((cell) => (text[cell.end] === "'" ? cell : { ...cell, text: "" })));
  }
  return rows;
}

/** Each without the spaces, quotes and Markdown around it. */
function cellsOf(row: string, offset: number, cell: RegExp): Cell[] {
  return Array.from(row.matchAll(cell), (match) => {
    const written = match[1]!;
    const lead = DECORATION.exec(written)![0];
    const marks = lead.trim().length;
    const text = written.slice(lead.length, Math.max(0, written.trimEnd().length - marks));
    const start = offset + match.indices![1]![0] + lead.length;
    return { start, end: start + text.length, text };
  });
}
