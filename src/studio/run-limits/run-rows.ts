import type { Backend } from "../backend/backend.ts";
import { conflict, found } from "../backend/refusal.ts";
import type { RunRow } from "../database/run-tables.ts";
import type { RunStatus } from "../schemas/runs.ts";

export const UNDER_WAY: RunStatus[] = ["queued", "running"];

export async function runRow({ db }: Backend, id: string): Promise<RunRow> {
  return found(await db.selectFrom("runs").selectAll().where("id", "=", id).executeTakeFirst());
}

export async function changeRun(
  { db }: Backend,
  id: string,
  change: Partial<RunRow>,
): Promise<void> {
  await db.updateTable("runs").set(change).where("id", "=", id).execute();
}

/** Only an intent's latest run can be under way, or be resumed. */
export function latestRun(
  { db }: Backend,
  intentId: string,
): Promise<Pick<RunRow, "id" | "status"> | undefined> {
  return db
    .selectFrom("runs")
    .select(["id", "status"])
    .where("intent_id", "=", intentId)
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
}

export async function assertNoRun(backend: Backend, intentId: string): Promise<void> {
  const latest = await latestRun(backend, intentId);
  if (latest && UNDER_WAY.includes(latest.status))
    throw conflict(
      "run_under_way",
      "Auto Pilot is working on this intent.",
      "Wait until its run has finished, or stop it.",
    );
}
