import { describeIndexed } from "../../code/index/summary.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { trace } from "../../local/trace.ts";
import type { Subject } from "../../trace/place.ts";
import { summarizeTrace } from "../../trace/summary.ts";
import { headline, notesOn } from "../../trace/wording.ts";
import { describeUnreadCode } from "../check/unread.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { bold, dim } from "../style.ts";
import { describeRows, titled } from "./view.ts";

const FILES_PER_LAYER = 2;

export async function runTrace(
  context: Context,
  names: string[],
  { all }: { all?: boolean },
): Promise<void> {
  const { terminal } = context;
  const result = await trace(names, repositoryOptions(context));
  terminal.result(result, () => [
    ...result.subjects.flatMap((subject, at) => [
      ...(at > 0 ? [""] : []),
      ...describeSubject(subject, all ? Infinity : FILES_PER_LAYER, terminal.columns),
    ]),
    ...describeUnreadCode(result, terminal.columns),
    "",
    dim(`${describeOrigin(result)} · ${describeIndexed(result.indexed)}`),
  ]);
}

function describeSubject(subject: Subject, filesPerLayer: number, columns: number): string[] {
  const summary = summarizeTrace(subject, filesPerLayer);
  const body = [
    ...describeRows(summary.rows, columns),
    ...notesOn(subject, summary).flatMap(([title, items]) =>
      titled(title, items.join(", "), columns),
    ),
  ];
  return [
    `${bold(subject.subject)}${dim(`: ${headline(subject)}`)}`,
    ...(body.length > 0 ? ["", ...body] : []),
  ];
}
