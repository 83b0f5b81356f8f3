import { cleanMessage } from "../../chat/turn.ts";
import { NO_USAGE } from "../../model/usage.ts";
import { type Actor, type Backend, lockStudio, transact } from "../backend/backend.ts";
import { type RateLimit, spend } from "../backend/rate-limit.ts";
import { conflict } from "../backend/refusal.ts";
import { chooseConnection } from "../connections/connections.ts";
import { getIntent } from "../intents/intents.ts";
import { enqueue, UNFINISHED } from "../jobs/jobs.ts";
import { requireModel } from "../settings/model.ts";
import { assertTrusted } from "../settings/trust.ts";
import { activeConnectionOf, conversationRow } from "./pin.ts";

const PER_PERSON: RateLimit = {
  name: "conversations",
  max: 60,
  minutes: 10,
  code: "too_many_messages",
  message: "You have started 60 conversations or replies in the last ten minutes.",
};

/** Its job pins the commit and makes the sandbox while the first message is being written. */
export function startConversation(
  backend: Backend,
  actor: Actor,
  intentId: string,
  connectionId?: string,
): Promise<string> {
  const { studioId, userId } = actor;
  return transact(backend, async (tx) => {
    await assertAllowedAndCount(tx, actor);
    await getIntent(tx, intentId);
    const connection = await chooseConnection(tx, studioId, connectionId);
    const id = await enqueue(tx, {
      kind: "conversation",
      studioId,
      startedBy: userId,
      intentId,
      connectionId: connection.id,
    });
    await tx.db
      .insertInto("conversations")
      .values({
        id,
        studio_id: studioId,
        intent_id: intentId,
        connection_id: connection.id,
        started_by: userId,
        for_planners: 0,
      })
      .execute();
    return id;
  });
}

/** Any member may send a message, once the last one has been answered. */
export function startTurn(
  backend: Backend,
  actor: Actor,
  conversationId: string,
  said: string,
): Promise<string> {
  const { studioId, userId } = actor;
  const text = cleanMessage(said);
  return transact(backend, async (tx) => {
    await assertAllowedAndCount(tx, actor);
    const conversation = await conversationRow(tx, conversationId);
    const connection = await activeConnectionOf(tx, conversation);
    const position = await nextPosition(tx, conversationId);
    const id = await enqueue(tx, {
      kind: "turn",
      studioId,
      startedBy: userId,
      intentId: conversation.intent_id,
      connectionId: connection.id,
    });
    await tx.db
      .insertInto("turns")
      .values({
        id,
        studio_id: studioId,
        conversation_id: conversationId,
        position,
        said_by: userId,
        text,
        messages: "[]",
        live: "[]",
        usage: JSON.stringify(NO_USAGE),
        stopping: 0,
      })
      .execute();
    return id;
  });
}

async function assertAllowedAndCount(tx: Backend, { studioId, userId }: Actor): Promise<void> {
  await lockStudio(tx, studioId);
  await assertTrusted(tx, studioId, "conversations");
  await requireModel(tx, studioId);
  await spend(tx, PER_PERSON, userId);
}

async function nextPosition({ db }: Backend, conversationId: string): Promise<number> {
  const last = await db
    .selectFrom("turns")
    .innerJoin("jobs", "jobs.id", "turns.id")
    .select(["position", "status"])
    .where("conversation_id", "=", conversationId)
    .orderBy("position", "desc")
    .limit(1)
    .executeTakeFirst();
  if (last && UNFINISHED.includes(last.status))
    throw conflict(
      "turn_under_way",
      "The model is still answering the last message.",
      "Wait for it or stop it, then send yours.",
    );
  return last ? last.position + 1 : 0;
}
