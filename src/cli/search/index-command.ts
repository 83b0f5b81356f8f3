import { counted, grouped } from "../../base/text/phrases.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { describeUnread } from "../../code/repo/unread.ts";
import { index } from "../../local/search.ts";
import { commandLine, type Context, repositoryOptions } from "../context.ts";
import { bold, dim, table } from "../style.ts";

export async function runIndex(context: Context): Promise<void> {
  const result = await index(repositoryOptions(context));
  const skipped = Object.entries(result.skipped).toSorted(([, a], [, b]) => b - a);
  context.terminal.result(result, () => [
    bold(
      `Indexed ${counted(result.files, "file")}, ${counted(result.symbols, "definition")} and ${counted(result.commits, "commit")}.`,
    ),
    dim(describeOrigin(result)),
    ...(skipped.length > 0 ? ["", bold("Not read")] : []),
    ...table(
      skipped.map(([reason, count]) => [
        grouped(count).padStart(7),
        reason === "long_line" ? "the rest of a very long line" : describeUnread(reason),
      ]),
    ),
    "",
    dim(`Next: ${commandLine(context, "check", "what should change")}`),
  ]);
}
