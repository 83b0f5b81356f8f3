import { counted, shortened, timeSince } from "../../base/text/phrases.ts";
import { listPlans, removePlans, showDefinitions, showPlan } from "../../local/plan/plans.ts";
import { sizingRules } from "../../plan/definitions.ts";
import { planAsMarkdown } from "../../plan/markdown.ts";
import { section } from "../check/view.ts";
import { commandLine, type Context, repositoryOptions } from "../context.ts";
import { cyan, dim, place, table, wrap, yellow } from "../style.ts";
import { colourOf, describePlan, nearest, nextSteps } from "./view.ts";

export async function runListPlans(context: Context): Promise<void> {
  const { terminal } = context;
  const list = await listPlans(repositoryOptions(context));
  const fitted = (title: string): string => shortened(title, Math.max(30, terminal.columns - 58));
  const rows = [
    ...list.unfinished.map(({ id, title, saved_at }) => [
      cyan(id),
      "",
      yellow("interrupted"),
      dim(timeSince(saved_at)),
      fitted(title),
    ]),
    ...list.plans.map(({ id, title, packages, outcome, created_at }) => [
      cyan(id),
      counted(packages, "package"),
      colourOf(outcome)(outcome.replace("_", " ")),
      dim(timeSince(created_at)),
      fitted(title),
    ]),
  ];
  const [interrupted] = list.unfinished;
  const [latest] = list.plans;
  terminal.result(list, () =>
    rows.length === 0
      ? [
          "This repository has no plans.",
          dim(`Make one: ${commandLine(context, "plan", "what should change")}`),
        ]
      : [
          ...table(rows),
          "",
          ...(interrupted
            ? [dim(`Take one up: ${commandLine(context, "plan", "--resume", interrupted.id)}`)]
            : []),
          ...(latest ? [dim(`Show one: ${commandLine(context, "plans", "show", latest.id)}`)] : []),
        ],
  );
}

export async function runShowPlan(
  context: Context,
  given: string,
  { markdown }: { markdown?: boolean },
): Promise<void> {
  const { terminal } = context;
  const plan = await showPlan(given, repositoryOptions(context));
  terminal.result(plan, () =>
    markdown
      ? [planAsMarkdown(plan)]
      : [...describePlan(plan, terminal.columns, { inFull: true }), ...nextSteps(context, plan)],
  );
}

export async function runRemovePlans(context: Context, given: string[]): Promise<void> {
  const result = await removePlans(given, repositoryOptions(context));
  context.terminal.result(result, () => [`Removed ${counted(result.removed.length, "plan")}.`]);
}

export async function runDefinitions(
  context: Context,
  { write }: { write?: boolean },
): Promise<void> {
  const { terminal } = context;
  const shown = await showDefinitions({ ...repositoryOptions(context), write });
  const listed = (entries: string[]): string[] =>
    entries.map((entry) => wrap("  • ", entry, terminal.columns));
  terminal.result(shown, () =>
    [
      ...section("Definition of Ready", listed(shown.ready)),
      ...section("Definition of Done", listed(shown.done)),
      ...section("Sizing rules", listed(sizingRules(shown))),
      "",
      shown.file_exists
        ? `${dim("Edit them in")} ${place(nearest(shown.file))}`
        : dim(
            `These are the defaults. To edit them: ${commandLine(context, "definitions", "--write")}`,
          ),
    ].slice(1),
  );
}
