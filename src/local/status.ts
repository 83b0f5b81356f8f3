import { step } from "../base/progress.ts";
import { type Origin, originOf } from "../code/repo/origin.ts";
import type { ReviewState } from "../review/state.ts";
import { type CheckStatus, checkStatus } from "../status/check-status.ts";
import { type NextStep, nextStep } from "../status/next-step.ts";
import { type PlanStatus, planStatus } from "../status/plan-status.ts";
import { checksIn } from "./check/check-files.ts";
import { earlierCode } from "./earlier-code.ts";
import { plansIn } from "./plan/find-plan.ts";
import { openReview, scanSince } from "./review/open.ts";
import { reviewStateOf, roundOf } from "./review/state.ts";
import type { RepositoryOptions } from "./workspace.ts";

export interface Status extends Origin {
  round: number;
  review: ReviewState & { code_changed: boolean };
  /** Newest first. */
  plans: PlanStatus[];
  checks: CheckStatus[];
  next: NextStep;
}

/** Where planning stands in this repository, and the one next step. Asks no model. */
export async function status(options: RepositoryOptions = {}): Promise<Status> {
  const opened = await openReview(options);
  const { snapshot, stored } = opened;
  const round = roundOf(opened);
  const storedPlans = plansIn(opened, options).map(({ plan }) => plan);

  step(options, "Comparing plans and checks with the code");
  const plans: PlanStatus[] = [];
  const codeAt = earlierCode(snapshot, options);
  for (const plan of storedPlans) plans.push(await planStatus(plan, round, snapshot, codeAt));

  const checks: CheckStatus[] = [];
  for (const check of checksIn(opened).list(options))
    checks.push(await checkStatus(check, snapshot));

  const isNewProject = storedPlans.some((plan) => plan.round === round && plan.new_project);
  const review = {
    ...reviewStateOf(opened, { isNewProject }),
    code_changed:
      stored.state === "current" && !(await scanSince(opened, options)).scan.delta?.unchanged,
  };
  const state = { round, review, plans, checks };
  return { ...state, next: nextStep(state), ...originOf(snapshot) };
}
