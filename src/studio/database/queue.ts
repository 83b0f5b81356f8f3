import type { Database } from "./tables.ts";
import { now } from "./values.ts";

/**
 * Hands each queued job to one worker. A job's state is in its row, so the queue holds only ids.
 * Both calls run in the caller's transaction: a crash can't come between a row and its message.
 */
export interface Queue {
  install: () => Promise<void>;
  offer: (transaction: Database, jobId: string, runAt: string) => Promise<void>;
  take: (transaction: Database, max: number) => Promise<string[]>;
}

/** With one process, the rows themselves are the queue. */
export const EMBEDDED_QUEUE: Queue = {
  install: async () => {},
  offer: async () => {},
  async take(transaction, max) {
    const due = await transaction
      .selectFrom("jobs")
      .select("id")
      .where("status", "=", "queued")
      .where("run_at", "<=", now())
      .orderBy("run_at")
      .limit(max)
      .execute();
    return due.map(({ id }) => id);
  },
};
