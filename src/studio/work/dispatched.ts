import type { Backend } from "../backend/backend.ts";
import type { PackageRow } from "../database/work-tables.ts";
import { cancelJobs, runJobNow, UNFINISHED } from "../jobs/jobs.ts";
import { packageRow, workPackageOf } from "./rows.ts";

/**
 * An agent starts only once all that its package depends on is done. So it never builds on code
 * that nobody has accepted, and every pull request stands alone.
 */
export async function unfinishedDependencies(
  backend: Backend,
  packageId: string,
): Promise<Pick<PackageRow, "id" | "key" | "title">[]> {
  const row = await packageRow(backend, packageId);
  const { depends_on } = workPackageOf(row);
  if (depends_on.length === 0) return [];
  return backend.db
    .selectFrom("packages")
    .select(["id", "key", "title"])
    .where("intent_id", "=", row.intent_id)
    .where("key", "in", depends_on)
    .where("state", "!=", "done")
    .orderBy("id")
    .execute();
}

/** Cancels the package's coding run, and wakes the coding runs that no longer wait for anything. */
export async function afterLeavingDispatched(tx: Backend, row: PackageRow): Promise<void> {
  const unfinished = await tx.db
    .selectFrom("coding_runs")
    .innerJoin("jobs", "jobs.id", "coding_runs.id")
    .select(["jobs.id", "package_id"])
    .where("intent_id", "=", row.intent_id)
    .where("status", "in", UNFINISHED)
    .execute();
  for (const { id, package_id } of unfinished) {
    if (package_id === row.id) await cancelJobs(tx, "id", id);
    else if ((await unfinishedDependencies(tx, package_id)).length === 0) await runJobNow(tx, id);
  }
}
