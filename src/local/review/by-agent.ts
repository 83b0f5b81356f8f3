import type { Briefing } from "../../check/briefing.ts";
import { type Origin, originOf } from "../../code/repo/origin.ts";
import { briefingFor, parseAnswer } from "../../review/asking/submitted.ts";
import { agentRequest } from "../../review/decide.ts";
import { reviewAssignment, reviewFrom, type ReviewRequest } from "../../review/review.ts";
import type { Envelope } from "../../review/schema.ts";
import { visibilityIn } from "../visibility.ts";
import {
  currentIn,
  withReviewLock,
  openReview,
  type OpenReview,
  scanSince,
  type ProjectFolderOptions,
} from "./open.ts";
import { saveReview } from "./save.ts";
import { markUnfinished } from "./state.ts";

export interface ReviewEvidence extends Briefing, Origin {
  /** The stored review is of this very code, so a new one would replace it for no new facts. */
  up_to_date: boolean;
}

export interface SubmittedReview extends Origin {
  envelope: Envelope;
  file: string;
}

/** An agent keeps all that it reads in its context, and can open any file that it lacks. */
const EVIDENCE_TOKENS = 12_000;

/** The evidence and instructions for an agent that writes the review itself. It then calls `submitReview`. */
export async function gatherReviewEvidence(
  options: ProjectFolderOptions = {},
): Promise<ReviewEvidence> {
  const request = await requestIn(await openReview(options), options);
  return {
    ...briefingFor(await reviewAssignment(request)),
    up_to_date: request.again,
    ...originOf(request.snapshot),
  };
}

/** Verifies a review that was written elsewhere, as a model's would be, and stores what passes. */
export function submitReview(
  review: unknown,
  options: ProjectFolderOptions = {},
): Promise<SubmittedReview> {
  return withReviewLock(options, async (opened) => {
    const request = await requestIn(opened, options);
    const assignment = await reviewAssignment(request);
    const written = { answer: parseAnswer(review, assignment), by: "agent" };
    const envelope = await reviewFrom(written, request, assignment, options);
    saveReview(opened.project, envelope, options);
    markUnfinished(opened, false);
    return { envelope, file: opened.file, ...originOf(opened.snapshot) };
  });
}

async function requestIn(
  opened: OpenReview,
  options: ProjectFolderOptions,
): Promise<ReviewRequest> {
  const { snapshot, stored, settings } = opened;
  if (stored.state === "newer") currentIn(opened);
  const scan_context_tokens = Math.min(settings.scan_context_tokens, EVIDENCE_TOKENS);
  const scanned = await scanSince(
    { ...opened, settings: { ...settings, scan_context_tokens } },
    options,
  );
  return { ...agentRequest(snapshot, scanned, stored), related: visibilityIn(opened).related };
}
