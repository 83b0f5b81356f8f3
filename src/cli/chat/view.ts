import { counted, oneLine, shortened } from "../../base/text/phrases.ts";
import type { ChatMessage, MarkedCitation } from "../../chat/conversation.ts";
import type { ChatEvent } from "../../chat/turn.ts";
import { commandOf, isSearch } from "../../model/explore/tools.ts";
import { bold, dim, green, place, red, wrap, yellow } from "../style.ts";
import { flowingText } from "./flowing-text.ts";

export interface TranscriptView {
  said: (text: string) => void;
  show: (event: ChatEvent) => void;
  /** Ends a line of text that is under way, so that something else can be printed. */
  endLine: () => void;
}

/** Prints a conversation as it streams, with commands and citations in blocks apart from the prose. */
export function transcriptView(write: (text: string) => void, columns: number): TranscriptView {
  let block: "said" | "text" | "commands" | "citations" | undefined;
  let prose = flowingText(write, columns);

  function endLine(): void {
    prose.end();
    prose = flowingText(write, columns);
  }
  function begin(next: typeof block): void {
    if (next === block) return;
    endLine();
    write("\n");
    block = next;
  }

  return {
    endLine,
    said(text) {
      block = undefined;
      begin("said");
      write(`${bold(text.replaceAll(/^/gm, "> "))}\n`);
    },
    show(event) {
      switch (event.type) {
        case "text":
          begin("text");
          return prose.add(event.text);
        case "command_started": {
          begin("commands");
          const sign = isSearch(event.tool) ? "search" : "$";
          return write(`  ${dim(sign)} ${event.command.trim().replaceAll("\n", "\n    ")}\n`);
        }
        case "command_ended":
          return write(`    ${resultLine(event.exit_code, event.output, columns)}\n`);
        case "citations":
          begin("citations");
          return write(event.citations.map((each) => `${citationLine(each, columns)}\n`).join(""));
      }
    },
  };
}

/** Shows stored messages as they were shown when they came. */
export function replay(messages: readonly ChatMessage[], view: TranscriptView): void {
  let waiting: string[] = [];
  for (const message of messages) {
    if (message.role === "user") {
      view.said(message.text);
    } else if (message.role === "assistant") {
      const { text, citations, calls, unfinished } = message;
      if (text) view.show({ type: "text", text: unfinished ? `${text} [unfinished]` : text });
      if (citations.length > 0) view.show({ type: "citations", citations });
      waiting = calls.map(commandOf);
    } else {
      const { call_id: id, name: tool, exit_code, text: output } = message;
      view.show({ type: "command_started", id, tool, command: waiting.shift() ?? "" });
      view.show({ type: "command_ended", id, exit_code, output });
    }
  }
  view.endLine();
}

function resultLine(status: number | null, output: string, columns: number): string {
  const lines = output.split("\n").filter((line) => !/^\[(?:stderr|exit status \d+)\]$/.test(line));
  const brief = shortened(oneLine(lines.join(" ")), Math.min(columns, 200) - 20);
  if (status === null) return yellow(brief);
  const gist = lines.length > 1 ? counted(lines.length, "line") : brief;
  return dim([status === 0 ? "" : `status ${status}`, gist].filter(Boolean).join(": "));
}

function citationLine(citation: MarkedCitation, columns: number): string {
  if (citation.status === "unverified")
    return wrap(
      `  ${red("✗")} `,
      `${citation.written} ${red("is unverified:")} ${citation.problem}`,
      columns,
    );
  const { status, path, start, quote, written } = citation;
  if (status === "located") {
    const line = shortened(oneLine(quote), Math.max(30, Math.min(columns, 200) - path.length - 40));
    return `  ${yellow("·")} ${place(path, start)} ${dim(`no code quoted; it reads: ${line}`)}`;
  }
  const isMoved = Number(/\d+(?=(?:[-–]L?\d+)?$)/.exec(written)?.[0]) !== start;
  return `  ${green("✓")} ${place(path, start)} ${dim(`has the quote${isMoved ? ` (cited as ${written})` : ""}`)}`;
}
