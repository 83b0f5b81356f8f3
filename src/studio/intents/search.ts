import { type Expression, sql, type SqlBool } from "kysely";
import { isPostgres } from "../database/dialects.ts";
import type { Database } from "../database/tables.ts";

/** Past this, matches are so dense that reading from the newest intent soon fills a page. */
const MAX_CANDIDATES = 300;

/** The databases disagree on case beyond ASCII, so it is folded here, and accents with it. */
export function searchedText(...parts: string[]): string {
  return parts
    .join("\n")
    .normalize("NFKD")
    .replaceAll(/[\u0300-\u036f]/g, "")
    .toLowerCase();
}

/** The SQL conditions for an intent that has every word of `search`, whole or as part of a longer one. */
export async function matching(db: Database, search: string): Promise<Expression<SqlBool>[]> {
  const words = searchedText(search).split(/\s+/).filter(Boolean);
  const patterns = words.map((word) => `%${word.replaceAll(/[!%_]/g, "!$&")}%`);
  const exact = patterns.map((pattern) => sql<SqlBool>`searched_text like ${pattern} escape '!'`);

  // PostgreSQL uses its trigram index by itself.
  const ids = isPostgres(db) ? undefined : await candidates(db, words);
  return ids ? [sql<SqlBool>`intents.id in (${sql.join(ids)})`, ...exact] : exact;
}

/** The intents that have all the words' trigrams. Undefined if there are too many to list. */
async function candidates(db: Database, words: string[]): Promise<string[] | undefined> {
  const trigrams = new Set(words.flatMap(trigramsOf));
  if (trigrams.size === 0) return undefined;
  const all = [...trigrams].map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ");
  const { rows } = await sql<{ ids: string | null; count: number }>`
    select group_concat(id) as ids, count(*) as count from intents where rowid in (
      select rowid from intent_search where intent_search match ${all} limit ${MAX_CANDIDATES}
    )`.execute(db);
  const { ids, count } = rows[0]!;
  return count < MAX_CANDIDATES ? (ids?.split(",") ?? []) : undefined;
}

function trigramsOf(word: string): string[] {
  return [...word.matchAll(/(?=(.{3}))/gu)].map(([, trigram]) => trigram!);
}
