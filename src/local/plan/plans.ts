import { existsSync } from "node:fs";
import { type Origin, originOf } from "../../code/repo/origin.ts";
import type { Definitions } from "../../plan/definitions.ts";
import { describeStage } from "../../plan/planning.ts";
import { type PlanningOutcome, packagesOf, type Plan } from "../../plan/schema.ts";
import { openWorkspace, type RepositoryOptions } from "../workspace.ts";
import { definitionsFile, loadDefinitions, writeDefinitions } from "./definitions-file.ts";
import { noSuchPlan, openPlan, planNamed, plansIn, projectFolderIn } from "./find-plan.ts";
import { withRejectionsIn } from "./outgoing.ts";
import type { PlanResult } from "./run.ts";
import { deletePlan } from "./save.ts";
import { unfinishedIn } from "./unfinished.ts";

export interface ListedPlan extends Pick<
  Plan,
  "id" | "round" | "branch" | "commit" | "created_at"
> {
  title: string;
  packages: number;
  outcome: PlanningOutcome;
  file: string;
}

export interface PlanList extends Origin {
  /** Newest first. */
  plans: ListedPlan[];
  /** Those that were interrupted, and can be resumed. */
  unfinished: { id: string; title: string; next_step: string; saved_at: string }[];
}

export interface ShownDefinitions extends Definitions, Origin {
  file: string;
  /** False while the defaults apply. */
  file_exists: boolean;
}

export async function listPlans(options: RepositoryOptions = {}): Promise<PlanList> {
  const workspace = await openWorkspace(options);
  const plans = plansIn(workspace, options).map(({ plan, file }): ListedPlan => {
    const { id, intent, planning_check, round, branch, commit, created_at } = plan;
    const { outcome } = planning_check;
    return {
      id,
      title: intent.title,
      packages: packagesOf(plan).length,
      outcome,
      round,
      branch,
      commit,
      created_at,
      file,
    };
  });
  const unfinished = unfinishedIn(workspace)
    .list(options)
    .map(({ heading, state, saved_at }) => ({
      id: heading.id,
      title: state.intent.title,
      next_step: describeStage(state),
      saved_at,
    }));
  return { plans, unfinished, ...originOf(workspace.snapshot) };
}

/** `given` is an id or its start, `latest`, a plan's folder or its `plan.json`. */
export async function showPlan(
  given: string,
  options: RepositoryOptions = {},
): Promise<PlanResult> {
  const { plan, file, workspace } = await openPlan(given, options);
  return { ...withRejectionsIn(workspace, plan), file };
}

/** Removes all of these plans, with their saved steps, or, if one is unknown, none. */
export async function removePlans(
  given: readonly string[],
  options: RepositoryOptions = {},
): Promise<{ removed: string[] } & Origin> {
  const workspace = await openWorkspace(options);
  const found = given.map((name) => {
    const plan = planNamed(name, workspace, options);
    if (!plan) throw noSuchPlan(name);
    return plan;
  });

  for (const { id, file } of found) {
    unfinishedIn(workspace).remove(id);
    if (file !== undefined && existsSync(file)) deletePlan(file);
  }
  return { removed: [...new Set(found.map(({ id }) => id))], ...originOf(workspace.snapshot) };
}

/** The Definition of Ready, the Definition of Done and the sizing rules. `write` makes the file to edit them in. */
export async function showDefinitions(
  options: RepositoryOptions & { write?: boolean } = {},
): Promise<ShownDefinitions> {
  const workspace = await openWorkspace(options);
  const project = projectFolderIn(workspace);
  if (options.write) writeDefinitions(project);
  const file = definitionsFile(project);
  return {
    ...loadDefinitions(project),
    file,
    file_exists: existsSync(file),
    ...originOf(workspace.snapshot),
  };
}
