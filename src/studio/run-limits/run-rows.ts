import type { Backend } from "../backend/backend.ts";
import { conflict, found } from "../backend/refusal.ts";
import type { RunRow } from "../database/run-tables.ts";
import type { PackageRow } from "../database/work-tables.ts";
import type { Hold, RunStatus } from "../schemas/runs.ts";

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

/** As they are now, in the plan's order. One that a person has removed is not among them. */
export function packagesOfRun(
  { db }: Backend,
  runId: string,
): Promise<(PackageRow & { holds: string })[]> {
  return db
    .selectFrom("run_packages")
    .innerJoin("packages", "packages.id", "package_id")
    .selectAll("packages")
    .select("holds")
    .where("run_id", "=", runId)
    .orderBy("run_packages.position")
    .execute();
}

export async function addPackages({ db }: Backend, run_id: string, ids: string[]): Promise<void> {
  const rows = ids.map((package_id, position) => ({ run_id, package_id, position, holds: "[]" }));
  if (rows.length > 0) await db.insertInto("run_packages").values(rows).execute();
}

export async function holdPackage(
  { db }: Backend,
  run_id: string,
  package_id: string,
  holds: Hold[],
): Promise<void> {
  await db
    .updateTable("run_packages")
    .set({ holds: JSON.stringify(holds) })
    .where((where) => where.and({ run_id, package_id }))
    .execute();
}
