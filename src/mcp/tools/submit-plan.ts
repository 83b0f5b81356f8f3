import { z } from "zod";
import { counted, oneLine } from "../../base/text/phrases.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { submitPlan } from "../../local/plan/submit.ts";
import { openVisibility } from "../../local/visibility.ts";
import { guardPlan } from "../../plan/for-model.ts";
import { packagesOf } from "../../plan/schema.ts";
import { parseSubmitted, SubmittedPlan } from "../../plan/submitted.ts";
import { LEFT_OUT_HEADING, planningCaveat, sizeOfPlan } from "../../plan/wording.ts";
import { quoted } from "../citation.ts";
import { handedIn, Intent, paragraphs, section, tool } from "../tool.ts";

export const submitPlanTool = tool({
  name: "submit_plan",
  title: "Check and store a plan",
  description:
    "Store a plan as work packages, when the user wants one kept, exported, or verified against the work later. " +
    "Call submit_reading for the same intent first: `left_out` and `builds_on` take the numbers of the claims that stood. " +
    "Plan only the change to what exists. If all of it exists, no workstreams is the right plan. A package is one reviewable pull request. " +
    "Code audits each package, looks for cycles and oversized packages, and searches for work that is already done. The plan is stored with any points raised.",
  input: z.strictObject({
    intent: Intent,
    plan: handedIn(SubmittedPlan, "The brief, and workstreams of work packages."),
    replaces: z
      .string()
      .regex(/^[0-9a-f]+$/)
      .optional()
      .describe("The id of the stored plan that this one mends."),
  }),
  stores: true,
  async run({ intent, plan: given, replaces }, options) {
    const made = await submitPlan(intent, parseSubmitted(given), { ...options, replaces });
    // A mended plan keeps parts of the stored one.
    const plan = replaces === undefined ? made : guardPlan(made, await openVisibility(options));
    const { points } = plan.planning_check;
    return paragraphs(
      `Stored plan ${plan.id} as ${made.file}. ${sizeOfPlan(plan)}, with ${counted(points.length, "point")}.`,
      plan.codebase_check.note,
      section(
        "Packages",
        packagesOf(plan).map(({ id, title }) => `- ${id}: ${oneLine(title)}`),
      ),
      section(
        LEFT_OUT_HEADING,
        plan.left_out.map(({ claim }) => `- ${oneLine(claim)}`),
      ),
      section(
        "Points",
        points.flatMap(({ id = "The plan", text, evidence }) => [
          `- ${id}: ${oneLine(text)}`,
          ...evidence.flatMap(quoted),
        ]),
      ),
      points.length > 0
        ? `Next: mend these, and submit the whole plan again with replaces: "${plan.id}" and the packages' ids. Put a file that only looks like the work in \`unrelated\`.`
        : `Next: show the user the plan, and what was left out. \`groundplan export ${plan.id} --to FORMAT\` writes it for other tools.`,
      `${planningCaveat(plan)} · ${describeOrigin(plan)}`,
    );
  },
});
