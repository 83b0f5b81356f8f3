import { lstatSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isLink, makeWritableFolder } from "../../base/disk/links.ts";
import { namesIn } from "../../base/disk/names-in.ts";
import { readSmallFile } from "../../base/disk/read-bounded.ts";
import { badInput, messageOf } from "../../base/errors.ts";
import type { Controls } from "../../base/progress.ts";
import { decodeText } from "../../base/text/decode.ts";
import { slugOf } from "../../base/text/slug.ts";
import { damaged, parsePlan } from "../../plan/parse.ts";
import type { Plan } from "../../plan/schema.ts";
import type { ProjectFolder } from "../project-folder.ts";
import { newest, newestFirst, type RecordFiles } from "../records/newest.ts";

/** Each plan has a folder, `plans/TITLE-ID/`, in the folder that holds the review. */

export const PLAN_FILE = "plan.json";
export const MARKDOWN_FILE = "plan.md";

export interface StoredPlan {
  plan: Plan;
  /** Where its `plan.json` is. */
  file: string;
}

export function folderFor(
  project: ProjectFolder,
  { id, intent }: Pick<Plan, "id" | "intent">,
): string {
  return join(project.folder, "plans", `${slugOf(intent.title)}-${id}`);
}

/** Every `plan.json` there. A link may have been committed, so none is followed. */
function planFiles({ folder, supplied }: ProjectFolder): string[] {
  const plans = join(folder, "plans");
  if (isLink(plans) || (supplied && isLink(folder))) return [];
  return namesIn(plans)
    .filter((name) => lstatSync(join(plans, name), { throwIfNoEntry: false })?.isDirectory())
    .map((name) => join(plans, name, PLAN_FILE))
    .filter((file) => lstatSync(file, { throwIfNoEntry: false })?.isFile());
}

/** Newest first. One that can't be read is named in a notice, and left as it is. */
export function loadPlans(project: ProjectFolder, controls: Controls): StoredPlan[] {
  return newestFirst(plansOf(project), controls);
}

export function latestPlan(project: ProjectFolder): StoredPlan | undefined {
  return newest(plansOf(project));
}

function plansOf(project: ProjectFolder): RecordFiles<StoredPlan> {
  const files = planFiles(project);
  return { files, load: loadPlan, timeOf: ({ plan }) => plan.created_at, timeKey: "created_at" };
}

export function loadPlan(file: string): StoredPlan {
  const text = textOf(file);
  if (typeof text !== "string") throw damaged(file, text.problem);
  return { plan: parsePlan(text, file), file };
}

/** A small file of the user's, however it was saved. */
export function textOf(file: string): string | { problem: string } {
  try {
    return decodeText(readSmallFile(file)) ?? { problem: "it is not text" };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** The plans whose id or whose folder's name is `start`, or else starts so. One that can't be read counts too. */
export function filesNamed(project: ProjectFolder, start: string): string[] {
  const files = start === "" ? [] : planFiles(project);
  const named = (matches: (name: string) => boolean): string[] =>
    files.filter((file) => [idInName(file), basename(dirname(file))].some(matches));
  const exact = named((name) => name === start);
  return exact.length > 0 ? exact : named((name) => name.startsWith(start));
}

/** A plan's id, even if it can't be read. */
export function idOfPlan(file: string): string {
  try {
    return loadPlan(file).plan.id;
  } catch {
    return idInName(file);
  }
}

function idInName(file: string): string {
  return basename(dirname(file)).replace(/^.*-/, "");
}

/** Fails before any model request if the plan could not be saved there. */
export function prepareFolder(folder: string, mustBeNoLink: string[]): void {
  const failure = makeWritableFolder(folder, mustBeNoLink);
  if (failure)
    throw badInput(
      "plan_folder_unusable",
      `No plan can be kept here: ${failure.problem}.`,
      "Fix or remove that, or give another folder with --out.",
    );
}
