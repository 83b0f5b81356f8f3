import type { LooseSchema } from "../loose-schema.ts";
import type { Message, ToolCall } from "../talk/messages.ts";

/** One request to a model, in no provider's terms. */
export interface Call {
  system: string;
  prompt: string;
  /** Left out for an endpoint that rejects structured output. */
  format?: { name: string; schema: LooseSchema };
  /** Left out for an endpoint that rejects our limit. */
  maxOutputTokens?: number;
}

export interface Reply {
  text: string;
  ending: "complete" | "cut_off" | "refused";
  inputTokens?: number;
  outputTokens?: number;
}

/** One request for a conversation's next message. */
export interface TalkCall extends Pick<Call, "system" | "maxOutputTokens"> {
  messages: readonly Message[];
  tools: { name: string; description: string; parameters: LooseSchema }[];
  mustAnswer: boolean;
}

export interface StreamedReply extends Reply {
  calls: ToolCall[];
}

export type StreamChat = (call: TalkCall, onText: (text: string) => void) => Promise<StreamedReply>;

export interface Connection {
  modelId: string;
  baseUrl: string;
  /** Empty when there is none. Never `undefined`, or an SDK would look in the environment. */
  apiKey: string;
  /** The provider must send every request through this. It throws on any failure. */
  fetch: typeof fetch;
  /** The same, for a reply that is read as it comes. */
  streamingFetch: typeof fetch;
}

/** A provider's whole job: put a call in its wire format, and read the reply out of it. */
export interface ProviderClient {
  complete: (call: Call) => Promise<Reply>;
  streamChat: StreamChat;
}

export type Connect = (connection: Connection) => ProviderClient;

export interface Provider {
  /** Used when the user gives no address. */
  address?: string;
  needsKey: boolean;
  /** Whether the model is sure to be shown the schema. If not, it goes in the prompt as well. */
  showsSchema: boolean;
  load: () => Promise<{ connect: Connect }>;
}
