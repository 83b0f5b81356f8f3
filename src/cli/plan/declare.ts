import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { examples, INTENT, INTENT_FILE, MARKDOWN } from "../declaring.ts";
import type { PlanFlags } from "./plan.ts";

const FRESH_ONLY = ["intentFile", "newProject", "out", "submit"];

export function declarePlan(program: Command, context: () => Context): void {
  program
    .command("plan")
    .summary("plan the change to what exists, and check the plan")
    .description(
      "Turn an intent into a brief and work packages. The draft is checked before it is written.",
    )
    .argument(...INTENT)
    .option(...INTENT_FILE)
    .option("--out <dir>", "write plan.json and plan.md here (default: under .groundplan/plans/)")
    .option("--check <id>", "show the planners this stored check (default: reuse or make one)")
    .option("--no-check", "plan without a codebase check")
    .option("--new-project", "there is no code to build on: skip the check and the review")
    .option("--max-requests <n>", "at most this many drafts and readings, from 1 to 6 (default: 6)")
    .addOption(
      new Option(
        "--revise <change>",
        "change a plan, keeping its ids and your edits; - is stdin",
      ).conflicts(FRESH_ONLY),
    )
    .addOption(
      new Option("--plan-anyway <number>", "have a left-out thing planned after all (repeatable)")
        .argParser((number: string, earlier: string[] | undefined) => [...(earlier ?? []), number])
        .conflicts(FRESH_ONLY),
    )
    .option(
      "--plan <plan>",
      "the plan to revise: its id, folder or plan.json (default: the latest)",
    )
    .addOption(
      new Option("--resume [id]", "resume an interrupted plan (default: the latest)").conflicts([
        ...FRESH_ONLY,
        "revise",
        "planAnyway",
        "again",
      ]),
    )
    .option("--again", "start over, even if the same plan was interrupted")
    .option("--submit <file>", "check and store a plan made elsewhere, with no model; - is stdin")
    .addOption(
      new Option("--dry-run", "print what would go to the model, and send nothing").conflicts([
        "revise",
        "planAnyway",
        "resume",
        "submit",
        "plan",
      ]),
    )
    .option(...MARKDOWN)
    .addHelpText(
      ...examples(
        'plan "exports should have a transparent background by default"',
        'plan --revise "leave the SVG export as it is"',
        "plan --plan 3fa9 --plan-anyway 2",
        "plan --intent-file idea.md --new-project --max-requests 2",
      ),
    )
    .action(async (words: string[], flags: PlanFlags) =>
      (await import("./plan.ts")).runPlan(context(), words, flags),
    );

  const plans = program
    .command("plans")
    .summary("list, show or remove plans")
    .description(
      "Work with this repository's plans. Name one by the start of its id, its folder, its plan.json, or `latest`.",
    )
    .addHelpText(...examples("plans", "plans show 3fa9 --markdown", "plans remove 3fa9"));
  plans
    .command("list", { isDefault: true })
    .description("list them, newest first")
    .action(async () => (await import("./plans.ts")).runListPlans(context()));
  plans
    .command("show [plan]")
    .description("show one in full (default: the latest)")
    .option(...MARKDOWN)
    .action(async (plan: string | undefined, flags: { markdown?: boolean }) =>
      (await import("./plans.ts")).runShowPlan(context(), plan ?? "latest", flags),
    );
  plans
    .command("remove <plan...>")
    .alias("rm")
    .description("delete plans")
    .action(async (given: string[]) =>
      (await import("./plans.ts")).runRemovePlans(context(), given),
    );

  program
    .command("definitions")
    .summary("show the Definitions of Ready and Done, and the sizing rules")
    .description("Show what the planners are told about ready, done and the size of a package.")
    .option("--write", "write them to a file, for this project to edit")
    .addHelpText(...examples("definitions", "definitions --write"))
    .action(async (flags: { write?: boolean }) =>
      (await import("./plans.ts")).runDefinitions(context(), flags),
    );
}
