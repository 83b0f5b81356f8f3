import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { z } from "zod";
import type { Connect } from "./provider.ts";
import { sdkClient } from "./sdk.ts";

const WholeReply = z.looseObject({
  choices: z.array(
    z.looseObject({ message: z.looseObject({ tool_calls: z.array(z.looseObject({})).nullish() }) }),
  ),
});

export const connect: Connect = ({ modelId, baseUrl, apiKey, fetch, streamingFetch }) =>
  sdkClient(
    { fetch, streamingFetch: async (input, init) => asStream(await streamingFetch(input, init)) },
    (through) =>
      createOpenAICompatible({
        name: "compatible",
        // Vendors' pages often give the whole route, and that is what people paste.
        baseURL: baseUrl.replace(/\/chat\/completions$/, ""),
        apiKey,
        fetch: through,
        supportsStructuredOutputs: true,
        includeUsage: true,
      }).chatModel(modelId),
  );

/** Some servers can't stream, and send the whole reply at once. That is a stream of one event. */
async function asStream(response: Response): Promise<Response> {
  if (response.headers.get("content-type") !== "application/json") return response;
  const reply = WholeReply.safeParse(await response.json()).data;
  if (!reply) throw new Error("The response holds no message.");
  const choices = reply.choices.map(({ message, finish_reason }) => ({
    finish_reason: finish_reason ?? "stop",
    delta: {
      ...message,
      tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })),
    },
  }));
  return new Response(`data: ${JSON.stringify({ ...reply, choices })}\n\n`);
}
