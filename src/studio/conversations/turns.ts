import type { InferResult } from "kysely";
import { z } from "zod";
import { type ChatMessage, Conversation } from "../../chat/conversation.ts";
import { transcriptOf } from "../../chat/for-model.ts";
import { type Actor, type Backend, lockStudio, transact } from "../backend/backend.ts";
import { found } from "../backend/refusal.ts";
import { linesOf } from "../checks/files.ts";
import { visibilityOfIntent } from "../checks/of-intent.ts";
import { hostLink } from "../connections/links.ts";
import type { TurnRow } from "../database/conversation-tables.ts";
import type { Database } from "../database/tables.ts";
import { cancelJobs, progressOf } from "../jobs/jobs.ts";
import type { FileLines, FileQuery } from "../schemas/checks.ts";
import { type Turn, TurnEntry } from "../schemas/conversations.ts";
import { getTrust } from "../settings/trust.ts";
import { citedIn, entriesOf } from "./entries.ts";
import { storedPinOf } from "./pin.ts";

const Entries = z.array(TurnEntry);

export async function getTurn({ db }: Backend, id: string): Promise<Turn> {
  return turnOf(found(await turnsQuery(db).where("turns.id", "=", id).executeTakeFirst()));
}

export async function listTurns(backend: Backend, conversationId: string): Promise<Turn[]> {
  return (await turnRows(backend, conversationId)).map(turnOf);
}

export function turnRows({ db }: Backend, conversationId: string): Promise<Row[]> {
  return turnsQuery(db).where("conversation_id", "=", conversationId).orderBy("position").execute();
}

/** A running turn is asked to stop, so that it can keep what it has said. */
export function stopTurn(backend: Backend, { studioId }: Actor, id: string): Promise<Turn> {
  return transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    await tx.db.updateTable("turns").set({ stopping: 1 }).where("id", "=", id).execute();
    if ((await getTurn(tx, id)).status === "queued") await cancelJobs(tx, "id", id);
    return getTurn(tx, id);
  });
}

/** Lines of a file that the turn cites, as they were when it did. */
export async function turnFileLines(
  { db }: Backend,
  id: string,
  query: FileQuery,
): Promise<FileLines> {
  const row = await turnsQuery(db)
    .innerJoin("turn_files", "turn_id", "turns.id")
    .select("packed")
    .where("turns.id", "=", id)
    .where("path", "=", query.path)
    .executeTakeFirst();
  const { packed, ...turn } = found(row);
  const lines = await linesOf(packed, query);
  const url = linkIn(turn, { path: query.path, ...lines.highlight });
  return { ...lines, commit: storedPinOf(turn)?.commit ?? null, url };
}

/** The only way by which a conversation may reach a planner: what was said in the chosen one. */
export async function conversationForPlanners(
  backend: Backend,
  studioId: string,
  intentId: string,
): Promise<string | undefined> {
  if (!(await getTrust(backend, studioId)).conversations) return undefined;
  const rows = await turnsQuery(backend.db)
    .where("conversations.intent_id", "=", intentId)
    .where("for_planners", "=", 1)
    .orderBy("position")
    .execute();
  const stored = { messages: rows.flatMap(messagesOf), commit: null, dirty: false };
  return transcriptOf(stored, await visibilityOfIntent(backend, intentId)) || undefined;
}

/** What the person said, and then what the model said and ran. */
export function messagesOf({ text, messages }: TurnRow): ChatMessage[] {
  return [{ role: "user", text }, ...Conversation.shape.messages.parse(JSON.parse(messages))];
}

export function usageOf({ usage }: TurnRow): Turn["usage"] {
  return Conversation.shape.usage.parse(JSON.parse(usage));
}

function turnsQuery(db: Database) {
  return db
    .selectFrom("turns")
    .innerJoin("jobs", "jobs.id", "turns.id")
    .innerJoin("users", "users.id", "said_by")
    .innerJoin("conversations", "conversations.id", "conversation_id")
    .leftJoin("connections", "connections.id", "conversations.connection_id")
    .selectAll("turns")
    .select(["status", "steps", "error", "jobs.created_at", "finished_at"])
    .select(["users.name as speaker", "pin", "connections.kind", "address", "host"]);
}

type Row = InferResult<ReturnType<typeof turnsQuery>>[number];

function turnOf(row: Row): Turn {
  const { id, conversation_id, text, status } = row;
  const live = status === "running" ? Entries.parse(JSON.parse(row.live)) : [];
  const entries = [...entriesOf(messagesOf(row)), ...live];
  const links = citedIn(entries).flatMap((at): [string, string][] => {
    const link = linkIn(row, at);
    return link === null ? [] : [[`${at.path}:${at.start}-${at.end}`, link]];
  });
  return {
    ...progressOf(row),
    id,
    conversation_id,
    said_by: { id: row.said_by, name: row.speaker },
    text,
    entries,
    usage: usageOf(row),
    citation_links: Object.fromEntries(links),
  };
}

function linkIn(row: Row, place: Parameters<typeof hostLink>[2]): string | null {
  const { kind, address, host } = row;
  if (kind === null || address === null) return null;
  return hostLink({ kind, address, host }, storedPinOf(row)?.commit ?? null, place);
}
