import { type Conversation, titleOfConversation } from "../../chat/conversation.ts";
import { type Origin, originOf } from "../../code/repo/origin.ts";
import { removeSandbox } from "../../code/sandbox/sandbox.ts";
import { openWorkspace, type RepositoryOptions } from "../workspace.ts";
import { conversationsIn } from "./conversation-files.ts";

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
  const conversations = conversationsIn(workspace)
    .list(options)
    .map((each) => {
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
  const conversations = conversationsIn(await openWorkspace(options));
  return conversations.load(conversations.resolve(id));
}

/** Removes all of these conversations, with their sandboxes, or none if one is unknown. */
export async function removeConversations(
  ids: readonly string[],
  options: RepositoryOptions = {},
): Promise<{ removed: string[] } & Origin> {
  const workspace = await openWorkspace(options);
  const conversations = conversationsIn(workspace);
  const removed = [...new Set(ids.map(conversations.resolve))];
  for (const id of removed) {
    await removeSandbox(workspace.home.cacheDir, id);
    conversations.remove(id);
  }
  return { removed, ...originOf(workspace.snapshot) };
}
