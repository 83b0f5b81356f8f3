import { resolve } from "node:path";
import { type PlanSource, readPlan } from "../audit/plans/read-plan.ts";
import { withIndex } from "../code/index/repository-index.ts";
import { type Origin, originOf } from "../code/repo/origin.ts";
import { normalPath } from "../code/repo/paths.ts";
import { type Base, baseFor } from "../verify/base.ts";
import { plannedWork } from "../verify/planned.ts";
import { type Verification, verifyWork } from "../verify/verify.ts";
import { checksIn } from "./check/check-files.ts";
import { chosenReader } from "./chosen-reader.ts";
import { earlierCode } from "./earlier-code.ts";
import { findPlan } from "./plan/find-plan.ts";
import { openWorkspace, type RepositoryOptions } from "./workspace.ts";

export interface VerifyOptions extends RepositoryOptions {
  /** Where the work began. Default: the plan's commit, else the merge base with the default branch. */
  base?: string;
  /** Verify only these packages, by id. */
  packages?: readonly string[];
  /** Which of a Task Master file's tags to read. Default: all. */
  tag?: string;
  /** `provider/name`, or `false` for none. Default: what the user chose, if anything. */
  model?: string | false;
}

export interface VerifyResult extends Verification, Origin {
  base: { commit: string | null; chosen_by: Base["chosen_by"] };
  /** The model that was available to judge the criteria. */
  model: string | null;
}

/** Compares the changes since a plan with that plan: one of ours, or any that `audit` reads. */
export async function verify(
  source: PlanSource,
  options: VerifyOptions = {},
): Promise<VerifyResult> {
  const { cwd = process.cwd() } = options;
  const workspace = await openWorkspace(options);
  const { snapshot, cache } = workspace;
  const ours = "path" in source ? findPlan(source.path, workspace, options)?.plan : undefined;
  const documents = ours ? [] : await readPlan(source, { ...options, cwd });

  const { snapshot: before, chosen_by } = await baseFor(
    ours,
    snapshot,
    earlierCode(snapshot, options),
    options,
  );
  const reader = await chosenReader(workspace, options.model);
  const request = {
    before,
    packages: plannedWork(ours ?? documents, before ?? snapshot, options.packages),
    planFiles: documents.flatMap(({ file }) =>
      file === null ? [] : [normalPath(snapshot, resolve(cwd, file))],
    ),
    judge: reader && { ...reader, related: [ours, ...checksIn(workspace).list()] },
  };
  return {
    ...(await withIndex(snapshot, cache, options, (index) => verifyWork(index, request, options))),
    base: { commit: before?.commit ?? null, chosen_by },
    model: request.judge?.model.name ?? null,
    ...originOf(snapshot),
  };
}
