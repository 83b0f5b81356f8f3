import { z } from "zod";

const ToolCall = z.object({
  id: z.string(),
  name: z.string(),
  /** JSON, as the model wrote it: it may not parse. */
  arguments: z.string(),
  /** Gemini refuses a history whose calls have lost the signatures that it gave them. */
  signature: z.string().optional(),
});

export const UserMessage = z.object({ role: z.literal("user"), text: z.string() });

export const AssistantMessage = z.object({
  role: z.literal("assistant"),
  text: z.string(),
  calls: z.array(ToolCall),
});

/** Each call is followed by one of these, or providers refuse the history. */
export const ToolMessage = z.object({
  role: z.literal("tool"),
  call_id: z.string(),
  name: z.string(),
  text: z.string(),
});

export type ToolCall = z.infer<typeof ToolCall>;
export type AssistantMessage = z.infer<typeof AssistantMessage>;
export type ToolMessage = z.infer<typeof ToolMessage>;

/** Provider-neutral, so that one model can continue another's conversation. */
export type Message = z.infer<typeof UserMessage> | AssistantMessage | ToolMessage;
