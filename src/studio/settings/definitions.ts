import { Definitions as CoreDefinitions } from "../../plan/definitions.ts";
import { type Backend, lockStudio, transact } from "../backend/backend.ts";
import { editConflict } from "../backend/refusal.ts";
import type { Definitions, DefinitionsInput } from "../schemas/work.ts";

/** The Definition of Ready, the Definition of Done and the sizing rules. */
export async function getDefinitions({ db }: Backend, studioId: string): Promise<Definitions> {
  const row = await db
    .selectFrom("definitions")
    .selectAll()
    .where("studio_id", "=", studioId)
    .executeTakeFirst();
  const definitions = CoreDefinitions.parse(JSON.parse(row?.definitions ?? "{}"));
  return { ...definitions, version: row?.version ?? 0 };
}

export function setDefinitions(
  backend: Backend,
  studioId: string,
  { version, ...lists }: DefinitionsInput,
): Promise<Definitions> {
  return transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    if ((await getDefinitions(tx, studioId)).version !== version) throw editConflict("list");
    const columns = { version: version + 1, definitions: JSON.stringify(lists) };
    await tx.db
      .insertInto("definitions")
      .values({ ...columns, studio_id: studioId })
      .onConflict((clash) => clash.column("studio_id").doUpdateSet(columns))
      .execute();
    return getDefinitions(tx, studioId);
  });
}
