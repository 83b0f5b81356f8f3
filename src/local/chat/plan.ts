import { badInput } from "../../base/errors.ts";
import { type Conversation, intentOf } from "../../chat/conversation.ts";
import { transcriptOf } from "../../chat/for-model.ts";
import { removeSandbox } from "../../code/sandbox/sandbox.ts";
import { plan, type PlanOptions } from "../plan/plan.ts";
import type { PlanResult } from "../plan/run.ts";
import { openWorkspace } from "../workspace.ts";
import { optionsFor } from "./pinned.ts";

/** Ends a conversation in a plan for its first message, made at the conversation's own commit. */
export async function planConversation(
  conversation: Conversation,
  options: Omit<PlanOptions, "conversation"> = {},
): Promise<PlanResult> {
  const intent = intentOf(conversation);
  if (intent === undefined)
    throw badInput(
      "intent_missing",
      "There is nothing to plan yet.",
      "First say what should change.",
    );

  // While the code is the same, the plan stays on its branch, and can reuse that branch's check.
  const { snapshot: here, home } = await openWorkspace(options);
  const { commit, dirty, folder } = conversation;
  const isHere = here.commit === commit && here.dirty === dirty && here.folder === folder;
  const sameCode = isHere ? options : optionsFor(conversation, here, options);
  const transcript = transcriptOf(conversation, isHere ? here : { rules: here.rules });
  const made = await plan(intent, { ...options, ...sameCode, conversation: transcript });
  // Remove the sandbox now, so that deleting the plan later leaves none behind. Resuming the conversation
  // makes a new one.
  await removeSandbox(home.cacheDir, conversation.id).catch(() => {});
  return made;
}
