import { badInput, GroundplanError } from "../base/errors.ts";
import { notice } from "../base/progress.ts";
import { defaultBranchRefs, mergeBase } from "../code/repo/history/ancestry.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import type { Plan } from "../plan/schema.ts";
import { openWorkspace, type RepositoryOptions } from "./workspace.ts";

/** What work is compared with. */
export interface Base {
  /** Nothing, where the work began with no code. */
  snapshot: Snapshot | undefined;
  chosen_by: "base" | "plan" | "merge_base";
}

/** The same repository and folder at another ref. A hosted one is fetched. */
async function codeAt(ref: string, now: Snapshot, options: RepositoryOptions): Promise<Snapshot> {
  return (await openWorkspace({ ...options, ref }, now.folder)).snapshot;
}

/** Nothing if the commit is gone, as after a squash, or if there is no git. */
export async function codeIfStillAt(
  commit: string | null,
  now: Snapshot,
  options: RepositoryOptions,
): Promise<Snapshot | undefined> {
  if (commit === null || now.kind === "folder") return undefined;
  try {
    return await codeAt(commit, now, options);
  } catch (error) {
    if (error instanceof GroundplanError && error.code.startsWith("ref_")) return undefined;
    throw error;
  }
}

/** The ref that was given, else the plan's commit, else where the work left the default branch. */
export async function baseFor(
  plan: Plan | undefined,
  now: Snapshot,
  options: RepositoryOptions & { base?: string },
): Promise<Base> {
  if (options.base !== undefined) {
    const named = await codeAt(options.base, now, options);
    // What that branch gained meanwhile is not this work's doing.
    const fork = await mergeBase(now, named.commit === null ? [] : [named.commit]);
    const isOnTheWay = fork === undefined || fork === named.commit;
    return { snapshot: isOnTheWay ? named : await codeAt(fork, now, options), chosen_by: "base" };
  }
  if (plan?.commit === null && plan.new_project) return { snapshot: undefined, chosen_by: "plan" };

  const planned = await codeIfStillAt(plan?.commit ?? null, now, options);
  if (planned) {
    if (plan?.dirty)
      notice(options, "What was uncommitted when this plan was made counts among the changes.");
    return { snapshot: planned, chosen_by: "plan" };
  }
  if (plan?.commit)
    notice(options, "The plan's commit is not in this repository, so the merge base serves.");
  return { snapshot: await atMergeBase(now, options), chosen_by: "merge_base" };
}

async function atMergeBase(
  now: Snapshot,
  options: RepositoryOptions,
): Promise<Snapshot | undefined> {
  if (now.kind === "folder")
    throw badInput(
      "not_a_repository",
      `${now.root} is not a git repository, so what changed in it can't be told.`,
      "Run `git init` and commit before the work begins.",
    );
  if (now.commit === null) return undefined;
  const defaults =
    now.address === undefined
      ? await defaultBranchRefs(now)
      : [(await codeAt("HEAD", now, options)).commit ?? now.commit];
  const fork = await mergeBase(now, defaults);
  if (fork !== undefined) return codeAt(fork, now, options);
  throw badInput(
    "base_unknown",
    "It can't be told where this work began: it shares no history with a default branch.",
    "Give --base REF. In CI, fetch the whole history first (fetch-depth: 0).",
  );
}
