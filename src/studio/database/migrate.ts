import { sql } from "kysely";
import { badInput } from "../../base/errors.ts";
import { isPostgres, lock } from "./dialects.ts";
import { cachedTokens } from "./migrations/cached-tokens.ts";
import { checkConnections } from "./migrations/check-connections.ts";
import { checks } from "./migrations/checks.ts";
import { coding } from "./migrations/coding.ts";
import { connections } from "./migrations/connections.ts";
import { conversations } from "./migrations/conversations.ts";
import { departures } from "./migrations/departures.ts";
import { edits } from "./migrations/edits.ts";
import { encodings } from "./migrations/encodings.ts";
import { intents } from "./migrations/intents.ts";
import { jobs } from "./migrations/jobs.ts";
import { knownPaths } from "./migrations/known-paths.ts";
import { pastFindings } from "./migrations/past-findings.ts";
import { people } from "./migrations/people.ts";
import { reviews } from "./migrations/reviews.ts";
import { runs } from "./migrations/runs.ts";
import { search } from "./migrations/search.ts";
import { traces } from "./migrations/traces.ts";
import { triage } from "./migrations/triage.ts";
import { work } from "./migrations/work.ts";
import type { Database } from "./tables.ts";
import { now } from "./values.ts";

/**
 * Applied in this order, and the same for both databases wherever they can be. Once released, a
 * migration is never changed: add another.
 */
const MIGRATIONS: Record<string, string[] | { sqlite: string[]; postgres: string[] }> = {
  "people-1": people,
  "connections-1": connections,
  "intents-1": intents,
  "jobs-1": jobs,
  "checks-1": checks,
  "reviews-1": reviews,
  "work-1": work,
  "coding-1": coding,
  "conversations-1": conversations,
  "runs-1": runs,
  "search-1": search,
  "encodings-1": encodings,
  "traces-1": traces,
  "known-paths-1": knownPaths,
  "edits-1": edits,
  "departures-1": departures,
  "triage-1": triage,
  "check-connections-1": checkConnections,
  "cached-tokens-1": cachedTokens,
  "past-findings-1": pastFindings,
};

/** Applies those of `wanted` that the database lacks, in one transaction, and returns their names. */
export function migrate(db: Database, wanted = Object.keys(MIGRATIONS)): Promise<string[]> {
  async function apply(transaction: Database): Promise<string[]> {
    await lock(transaction, "migrations");
    await sql`create table if not exists migrations (name text primary key, applied_at text not null)`.execute(
      transaction,
    );
    const applied = await appliedMigrations(transaction);
    assertKnown([...applied, ...wanted]);
    const due = Object.entries(MIGRATIONS).filter(
      ([name]) => wanted.includes(name) && !applied.includes(name),
    );
    const dialect = isPostgres(db) ? "postgres" : "sqlite";
    for (const [name, migration] of due) {
      const statements = Array.isArray(migration) ? migration : migration[dialect];
      for (const statement of statements) await sql.raw(statement).execute(transaction);
      await transaction.insertInto("migrations").values({ name, applied_at: now() }).execute();
    }
    return due.map(([name]) => name);
  }
  return db.isTransaction ? apply(db) : db.transaction().execute(apply);
}

export async function appliedMigrations(db: Database): Promise<string[]> {
  return (await db.selectFrom("migrations").select("name").execute()).map(({ name }) => name);
}

function assertKnown(names: string[]): void {
  if (names.every((name) => Object.hasOwn(MIGRATIONS, name))) return;
  throw badInput(
    "database_too_new",
    "These records were written by a later version of Groundplan.",
    "Upgrade Groundplan. Nothing was changed.",
  );
}
