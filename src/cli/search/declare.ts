import type { Command } from "commander";
import type { Context } from "../context.ts";
import { examples, INTENT, INTENT_FILE, WORDS } from "../declaring.ts";

export function declareSearch(program: Command, context: () => Context): void {
  program
    .command("find")
    .summary("rank the files that an intent is about")
    .description("Rank the files that an intent is about. Never asks a model.")
    .argument(...INTENT)
    .option(...INTENT_FILE)
    .option(...WORDS)
    .option("--limit <count>", "how many files to list", Number, 16)
    .addHelpText(
      ...examples(
        'find "two-step login" --limit 5',
        "find --intent-file bug.txt --ref v2.0 --json",
      ),
    )
    .action(
      async (words: string[], flags: { intentFile?: string; words?: string[]; limit: number }) =>
        (await import("./find.ts")).runFind(context(), words, flags),
    );

  program
    .command("index")
    .summary("index a repository ahead of time")
    .description(
      "Index a repository now, and say what was skipped. Other commands do this on demand.",
    )
    .addHelpText(...examples("index", "index --repo ../shop.git --ref main"))
    .action(async () => (await import("./index-command.ts")).runIndex(context()));
}
