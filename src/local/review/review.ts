import { GroundplanError } from "../../base/errors.ts";
import { notice } from "../../base/progress.ts";
import { chooseModel } from "../../base/settings/model-choice.ts";
import { chooseWebSearch } from "../../base/settings/web-search-choice.ts";
import { type Origin, originOf } from "../../code/repo/origin.ts";
import { createModel } from "../../model/create-model.ts";
import type { AskControls, Usage } from "../../model/model.ts";
import type { PreviewedRequest } from "../../model/preview.ts";
import { createWebSearch } from "../../model/web-search.ts";
import { previewRequest, type Reviewer } from "../../review/asking/ask-model.ts";
import { cleanCorrection } from "../../review/correct.ts";
import { correctable, type ReviewAction, decideReview } from "../../review/decide.ts";
import { type Difference, differenceFrom } from "../../review/rescan/difference.ts";
import type { Made } from "../../review/review.ts";
import type { Envelope } from "../../review/schema.ts";
import { requiredModel } from "../required-model.ts";
import { savedOrRescued } from "../rescue.ts";
import { visibilityIn } from "../visibility.ts";
import {
  currentIn,
  withReviewLock,
  openReview,
  type OpenReview,
  scanSince,
  type ProjectFolderOptions,
} from "./open.ts";
import { prepareProjectFolder, saveFailure, saveReview } from "./save.ts";
import { markUnfinished } from "./state.ts";

export interface ReviewOptions extends ProjectFolderOptions {
  /** `provider/name`, or `false` for none. Default: what the user chose, if anything. */
  model?: string | false;
  /** Have everything judged anew, even if the code is unchanged. Corrections and ids are kept. */
  again?: boolean;
  /** A correction to make to the stored review, in the user's words. */
  modify?: string;
}

export interface ReviewResult {
  /** Exactly what is in `file`. */
  envelope: Envelope;
  file: string;
  /** It is the stored review, as the code is unchanged. */
  reused: boolean;
  edited_by_hand: boolean;
  /** Null if no model was asked. */
  usage: Usage | null;
  /** From the review that this one replaced, if there was one. */
  difference: Difference | null;
}

export interface ReviewPreview extends Origin {
  dry_run: true;
  model: string | null;
  destination: string | null;
  /** The host that the model's searches would go to. */
  web_search: string | null;
  /** Why no request would be made, if none would. */
  no_request: "unchanged" | "no_code" | null;
  requests: PreviewedRequest[];
}

const HOW_TO_REVIEW = "run `groundplan review`";

/** Reviews a whole codebase, brings its review up to date or corrects it, and stores the result. */
export function review(options: ReviewOptions = {}): Promise<ReviewResult> {
  return withReviewLock(options, (opened) => reviewOf(opened, options));
}

async function reviewOf(opened: OpenReview, options: ReviewOptions): Promise<ReviewResult> {
  const { project, file, stored } = opened;
  const action = await actionFor(opened, options);
  const result = { file, reused: false, edited_by_hand: false, usage: null, difference: null };

  if (action.needs !== "request") {
    if (!action.isStored) saveReview(project, action.envelope, options);
    return {
      ...result,
      envelope: action.envelope,
      reused: action.needs === "unchanged",
      edited_by_hand: action.isStored && stored.state === "current" && stored.isEdited,
    };
  }

  const reviewer = usableReviewer(opened, options);
  prepareProjectFolder(project);
  if (options.modify === undefined) markUnfinished(opened, true);
  const { envelope, usage } = await savingFailures(opened, options, (controls) =>
    action.make(reviewer, controls),
  );
  savedOrRescued(opened.home, { file, content: envelope }, () =>
    saveReview(project, envelope, options),
  );
  markUnfinished(opened, false);
  return { ...result, envelope, usage, difference: differenceFrom(stored, envelope) };
}

/** What `review` would send to a model. Sends nothing, writes nothing and needs no key. */
export async function previewReview(options: ReviewOptions = {}): Promise<ReviewPreview> {
  const opened = await openReview(options);
  const reviewer = chosenReviewer(opened, options);
  const action = await actionFor(opened, options);
  return {
    dry_run: true,
    model: reviewer.model?.name ?? null,
    destination: reviewer.model?.destination ?? null,
    web_search: reviewer.webSearch?.destination ?? null,
    no_request: action.needs === "request" ? null : action.needs,
    requests: action.needs === "request" ? [await previewRequest(action.assignment, reviewer)] : [],
    ...originOf(opened.snapshot),
  };
}

/** Throws whatever would stop a correction, before the user types one. */
export async function assertCorrectable(options: ReviewOptions): Promise<void> {
  const opened = await openReview(options);
  correctable({ stored: currentIn(opened), snapshot: opened.snapshot, howToReview: HOW_TO_REVIEW });
  usableReviewer(opened, options);
}

async function actionFor(opened: OpenReview, options: ReviewOptions): Promise<ReviewAction> {
  const { snapshot, cache, stored, file } = opened;
  const { again = false, modify } = options;
  const correction = modify === undefined ? undefined : cleanCorrection(modify);
  if (correction !== undefined || (stored.state === "newer" && !again)) currentIn(opened);
  if (stored.state === "damaged")
    notice(options, `${file} is damaged (${stored.problem}), so the review starts afresh.`);
  if (stored.state === "older")
    notice(options, `${file} is in an older schema, so the review starts afresh.`);

  const scanned = await scanSince(opened, options);
  const { related } = visibilityIn(opened);
  return decideReview(
    { snapshot, cache, scanned, stored, related, again, correction, howToReview: HOW_TO_REVIEW },
    options,
  );
}

function chosenReviewer({ env, settings }: OpenReview, options: ReviewOptions): Partial<Reviewer> {
  const [choice, search] = [chooseModel(options.model, env, settings), chooseWebSearch(env)];
  return { model: choice && createModel(choice), webSearch: search && createWebSearch(search) };
}

function usableReviewer(opened: OpenReview, options: ReviewOptions): Reviewer {
  const model = requiredModel(opened, options.model, {
    work: "A review",
    otherwise: "`groundplan scan` measures the code without one.",
  });
  return { ...chosenReviewer(opened, options), model };
}

async function savingFailures(
  { project, stored }: OpenReview,
  options: ReviewOptions,
  make: (controls: AskControls) => Promise<Made>,
): Promise<Made> {
  const { signal, onProgress } = options;
  try {
    return await make({
      signal,
      onProgress,
      onInvalidReply: ({ errors, reply }) =>
        notice(
          options,
          `A reply that could not be used is saved as ${saveFailure(project, errors, reply)}.`,
        ),
    });
  } catch (error) {
    if (!(error instanceof GroundplanError) || stored.state === "none") throw error;
    const { fault, code, message, hint } = error;
    throw new GroundplanError(fault, code, message, `${hint} The earlier review stays as it was.`);
  }
}
