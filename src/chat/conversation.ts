import { randomBytes } from "node:crypto";
import { z } from "zod";
import { shortened } from "../base/text/phrases.ts";
import { Citation } from "../code/citations/citation.ts";
import type { Origin } from "../code/repo/origin.ts";
import { titleOf } from "../find/intent.ts";
import { AssistantMessage, ToolMessage, UserMessage } from "../model/talk/messages.ts";
import { Usage } from "../model/usage-schema.ts";
import { NO_USAGE } from "../model/usage.ts";

/** A `path:line` as `written` in a reply, and the result of checking it against the code. */
export const MarkedCitation = z.discriminatedUnion("status", [
  /** `verified`: the reply's quote is there. `located`: it gave none, or a comment, and these are the lines. */
  Citation.extend({ status: z.enum(["verified", "located"]), written: z.string() }),
  z.object({ status: z.literal("unverified"), written: z.string(), problem: z.string() }),
]);

/** The version of Groundplan and the user's rules under which a reply was made, and its commands were run. */
const GuardStamp = z.object({
  version: z.string(),
  hide: z.array(z.string()),
  allow: z.array(z.string()),
});

const ChatMessage = z.discriminatedUnion("role", [
  UserMessage,
  AssistantMessage.extend({
    citations: z.array(MarkedCitation),
    /** It was stopped, failed or ran out of room before its end. */
    unfinished: z.boolean().optional(),
    guard: GuardStamp.optional(),
  }),
  ToolMessage.extend({ exit_code: z.number().nullable() }),
]);

/** A planning conversation as plain data, redacted, to be stored anywhere. */
export const Conversation = z.object({
  format: z.literal(1),
  id: z.string(),
  repository: z.string(),
  folder: z.string().nullable(),
  branch: z.string().nullable(),
  /** Pinned, unless `dirty`. */
  commit: z.string().nullable(),
  dirty: z.boolean(),
  /** Of files that no commit pins, to tell when they have changed. */
  fingerprint: z.string().optional(),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
  messages: z.array(ChatMessage),
  usage: Usage,
});

export type MarkedCitation = z.infer<typeof MarkedCitation>;
export type GuardStamp = z.infer<typeof GuardStamp>;
export type ChatMessage = z.infer<typeof ChatMessage>;
export type Conversation = z.infer<typeof Conversation>;

export function newConversationId(): string {
  return randomBytes(4).toString("hex");
}

export function newConversation(origin: Origin): Conversation {
  const now = new Date().toISOString();
  return {
    format: 1,
    id: newConversationId(),
    ...origin,
    created_at: now,
    updated_at: now,
    messages: [],
    usage: NO_USAGE,
  };
}

/** The first thing that the user said. */
export function intentOf({ messages }: Conversation): string | undefined {
  return messages[0]?.text;
}

export function titleOfConversation(conversation: Conversation): string {
  return shortened(titleOf(intentOf(conversation) ?? ""), 200);
}
