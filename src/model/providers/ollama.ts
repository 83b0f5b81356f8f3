import { z } from "zod";
import { loadTokenCounter } from "../../base/text/tokens.ts";
import { argumentsOf, parseJson } from "../json.ts";
import type { Message, ToolCall } from "../talk/messages.ts";
import { endedEarly, linesOf } from "../talk/streaming.ts";
import { callOf } from "../talk/tools-in-text.ts";
import { chunksOf } from "./chunks.ts";
import type { Call, Connect, Connection, Reply, StreamedReply, TalkCall } from "./provider.ts";

/** Open models' tokenizers spend more on code than the one that we count with. */
const TOKENIZER_MARGIN = 1.3;
/** Each new context size reloads the model, so sizes come in few steps. */
const CONTEXT_STEP = 8192;

/** A whole reply, or one line of a streamed one. */
const OllamaReply = z.object({
  message: z.object({
    content: z.string(),
    tool_calls: z
      .array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) }))
      .nullish(),
  }),
  done: z.boolean().optional(),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});

type OllamaReply = z.infer<typeof OllamaReply>;

/** The native API, because the OpenAI-style route cuts long prompts silently. */
export const connect: Connect = (connection) => ({
  complete: (call) => complete(call, connection),
  streamChat: (call, onText) => streamChat(call, connection, onText),
});

async function complete(call: Call, connection: Connection): Promise<Reply> {
  const messages: Message[] = [{ role: "user", text: call.prompt }];
  const fields = { format: call.format?.schema, stream: false };
  const response = await chat({ ...call, messages }, fields, connection);
  return replyOf(understood(await response.text()));
}

async function streamChat(
  call: TalkCall,
  connection: Connection,
  onText: (text: string) => void,
): Promise<StreamedReply> {
  // The API has no way to forbid a call, but to offer no tools.
  const tools = call.mustAnswer ? [] : call.tools;
  const fields = {
    tools: tools.map((tool) => ({ type: "function", function: tool })),
    stream: true,
  };
  const { body } = await chat(call, fields, connection);

  let text = "";
  const calls: ToolCall[] = [];
  for await (const line of body ? linesOf(chunksOf<Uint8Array>(body)) : []) {
    if (line.trim() === "") continue;
    const piece = understood(line);
    text += piece.message.content;
    onText(piece.message.content);
    for (const { function: called } of piece.message.tool_calls ?? [])
      calls.push(callOf(called.name, JSON.stringify(called.arguments ?? {})));
    if (piece.done) return { ...replyOf(piece), text, calls };
  }
  throw endedEarly();
}

async function chat(
  { system, messages, maxOutputTokens }: Pick<TalkCall, "system" | "messages" | "maxOutputTokens">,
  fields: { stream: boolean },
  { modelId, baseUrl, apiKey, fetch, streamingFetch }: Connection,
): Promise<Response> {
  const all = [{ role: "system", content: system }, ...messages.map(ollamaMessage)];
  const calls = messages.flatMap((message) => (message.role === "assistant" ? message.calls : []));
  const sent = [...all.map(({ content }) => content), ...calls.map((call) => call.arguments)];
  const route = `${baseUrl.replace(/\/(?:v1|api|api\/chat)$/, "")}/api/chat`;
  return (fields.stream ? streamingFetch : fetch)(route, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    },
    body: JSON.stringify({
      model: modelId,
      messages: all,
      ...fields,
      truncate: false,
      shift: false,
      options: {
        num_ctx: await contextFor(sent.join(""), maxOutputTokens),
        num_predict: maxOutputTokens,
      },
    }),
  });
}

function ollamaMessage(message: Message): { role: string; content: string } {
  return {
    role: message.role,
    content: message.text,
    ...(message.role === "tool" && { tool_name: message.name }),
    ...(message.role === "assistant" && {
      tool_calls: message.calls.map(({ name, arguments: json }) => ({
        function: { name, arguments: argumentsOf(json) },
      })),
    }),
  };
}

function understood(json: string): OllamaReply {
  const reply = OllamaReply.safeParse(parseJson(json)).data;
  if (!reply) throw new Error("The response holds no message.");
  return reply;
}

function replyOf({ message, done_reason, prompt_eval_count, eval_count }: OllamaReply): Reply {
  return {
    text: message.content,
    ending: done_reason === "length" ? "cut_off" : "complete",
    inputTokens: prompt_eval_count,
    outputTokens: eval_count,
  };
}

async function contextFor(sent: string, maxOutputTokens = CONTEXT_STEP): Promise<number> {
  const countTokens = await loadTokenCounter();
  const needed = countTokens(sent) * TOKENIZER_MARGIN + maxOutputTokens;
  return Math.ceil(needed / CONTEXT_STEP) * CONTEXT_STEP;
}
