import { randomBytes } from "node:crypto";
import { withIndex } from "../../code/index/repository-index.ts";
import { originOf } from "../../code/repo/origin.ts";
import { hasCode } from "../../code/repo/role.ts";
import { checkSubmitted } from "../../plan/check-submitted.ts";
import { notShown } from "../../plan/codebase-check.ts";
import { finishedPlan } from "../../plan/finish.ts";
import { parseSubmitted, type SubmittedPlanInput } from "../../plan/submitted.ts";
import { openIntent } from "../intent.ts";
import { openWorkspace, type RepositoryOptions } from "../workspace.ts";
import { type CheckChoice, storedCheckFor } from "./check.ts";
import { loadDefinitions } from "./definitions-file.ts";
import { findPlan, noSuchPlan, projectFolderIn } from "./find-plan.ts";
import { newHeading, newPlanFile } from "./new-plan.ts";
import type { PlanResult } from "./run.ts";
import { savePlan } from "./save.ts";

export interface SubmitPlanOptions extends RepositoryOptions {
  /** The stored check whose claims `left_out` and `builds_on` count. Default: the latest for this intent and code. */
  check?: CheckChoice;
  /** The plan that this one corrects. Its id, its packages' ids and the user's edits are kept. */
  replaces?: string;
  /** The folder for `plan.json` and `plan.md`. Default: one under `.groundplan/plans/`. */
  out?: string;
}

/** Puts a plan that was made elsewhere through the checks by code, and stores it with their points. Asks no model. */
export async function submitPlan(
  givenIntent: string,
  given: SubmittedPlanInput | string,
  options: SubmitPlanOptions = {},
): Promise<PlanResult> {
  const intent = await openIntent(givenIntent, options);
  const submitted = parseSubmitted(given);
  const workspace = await openWorkspace(options);
  const { snapshot, cache } = workspace;
  const stored =
    options.replaces === undefined ? undefined : findPlan(options.replaces, workspace, options);
  if (options.replaces !== undefined && !stored) throw noSuchPlan(options.replaces);
  const earlier = stored?.plan;

  const { check, use } = (await storedCheckFor(intent, workspace, options)) ?? {
    use: notShown("none is stored for this intent and this code"),
  };
  const state = await checkSubmitted(
    { intent, submitted, earlier, check, use },
    {
      snapshot,
      definitions: loadDefinitions(projectFolderIn(workspace)),
      withIndex: (work) => withIndex(snapshot, cache, options, work),
    },
    options,
  );

  const own = { codebase_check: use, model: null };
  const heading = earlier
    ? { ...earlier, ...own, ...originOf(snapshot) }
    : newHeading(workspace, {
        ...own,
        id: randomBytes(4).toString("hex"),
        new_project: !hasCode(snapshot),
      });
  const plan = finishedPlan(state, heading);
  const file = stored?.file ?? newPlanFile(workspace, plan, options);
  savePlan(file, plan, options);
  return { ...plan, file };
}
