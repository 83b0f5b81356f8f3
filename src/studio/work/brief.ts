import { Brief as CoreBrief } from "../../plan/schema.ts";
import { type Actor, type Backend, lockStudio, transact } from "../backend/backend.ts";
import { editConflict } from "../backend/refusal.ts";
import { now } from "../database/values.ts";
import type { Brief, BriefChange } from "../schemas/work.ts";

export async function loadBrief(
  { db }: Backend,
  intentId: string,
): Promise<{ brief: CoreBrief; checksums: string } & Pick<Brief, "version" | "updated">> {
  const row = await db
    .selectFrom("briefs")
    .innerJoin("users", "users.id", "updated_by")
    .selectAll("briefs")
    .select("name")
    .where("intent_id", "=", intentId)
    .executeTakeFirst();
  if (!row) return { brief: CoreBrief.parse({}), checksums: "", version: 0, updated: null };
  const { checksums, version, updated_by: id, name, updated_at: at } = row;
  return {
    brief: CoreBrief.parse(JSON.parse(row.brief)),
    checksums,
    version,
    updated: { by: { id, name }, at, generated: row.generated === 1 },
  };
}

export async function getBrief(backend: Backend, intentId: string): Promise<Brief> {
  const { brief, version, updated } = await loadBrief(backend, intentId);
  return { ...brief, version, updated };
}

export function editBrief(
  backend: Backend,
  { studioId, userId }: Actor,
  intentId: string,
  { version, ...change }: BriefChange,
): Promise<Brief> {
  return transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    const before = await loadBrief(tx, intentId);
    const brief = CoreBrief.parse({ ...before.brief, ...change });
    if (JSON.stringify(brief) !== JSON.stringify(before.brief)) {
      if (before.version !== version) throw editConflict("brief");
      await saveBrief(tx, intentId, { ...before, brief, userId, generated: false });
    }
    return getBrief(tx, intentId);
  });
}

/** `version` is the one that it replaces. */
export async function saveBrief(
  { db }: Backend,
  intentId: string,
  saved: {
    brief: CoreBrief;
    checksums: string;
    version: number;
    userId: string;
    generated: boolean;
  },
): Promise<void> {
  const columns = {
    brief: JSON.stringify(saved.brief),
    checksums: saved.checksums,
    version: saved.version + 1,
    updated_by: saved.userId,
    generated: Number(saved.generated),
    updated_at: now(),
  };
  await db
    .insertInto("briefs")
    .values({ ...columns, intent_id: intentId })
    .onConflict((clash) => clash.column("intent_id").doUpdateSet(columns))
    .execute();
}
