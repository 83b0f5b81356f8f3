import { gunzipSync, gzipSync } from "node:zlib";
import type { Backend } from "../backend/backend.ts";
import { found } from "../backend/refusal.ts";
import type { CodingRunRow, CodingTables } from "../database/coding-tables.ts";
import type { RunningJob } from "../jobs/running-job.ts";

type FileName = CodingTables["coding_files"]["name"];

/** Stores a step's result in one transaction, so that no later attempt takes that step again. */
export function checkpoint(
  job: RunningJob,
  change: Partial<CodingRunRow>,
  files: { [Name in FileName]?: Buffer } = {},
): Promise<void> {
  const coding_run_id = job.row.id;
  const rows = (["pack", "patch", "diff"] as const).flatMap((name) =>
    files[name] ? [{ coding_run_id, name, packed: gzipSync(files[name]).toString("base64") }] : [],
  );
  return job.store(async ({ db }) => {
    await db.updateTable("coding_runs").set(change).where("id", "=", coding_run_id).execute();
    if (rows.length > 0) await db.insertInto("coding_files").values(rows).execute();
  });
}

export async function codingRunRow({ db }: Backend, id: string): Promise<CodingRunRow> {
  return found(
    await db.selectFrom("coding_runs").selectAll().where("id", "=", id).executeTakeFirst(),
  );
}

export async function storedFile({ db }: Backend, id: string, name: FileName): Promise<Buffer> {
  const file = await db
    .selectFrom("coding_files")
    .select("packed")
    .where((where) => where.and({ coding_run_id: id, name }))
    .executeTakeFirst();
  return gunzipSync(Buffer.from(found(file).packed, "base64"));
}
