import { guardReview } from "../../review/for-model.ts";
import type { Envelope } from "../../review/schema.ts";
import { reviewAsMarkdown } from "../../review/views/markdown.ts";
import { parseViewName, type ViewName } from "../../review/views/views.ts";
import type { ReviewStaleness } from "../../review/views/wording.ts";
import { visibilityIn } from "../visibility.ts";
import { currentIn, openReview, type ProjectFolderOptions, scanSince } from "./open.ts";

export interface ShowReviewOptions extends ProjectFolderOptions {
  /** `full`, `brief`, `planner`, `stack`, `deploy` or `agent`. Default: `full`. */
  view?: string;
}

export interface ShownReview extends Required<ReviewStaleness> {
  view: ViewName;
  /** The view, as Markdown for a prompt: it has nothing of the files that are hidden today. */
  text: string;
  envelope: Envelope;
  file: string;
}

/** The stored review as one reader needs it, and how it stands today. Asks no model. */
export async function showReview(options: ShowReviewOptions = {}): Promise<ShownReview> {
  const view = parseViewName(options.view ?? "full");
  const opened = await openReview(options);
  const { envelope, isEdited } = currentIn(opened);
  const { scan } = await scanSince(opened, options);
  const staleness = { code_changed: scan.delta?.unchanged !== true, edited_by_hand: isEdited };
  const text = reviewAsMarkdown(guardReview(envelope, visibilityIn(opened)), view, staleness);
  return { view, text, envelope, file: opened.file, ...staleness };
}
