import { counted, shortened, timeSince } from "../../base/text/phrases.ts";
import { checkAsMarkdown } from "../../check/markdown.ts";
import { OUT_OF_DATE_REASONS } from "../../check/staleness.ts";
import { headline } from "../../check/wording.ts";
import {
  listChecks,
  type ListedCheck,
  rejectClaim,
  removeChecks,
  showCheck,
} from "../../local/check/checks.ts";
import { commandLine, type Context, repositoryOptions } from "../context.ts";
import { readIntent } from "../input.ts";
import { cyan, dim, place, table, wrap, yellow } from "../style.ts";
import { describeCheck, section } from "./view.ts";

export interface ShowFlags {
  markdown?: boolean;
  intent?: string;
  intentFile?: string;
}

export async function runListChecks(context: Context): Promise<void> {
  const { terminal } = context;
  const list = await listChecks(repositoryOptions(context));
  const row = ({ id, verdict, read_by, created_at, title, out_of_date }: ListedCheck): string[] => [
    cyan(id),
    read_by === "search" ? dim("Search only") : headline({ read_by, verdict }),
    dim(timeSince(created_at)),
    shortened(title, Math.max(30, terminal.columns - 44)),
    out_of_date[0] ? yellow(`out of date: ${OUT_OF_DATE_REASONS[out_of_date[0]]}`) : "",
  ];
  terminal.result(list, () => {
    const [latest] = list.checks;
    if (!latest)
      return [
        "This repository has no stored checks.",
        dim(`Make one: ${commandLine(context, "check", "what should change")}`),
      ];
    return [
      ...table(list.checks.map(row)),
      "",
      dim(`Show one: ${commandLine(context, "checks", "show", latest.id)}`),
    ];
  });
}

export async function runShowCheck(context: Context, id: string, flags: ShowFlags): Promise<void> {
  const { terminal } = context;
  const words = flags.intent === undefined ? [] : [flags.intent];
  const isGiven = words.length > 0 || flags.intentFile !== undefined;
  const intent = isGiven ? await readIntent(words, flags.intentFile, terminal) : undefined;
  const check = await showCheck(id, { ...repositoryOptions(context), intent });
  terminal.result(check, () =>
    flags.markdown
      ? [checkAsMarkdown(check)]
      : [
          ...describeCheck(check, terminal.columns),
          dim(
            wrap(
              "",
              `Check ${check.id}, made ${timeSince(check.created_at)} for ${check.asked_by}.`,
              terminal.columns,
            ),
          ),
          ...section(
            "Files read",
            check.files_read.map((path) => `  ${place(path)}`),
          ),
        ],
  );
}

export async function runRejectClaim(
  context: Context,
  id: string,
  number: number,
  { undo }: { undo?: boolean },
): Promise<void> {
  const check = await rejectClaim(id, number, { ...repositoryOptions(context), undo });
  const { claim } = [...check.exists, ...check.rejected].find((other) => other.number === number)!;
  context.terminal.result(check, () => [
    wrap(undo ? "Restored: " : "Rejected: ", claim, context.terminal.columns),
    `The check now says "${headline(check)}", with ${counted(check.exists.length, "claim")}.`,
    ...(undo
      ? []
      : [
          dim(
            `Undo: ${commandLine(context, "checks", "reject", check.id, String(number), "--undo")}`,
          ),
        ]),
  ]);
}

export async function runRemoveChecks(context: Context, ids: string[]): Promise<void> {
  const result = await removeChecks(ids, repositoryOptions(context));
  context.terminal.result(result, () => [`Removed ${counted(result.removed.length, "check")}.`]);
}
