import { showReview } from "../../local/review/show.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { describeReview, reviewCommand } from "./view.ts";

export interface ShowReviewFlags {
  out?: string;
  view?: string;
  markdown?: boolean;
  all?: boolean;
}

export async function runShowReview(
  context: Context,
  { out, view, markdown, all }: ShowReviewFlags,
): Promise<void> {
  const { terminal } = context;
  const {
    envelope,
    text,
    file: _,
    ...staleness
  } = await showReview({ ...repositoryOptions(context), out, view });
  const { commit, dirty } = envelope;
  const document =
    view === undefined ? { ...envelope, ...staleness } : { ...staleness, text, commit, dirty };
  const command = (...args: string[]): string => reviewCommand(context, out, ...args);
  terminal.result(document, () =>
    view !== undefined || markdown
      ? [text]
      : [
          ...describeReview(envelope, staleness, { columns: terminal.columns, all }),
          ...(all ? [] : [`Every detail: ${command("show", "--all")}`]),
          ...(staleness.code_changed ? [`Bring it up to date: ${command()}`] : []),
        ],
  );
}
