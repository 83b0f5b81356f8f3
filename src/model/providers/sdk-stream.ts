import type {
  LanguageModelV3,
  LanguageModelV3FinishReason,
  LanguageModelV3Message,
  LanguageModelV3StreamPart,
  SharedV3ProviderMetadata,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { argumentsOf } from "../json.ts";
import { Rejection } from "../rejection.ts";
import type { Message, ToolCall } from "../talk/messages.ts";
import { endedEarly } from "../talk/streaming.ts";
import { Disconnection } from "../transport.ts";
import { chunksOf } from "./chunks.ts";
import type { Reply, StreamChat, StreamedReply } from "./provider.ts";

export function streamWithSdk(
  model: LanguageModelV3,
  options?: SharedV3ProviderOptions,
): StreamChat {
  return async ({ system, messages, tools, mustAnswer, maxOutputTokens }, onText) => {
    try {
      const { stream } = await model.doStream({
        prompt: [{ role: "system", content: system }, ...messages.map(sdkMessage)],
        ...(tools.length > 0 && {
          tools: tools.map(({ name, description, parameters }) => ({
            type: "function",
            name,
            description,
            inputSchema: Object.fromEntries(Object.entries(parameters)),
          })),
          toolChoice: { type: mustAnswer ? "none" : "auto" },
        }),
        maxOutputTokens,
        providerOptions: options,
      });
      return await collect(stream, onText);
    } catch (error) {
      throw unwrapped(error);
    }
  };
}

async function collect(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  onText: (text: string) => void,
): Promise<StreamedReply> {
  let text = "";
  const calls: ToolCall[] = [];
  for await (const part of chunksOf(stream)) {
    if (part.type === "text-delta") {
      text += part.delta;
      onText(part.delta);
    } else if (part.type === "tool-call") {
      const { toolCallId: id, toolName: name, input, providerMetadata } = part;
      calls.push({ id, name, arguments: input, signature: signatureIn(providerMetadata) });
    } else if (part.type === "error") {
      const isCutShort = part.error instanceof Error && /without a finish/.test(part.error.message);
      throw isCutShort ? endedEarly() : part.error;
    } else if (part.type === "finish") {
      const { finishReason, usage } = part;
      if (finishReason.unified === "other" && !finishReason.raw) break;
      const [inputTokens, outputTokens] = [usage.inputTokens.total, usage.outputTokens.total];
      return { text, calls, ending: endingOf(finishReason), inputTokens, outputTokens };
    }
  }
  throw endedEarly();
}

function sdkMessage(message: Message): LanguageModelV3Message {
  const said = message.text === "" ? [] : [{ type: "text" as const, text: message.text }];
  switch (message.role) {
    case "user":
      return { role: "user", content: said };
    case "assistant": {
      const calls = message.calls.map(({ id, name, arguments: json, signature }) => ({
        type: "tool-call" as const,
        toolCallId: id,
        toolName: name,
        input: argumentsOf(json),
        providerOptions: signature ? { google: { thoughtSignature: signature } } : undefined,
      }));
      return { role: "assistant", content: [...said, ...calls] };
    }
    case "tool": {
      const { call_id: toolCallId, name: toolName, text: value } = message;
      return {
        role: "tool",
        content: [{ type: "tool-result", toolCallId, toolName, output: { type: "text", value } }],
      };
    }
  }
}

function signatureIn(metadata: SharedV3ProviderMetadata = {}): string | undefined {
  return Object.values(metadata)
    .map(({ thoughtSignature }) => thoughtSignature)
    .find((signature) => typeof signature === "string");
}

/** An SDK wraps whatever a response's body throws. */
function unwrapped(error: unknown): unknown {
  for (let cause = error; cause instanceof Error; cause = cause.cause)
    if (cause instanceof Rejection || cause instanceof Disconnection) return cause;
  return error;
}

export function endingOf({ unified }: LanguageModelV3FinishReason): Reply["ending"] {
  if (unified === "length") return "cut_off";
  return unified === "content-filter" ? "refused" : "complete";
}
