import type { Guarded } from "../../base/guard/stored/record.ts";
import { isSameIntent } from "../../check/standing.ts";
import { guardPlan } from "../../plan/for-model.ts";
import { withLaterRejections } from "../../plan/rejections.ts";
import { intentText, type Plan } from "../../plan/schema.ts";
import { checksIn } from "../check/check-files.ts";
import { visibilityIn } from "../visibility.ts";
import type { Workspace } from "../workspace.ts";

/** A stored plan as an agent or another tool gets it. */
export function outgoingPlan(workspace: Workspace, plan: Plan): Guarded<Plan> {
  return guardPlan(withRejectionsIn(workspace, plan), visibilityIn(workspace));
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
