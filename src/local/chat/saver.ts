import { messageOf } from "../../base/errors.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { type Conversation, newConversationId } from "../../chat/conversation.ts";
import { withLock } from "../with-lock.ts";
import type { Workspace } from "../workspace.ts";
import { conversationsIn } from "./conversation-files.ts";

export interface ConversationSaver {
  current: () => Conversation;
  /** Never throws: a conversation that can't be stored goes on, and the user is told once. */
  keep: (grown: Conversation) => Promise<void>;
}

/** Saves a conversation as it grows. If another process has added to it, this one continues as a copy. */
export function conversationSaver(
  opened: Conversation,
  workspace: Workspace,
  controls: Controls,
): ConversationSaver {
  const conversations = conversationsIn(workspace);
  let [current, saved] = [opened, opened];
  let hasWarned = false;

  function hasGoneOnElsewhere(): boolean {
    if (!conversations.has(saved.id)) return false;
    const { updated_at, messages } = conversations.load(saved.id);
    return updated_at !== saved.updated_at || messages.length !== saved.messages.length;
  }

  function save(): void {
    if (hasGoneOnElsewhere()) {
      current = { ...current, id: newConversationId() };
      notice(
        controls,
        `Conversation ${saved.id} has gone on elsewhere, so this one is kept as ${current.id}.`,
      );
      saved = current;
    }
    conversations.save(current.id, current);
    saved = current;
  }

  return {
    current: () => current,
    async keep(grown) {
      current = { ...grown, id: current.id };
      try {
        await withLock(workspace.home, { subject: current.id }, {}, save);
      } catch (error) {
        if (!hasWarned)
          notice(
            controls,
            `This conversation is not being saved (${messageOf(error)}). Set GROUNDPLAN_HOME to a folder with room that you can write to.`,
          );
        hasWarned = true;
      }
    },
  };
}
