import type { Program } from "../../base/settings/model-choice.ts";
import type { ProviderClient, StreamChat } from "../providers/provider.ts";
import { withToolsInText } from "../talk/tools-in-text.ts";
import { runProgram } from "./run.ts";

/** A client for a program that reads one text and writes one, so schemas, history and tools are all sent as text. */
export function clientFor(program: Program, signal: AbortSignal): ProviderClient {
  const streamChat: StreamChat = async ({ system, messages }, onText) => {
    const prompt = [system, ...messages.map(({ text }) => text)].join("\n\n");
    const text = await runProgram(program, prompt, { signal, onText });
    return { text, calls: [], ending: "complete" };
  };
  return {
    async complete({ system, prompt }) {
      const text = await runProgram(program, `${system}\n\n${prompt}`, { signal });
      return { text, ending: "complete" };
    },
    streamChat: withToolsInText(streamChat),
  };
}
