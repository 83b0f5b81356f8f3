import { join } from "node:path";
import { badInput, GroundplanError } from "../../base/errors.ts";
import type { Conversation } from "../../chat/conversation.ts";
import { pinnedCommit } from "../../chat/pin.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { openWorkspace, type RepositoryOptions, type Workspace } from "../workspace.ts";

/** The options that read a conversation's code, wherever its branch has gone since. */
export function optionsFor(
  conversation: Conversation,
  here: Snapshot,
  options: RepositoryOptions,
): RepositoryOptions {
  const { repository, folder } = conversation;
  const repo = repository === here.root ? join(repository, folder ?? "") : options.repo;
  return { ...options, ref: pinnedCommit(conversation), repo };
}

/** The workspace of a conversation's commit, or of the files as they stand if it has none. */
export async function workspaceOf(
  conversation: Conversation,
  workspace: Workspace,
  options: RepositoryOptions,
): Promise<Workspace> {
  const { snapshot: here } = workspace;
  const { id, folder } = conversation;
  const commit = pinnedCommit(conversation);
  // A work tree is read from the disk, where it may be edited in mid-conversation.
  const isFixed = here.kind !== "work_tree" || here.ref !== null;
  const isHere = commit === undefined ? here.ref === null : isFixed && here.commit === commit;
  if (isHere && here.folder === folder) return workspace;

  try {
    return await openWorkspace(optionsFor(conversation, here, options), folder);
  } catch (error) {
    if (!commit || !(error instanceof GroundplanError) || error.fault !== "input") throw error;
    throw badInput(
      "conversation_commit_gone",
      `Conversation ${id} is about commit ${commit.slice(0, 7)}, which can't be read: ${error.message}`,
      `Fetch that commit, or start a new one. \`groundplan chats show ${id}\` still prints it.`,
    );
  }
}
