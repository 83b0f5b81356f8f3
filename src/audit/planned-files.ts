import { posix } from "node:path";
import type { PlannedPath } from "../code/repo/history/changes-at.ts";
import { patternOf } from "../code/repo/path-pattern.ts";
import { presenceOf } from "../code/repo/paths.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { type FileClaim, fileClaims } from "./files/file-claims.ts";
import { endingIn, isTopFolder, type Layout, layoutOf } from "./files/layout.ts";
import { netAction, type PlannedAction, plannedAction } from "./files/planned-action.ts";
import { overlap } from "./likeness.ts";
import type { PlanDocument } from "./plans/document.ts";
import { claimsOf } from "./reading/claims.ts";
import { extensionOf } from "./reading/references.ts";

export interface PlannedFile extends PlannedPath {
  action: PlannedAction;
  /** The work that is asked for is in comments or white space, such as adding docstrings. */
  isAboutComments: boolean;
}

/** "Comments" alone is left out, as it is as often a feature of the product. */
const ABOUT_COMMENTS =
  /\b(?:docstrings?|(?:js|ts|java|go|rust|php|k)doc|(?:doc|code|inline|todo) comments?|(?:licen[cs]e|copyright) headers?|reformat|re-?indent)\b/i;

export function isAboutComments(work: string): boolean {
  return ABOUT_COMMENTS.test(work);
}

/**
 * The files that a plan sets out to touch, ticked tasks included, and whether it names any file
 * at all. Give the snapshot from before the work.
 */
export function plannedFiles(
  snapshot: Snapshot,
  plan: readonly PlanDocument[],
): { files: PlannedFile[]; namesFiles: boolean } {
  const layout = layoutOf(snapshot);
  const claims = fileClaims(layout, claimsOf(plan));
  const folders = [
    ...new Set(claims.filter(({ isExact }) => isExact).map(({ path }) => posix.dirname(path))),
  ];
  const planned = new Map<string, PlannedFile>();

  for (const claim of claims) {
    const exists = claim.matches.length > 0 && (claim.action !== "create" || claim.isExact);
    const said = plannedAction(claim, exists);
    if (said === undefined) continue;
    for (const path of exists ? [meant(claim, folders)] : newPath(layout, claim)) {
      const earlier = planned.get(path);
      // Only the first mention of a file that is not there yet can be the one that creates it.
      const isLaterMention =
        earlier !== undefined && claim.action !== "create" && said === "create";
      const action = isLaterMention ? earlier.action : netAction(earlier?.action, said);
      const isShort = exists
        ? claim.state === "present" && !claim.matches.includes(path)
        : !path.includes("/") && !snapshot.hides(path);
      const aboutComments = earlier?.isAboutComments || isAboutComments(claim.sentence.text);
      if (action === undefined) planned.delete(path);
      else planned.set(path, { path, isShort, action, isAboutComments: aboutComments });
    }
  }
  // "Create src/a.ts" and a later "a.ts" are one file.
  const paths = [...planned.keys()];
  const files = [...planned.values()].filter(
    ({ path }) =>
      endingIn(layout, path).includes(path) || !paths.some((other) => other.endsWith(`/${path}`)),
  );
  return { files, namesFiles: claims.length > 0 };
}

/** A glob stays one. A short path means the match that is nearest to the plan's other files, if one is. */
function meant({ path, state, matches }: FileClaim, folders: readonly string[]): string {
  if (state === "unknown") return path;
  if (matches.length === 1) return matches[0]!;
  const nearness = (match: string): number =>
    Math.max(
      0,
      ...folders.map((folder) => overlap(folder.split("/"), posix.dirname(match).split("/"))),
    );
  const [first, second] = matches.toSorted((a, b) => nearness(b) - nearness(a));
  return nearness(first!) > nearness(second!) ? first! : path;
}

function newPath(layout: Layout, { path, state, action }: FileClaim): string[] {
  if (state === "unknown" && action === "create" && patternOf(path))
    return endingIn(layout, `${posix.dirname(path)}/`).length > 0 ? [path] : [];
  // A never-read file, or one in a submodule, is still planned. An example or an address is not.
  if (state === "unknown")
    return presenceOf(layout.snapshot, path) === "unknown" && !patternOf(path) ? [path] : [];
  if (extensionOf(path) === "" && path.includes("/") && !/(?:\/|file|\/\.\w+)$/.test(path))
    return [];
  const folders = isTopFolder(layout, path.split("/")[0]!)
    ? []
    : endingIn(layout, posix.dirname(path));
  return [
    folders.length === 1
      ? posix.join(folders[0]!, posix.basename(path)) + (path.endsWith("/") ? "/" : "")
      : path,
  ];
}
