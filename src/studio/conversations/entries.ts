import type { ChatMessage } from "../../chat/conversation.ts";
import type { ChatEvent } from "../../chat/turn.ts";
import { commandOf, isSearch } from "../../model/explore/tools.ts";
import type { TurnEntry } from "../schemas/conversations.ts";

/** A turn as people see it: from the messages that are stored, and from events until they are. */

export function entriesOf(messages: readonly ChatMessage[]): TurnEntry[] {
  return messages.flatMap((message, at): TurnEntry[] => {
    if (message.role !== "assistant") return [];
    const { text, citations, calls, unfinished = false } = message;
    const commands = calls.map((call, offset): TurnEntry => {
      const result = messages[at + 1 + offset];
      return {
        ...started(call.name, commandOf(call)),
        ...(result?.role === "tool" && { output: result.text, exit_code: result.exit_code }),
      };
    });
    return text === "" ? commands : [{ type: "reply", text, citations, unfinished }, ...commands];
  });
}

/** Commands run one at a time, so an event concerns the last entry or starts a new one. */
export function withEvent(entries: readonly TurnEntry[], event: ChatEvent): TurnEntry[] {
  const last = entries.at(-1);
  const instead = (entry: TurnEntry): TurnEntry[] => [...entries.slice(0, -1), entry];
  switch (event.type) {
    case "text":
      return last?.type === "reply"
        ? instead({ ...last, text: last.text + event.text })
        : [...entries, { type: "reply", text: event.text, citations: [], unfinished: false }];
    case "citations":
      return last?.type === "reply"
        ? instead({ ...last, citations: event.citations })
        : [...entries];
    case "command_started":
      return [...entries, started(event.tool, event.command)];
    case "command_ended":
      return last && last.type !== "reply"
        ? instead({ ...last, output: event.output, exit_code: event.exit_code })
        : [...entries];
  }
}

/** The citations that were found in the code. */
export function citedIn(
  entries: readonly TurnEntry[],
): { path: string; start: number; end: number }[] {
  return entries
    .flatMap((entry) => (entry.type === "reply" ? entry.citations : []))
    .filter((citation) => citation.status !== "unverified");
}

function started(tool: string, command: string): Exclude<TurnEntry, { type: "reply" }> {
  const type = isSearch(tool) ? "search" : "command";
  return { type, command, output: null, exit_code: null };
}
