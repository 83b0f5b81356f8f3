import { z } from "zod";
import { Action } from "../check/reading.ts";
import { Citation } from "../code/citations/citation.ts";
import { Usage } from "../model/usage-schema.ts";

/** People edit `plan.json` by hand, so whatever can be done without has a default. */

export const PLAN_FORMAT = 1;

const Title = z.string().trim().min(1);
const Text = z.string().default("");
const Texts = z.array(z.string()).default([]);
const Id = z.string().regex(/^[\w.-]{1,64}$/, "An id is letters, digits, dots and dashes");

export const IntentKind = z.enum(["feature", "change", "fix", "chore", "research"]);

export const Intent = z.object({ title: Title, description: Text, kind: IntentKind });

export const Brief = z.object({
  problem: Text,
  outcome: Text,
  in_scope: Texts,
  out_of_scope: Texts,
  open_questions: Texts,
});

export const Feature = z
  .object({ id: Id, title: Title })
  .describe("Something that a user can do once it is built. Its id is unique within the plan.");

export const Size = z.enum(["small", "medium", "large"]);

export const Addition = z.object({
  name: Title.describe("As a manifest would name it, with no version."),
  kind: z.enum(["dependency", "tool"]),
});

const Cited = z.object({ claim: z.string(), citations: z.array(Citation).default([]) });

export const APPROACH_NOTE = "A planner's note, which may be wrong. The scope is what counts.";

export const Approach = z.object({
  note: z.string().default(APPROACH_NOTE),
  where: Text.describe("Where the change should go."),
  builds_on: z.array(Cited).default([]),
  files: z.array(z.object({ path: Title, action: Action })).default([]),
  repository: z.string(),
  commit: z.string().nullable(),
});

export const WorkItem = z.object({
  title: Title,
  text: Text.describe("Empty until it has been written."),
});

export const WorkPackage = z.object({
  id: Id.describe("Stays the same through renames and revisions, and is never used again."),
  title: Title,
  scope: Text,
  acceptance_criteria: Texts,
  size: Size.default("small"),
  depends_on: Texts.describe("Ids of packages."),
  features: Texts.describe("Ids of the features that it delivers."),
  adds: z.array(Addition).default([]),
  approach: Approach.optional().describe("Only where it was planned with a check in view."),
  items: z.array(WorkItem).default([]),
});

export const Workstream = z.object({
  id: Id,
  title: Title,
  summary: Text,
  packages: z.array(WorkPackage).default([]),
});

export const LeftOut = Cited.extend({
  number: z.number().int().describe("The number of the claim in the codebase check."),
  rejected: z.boolean().optional().describe("The claim has been rejected since. Never stored."),
}).describe("Not planned because it exists. `claim` is the check's own sentence.");

export const Removed = z.object({ id: Id, title: z.string(), why: z.string() });

export const Point = z.object({
  about: z.enum(["package", "workstream", "plan"]),
  id: z.string().optional().describe("The package's or the workstream's."),
  text: z.string(),
  by: z.enum(["code", "model"]),
  round: z
    .number()
    .int()
    .default(1)
    .describe("The draft that it was raised on; 0 before a `--revise`."),
  evidence: z.array(Citation).default([]),
});

export const PlanningOutcome = z.enum([
  "passed",
  "revised",
  "questioned",
  "revision_unchecked",
  "revision_failed",
  "unchecked",
]);

export const PlanningCheck = z.object({
  outcome: PlanningOutcome,
  rounds: z.number().int().describe("How many drafts were made."),
  points: z.array(Point).default([]).describe("Those that stand."),
  reason: z.string().optional().describe("Why a reading or a revision could not be made."),
});

export const CheckUse = z.object({
  shown: z.boolean(),
  id: z.string().nullable(),
  note: z.string().describe("One line that says whether the planners saw a check, or why not."),
});

/** The part of a plan that the planner drafts and revises. */
export const Work = z.object({
  features: z.array(Feature).default([]),
  workstreams: z.array(Workstream),
  left_out: z.array(LeftOut).default([]),
  planned_anyway: z.array(LeftOut).default([]).describe("Once left out, until the user said no."),
  removed: z.array(Removed).default([]).describe("The packages that revisions dropped."),
  last_package: z.number().int().default(0).describe("The highest number that an id has had."),
});

/** A plan as it is stored. */
export const Plan = z.object({
  format: z.literal(PLAN_FORMAT),
  id: Id,
  intent: Intent,
  brief: Brief,
  ...Work.shape,
  planning_check: PlanningCheck,
  codebase_check: CheckUse,
  revisions: z.array(z.object({ asked: z.string(), at: z.iso.datetime() })).default([]),
  round: z.number().int().min(1).default(1).describe("The project's round, when it was planned."),
  new_project: z.boolean().default(false),
  repository: z.string(),
  folder: z.string().nullable(),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  dirty: z.boolean(),
  created_at: z.iso.datetime(),
  model: z.string().nullable().describe("Null for a plan that an agent handed in."),
  usage: Usage,
  checksums: z.string().optional().describe("Of what the planners wrote, to tell edits from it."),
});

export type IntentKind = z.infer<typeof IntentKind>;
export type Intent = z.infer<typeof Intent>;
export type Brief = z.infer<typeof Brief>;
export type Feature = z.infer<typeof Feature>;
export type Approach = z.infer<typeof Approach>;
export type WorkItem = z.infer<typeof WorkItem>;
export type WorkPackage = z.infer<typeof WorkPackage>;
export type Workstream = z.infer<typeof Workstream>;
export type LeftOut = z.infer<typeof LeftOut>;
export type Removed = z.infer<typeof Removed>;
export type Point = z.infer<typeof Point>;
export type PlanningOutcome = z.infer<typeof PlanningOutcome>;
export type PlanningCheck = z.infer<typeof PlanningCheck>;
export type CheckUse = z.infer<typeof CheckUse>;
export type Work = z.infer<typeof Work>;
export type Plan = z.infer<typeof Plan>;

export function intentText({ title, description }: Pick<Intent, "title" | "description">): string {
  return `${title}\n${description}`.trim();
}

export function packagesOf({ workstreams }: Pick<Work, "workstreams">): WorkPackage[] {
  return workstreams.flatMap(({ packages }) => packages);
}
