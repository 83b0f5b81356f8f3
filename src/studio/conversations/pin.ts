import { isDeepStrictEqual } from "node:util";
import { step } from "../../base/progress.ts";
import { openPinned, Pin, type PinnedCode, pinOf } from "../../chat/pin.ts";
import type { Backend } from "../backend/backend.ts";
import { conflict, found } from "../backend/refusal.ts";
import { assertActive, connectionRow } from "../connections/connections.ts";
import { openConnection } from "../connections/open.ts";
import type { ConversationRow } from "../database/conversation-tables.ts";
import type { ConnectionRow } from "../database/tables.ts";
import type { RunningJob } from "../jobs/running-job.ts";

export function storedPinOf({ pin }: Pick<ConversationRow, "pin">): Pin | null {
  return pin === null ? null : Pin.parse(JSON.parse(pin));
}

export async function conversationRow({ db }: Backend, id: string): Promise<ConversationRow> {
  const query = db.selectFrom("conversations").selectAll().where("id", "=", id);
  return found(await query.executeTakeFirst());
}

/** The connection, if the conversation can go on with it. */
export async function activeConnectionOf(
  backend: Backend,
  { connection_id }: ConversationRow,
): Promise<ConnectionRow> {
  if (connection_id === null)
    throw conflict(
      "conversation_closed",
      "This conversation's repository has been disconnected.",
      "Start a new conversation.",
    );
  const connection = await connectionRow(backend, connection_id);
  assertActive(connection);
  return connection;
}

/** Opens the conversation's code, wherever its branch has gone since. The first to ask pins it. */
export async function openCode(
  job: RunningJob,
  conversation: ConversationRow,
): Promise<PinnedCode> {
  const connection = await activeConnectionOf(job.backend, conversation);
  const open = (branch: string | null): ReturnType<typeof openConnection> =>
    openConnection(job.backend.config, { ...connection, branch }, job);

  step(job, `Opening ${connection.name}`);
  const pin =
    storedPinOf(conversation) ??
    (await pinFirst(job, conversation.id, await pinOf((await open(connection.branch)).snapshot)));
  const { id } = conversation;
  const code = await openPinned({ id, pin }, (commit) => open(commit ?? null), job);
  if (!isDeepStrictEqual(code.pin, pin)) await job.store((tx) => savePin(tx, id, code.pin));
  return code;
}

/** The opening and a quick first message may both come here, and must agree. */
function pinFirst(job: RunningJob, id: string, ours: Pin): Promise<Pin> {
  return job.store(async (tx) => {
    const theirs = storedPinOf(await conversationRow(tx, id));
    if (!theirs) await savePin(tx, id, ours);
    return theirs ?? ours;
  });
}

async function savePin({ db }: Backend, id: string, pin: Pin): Promise<void> {
  const update = db.updateTable("conversations").where("id", "=", id);
  await update.set({ pin: JSON.stringify(pin) }).execute();
}
