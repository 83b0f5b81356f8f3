import { type Conversation, titleOfConversation } from "../../chat/conversation.ts";
import { type Origin, originOf } from "../../code/repo/origin.ts";
import { removeSandbox } from "../../code/sandbox/sandbox.ts";
import { openWorkspace, type RepositoryOptions, type Workspace } from "../workspace.ts";
import {
  conversationId,
  conversationsFolder,
  deleteConversation,
  loadConversation,
  loadConversations,
} from "./conversation-files.ts";

export interface ListedConversation extends Pick<
  Conversation,
  "id" | "branch" | "commit" | "dirty" | "updated_at"
> {
  title: string;
  /** How many messages the user has sent. */
  turns: number;
}

export interface ConversationList extends Origin {
  /** Latest first. */
  conversations: ListedConversation[];
}

export async function listConversations(
  options: RepositoryOptions = {},
): Promise<ConversationList> {
  const workspace = await openWorkspace(options);
  const conversations = loadConversations(conversationsIn(workspace), options).map((each) => {
    const { id, branch, commit, dirty, updated_at, messages } = each;
    const turns = messages.filter(({ role }) => role === "user").length;
    return { id, title: titleOfConversation(each), turns, branch, commit, dirty, updated_at };
  });
  return { conversations, ...originOf(workspace.snapshot) };
}

/** `id` may be just the start of one. */
export async function showConversation(
  id: string,
  options: RepositoryOptions = {},
): Promise<Conversation> {
  const folder = conversationsIn(await openWorkspace(options));
  return loadConversation(folder, conversationId(folder, id));
}

/** Removes all of these conversations, with their sandboxes, or none if one is unknown. */
export async function removeConversations(
  ids: readonly string[],
  options: RepositoryOptions = {},
): Promise<{ removed: string[] } & Origin> {
  const workspace = await openWorkspace(options);
  const folder = conversationsIn(workspace);
  const removed = [...new Set(ids.map((id) => conversationId(folder, id)))];
  for (const id of removed) {
    await removeSandbox(workspace.home.cacheDir, id);
    deleteConversation(folder, id);
  }
  return { removed, ...originOf(workspace.snapshot) };
}

export function conversationsIn({ home, snapshot }: Workspace): string {
  return conversationsFolder(home.dataDir, originOf(snapshot).repository);
}
