import { counted, grouped } from "../../base/text/phrases.ts";
import { describeLossy, notRead } from "../../code/index/summary.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { describeUnread } from "../../code/repo/unread.ts";
import { index } from "../../local/search.ts";
import { commandLine, type Context, repositoryOptions } from "../context.ts";
import { bold, dim, table } from "../style.ts";

export async function runIndex(context: Context): Promise<void> {
  const result = await index(repositoryOptions(context));
  const skipped = Object.entries(notRead(result.skipped)).toSorted(([, a], [, b]) => b - a);
  const { long_line } = result.skipped;
  const inPart = [
    long_line && `${grouped(long_line)} with a very long line, whose end is left out`,
    describeLossy(result.skipped),
  ].flatMap((line) => (line ? [`  ${line}`] : []));
  context.terminal.result(result, () => [
    bold(
      `Indexed ${counted(result.files, "file")}, ${counted(result.symbols, "definition")} and ${counted(result.commits, "commit")}.`,
    ),
    dim(describeOrigin(result)),
    ...(skipped.length > 0 ? ["", bold("Not read")] : []),
    ...table(
      skipped.map(([reason, count]) => [grouped(count).padStart(7), describeUnread(reason)]),
    ),
    ...(inPart.length > 0 ? ["", bold("Read in part"), ...inPart] : []),
    "",
    dim(`Next: ${commandLine(context, "check", "what should change")}`),
  ]);
}
