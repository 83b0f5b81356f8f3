import { z } from "zod";
import type { Finding } from "../../audit/finding.ts";
import { inOneLine } from "../../audit/wording.ts";
import { messageOf } from "../../base/errors.ts";
import { redact } from "../../base/guard/redact.ts";
import { counted, oneLine, shortened } from "../../base/text/phrases.ts";
import { printableJson } from "../../base/text/printable.ts";
import { auditProposedPlan } from "../../local/agents/plan-hook.ts";
import { parseJson } from "../../model/json.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { readUserText } from "../input.ts";

const Event = z.object({
  session_id: z.string().default(""),
  cwd: z.string().optional(),
  tool_input: z.object({ plan: z.string() }),
});

/** Claude Code keeps 10,000 characters of a hook's output. */
const ERRORS_SHOWN = 15;
const MAX_ERROR = 300;

/** Always ends with status 0, as Claude Code takes a 2 for a refusal. */
export async function runPlanHook(context: Context): Promise<void> {
  const { terminal } = context;
  try {
    const reply = await replyTo(await readUserText("-", "event", terminal), context);
    if (reply) terminal.result(reply, () => [printableJson(reply)]);
  } catch (error) {
    terminal.warn(`Groundplan did not audit this plan: ${redact(messageOf(error))}`);
  }
}

/** The reply never approves the plan: that stays the user's decision. */
async function replyTo(input: string, context: Context): Promise<object | undefined> {
  const event = Event.safeParse(parseJson(input)).data;
  if (!event) throw new Error("stdin holds no event with a plan in tool_input.plan.");
  const { errors, goes_back } = await auditProposedPlan(
    { session: event.session_id, plan: event.tool_input.plan },
    { ...repositoryOptions(context), cwd: event.cwd },
  );
  if (errors.length === 0) return undefined;
  const count = counted(errors.length, "error");
  if (!goes_back)
    return { systemMessage: `Groundplan still finds ${count} in this plan:\n${listed(errors)}` };
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: `Groundplan checked this plan against the code, and found ${count}:\n${listed(errors)}\nMend the plan and present it again. It will not be sent back a second time.`,
    },
  };
}

function listed(errors: Finding[]): string {
  const lines = errors.slice(0, ERRORS_SHOWN).map((error) => {
    const [cited] = error.evidence;
    const place = cited ? ` (${cited.path}:${cited.start})` : "";
    return shortened(oneLine(`- line ${error.line}: ${inOneLine(error)}${place}`), MAX_ERROR);
  });
  const left = errors.length - lines.length;
  return [...lines, ...(left > 0 ? [`- and ${left} more, which audit_plan lists`] : [])].join("\n");
}
