import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { badInput, type GroundplanError } from "../../base/errors.ts";
import { redact } from "../../base/guard/redact.ts";
import { shortened } from "../../base/text/phrases.ts";
import { looksLikePlan } from "../../plan/parse.ts";
import { type ProjectFolder, projectFolderOf } from "../project-folder.ts";
import { openWorkspace, type RepositoryOptions, type Workspace } from "../workspace.ts";
import {
  filesNamed,
  idOfPlan,
  latestPlan,
  loadPlan,
  loadPlans,
  MARKDOWN_FILE,
  PLAN_FILE,
  type StoredPlan,
  textOf,
} from "./plans-folder.ts";
import { unfinishedIn } from "./unfinished.ts";

const LATEST = "latest";

/**
 * Resolves a PLAN argument: an id or its start, a folder's name, `latest`, or the path of a plan's
 * folder, `plan.json` or `plan.md`. Gives nothing for what is no plan of ours, such as another
 * tool's. One of ours that is damaged is an error.
 */
export function findPlan(
  given: string,
  workspace: Workspace,
  options: RepositoryOptions,
): StoredPlan | undefined {
  const file = planFileOf(given, workspace, options);
  return file === undefined ? undefined : loadPlan(file);
}

/** The same, where only a plan of ours will do. */
export async function openPlan(
  given: string,
  options: RepositoryOptions = {},
): Promise<StoredPlan & { workspace: Workspace }> {
  const workspace = await openWorkspace(options);
  const stored = findPlan(given, workspace, options);
  if (!stored) throw noSuchPlan(given);
  return { ...stored, workspace };
}

/** This repository's plans, newest first. */
export function plansIn(workspace: Workspace, options: RepositoryOptions): StoredPlan[] {
  return loadPlans(projectFolderIn(workspace), options);
}

export function projectFolderIn({ snapshot, home }: Workspace): ProjectFolder {
  return projectFolderOf(snapshot, home.dataDir);
}

export function planFileOf(
  given: string,
  workspace: Workspace,
  options: RepositoryOptions,
): string | undefined {
  const path = resolve(options.cwd ?? process.cwd(), given);
  if (given !== "" && existsSync(path)) return fileAt(path);
  const project = projectFolderIn(workspace);
  if (given === LATEST) {
    const latest = latestPlan(project);
    if (!latest) throw noSuchPlan(given);
    return latest.file;
  }
  const files = filesNamed(project, given);
  assertOnlyOne(
    given,
    files.map((file) => basename(dirname(file))),
  );
  return files[0];
}

/** The same, where an interrupted plan will do too. It has no file until it is first written. */
export function planNamed(
  given: string,
  workspace: Workspace,
  options: RepositoryOptions,
): { id: string; file?: string } | undefined {
  const file = planFileOf(given, workspace, options);
  const interrupted = unfinishedIn(workspace)
    .ids()
    .filter((id) => given !== "" && id.startsWith(given));
  const ids = [...new Set([...(file === undefined ? [] : [idOfPlan(file)]), ...interrupted])];
  assertOnlyOne(given, ids);
  return ids[0] === undefined ? undefined : { id: ids[0], file };
}

function assertOnlyOne(given: string, names: string[]): void {
  if (names.length < 2) return;
  const message = `"${given}" is the start of several plans: ${names.join(", ")}.`;
  throw badInput("plan_ambiguous", message, "Give more of the id.");
}

export function noSuchPlan(given: string): GroundplanError {
  return badInput(
    "plan_not_found",
    given === LATEST
      ? "This repository has no plan yet."
      : `There is no Groundplan plan "${shortened(redact(given), 200)}".`,
    given === LATEST
      ? "Make one with `groundplan plan`, or give a plan's path."
      : "`groundplan plans` lists this repository's. Give an id, a plan's folder or its plan.json.",
  );
}

function fileAt(path: string): string | undefined {
  const isFolder = statSync(path).isDirectory();
  const isBeside = isFolder || basename(path) === MARKDOWN_FILE;
  const file = isBeside ? join(isFolder ? path : dirname(path), PLAN_FILE) : path;
  const text = textOf(file);
  return typeof text === "string" && looksLikePlan(text) ? file : undefined;
}
