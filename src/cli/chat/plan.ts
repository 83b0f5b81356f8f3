import type { Conversation } from "../../chat/conversation.ts";
import { planConversation } from "../../local/chat/plan.ts";
import type { PlanResult } from "../../local/plan/run.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { describePlan, nextSteps } from "../plan/view.ts";
import { yellow } from "../style.ts";
import type { Keyboard } from "./keyboard.ts";

/** Makes the plan and shows it. Gives nothing if the user stops that. */
export function endInPlan(
  context: Context,
  conversation: Conversation,
  keyboard: Keyboard,
): Promise<PlanResult | undefined> {
  const { terminal, flags } = context;
  return keyboard.stoppable(async (signal) => {
    try {
      const options = { ...repositoryOptions(context), model: flags.model, signal };
      const plan = await planConversation(conversation, options);
      const lines = describePlan(plan, terminal.columns, { inFull: false });
      terminal.stream(["", ...lines, ...nextSteps(context, plan), ""].join("\n"));
      return plan;
    } catch (error) {
      if (!signal.aborted || terminal.signal.aborted) throw error;
      terminal.warn(yellow("Stopped. /plan resumes it."));
      return undefined;
    }
  });
}
