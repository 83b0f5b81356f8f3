import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { hasCode } from "../../code/repo/role.ts";
import { currentRound } from "../rounds/folders.ts";
import { projectFolderOf } from "../project-folder.ts";
import type { OpenReview } from "./open.ts";

export interface ReviewState {
  state: "not_started" | "unfinished" | "done" | "required";
  /** Why it is required, or why a project that has none needs none. */
  reason?: "new_round" | "old_schema" | "damaged" | "newer_version" | "new_project" | "no_code";
}

export function roundOf({ snapshot, home }: Pick<OpenReview, "snapshot" | "home">): number {
  return currentRound(projectFolderOf(snapshot, home.dataDir).folder);
}

/** `isNewProject`: a plan of this round marked it so. */
export function reviewStateOf(opened: OpenReview, { isNewProject = false } = {}): ReviewState {
  const { stored, snapshot } = opened;
  const lastRound = roundOf(opened) - 1;
  if (!hasCode(snapshot))
    return { state: stored.state === "current" ? "done" : "not_started", reason: "no_code" };
  if (isNewProject && stored.state === "none")
    return { state: "not_started", reason: "new_project" };
  if (existsSync(markerOf(opened))) return { state: "unfinished" };

  switch (stored.state) {
    case "none":
      return lastRound === 0
        ? { state: "not_started" }
        : { state: "required", reason: "new_round" };
    case "current":
      return (stored.envelope.scan.prior_round?.round ?? 0) === lastRound
        ? { state: "done" }
        : { state: "required", reason: "new_round" };
    case "older":
      return { state: "required", reason: "old_schema" };
    case "newer":
      return { state: "done", reason: "newer_version" };
    case "damaged":
    case "blocked":
      return { state: "required", reason: "damaged" };
  }
}

/** Notes that a review was begun, where that outlasts a kill and stays out of the repository. */
export function markUnfinished(opened: OpenReview, isUnfinished: boolean): void {
  try {
    if (isUnfinished) writeAtomically(markerOf(opened), "", { disposable: true });
    else rmSync(markerOf(opened), { force: true });
  } catch {
    // Only `status` reads it, so a home that can't be written to must not cost the review.
  }
}

function markerOf({ home, project }: OpenReview): string {
  const name = createHash("sha256").update(project.folder).digest("hex").slice(0, 16);
  return join(home.dataDir, "unfinished-reviews", name);
}
