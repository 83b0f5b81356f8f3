import { posix } from "node:path";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { type FileClaim, fileClaims } from "./files/file-claims.ts";
import { endingIn, isTopFolder, type Layout, layoutOf } from "./files/layout.ts";
import { patternOf } from "../code/repo/path-pattern.ts";
import { overlap } from "./likeness.ts";
import type { PlanDocument } from "./plans/document.ts";
import { claimsOf } from "./reading/claims.ts";
import { extensionOf } from "./reading/references.ts";

export interface PlannedFile {
  /** From the repository's root. A bare name of a new file stays bare, a glob or a placeholder stays as written, and a folder ends in `/`. */
  path: string;
  action: "change" | "create" | "delete";
  /** Whether the snapshot has it. */
  exists: boolean;
  /** Where the plan first says so. */
  file: string | null;
  line: number;
}

/** The files that a plan sets out to touch, ticked tasks included. Give the snapshot from before the work. */
export function plannedFiles(snapshot: Snapshot, plan: readonly PlanDocument[]): PlannedFile[] {
  const layout = layoutOf(snapshot);
  const claims = fileClaims(layout, claimsOf(plan));
  const folders = [
    ...new Set(claims.filter(({ isExact }) => isExact).map(({ path }) => posix.dirname(path))),
  ];
  const planned = new Map<string, PlannedFile>();

  for (const claim of claims) {
    const { action, isHedged, matches, file, line } = claim;
    if (
      isHedged ||
      (action !== "create" && action !== "change" && action !== "delete" && action !== "place")
    )
      continue;
    const exists = matches.length > 0 && (action !== "create" || claim.isExact);
    for (const path of exists ? meant(claim, folders) : newPath(layout, claim)) {
      const stated = action === "place" ? (exists ? "change" : "create") : action;
      const earlier = planned.get(path);
      if (!earlier) planned.set(path, { path, action: stated, exists, file, line });
      else if (earlier.action === "change") earlier.action = stated;
    }
  }
  // "Create src/a.ts" and a later "a.ts" are one file.
  const paths = [...planned.keys()];
  return [...planned.values()].filter(
    ({ path, exists }) => exists || !paths.some((other) => other.endsWith(`/${path}`)),
  );
}

/** A glob stays one. A short path means the match that is nearest to the plan's other files. */
function meant({ path, state, matches }: FileClaim, folders: readonly string[]): string[] {
  if (state === "unknown") return [path];
  if (matches.length === 1) return matches;
  const nearness = (match: string): number =>
    Math.max(
      0,
      ...folders.map((folder) => overlap(folder.split("/"), posix.dirname(match).split("/"))),
    );
  const [first, second] = matches.toSorted((a, b) => nearness(b) - nearness(a));
  return nearness(first!) > nearness(second!) ? [first!] : [];
}

function newPath(layout: Layout, { path, state, action }: FileClaim): string[] {
  if (state === "unknown" && action === "create" && patternOf(path))
    return endingIn(layout, `${posix.dirname(path)}/`).length > 0 ? [path] : [];
  if (
    state === "unknown" ||
    (extensionOf(path) === "" &&
      path.includes("/") &&
      !path.endsWith("/") &&
      !path.endsWith("file"))
  )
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
