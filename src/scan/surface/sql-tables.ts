import { groupBy, ranked, uniqueBy } from "../../base/lists.ts";
import { type Declaring, declarationsIn, pattern } from "../../code/languages/declaring.ts";
import { blanked } from "../../code/languages/syntax/in-code.ts";
import { folderOf } from "../places.ts";
import type { Model } from "./listing.ts";
import { histories } from "./migration-order.ts";
import type { Source } from "./source.ts";

const NAME = String.raw`(?:\\?["\x60[])?\w+(?:\\?["\x60\]])?`;
const TABLE = String.raw`(?:${NAME}\.)?${NAME}`;
/** As Knex, Sequelize and Alembic name a table. */
const QUOTED = String.raw`["'](\w+)["']`;
const IF = String.raw`(?:IF\s+(?:NOT\s+)?EXISTS\s+)?`;
const statement = (source: RegExp): Declaring => ({
  files: /./,
  pattern: new RegExp(source, "gim"),
});

const DEFINED = String.raw`TABLE\s+${IF}(${TABLE})\s*(?:\(|(?:AS|LIKE|USING)\b)`;
const CREATE = statement(
  pattern`\bCREATE(?<!(?:not|\bto) CREATE)\s+(?:UNLOGGED\s+|VIRTUAL\s+)?${DEFINED}|\.create_?Table\(\s*${QUOTED}`,
);
const TEMPORARY = statement(pattern`\bCREATE\s+(?:\w+\s+)?TEMP(?:ORARY)?\s+${DEFINED}`);
const DROP = statement(
  pattern`\bDROP\s+(?:TEMPORARY\s+)?TABLE\s+${IF}(${TABLE}(?:\s*,\s*${TABLE})*)|\.drop_?Table(?:IfExists)?\(\s*${QUOTED}`,
);
const MOVE = String.raw`${TABLE}\s+TO\s+${TABLE}`;
const RENAME = statement(
  pattern`\bALTER\s+TABLE\s+${IF}(?:ONLY\s+)?(${TABLE}\s+RENAME\s+(?:TO|AS)\s+${TABLE})|\bRENAME\s+TABLE\s+(${MOVE}(?:\s*,\s*${MOVE})*)|\.rename_?Table\(\s*(["']\w+["'],\s+["']\w+["'])`,
);
export const CHANGES_TABLES = statement(
  pattern`\b(?:CREATE(?:\s+\w+)?|DROP|ALTER|RENAME)\s+TABLE\b|\.(?:create|drop|rename)_?Table`,
);
const INSERT = statement(
  pattern`(?:^|["'\x60])[ \t]*INSERT\s+(?:OR\s+\w+\s+|IGNORE\s+)?INTO\s+(${TABLE})\s*\(`,
);
export const QUERY: Declaring = {
  ...statement(pattern`\b(?:FROM|JOIN|INTO|UPDATE)\s+(${TABLE})`),
  // Imports and prose have these words too.
  needs:
    /\b(?:SELECT|INSERT|UPDATE|DELETE)\s|(?:^|["'\x60])[ \t]*(?:select|insert|update|delete)\s/m,
};

const marker = (way: string): string =>
  String.raw`^-- ?(?:\+goose |\+migrate |migrate:|!)${way}s?\b|\b(?:function|func|def|fn|void|async|const|exports\.) ?(?:self\.)?${way}(?!load|date|sert)|^[ \t]*${way}(?:: |\(.*\{)`;
/** The part of a migration that undoes it. */
const DOWN = new RegExp(`(?:${marker("down")})[^]*?(?=${marker("up")}|$(?![^]))`, "gim");
/** A file may hold its migrations as numbered functions, the newest first. */
const STEP = statement(
  pattern`\b(?:function|func|def|fn) (?:v|version|migrat[a-z]+|up|upgrade)_?(\d+)\(`,
);

/** The tables that are left once each folder's statements have run. */
export function sqlTables(files: readonly Source[]): Model[] {
  return histories(files).flatMap((history) => {
    const tables = new Map<string, Model>();
    for (const file of history) apply(file, tables);
    return [...tables.values()];
  });
}

function apply({ path, text, code }: Source, tables: Map<string, Model>): void {
  // SQL in a string has comments of its own.
  let up = code.replaceAll(/^[ \t]*--.*/gm, blanked);
  for (const { 0: down, index } of text.matchAll(DOWN))
    up = up.slice(0, index) + blanked(down) + up.slice(index + down.length);
  // A temporary table hides a lasting one of the same name.
  const temporary = new Set<string>();
  const rules = [CREATE, TEMPORARY, DROP, RENAME];
  const steps = declarationsIn([STEP], path, up);
  const statements = ranked(
    declarationsIn(rules, path, up),
    ({ offset }) => -Number(steps.findLast((step) => step.offset < offset)?.name ?? 0),
  );
  for (const { rule, name: list, line } of statements)
    for (const words of clausesOf(rule, list)) {
      const [key, name] = [bare(words[0]!).toLowerCase(), bare(words.at(-1)!)];
      const isTemporary = rule === TEMPORARY || (rule !== CREATE && temporary.delete(key));
      if (!isTemporary) tables.delete(key);
      if (rule === DROP) continue;
      if (isTemporary) temporary.add(name.toLowerCase());
      else tables.set(name.toLowerCase(), { name, path, line });
    }
}

/** The words about each table that a statement lists. A rename ends with the new name. */
function clausesOf(rule: Declaring, list: string): string[][] {
  const isCall = rule === RENAME && !/\s(?:TO|AS)\s/i.test(list);
  return (isCall ? [list] : list.split(",")).map((clause) => clause.trim().split(/\s+/));
}

/** The tables that the code writes to, once for each folder. */
export function writtenTables(files: readonly Source[]): Model[] {
  const tables = files.flatMap(({ path, code }) =>
    declarationsIn([INSERT], path, code).map(({ name, line }) => ({
      name: bare(name),
      path,
      line,
    })),
  );
  return uniqueBy(tables, ({ name, path }) => `${folderOf(path)} ${name}`);
}

/** Tells each table how many files query it, unless none is queried. */
export function withQueries(tables: Model[], files: readonly Source[]): Model[] {
  const queried = files.flatMap(({ path, code }) => [
    ...new Set(declarationsIn([QUERY], path, code).map(({ name }) => bare(name).toLowerCase())),
  ]);
  const queries = groupBy(queried, (name) => name);
  const counted = tables.map((table) => ({
    ...table,
    queries: queries.get(table.name.toLowerCase())?.length ?? 0,
  }));
  return counted.some((table) => table.queries > 0) ? counted : tables;
}

/** Without its quotes and its schema. */
function bare(table: string): string {
  return table.match(/\w+/g)!.at(-1)!;
}
