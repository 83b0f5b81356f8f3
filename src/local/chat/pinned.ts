import { join } from "node:path";
import { badInput, GroundplanError } from "../../base/errors.ts";
import { notice } from "../../base/progress.ts";
import type { Conversation } from "../../chat/conversation.ts";
import { fingerprintOf } from "../../code/repo/fingerprint.ts";
import { originOf } from "../../code/repo/origin.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { removeSandbox } from "../../code/sandbox/sandbox.ts";
import { openWorkspace, type RepositoryOptions, type Workspace } from "../workspace.ts";

/** The options that read a conversation's code, wherever its branch has gone since. */
export function optionsFor(
  { repository, folder, commit, dirty }: Conversation,
  here: Snapshot,
  options: RepositoryOptions,
): RepositoryOptions {
  const isLocal = repository === here.root;
  const ref = dirty ? undefined : (commit ?? undefined);
  return { ...options, ref, repo: isLocal ? join(repository, folder ?? "") : options.repo };
}

/** The code that a conversation is about: its commit, or else the files as they now stand. */
export async function pinned(
  conversation: Conversation,
  { snapshot: here, home }: Workspace,
  options: RepositoryOptions,
): Promise<{ conversation: Conversation; snapshot: Snapshot }> {
  const { id, commit, dirty, folder } = conversation;
  const reopen = async (): Promise<Snapshot> =>
    (await openWorkspace(optionsFor(conversation, here, options), folder)).snapshot;

  if (commit !== null && !dirty) {
    // A work tree is read from the disk, where it may be edited in mid-conversation.
    const isFixed = here.kind !== "work_tree" || here.ref !== null;
    if (isFixed && here.commit === commit && here.folder === folder)
      return { conversation, snapshot: here };
    try {
      return { conversation, snapshot: await reopen() };
    } catch (error) {
      if (!(error instanceof GroundplanError) || error.fault !== "input") throw error;
      throw badInput(
        "conversation_commit_gone",
        `Conversation ${id} is about commit ${commit.slice(0, 7)}, which can't be read: ${error.message}`,
        `Fetch that commit, or start a new one. \`groundplan chats show ${id}\` still prints it.`,
      );
    }
  }

  const snapshot = here.ref === null && here.folder === folder ? here : await reopen();
  const fingerprint = await fingerprintOf(snapshot);
  if (conversation.fingerprint !== undefined && conversation.fingerprint !== fingerprint) {
    notice(
      options,
      "No commit pins this conversation, and the files have changed. It goes on with them as they are now.",
    );
    await removeSandbox(home.cacheDir, id);
  }
  return { conversation: { ...conversation, ...originOf(snapshot), fingerprint }, snapshot };
}
