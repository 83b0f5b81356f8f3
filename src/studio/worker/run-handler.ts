import { GroundplanError } from "../../base/errors.ts";
import { redact } from "../../base/guard/redact.ts";
import type { Controls } from "../../base/progress.ts";
import type { Backend } from "../backend/backend.ts";
import { problemOf } from "../backend/problem.ts";
import type { JobRow } from "../database/tables.ts";
import { type Handler, runningJob } from "../jobs/running-job.ts";
import type { Problem } from "../schemas/fields.ts";
import { HANDLERS } from "./handlers.ts";

/** `failed` is an expected error, and ends the job. `lost` is an unexpected one or a crash, and is retried. */
export type JobResult =
  | { is: "done" }
  | { is: "waiting"; againInMs: number }
  | { is: "failed"; problem: Problem }
  | { is: "lost"; cause: string };

/** Runs a job's handler. Never throws. */
export async function runHandler(
  backend: Backend,
  row: JobRow,
  controls: Required<Controls>,
): Promise<JobResult> {
  try {
    const load = Object.entries(HANDLERS).find(([kind]) => kind === row.kind)?.[1];
    // During an upgrade, a newer worker may know this kind of job.
    if (!load) return { is: "lost", cause: `This version has no job of the kind ${row.kind}.` };
    const handler: Handler = await load();
    const wait = await handler(runningJob(backend, row, controls));
    return typeof wait === "object" ? { is: "waiting", againInMs: wait.againInMs } : { is: "done" };
  } catch (error) {
    if (error instanceof GroundplanError) return { is: "failed", problem: problemOf(error) };
    return { is: "lost", cause: redact((error instanceof Error && error.stack) || String(error)) };
  }
}
