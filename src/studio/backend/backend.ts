import { type Database, openDatabase } from "../database/database.ts";
import { migrate } from "../database/migrate.ts";
import { openQueue, type Queue } from "../database/queue.ts";
import type { Role } from "../schemas/people.ts";
import type { Config } from "./config.ts";

export interface LogEntry {
  level: "debug" | "info" | "warn" | "error";
  event: string;
  [field: string]: unknown;
}

export type Log = (entry: LogEntry) => void;

/** What every rule of the Studio works with. Inside `transact`, `db` is the transaction. */
export interface Backend {
  db: Database;
  queue: Queue;
  config: Config;
  log: Log;
}

/** A member of a studio, acting in it. */
export interface Actor {
  userId: string;
  studioId: string;
  role: Role;
}

/** Connects to a database that is ready. Close it with `db.destroy()`. */
export async function connectBackend(config: Config, log: Log): Promise<Backend> {
  const db = await openDatabase(config.database, log);
  return { db, queue: await openQueue(db), config, log };
}

/** Connects, and brings the database up to date. Any number of processes may do so at once. */
export async function openBackend(config: Config, log: Log): Promise<Backend> {
  const backend = await connectBackend(config, log);
  try {
    for (const name of await migrate(backend.db)) log({ level: "info", event: "migrated", name });
    await backend.queue.install();
    return backend;
  } catch (error) {
    await backend.db.destroy();
    throw error;
  }
}

/**
 * All or nothing. Inside, use only the backend that `work` is given, and wait for nothing but the
 * database: SQLite has one connection and one writer.
 */
export function transact<T>(backend: Backend, work: (tx: Backend) => Promise<T>): Promise<T> {
  if (backend.db.isTransaction) return work(backend);
  return backend.db.transaction().execute((db) => work({ ...backend, db }));
}
