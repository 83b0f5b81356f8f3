import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { notice } from "../../base/progress.ts";
import { originOf } from "../../code/repo/origin.ts";
import type { PlanHeading } from "../../plan/finish.ts";
import type { Plan } from "../../plan/schema.ts";
import { roundOf } from "../review/state.ts";
import type { RepositoryOptions, Workspace } from "../workspace.ts";
import { projectFolderIn } from "./find-plan.ts";
import { folderFor, PLAN_FILE, prepareFolder } from "./plans-folder.ts";

/** Where a new plan goes, and what it records about the project. */

/** The path of its `plan.json`, which is known to be writable and to replace no other plan. */
export function newPlanFile(
  workspace: Workspace,
  plan: Pick<Plan, "id" | "intent">,
  options: RepositoryOptions & { out?: string },
): string {
  const project = projectFolderIn(workspace);
  const shelved = folderFor(project, plan);
  if (options.out === undefined) {
    prepareFolder(dirname(shelved), project.supplied ? [project.folder, dirname(shelved)] : []);
    return join(shelved, PLAN_FILE);
  }

  const out = resolve(options.cwd ?? process.cwd(), options.out);
  prepareFolder(out, []);
  if (!["plan.json", "plan.md"].some((name) => existsSync(join(out, name))))
    return join(out, PLAN_FILE);
  notice(options, `${out} holds a plan already, so this one gets a folder inside it.`);
  return join(out, basename(shelved), PLAN_FILE);
}

export function newHeading(
  workspace: Workspace,
  own: Pick<PlanHeading, "id" | "codebase_check" | "new_project" | "model">,
): PlanHeading {
  return {
    ...own,
    ...originOf(workspace.snapshot),
    round: roundOf(workspace),
    revisions: [],
    created_at: new Date().toISOString(),
  };
}
