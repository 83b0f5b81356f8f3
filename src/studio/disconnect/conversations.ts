import type { Backend } from "../backend/backend.ts";

/** Any reply may quote the code, so of a connection's conversations only what people wrote stays. */
export async function forgetConversations({ db }: Backend, connectionId: string): Promise<void> {
  const conversations = db
    .selectFrom("conversations")
    .select("id")
    .where("connection_id", "=", connectionId);
  const turns = db.selectFrom("turns").select("id").where("conversation_id", "in", conversations);

  await db.deleteFrom("turn_files").where("turn_id", "in", turns).execute();
  await db
    .updateTable("turns")
    .set({ messages: "[]", live: "[]" })
    .where("id", "in", turns)
    .execute();
  await db
    .updateTable("jobs")
    .set({ steps: "[]", error: null })
    .where("connection_id", "=", connectionId)
    .where("kind", "in", ["conversation", "turn"])
    .execute();
  await db
    .updateTable("conversations")
    .set({ connection_id: null, pin: null })
    .where("connection_id", "=", connectionId)
    .execute();
}
