import type { Guarded } from "../../base/guard/stored/record.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { isSameIntent } from "../../check/staleness.ts";
import { guardPlan, notesOnWithheld, quotesToBar } from "../../plan/for-model.ts";
import { withLaterRejections } from "../../plan/rejections.ts";
import { intentText, type Plan } from "../../plan/schema.ts";
import { checksIn } from "../check/check-files.ts";
import { visibilityIn } from "../visibility.ts";
import type { Workspace } from "../workspace.ts";

/** A stored plan as an agent or another tool gets it. */
export async function outgoingPlan(
  workspace: Workspace,
  stored: Plan,
  controls: Controls,
): Promise<Guarded<Plan>> {
  const plan = withRejectionsIn(workspace, stored);
  const barredQuotes = await quotesToBar(plan, workspace.snapshot);
  const guarded = guardPlan(plan, { ...visibilityIn(workspace), barredQuotes });
  const { note } = plan.codebase_check;
  if (note !== stored.codebase_check.note) notice(controls, note);
  for (const each of notesOnWithheld(plan, guarded)) notice(controls, each);
  return guarded;
}

export function withRejectionsIn(workspace: Workspace, plan: Plan): Plan {
  const checks = checksIn(workspace)
    .list()
    .filter(
      ({ id, intent }) =>
        id === plan.codebase_check.id || isSameIntent(intent, intentText(plan.intent)),
    );
  return withLaterRejections(plan, checks);
}
