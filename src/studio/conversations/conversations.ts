import type { InferResult } from "kysely";
import { shortened } from "../../base/text/phrases.ts";
import { titleOf } from "../../find/intent.ts";
import { type Actor, type Backend, lockStudio, transact } from "../backend/backend.ts";
import { forbidden, found } from "../backend/refusal.ts";
import type { Database } from "../database/tables.ts";
import { progressOf } from "../jobs/jobs.ts";
import type { Conversation, ConversationSummary } from "../schemas/conversations.ts";
import { storedFor } from "./background.ts";
import { storedPinOf } from "./pin.ts";
import { clearDeletedSandboxes } from "./sandboxes.ts";
import { listTurns } from "./turns.ts";

/** Newest first. */
export async function listConversations(
  { db }: Backend,
  intentId: string,
): Promise<ConversationSummary[]> {
  const rows = await conversationsQuery(db)
    .where("conversations.intent_id", "=", intentId)
    .orderBy("conversations.id", "desc")
    .execute();
  return rows.map(summaryOf);
}

export async function getConversation(backend: Backend, id: string): Promise<Conversation> {
  const query = conversationsQuery(backend.db).where("conversations.id", "=", id);
  const row = found(await query.executeTakeFirst());
  const { check, review } = await storedFor(backend, row);
  return {
    ...summaryOf(row),
    opening: progressOf(row),
    turns: await listTurns(backend, id),
    shown: { check: check !== undefined, review: review !== undefined },
  };
}

export function setForPlanners(
  backend: Backend,
  { studioId }: Actor,
  id: string,
  isChosen: boolean,
): Promise<Conversation> {
  return transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    const { intent_id } = await getConversation(tx, id);
    const update = tx.db.updateTable("conversations");
    if (isChosen)
      await update.set({ for_planners: 0 }).where("intent_id", "=", intent_id).execute();
    await update
      .set({ for_planners: Number(isChosen) })
      .where("id", "=", id)
      .execute();
    return getConversation(tx, id);
  });
}

/** A turn under way stops, and can store nothing. Other machines drop the sandbox by themselves. */
export async function deleteConversation(
  backend: Backend,
  actor: Actor,
  id: string,
): Promise<void> {
  await transact(backend, async (tx) => {
    const { db } = tx;
    await lockStudio(tx, actor.studioId);
    const { started_by } = await getConversation(tx, id);
    if (actor.role !== "owner" && started_by.id !== actor.userId)
      throw forbidden(
        "not_your_conversation",
        `${started_by.name} started this conversation.`,
        "Ask them, or an owner, to delete it.",
      );
    // Deleting the jobs cascades to the conversation and its turns.
    const turns = db.selectFrom("turns").select("id").where("conversation_id", "=", id);
    await db.deleteFrom("jobs").where("id", "in", turns).execute();
    await db.deleteFrom("jobs").where("id", "=", id).execute();
  });
  await clearDeletedSandboxes(backend);
}

function conversationsQuery(db: Database) {
  return db
    .selectFrom("conversations")
    .innerJoin("jobs", "jobs.id", "conversations.id")
    .innerJoin("users", "users.id", "conversations.started_by")
    .leftJoin("connections", "connections.id", "conversations.connection_id")
    .selectAll("conversations")
    .select(["status", "steps", "error", "jobs.created_at", "finished_at"])
    .select(["users.name as starter", "connections.name as repository"])
    .select((row) => {
      const turns = row.selectFrom("turns").whereRef("conversation_id", "=", "conversations.id");
      return [
        turns.select("text").where("position", "=", 0).as("first_message"),
        turns.select(({ fn }) => fn.countAll().as("count")).as("turn_count"),
      ];
    });
}

function summaryOf(
  row: InferResult<ReturnType<typeof conversationsQuery>>[number],
): ConversationSummary {
  const { id, intent_id, connection_id, repository, first_message, created_at } = row;
  const pin = storedPinOf(row);
  return {
    id,
    intent_id,
    title: first_message && shortened(titleOf(first_message), 200),
    started_by: { id: row.started_by, name: row.starter },
    created_at,
    connection: connection_id && repository ? { id: connection_id, name: repository } : null,
    origin: pin && { branch: pin.branch, commit: pin.commit, dirty: pin.dirty },
    turn_count: Number(row.turn_count),
    for_planners: row.for_planners === 1,
  };
}
