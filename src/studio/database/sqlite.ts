import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import Libsql from "libsql";
import { messageOf } from "../../base/errors.ts";

const MAX_WAIT_MS = 30_000;
const PRAGMAS = ["journal_mode = wal", "foreign_keys = on", "secure_delete = on"];

/**
 * Kysely's own driver would wait for another writer by blocking the thread, and takes the write
 * lock only at a transaction's first write, when what it has read may be stale.
 */
export function sqliteDialect(file: string): Dialect {
  return {
    createAdapter: () => new SqliteAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
    createDriver: () => driverFor(file),
  };
}

function driverFor(file: string): Driver {
  let database: Libsql.Database;
  let lastInLine = Promise.resolve();
  let release: () => void;

  const connection: DatabaseConnection = {
    async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
      if (database.inTransaction || /^\s*select\b/i.test(query.sql))
        return retryWhileBusy(() => execute<Row>(database, query));
      // libsql never resets a statement that found the database busy, and no commit works after.
      await run("begin immediate");
      try {
        const result = execute<Row>(database, query);
        database.exec("commit");
        return result;
      } finally {
        if (database.inTransaction) database.exec("rollback");
      }
    },
    streamQuery() {
      throw new Error("The embedded database does not stream.");
    },
  };
  const run = async (statement: string): Promise<void> => {
    await retryWhileBusy(() => database.exec(statement));
  };

  return {
    async init() {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      database = new Libsql(file, { timeout: 0 });
      for (const pragma of PRAGMAS) await run(`pragma ${pragma}`);
    },
    async acquireConnection() {
      const before = lastInLine;
      let leave!: () => void;
      lastInLine = new Promise((resolve) => (leave = resolve));
      await before;
      release = leave;
      return connection;
    },
    releaseConnection: async () => release(),
    beginTransaction: (_, { accessMode }) =>
      run(accessMode === "read only" ? "begin" : "begin immediate"),
    commitTransaction: () => run("commit"),
    // Some failures, such as a full disk, have already rolled it back.
    rollbackTransaction: async () => (database.inTransaction ? run("rollback") : undefined),
    async destroy() {
      await lastInLine;
      database.close();
    },
  };
}

function execute<Row>(database: Libsql.Database, query: CompiledQuery): QueryResult<Row> {
  const statement = database.prepare(query.sql);
  const parameters = [...query.parameters];
  if (statement.columns().length === 0)
    return { rows: [], numAffectedRows: BigInt(statement.run(parameters).changes) };
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- Kysely derives Row from the query.
  return { rows: statement.all(parameters) as Row[] };
}

async function retryWhileBusy<T>(attempt: () => T): Promise<T> {
  const deadline = Date.now() + MAX_WAIT_MS;
  for (let pause = 1; ; pause = Math.min(pause * 2, 25)) {
    try {
      return attempt();
    } catch (error) {
      if (!messageOf(error).includes("database is locked") || Date.now() > deadline) throw error;
      await sleep(pause);
    }
  }
}
