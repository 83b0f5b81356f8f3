import type { Controls } from "../../base/progress.ts";
import { type Backend, lockStudio, transact } from "../backend/backend.ts";
import type { JobRow } from "../database/tables.ts";
import { endJob, confirmLease } from "./leases.ts";

/** What a handler is given. It serves as the `Controls` of any core function. */
export interface RunningJob extends Required<Controls> {
  backend: Backend;
  row: JobRow;
  /** A transaction, under the studio's lock, that commits only while this process still holds the job. */
  store: <T>(write: (tx: Backend) => Promise<T>) => Promise<T>;
  /** The same, and the job is done with it, so what it writes is written exactly once. */
  finish: (write: (tx: Backend) => Promise<unknown>) => Promise<void>;
}

/**
 * Runs off the request thread, and from the top again after a crash. A `GroundplanError` fails the
 * job; any other is tried again. To wait without holding a place, return when to be run again.
 */
export type Handler = (job: RunningJob) => Promise<void | { againInMs: number }>;

export function runningJob(
  backend: Backend,
  row: JobRow,
  controls: Required<Controls>,
): RunningJob {
  const store: RunningJob["store"] = (write) =>
    transact(backend, async (tx) => {
      // The studio before the job, as in a disconnect, or the two could wait for each other.
      await lockStudio(tx, row.studio_id);
      if (!(await confirmLease(tx, row))) throw new Error("The job was cancelled or taken over.");
      return write(tx);
    });
  return {
    ...controls,
    backend,
    row,
    store,
    finish: (write) =>
      store(async (tx) => {
        await write(tx);
        await endJob(tx, row, null);
      }),
  };
}
