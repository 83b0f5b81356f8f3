import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { shortHash } from "../../base/text/short-hash.ts";
import { type ReviewState, reviewState } from "../../review/state.ts";
import { projectFolderOf } from "../project-folder.ts";
import { currentRound } from "../rounds/folders.ts";
import type { OpenReview } from "./open.ts";

export function roundOf({ snapshot, home }: Pick<OpenReview, "snapshot" | "home">): number {
  return currentRound(projectFolderOf(snapshot, home.dataDir).folder);
}

export function reviewStateOf(opened: OpenReview, { isNewProject = false } = {}): ReviewState {
  const { stored, snapshot } = opened;
  const isUnfinished = existsSync(markerOf(opened));
  return reviewState({ stored, snapshot, round: roundOf(opened), isUnfinished, isNewProject });
}

/** Notes that a review was begun. The marker is a file in the user's home, so it survives a kill. */
export function markUnfinished(opened: OpenReview, isUnfinished: boolean): void {
  try {
    if (isUnfinished) writeAtomically(markerOf(opened), "", { disposable: true });
    else rmSync(markerOf(opened), { force: true });
  } catch {
    // Only `status` reads the marker, so a read-only home must not fail the review.
  }
}

function markerOf({ home, project }: OpenReview): string {
  const name = shortHash(project.folder);
  return join(home.dataDir, "unfinished-reviews", name);
}
