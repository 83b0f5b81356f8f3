import { badInput } from "../base/errors.ts";
import { type Controls, notice } from "../base/progress.ts";
import type { Cache } from "../code/index/cache.ts";
import { withIndex } from "../code/index/repository-index.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import type { AskControls } from "../model/model.ts";
import type { Scanned } from "../scan/scan.ts";
import type { Scan } from "../scan/schema.ts";
import type { Reviewer } from "./asking/ask-model.ts";
import { passagesAbout } from "./asking/more-evidence.ts";
import type { Assignment } from "./asking/question.ts";
import { correctionAssignment, correctReview } from "./correct.ts";
import { envelopeWithoutCode } from "./envelope.ts";
import type { StoredReview } from "./parse.ts";
import { type Earlier, earlierIn } from "./rescan/earlier.ts";
import {
  isOfRound,
  type Made,
  makeReview,
  reviewAssignment,
  type ReviewRequest,
} from "./review.ts";
import type { Envelope } from "./schema.ts";

export interface DecideRequest extends ReviewRequest {
  cache: Cache;
  /** A correction to make to the stored review, as `cleanCorrection` gives it. */
  correction: string | undefined;
  /** How this application's user makes a review, as in "run `groundplan review`". */
  howToReview: string;
}

/** What must be done to get the requested review. */
export type ReviewAction =
  /** `isStored`: the store already holds exactly this envelope. */
  | { needs: "unchanged" | "no_code"; envelope: Envelope; isStored: boolean }
  | {
      needs: "request";
      assignment: Assignment;
      make: (reviewer: Reviewer, controls: AskControls) => Promise<Made>;
    };

/** Decides whether to correct the stored review, keep it, note that there is no code, or ask for one. */
export async function decideReview(
  request: DecideRequest,
  controls: Controls,
): Promise<ReviewAction> {
  const { snapshot, scanned, stored, again, correction } = request;
  if (correction !== undefined) return correctionWork(request, correction, controls);

  if (stored.state === "current" && isUpToDate(stored, scanned.scan) && !again) {
    const { envelope, isEdited } = stored;
    const { commit, dirty } = snapshot;
    if (!envelope.dirty || dirty || isEdited)
      return { needs: "unchanged", envelope, isStored: true };
    // Work that was reviewed before it was committed now has a commit to name.
    const scan = { ...envelope.scan, git: scanned.scan.git };
    return { needs: "unchanged", envelope: { ...envelope, commit, dirty, scan }, isStored: false };
  }
  if (!scanned.isSoftware)
    return {
      needs: "no_code",
      envelope: envelopeWithoutCode(snapshot, scanned.scan),
      isStored: false,
    };

  const assignment = await reviewAssignment(request);
  return {
    needs: "request",
    assignment,
    make: (reviewer, asking) => makeReview(request, assignment, reviewer, asking),
  };
}

/** For an agent that writes the review itself. It is never told that no review is needed. */
export function agentRequest(
  snapshot: Snapshot,
  scanned: Scanned,
  stored: StoredReview,
): ReviewRequest {
  if (!scanned.isSoftware)
    throw badInput(
      "nothing_to_review",
      "There is no code here, so there is nothing to review.",
      "Go straight to the plan.",
    );
  // A second review of the same code replaces the first, so nothing of the first is carried into it.
  return { snapshot, scanned, stored, again: isUpToDate(stored, scanned.scan) };
}

/** The review that a correction would change. Throws if there is none. */
export function correctable({
  stored,
  snapshot,
  howToReview,
}: Pick<DecideRequest, "stored" | "snapshot" | "howToReview">): Earlier {
  const earlier = earlierIn(stored, snapshot);
  if (earlier) return earlier;
  throw badInput(
    "nothing_to_correct",
    stored.state === "current"
      ? "The review found no code here, so there is nothing to correct."
      : "There is no review to correct.",
    `Once there is code to review, ${howToReview}.`,
  );
}

async function correctionWork(
  request: DecideRequest,
  text: string,
  controls: Controls,
): Promise<ReviewAction> {
  const { snapshot, scanned, cache, howToReview } = request;
  const earlier = correctable(request);
  if (scanned.scan.delta?.unchanged === false)
    notice(
      controls,
      `The code has changed since this review. After the correction, ${howToReview} to bring it up to date.`,
    );
  const passages = await withIndex(snapshot, cache, controls, (index) =>
    passagesAbout(text, index, scanned),
  );
  const correction = { ...request, earlier, text, passages };
  return {
    needs: "request",
    assignment: correctionAssignment(correction),
    make: (reviewer, asking) => correctReview(correction, reviewer, asking),
  };
}

/** Whether a new review would only repeat the stored one: the same code, in the same round. */
function isUpToDate(stored: StoredReview, scan: Scan): boolean {
  return (
    stored.state === "current" && scan.delta?.unchanged === true && isOfRound(stored.envelope, scan)
  );
}
