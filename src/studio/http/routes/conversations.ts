import {
  deleteConversation,
  getConversation,
  listConversations,
  setForPlanners,
} from "../../conversations/conversations.ts";
import { startConversation, startTurn } from "../../conversations/start.ts";
import { getTurn, stopTurn, turnFileLines } from "../../conversations/turns.ts";
import { FileLines, FileQuery } from "../../schemas/checks.ts";
import {
  Conversation,
  ConversationChange,
  ConversationInput,
  ConversationSummary,
  Turn,
  TurnInput,
} from "../../schemas/conversations.ts";
import { listOf, route } from "../route.ts";

export const conversationRoutes = [
  route({
    method: "get",
    path: "/intents/{id}/conversations",
    who: "member",
    summary: "An intent's planning conversations, newest first",
    returns: listOf(ConversationSummary),
    handle: async ({ backend, id }) => ({ items: await listConversations(backend, id) }),
  }),
  route({
    method: "post",
    path: "/intents/{id}/conversations",
    who: "member",
    summary: "Open a conversation, which pins a commit and starts its sandbox",
    body: ConversationInput,
    returns: Conversation,
    status: 202,
    handle: async ({ backend, actor, id, body }) =>
      getConversation(backend, await startConversation(backend, actor, id, body.connection_id)),
  }),
  route({
    method: "get",
    path: "/conversations/{id}",
    who: "member",
    summary: "A conversation, with all its turns",
    returns: Conversation,
    handle: ({ backend, id }) => getConversation(backend, id),
  }),
  route({
    method: "patch",
    path: "/conversations/{id}",
    who: "member",
    summary: "Show a conversation to the planners, or stop doing so",
    body: ConversationChange,
    returns: Conversation,
    handle: ({ backend, actor, id, body }) => setForPlanners(backend, actor, id, body.for_planners),
  }),
  route({
    method: "delete",
    path: "/conversations/{id}",
    who: "member",
    summary: "Delete a conversation and its sandbox, as whoever started it or an owner",
    handle: ({ backend, actor, id }) => deleteConversation(backend, actor, id),
  }),
  route({
    method: "post",
    path: "/conversations/{id}/turns",
    who: "member",
    summary: "Send a message",
    body: TurnInput,
    returns: Turn,
    status: 202,
    handle: async ({ backend, actor, id, body }) =>
      getTurn(backend, await startTurn(backend, actor, id, body.text)),
  }),
  route({
    method: "get",
    path: "/turns/{id}",
    who: "member",
    summary: "A message, and what the model has said and run for it so far",
    returns: Turn,
    handle: ({ backend, id }) => getTurn(backend, id),
  }),
  route({
    method: "post",
    path: "/turns/{id}/stop",
    who: "member",
    summary: "Stop a reply, keeping what was said and run",
    returns: Turn,
    handle: ({ backend, actor, id }) => stopTurn(backend, actor, id),
  }),
  route({
    method: "get",
    path: "/turns/{id}/file",
    who: "member",
    summary: "Lines of a file that a reply cites",
    query: FileQuery,
    returns: FileLines,
    handle: ({ backend, id, query }) => turnFileLines(backend, id, query),
  }),
];
