import { inlineCode, plain } from "../../base/text/markdown.ts";
import { counted } from "../../base/text/phrases.ts";
import { list, paragraphs, titled } from "../../plan/markdown.ts";
import type { CodingRunRow } from "../database/coding-tables.ts";
import { DoneReview, Measures } from "../schemas/coding.ts";
import type { Task } from "./task.ts";

const VERDICTS = { met: "Met", not_met: "Not met", cant_tell: "Can't tell" };

/** A pull request's text. People's and models' text is escaped, so it can't make a link or a mention. */
export function describeChange(task: Task, run: CodingRunRow): string {
  const measures = Measures.parse(JSON.parse(run.measures ?? ""));
  const review = DoneReview.parse(JSON.parse(run.review ?? ""));
  const criteria =
    review.criteria.length > 0
      ? judged(review.criteria)
      : task.package.acceptance_criteria.map(plain);
  const reviewed = review.model
    ? `The verdicts are the opinion of ${inlineCode(review.model)}, which read the diff and ran nothing.`
    : "No model has reviewed it.";
  return [
    paragraphs(task.package.scope),
    ...titled("### Acceptance criteria", list(criteria)),
    ...titled("### Definition of Done", list(judged(review.definition_of_done))),
    ...titled("### Measured against the plan", list(measured(measures))),
    "---",
    `A coding agent wrote this for Groundplan, as part of: ${plain(task.intent)}`,
    `${reviewed} This text describes commit ${run.head_commit?.slice(0, 7)}.`,
  ].join("\n\n");
}

function judged(criteria: DoneReview["criteria"]): string[] {
  return criteria.map(
    ({ criterion, verdict, reason }) =>
      `**${VERDICTS[verdict]}:** ${plain(criterion)}\n  - ${plain(reason)}`,
  );
}

function measured(measures: Measures): string[] {
  const { as_planned, untouched, unplanned, findings, never_read_files: hidden } = measures;
  const { not_judged = [], notes = [] } = measures;
  const noted = (path: string): string =>
    [inlineCode(path), ...notes.filter((note) => note.path === path).map(({ text }) => text)].join(
      ", ",
    );
  return [
    ...(as_planned ? ["It changes the planned files, and no others but tests and lockfiles."] : []),
    ...untouched.map((path) => `Not done: ${noted(path)}`),
    ...not_judged.map((path) => `Could not be judged: ${noted(path)}`),
    ...unplanned.map((path) => `Changed, but not planned: ${inlineCode(path)}`),
    ...findings.map(({ message }) => plain(message)),
    ...(hidden > 0 ? [`It changes ${counted(hidden, "file")} that Groundplan never reads.`] : []),
  ];
}
