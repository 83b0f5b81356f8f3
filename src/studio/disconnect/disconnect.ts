import { counted } from "../../base/text/phrases.ts";
import { type Backend, lockStudio, transact } from "../backend/backend.ts";
import { connectionRow } from "../connections/connections.ts";
import { clearDisconnected, folderName } from "../connections/local-copies.ts";
import type { ConnectionRow } from "../database/tables.ts";
import { now } from "../database/values.ts";
import { cancelJobs } from "../jobs/jobs.ts";
import type { Removal } from "../schemas/connections.ts";
import { forgetConversations } from "./conversations.ts";
import { forgetQuotedCode } from "./plans.ts";
import { forgetCodeInRuns } from "./runs.ts";

/**
 * Removes all that was read from a connection's repository, in the transaction that disconnects or
 * repoints it. Jobs are cancelled first, so that none can store anything afterwards.
 */
export async function forgetRepository(tx: Backend, connection: ConnectionRow): Promise<void> {
  const { db } = tx;
  const { id } = connection;
  await cancelJobs(tx, "connection_id", id);
  await forgetQuotedCode(tx, id);
  // Deleting a job cascades to its check, trace or coding run, and to their files.
  await db
    .deleteFrom("jobs")
    .where("connection_id", "=", id)
    .where("kind", "in", ["check", "trace", "scan", "review", "coding"])
    .execute();
  await forgetConversations(tx, id);
  await db.deleteFrom("scans").where("connection_id", "=", id).execute();
  await db.deleteFrom("reviews").where("connection_id", "=", id).execute();
  await forgetCodeInRuns(tx, id);
  await db
    .insertInto("disconnects")
    .values({ folder: folderName(connection), connection_id: id, created_at: now() })
    .execute();
}

/** What `forgetRepository` would do, for the dialog. Keep the two in step. */
export async function describeRemoval({ db }: Backend, id: string): Promise<Removal> {
  const { count } = await db
    .selectFrom("checks")
    .select(({ fn }) => fn.countAll().as("count"))
    .where("connection_id", "=", id)
    .executeTakeFirstOrThrow();
  const checks = Number(count);
  return {
    checks,
    goes: [
      `Its codebase checks (${counted(checks, "check")} now) and their traces, even one that is under way.`,
      "Its scan and review.",
      "The code that plans quote in their left-out lists and points. Their sentences stay.",
      "Its coding runs, with their clones, logs, diffs and any work that was not pushed.",
      "In its conversations, all that the model said, ran and cited. They can't go on.",
      "In Auto Pilot's records: every citation and file name in a left-out list, even inside a sentence, and any draft that is not yet written.",
      "Its mirror, index and sandboxes, on every machine of this Studio.",
    ],
    stays: [
      "Intents, briefs, work packages and their approaches, even where they name its files.",
      "Branches and pull requests that coding runs have made.",
      "The messages that people wrote in its conversations.",
      "Auto Pilot's records, for 90 days after each run. A left-out list keeps each sentence, and the number of files that it named.",
      "The repository itself, and whatever a model's provider has already been sent.",
    ],
  };
}

export async function disconnect(
  backend: Backend,
  { studioId }: { studioId: string },
  id: string,
): Promise<void> {
  await transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    await forgetRepository(tx, await connectionRow(tx, id));
    await tx.db.deleteFrom("connections").where("id", "=", id).execute();
  });
  await clearDisconnected(backend);
}
