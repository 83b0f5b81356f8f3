import type { z } from "zod";
import { notice, step } from "../../base/progress.ts";
import { Conversation } from "../../chat/conversation.ts";
import type { Cache } from "../../code/index/cache.ts";
import { fingerprintOf } from "../../code/repo/fingerprint.ts";
import { originOf } from "../../code/repo/origin.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { removeSandbox } from "../../code/sandbox/sandbox.ts";
import type { Backend } from "../backend/backend.ts";
import { conflict, found } from "../backend/refusal.ts";
import { assertActive, connectionRow } from "../connections/connections.ts";
import { openConnection } from "../connections/open.ts";
import type { ConversationRow } from "../database/conversation-tables.ts";
import type { ConnectionRow } from "../database/tables.ts";
import type { RunningJob } from "../jobs/running-job.ts";

/** The code that a conversation is about: a commit, or else the fingerprint of a folder's files. */
const Pin = Conversation.pick({
  repository: true,
  folder: true,
  branch: true,
  commit: true,
  dirty: true,
  fingerprint: true,
});
type Pin = z.infer<typeof Pin>;

export interface PinnedCode {
  pin: Pin;
  snapshot: Snapshot;
  cache: Cache;
}

export function pinIn({ pin }: Pick<ConversationRow, "pin">): Pin | null {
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
export async function openPinned(
  job: RunningJob,
  conversation: ConversationRow,
): Promise<PinnedCode> {
  const connection = await activeConnectionOf(job.backend, conversation);
  const open = (branch: string | null): ReturnType<typeof openConnection> =>
    openConnection(job.backend.config, { ...connection, branch }, job);

  step(job, `Opening ${connection.name}`);
  const pin =
    pinIn(conversation) ??
    (await pinFirst(job, conversation.id, await pinOf((await open(connection.branch)).snapshot)));
  if (pin.fingerprint === undefined) return { pin, ...(await open(pin.commit)) };

  const code = await open(null);
  const fingerprint = await fingerprintOf(code.snapshot);
  if (fingerprint === pin.fingerprint) return { pin, ...code };
  notice(
    job,
    "No commit pins this conversation, and the files have changed. It goes on with them as they are now.",
  );
  const moved = { ...originOf(code.snapshot), fingerprint };
  await removeSandbox(code.cache.directory, conversation.id);
  await job.store((tx) => savePin(tx, conversation.id, moved));
  return { pin: moved, ...code };
}

async function pinOf(snapshot: Snapshot): Promise<Pin> {
  const origin = originOf(snapshot);
  const isCommitted = origin.commit !== null && !origin.dirty;
  return isCommitted ? origin : { ...origin, fingerprint: await fingerprintOf(snapshot) };
}

/** The opening and a quick first message may both come here, and must agree. */
function pinFirst(job: RunningJob, id: string, ours: Pin): Promise<Pin> {
  return job.store(async (tx) => {
    const theirs = pinIn(await conversationRow(tx, id));
    if (!theirs) await savePin(tx, id, ours);
    return theirs ?? ours;
  });
}

async function savePin({ db }: Backend, id: string, pin: Pin): Promise<void> {
  const update = db.updateTable("conversations").where("id", "=", id);
  await update.set({ pin: JSON.stringify(pin) }).execute();
}
