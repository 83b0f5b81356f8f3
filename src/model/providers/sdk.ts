import type { LanguageModelV3, SharedV3ProviderOptions } from "@ai-sdk/provider";
import type { Call, Connection, ProviderClient, Reply } from "./provider.ts";
import { endingOf, streamWithSdk } from "./sdk-stream.ts";

export function sdkClient(
  { fetch, streamingFetch }: Pick<Connection, "fetch" | "streamingFetch">,
  modelThrough: (way: Connection["fetch"]) => LanguageModelV3,
  options?: SharedV3ProviderOptions,
): ProviderClient {
  return {
    complete: (call) => completeWithSdk(modelThrough(fetch), call, options),
    streamChat: streamWithSdk(modelThrough(streamingFetch), options),
  };
}

/**
 * Calls an AI SDK model directly. `generateText` would add only what we do ourselves or don't
 * want: retries, parsing, warnings on the console, and the time that `ai` takes to load.
 */
async function completeWithSdk(
  model: LanguageModelV3,
  { system, prompt, format, maxOutputTokens }: Call,
  providerOptions?: SharedV3ProviderOptions,
): Promise<Reply> {
  const { content, finishReason, usage } = await model.doGenerate({
    prompt: [
      { role: "system", content: system },
      { role: "user", content: [{ type: "text", text: prompt }] },
    ],
    responseFormat: format && { type: "json", ...format },
    maxOutputTokens,
    providerOptions,
  });
  return {
    text: content.map((part) => (part.type === "text" ? part.text : "")).join(""),
    ending: endingOf(finishReason),
    inputTokens: usage.inputTokens.total,
    outputTokens: usage.outputTokens.total,
  };
}
