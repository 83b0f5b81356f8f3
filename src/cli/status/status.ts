import { counted, oneLine, shortened, timeSince } from "../../base/text/phrases.ts";
import { OUT_OF_DATE_REASONS } from "../../check/staleness.ts";
import { headline } from "../../check/wording.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { status, type Status } from "../../local/status.ts";
import type { CheckStatus } from "../../status/check-status.ts";
import type { PlanStatus } from "../../status/plan-status.ts";
import { section } from "../check/view.ts";
import { commandLine, type Context, repositoryOptions } from "../context.ts";
import { bold, dim, green, place, table, wrap, yellow } from "../style.ts";

const MAX_CHECKS = 10;
const MAX_TITLE = 60;

const REVIEW_REASONS: Record<NonNullable<Status["review"]["reason"]>, string> = {
  new_round: "a new round has begun",
  old_schema: "its schema is old",
  damaged: "its file is damaged",
  newer_version: "by a later version of Groundplan",
  new_project: "a new project needs none",
  no_code: "there is no code to review",
};

export async function runStatus(context: Context): Promise<void> {
  const result = await status(repositoryOptions(context));
  const { round, review, plans, checks, next } = result;
  const { columns } = context.terminal;
  const closed = plans.filter((plan) => plan.round < round);
  context.terminal.result(result, () => [
    `${bold(`Round ${round}`)} ${dim(`· ${describeOrigin(result)}`)}`,
    `Review: ${describeReview(review)}`,
    ...section("Plans", plans.filter((plan) => plan.round >= round).flatMap(describePlan)),
    ...section(
      "Plans of earlier rounds",
      table(
        closed.map((plan) => [plan.id, titleOf(plan), dim(`round ${plan.round}`)]),
        "  ",
      ),
    ),
    ...section("Checks", [
      ...table(checks.slice(0, MAX_CHECKS).map(checkRow), "  "),
      ...(checks.length > MAX_CHECKS
        ? [dim(`  and ${checks.length - MAX_CHECKS} more: ${commandLine(context, "checks")}`)]
        : []),
    ]),
    "",
    `Next: ${commandLine(context, ...next.args)}`,
    dim(wrap("      ", next.why, columns)),
  ]);
}

function describeReview({ state, reason, code_changed }: Status["review"]): string {
  const why = reason === undefined ? "" : dim(` (${REVIEW_REASONS[reason]})`);
  const said = {
    not_started: "not started",
    unfinished: yellow("unfinished") + dim(" (`groundplan review` continues it)"),
    required: yellow("required"),
    done:
      green("done") +
      dim(
        code_changed
          ? " (the code has changed since: `groundplan review` re-scans)"
          : " (`groundplan review --modify` corrects it)",
      ),
  };
  return said[state] + why;
}

function describePlan(plan: PlanStatus): string[] {
  const { id, packages, changed, compared, outcome, created_at } = plan;
  const about = [counted(packages.length, "package"), outcome, timeSince(created_at)].join(", ");
  const rows = changed.map(({ how, path, as, packages: ids }) => [
    yellow(how),
    place(path),
    dim(`${as}; affects ${ids.join(", ") || "what was left out"}`),
  ]);
  const holds =
    compared === "files"
      ? "No cited or planned file has changed since."
      : "Its citations hold. With no commit to compare with, its planned files were not checked.";
  return [
    `  ${id}  ${titleOf(plan)}  ${dim(about)}`,
    ...(rows.length > 0 ? table(rows, "    ") : [dim(`    ${holds}`)]),
  ];
}

function checkRow(check: CheckStatus): string[] {
  const { id, read_by, out_of_date, changed } = check;
  const problems = [
    ...out_of_date.map((reason) => OUT_OF_DATE_REASONS[reason]),
    ...(changed.length > 0 ? [`cited lines are gone from ${counted(changed.length, "file")}`] : []),
  ];
  return [
    id,
    titleOf(check),
    dim(read_by === "search" ? "search" : headline(check).toLowerCase()),
    yellow(problems.join("; ")),
  ];
}

function titleOf({ title }: { title: string }): string {
  return shortened(oneLine(title), MAX_TITLE);
}
