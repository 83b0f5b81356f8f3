import type { Author, Backend } from "../backend/backend.ts";
import { newId, now } from "../database/values.ts";
import type { PackageRow } from "../database/work-tables.ts";
import type { HistoryEntry, PackageAction } from "../schemas/packages.ts";

/** `row` is the package as it is afterwards. */
export async function addHistory(
  { db }: Backend,
  row: Pick<PackageRow, "id" | "state">,
  { userId, runId }: Author,
  action: PackageAction,
  detail = "",
): Promise<void> {
  await db
    .insertInto("package_history")
    .values({
      id: newId(),
      package_id: row.id,
      state: row.state,
      action,
      detail,
      user_id: userId,
      run_id: runId ?? null,
      created_at: now(),
    })
    .execute();
}

export async function historyOf({ db }: Backend, packageId: string): Promise<HistoryEntry[]> {
  const rows = await db
    .selectFrom("package_history")
    .innerJoin("users", "users.id", "user_id")
    .select(["package_history.id", "action", "state", "detail", "run_id", "user_id", "name"])
    .select("package_history.created_at")
    .where("package_id", "=", packageId)
    .orderBy("package_history.id")
    .execute();
  return rows.map(({ user_id, name, ...entry }) => ({ ...entry, by: { id: user_id, name } }));
}
