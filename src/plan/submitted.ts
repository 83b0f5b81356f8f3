import { z } from "zod";
import { badInput } from "../base/errors.ts";
import { redactedJson } from "../base/guard/redacted-json.ts";
import { parseLooseJson } from "../base/text/loose-json.ts";
import { isSameTitle } from "../find/words.ts";
import { Draft, DraftedPackage, DraftedWorkstream, Sentence } from "./drafts/draft.ts";
import { takeDraft, type DraftContext } from "./drafts/take-draft.ts";
import { describeIssues } from "./parse.ts";
import { Brief, IntentKind, type Work, WorkItem } from "./schema.ts";

const MAX_PACKAGES = 200;

const SubmittedPackage = DraftedPackage.extend({
  items: z
    .array(z.union([Sentence, WorkItem]))
    .default([])
    .describe("Its steps, in order."),
});

/** A plan that an agent made: a draft, with its brief and the text of its items. */
export const SubmittedPlan = Draft.omit({ overruled: true }).extend({
  kind: IntentKind.default("feature"),
  brief: Brief,
  workstreams: z.array(DraftedWorkstream.extend({ packages: z.array(SubmittedPackage) })),
});

export type SubmittedPlan = z.output<typeof SubmittedPlan>;
export type SubmittedPlanInput = z.input<typeof SubmittedPlan>;

/** Takes the object or its JSON, and redacts it. */
export function parseSubmitted(given: unknown): SubmittedPlan {
  const json = typeof given === "string" ? parseLooseJson(given) : { value: given };
  if ("problem" in json) throw invalid(`It is not JSON: ${json.problem}`);
  const parsed = SubmittedPlan.safeParse(json.value);
  if (!parsed.success) throw invalid(describeIssues(parsed.error));
  if (parsed.data.workstreams.flatMap(({ packages }) => packages).length > MAX_PACKAGES)
    throw invalid(`It has over ${MAX_PACKAGES} packages`);
  return SubmittedPlan.parse(redactedJson(parsed.data, { byName: false }));
}

export function takeSubmitted(submitted: SubmittedPlan, context: DraftContext): Work {
  const itemsOf = ({ items }: z.output<typeof SubmittedPackage>): WorkItem[] =>
    items.map((item) => (typeof item === "string" ? { title: item, text: "" } : item));
  const draft: Draft = {
    ...submitted,
    overruled: [],
    workstreams: submitted.workstreams.map((stream) => ({
      ...stream,
      packages: stream.packages.map((each) => ({
        ...each,
        items: itemsOf(each).map(({ title }) => title),
      })),
    })),
  };
  const work = takeDraft(draft, context);

  const given = submitted.workstreams.flatMap(({ packages }) => packages);
  const isOwn = (text: string): boolean => context.edits.some(({ value }) => value === text);
  const workstreams = work.workstreams.map((stream) => ({
    ...stream,
    packages: stream.packages.map((each) => {
      const source =
        given.find(({ title }) => title === each.title) ?? given.find(({ id }) => id === each.id);
      const texts = source ? itemsOf(source) : [];
      const items = each.items.map(({ title, text }) => ({
        title,
        text: isOwn(text)
          ? text
          : texts.find((item) => isSameTitle(item.title, title))?.text || text,
      }));
      return { ...each, items };
    }),
  }));
  return { ...work, workstreams };
}

function invalid(problem: string): Error {
  return badInput(
    "plan_invalid",
    `The plan is not valid. ${problem}.`,
    "A plan is {brief: {problem, outcome}, workstreams: [{title, packages: [{title, scope, acceptance_criteria, items, approach: {where, files: [{path, action}]}}]}]}.",
  );
}
