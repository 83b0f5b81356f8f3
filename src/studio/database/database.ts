import { type Dialect, Kysely, PostgresDialect, sql } from "kysely";
import { messageOf, outsideFailure, systemCode } from "../../base/errors.ts";
import type { Database, Tables } from "./tables.ts";

export type DatabaseLocation = { kind: "sqlite"; file: string } | { kind: "postgres"; url: string };

type OnLost = (error: Error) => void;

/** `onLost` is called when an idle connection to PostgreSQL breaks. The pool then opens another. */
export async function openDatabase(where: DatabaseLocation, onLost: OnLost): Promise<Database> {
  const dialect =
    where.kind === "postgres"
      ? await postgresDialect(where.url, onLost)
      : (await import("./sqlite.ts")).sqliteDialect(where.file);
  const db = new Kysely<Tables>({ dialect });
  try {
    await ping(db);
    return db;
  } catch (error) {
    await db.destroy();
    const name = where.kind === "postgres" ? "PostgreSQL" : where.file;
    throw outsideFailure(
      "database_unavailable",
      `${name} can't be opened: ${messageOf(error) || systemCode(error)}.`,
      where.kind === "postgres"
        ? "Check GROUNDPLAN_DATABASE_URL, and that the server is up and has that database."
        : "Set GROUNDPLAN_HOME to a folder that you can write to, or restore a backup into a new one.",
    );
  }
}

export async function ping(db: Database): Promise<void> {
  await sql`select 1`.execute(db);
}

async function postgresDialect(url: string, onLost: OnLost): Promise<Dialect> {
  const { Pool } = await import("pg");
  const pool = new Pool({
    connectionString: url,
    application_name: "groundplan",
    max: 8,
    connectionTimeoutMillis: 15_000,
    keepAlive: true,
    // A machine that dies in mid-transaction must not hold its locks for good.
    idle_in_transaction_session_timeout: 60_000,
  });
  // When the server restarts, every connection raises an event that would end the process.
  pool.on("error", onLost);
  pool.on("connect", (client) => client.on("error", () => {}));
  return new PostgresDialect({ pool });
}
