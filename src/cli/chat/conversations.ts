import { counted, shortened, timeSince } from "../../base/text/phrases.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import {
  listConversations,
  removeConversations,
  showConversation,
} from "../../local/chat/conversations.ts";
import { commandLine, type Context, repositoryOptions } from "../context.ts";
import { cyan, dim, table } from "../style.ts";
import { replay, transcriptView } from "./view.ts";

export async function runListChats(context: Context): Promise<void> {
  const { terminal } = context;
  const list = await listConversations(repositoryOptions(context));
  const rows = list.conversations.map(({ id, title, turns, updated_at }) => [
    cyan(id),
    dim(timeSince(updated_at)),
    dim(counted(turns, "turn")),
    shortened(title, Math.max(30, terminal.columns - 40)),
  ]);
  const [latest] = list.conversations;
  terminal.result(list, () =>
    latest
      ? [...table(rows), "", dim(`Go on with one: ${resumeLine(context, latest.id)}`)]
      : [
          "This repository has no stored conversations.",
          dim(`Start one: ${commandLine(context, "chat", "what should change")}`),
        ],
  );
}

export async function runShowChat(context: Context, id: string): Promise<void> {
  const { terminal } = context;
  const conversation = await showConversation(id, repositoryOptions(context));
  terminal.result(conversation, () => {
    let text = "";
    replay(
      conversation.messages,
      transcriptView((piece) => (text += piece), terminal.columns),
    );
    return [
      dim(describeOrigin(conversation)),
      text,
      dim(`Go on: ${resumeLine(context, conversation.id)}`),
    ];
  });
}

export async function runRemoveChats(context: Context, ids: string[]): Promise<void> {
  const result = await removeConversations(ids, repositoryOptions(context));
  context.terminal.result(result, () => [
    `Removed ${counted(result.removed.length, "conversation")}.`,
  ]);
}

/** With no `--ref`, as a conversation keeps its own commit. */
export function resumeLine(context: Context, id: string): string {
  return commandLine({ ...context, flags: { repo: context.flags.repo } }, "chat", "--resume", id);
}
