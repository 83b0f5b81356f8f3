import type { Cache } from "../../code/index/cache.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { openConnection } from "../connections/open.ts";
import type { CodingRunRow } from "../database/coding-tables.ts";
import type { ConnectionRow } from "../database/tables.ts";
import type { RunningJob } from "../jobs/running-job.ts";
import type { Task } from "./task.ts";

/** One attempt at a coding run's job. */
export interface Attempt {
  job: RunningJob;
  /** As it was stored when the attempt began. */
  run: CodingRunRow;
  task: Task;
  connection: ConnectionRow;
  directory: string;
}

/** The code before and after the change, and where to index it. */
export interface Change {
  before: Snapshot;
  after: Snapshot;
  cache: Cache;
}

/** The connection's repository at a branch or a commit. */
export function openAt(
  { job, connection }: Attempt,
  ref: string | null,
): ReturnType<typeof openConnection> {
  return openConnection(job.backend.config, { ...connection, branch: ref }, job);
}
