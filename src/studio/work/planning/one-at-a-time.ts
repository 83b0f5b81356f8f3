import type { SelectQueryBuilder } from "kysely";
import type { Backend } from "../../backend/backend.ts";
import { conflict } from "../../backend/refusal.ts";
import type { Database, Tables } from "../../database/tables.ts";
import { UNFINISHED } from "../../jobs/jobs.ts";
import { UNDER_WAY } from "../../run-limits/run-rows.ts";

/** Two planners at once would each write the whole plan. Call it under the studio's lock. */
export async function assertNotPlanning(
  { db }: Backend,
  studioId: string,
  intentId: string,
): Promise<void> {
  const busy = await intentsBeingPlanned(db, studioId).execute();
  if (busy.some(({ intent_id }) => intent_id === intentId))
    throw conflict(
      "already_planning",
      "The planners are already at work on this intent.",
      "Wait until they have finished, or stop them.",
    );
}

/** The intents with a Generate job or a run that is queued or running. */
export function intentsBeingPlanned(
  db: Database,
  studioId: string,
): SelectQueryBuilder<Tables, "jobs", { intent_id: string | null }> {
  const inRuns = db
    .selectFrom("runs")
    .select("intent_id")
    .where("studio_id", "=", studioId)
    .where("status", "in", UNDER_WAY);
  return db
    .selectFrom("jobs")
    .select("intent_id")
    .where((where) => where.and({ studio_id: studioId, kind: "generate" }))
    .where("status", "in", UNFINISHED)
    .union(inRuns);
}
