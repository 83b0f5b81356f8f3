import { type Expression, type ExpressionBuilder, sql, type SqlBool } from "kysely";
import { type Backend, transact } from "../backend/backend.ts";
import { UNFORESEEN } from "../backend/problem.ts";
import { clock } from "../database/dialects.ts";
import type { JobRow, Tables } from "../database/tables.ts";
import { fromNow, now } from "../database/values.ts";
import type { Problem, Step } from "../schemas/fields.ts";

/** A running job is held on a lease that its process renews. When that lapses, anyone takes it. */

type Hold = Pick<JobRow, "id" | "attempt">;

/** A job that brings down every process that takes it must not go round for ever. */
const MAX_FAILED_ATTEMPTS = 6;

export function takeJobs(backend: Backend, most: number): Promise<JobRow[]> {
  return transact(backend, async (tx) => {
    const ids = await tx.queue.take(tx.db, most);
    if (ids.length === 0) return [];
    return tx.db
      .updateTable("jobs")
      .set({ status: "running", attempt: sql`attempt + 1`, lease_until: leaseEnd(tx) })
      .where("id", "in", ids)
      .where("status", "=", "queued")
      .returningAll()
      .execute();
  });
}

/** False if the job was cancelled, removed or taken over. */
export async function renewLease(backend: Backend, hold: Hold): Promise<boolean> {
  return changeHeld(backend, hold, { lease_until: leaseEnd(backend) });
}

/** Locks the job's row for the rest of the transaction, if it is still ours. */
export function keepHold(backend: Backend, hold: Hold): Promise<boolean> {
  return changeHeld(backend, hold, { losses: 0 });
}

/** Steps may arrive just after the job's end, so only the attempt has to match. */
export async function saveSteps({ db }: Backend, hold: Hold, steps: Step[]): Promise<void> {
  await db
    .updateTable("jobs")
    .set({ steps: JSON.stringify(steps) })
    .where("id", "=", hold.id)
    .where("attempt", "=", hold.attempt)
    .where("status", "!=", "cancelled")
    .execute();
}

export function endJob(backend: Backend, hold: Hold, problem: Problem | null): Promise<void> {
  return transact(backend, async (tx) => {
    const wasHeld = await changeHeld(tx, hold, {
      status: problem ? "failed" : "done",
      error: problem && JSON.stringify(problem),
      finished_at: now(),
    });
    if (wasHeld) await tx.db.deleteFrom("job_answers").where("job_id", "=", hold.id).execute();
  });
}

export function putBack(backend: Backend, hold: Hold, afterMs: number, losses = 0): Promise<void> {
  return transact(backend, async (tx) => {
    const run_at = fromNow(afterMs);
    if (await changeHeld(tx, hold, { status: "queued", run_at, losses }))
      await tx.queue.offer(tx.db, hold.id, run_at);
  });
}

/** The job stopped for no reason of its own that we know: it goes back, unless it always does. */
export async function loseJob(backend: Backend, hold: Hold): Promise<void> {
  const row = await backend.db
    .selectFrom("jobs")
    .select("losses")
    .where(isHeld(hold))
    .executeTakeFirst();
  if (!row) return;
  if (row.losses >= MAX_FAILED_ATTEMPTS) await endJob(backend, hold, UNFORESEEN);
  else await putBack(backend, hold, row.losses * 500, row.losses + 1);
}

/** Puts back the jobs whose leases have lapsed or, with `all`, every one that is running. */
export async function reclaimJobs(backend: Backend, { all = false } = {}): Promise<void> {
  const lapsed = await backend.db
    .selectFrom("jobs")
    .select(["id", "attempt", "kind"])
    .where("status", "=", "running")
    .$if(!all, (query) => query.where("lease_until", "<", clock(backend.db)))
    .execute();
  for (const job of lapsed) {
    backend.log({ level: "warn", event: "job_reclaimed", job: job.id, kind: job.kind });
    await loseJob(backend, job);
  }
}

async function changeHeld(
  { db }: Backend,
  hold: Hold,
  change: { [Column in keyof JobRow]?: JobRow[Column] | Expression<JobRow[Column]> },
): Promise<boolean> {
  const result = await db.updateTable("jobs").set(change).where(isHeld(hold)).executeTakeFirst();
  return result.numUpdatedRows > 0;
}

function isHeld({ id, attempt }: Hold) {
  return (where: ExpressionBuilder<Tables, "jobs">): Expression<SqlBool> =>
    where.and({ id, attempt, status: "running" });
}

function leaseEnd({ db, config }: Backend): Expression<number> {
  return sql`${clock(db)} + ${config.leaseMs}`;
}
