import type { Backend } from "../backend/backend.ts";
import type { RunRow } from "../database/run-tables.ts";
import { loopRow } from "../run-limits/daily-limit.ts";
import { UNDER_WAY } from "../run-limits/run-rows.ts";
import { getModelSettings } from "../settings/model.ts";
import { intentsBeingPlanned } from "../work/planning/one-at-a-time.ts";
import { launch } from "./launch.ts";
import { hasStandingApproval } from "./standing-approval.ts";

/** Takes the next queued intent, if the loop is free to. Call it under the studio's lock. */
export async function launchNextInLoop(tx: Backend, studioId: string): Promise<void> {
  const { db } = tx;
  // An intent that a person is running or generating keeps its place, and those behind it go first.
  const next = await db
    .selectFrom("loop_queue")
    .selectAll()
    .where("studio_id", "=", studioId)
    .where("intent_id", "not in", intentsBeingPlanned(db, studioId))
    .orderBy("id")
    .limit(1)
    .executeTakeFirst();
  if (!next || (await activeLoopRun(tx, studioId)) || (await whyLoopIsIdle(tx, studioId))) return;

  const { id, queued_by, queued_at: _, ...chosen } = next;
  await db.deleteFrom("loop_queue").where("id", "=", id).execute();
  await launch(tx, {
    ...chosen,
    mode: "fully_autonomous",
    by_loop: 1,
    started_by: queued_by,
    workstream: null,
  });
}

export function activeLoopRun(
  { db }: Backend,
  studioId: string,
): Promise<Pick<RunRow, "status" | "job_id"> | undefined> {
  return db
    .selectFrom("runs")
    .select(["status", "job_id"])
    .where("status", "in", UNDER_WAY)
    .where((where) => where.and({ studio_id: studioId, by_loop: 1 }))
    .executeTakeFirst();
}

/** Why the loop may not start a run, or null if it may. */
export async function whyLoopIsIdle(backend: Backend, studioId: string): Promise<string | null> {
  const { enabled, requests, daily_limit } = await loopRow(backend, studioId);
  if (!enabled) return "The loop is off.";
  if (!(await hasStandingApproval(backend, studioId)))
    return "The loop waits for an owner's standing approval.";
  if (requests >= daily_limit) return "The loop has reached its daily limit, until midnight UTC.";
  const { model } = await getModelSettings(backend, studioId);
  return model === null ? "The loop waits for an owner to choose a model." : null;
}
