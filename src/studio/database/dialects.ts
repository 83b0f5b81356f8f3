import { PostgresAdapter, type RawBuilder, sql } from "kysely";
import type { Database } from "./tables.ts";

// The SQL that differs between SQLite and PostgreSQL.

export function isPostgres(db: Database): boolean {
  return db.getExecutor().adapter instanceof PostgresAdapter;
}

/** Holds `key` against every process until the transaction ends. SQLite has one writer anyway. */
export async function lock(transaction: Database, key: string): Promise<void> {
  if (isPostgres(transaction))
    await sql`select pg_advisory_xact_lock(hashtextextended(${key}, 0))`.execute(transaction);
}

/** Milliseconds on the one clock that all machines share. */
export function clock(db: Database): RawBuilder<number> {
  return isPostgres(db)
    ? sql`(extract(epoch from clock_timestamp()) * 1000)`
    : sql`((julianday('now') - 2440587.5) * 86400000)`;
}

/** In order of creation, so each comes after those that it refers to. The search index's tables are left out. */
export async function tableNames(db: Database): Promise<string[]> {
  const query = isPostgres(db)
    ? sql<{ name: string }>`select relname as name from pg_class where relkind = 'r'
        and relnamespace = current_schema()::regnamespace order by oid`
    : sql<{ name: string }>`select name from sqlite_master
        where type = 'table' and name not like 'sqlite%' and name not like 'intent_search%'
        order by rowid`;
  return (await query.execute(db)).rows.map(({ name }) => name);
}

/** Every row of a table, a few at a time. Call it in a transaction. */
export async function* rowsOf(db: Database, name: string): AsyncGenerator<object> {
  const table = sql.table(name);
  if (isPostgres(db)) await sql`declare walk cursor for select * from ${table}`.execute(db);
  for (let after = 0; ;) {
    const next = isPostgres(db)
      ? sql<{ place?: number }>`fetch 200 from walk`
      : sql<{ place?: number }>`select rowid as place, * from ${table}
          where rowid > ${after} order by rowid limit 200`;
    const { rows } = await next.execute(db);
    if (rows.length === 0) break;
    for (const { place = 0, ...row } of rows) {
      after = place;
      yield row;
    }
  }
  if (isPostgres(db)) await sql`close walk`.execute(db);
}
