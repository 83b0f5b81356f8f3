import { rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../base/disk/names-in.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import type { PinnedCode } from "../../chat/pin.ts";
import { openSandbox, removeSandbox, type Sandbox } from "../../code/sandbox/sandbox.ts";
import type { Backend } from "../backend/backend.ts";
import { cacheDirectories } from "../connections/local-copies.ts";
import type { RunningJob } from "../jobs/running-job.ts";

/**
 * A machine notes each conversation that it has made a sandbox for, as an empty file. So it can
 * remove the sandbox when the conversation has gone, wherever and however that was deleted.
 */

const IDS_PER_QUERY = 500;

/** Opens the conversation's sandbox for the length of `use`. It never has a network. */
export async function withSandbox<T>(
  job: RunningJob,
  conversationId: string,
  { snapshot, cache: { directory } }: PinnedCode,
  use: (sandbox: Sandbox) => Promise<T>,
): Promise<T> {
  const choice = job.backend.config.sandbox;
  const kind = choice === "auto" ? undefined : choice;
  const note = (): void =>
    writeAtomically(join(notesFolder(directory), conversationId), "", { disposable: true });
  const ended = new AbortController();

  note();
  try {
    const options = { directory, owner: conversationId, kind, network: false };
    const signal = AbortSignal.any([job.signal, ended.signal]);
    return await use(openSandbox(snapshot, options, { signal }));
  } finally {
    ended.abort();
    // Note it again: the conversation may have been deleted, and a command may have remade its sandbox.
    note();
  }
}

export async function clearDeletedSandboxes({ db, config, log }: Backend): Promise<void> {
  for (const directory of cacheDirectories(config)) {
    const noted = namesIn(notesFolder(directory)).filter((name) => /^\w+$/.test(name));
    while (noted.length > 0) {
      const ids = noted.splice(0, IDS_PER_QUERY);
      const kept = await db
        .selectFrom("conversations")
        .select("id")
        .where("id", "in", ids)
        .execute();
      for (const id of ids.filter((each) => !kept.some((row) => row.id === each))) {
        rmSync(join(notesFolder(directory), id), { force: true });
        await removeSandbox(directory, id);
        log({ level: "info", event: "sandbox_cleared", conversation: id });
      }
    }
  }
}

function notesFolder(directory: string): string {
  return join(directory, "sandboxes", "conversations");
}
