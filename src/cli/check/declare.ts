import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { examples, INTENT, INTENT_FILE, MARKDOWN, WORDS } from "../declaring.ts";
import type { CheckFlags } from "./check.ts";
import type { ShowFlags } from "./checks.ts";

export function declareCheck(program: Command, context: () => Context): void {
  program
    .command("check")
    .summary("say what already exists for an intent, with evidence")
    .description("Say what already exists for an intent. With no model, trace the best match.")
    .argument(...INTENT)
    .option(...INTENT_FILE)
    .option(...WORDS)
    .option(
      "--also <file>",
      "have this file read too (repeatable)",
      (file: string, earlier: string[] | undefined) => [...(earlier ?? []), file],
    )
    .addOption(
      new Option("--deep", "let the model explore a sandbox before it reports").conflicts(
        "reading",
      ),
    )
    .addOption(
      new Option("--steps <n>", "how many steps --deep may take (default: 8)").implies({
        deep: true,
      }),
    )
    .option("--again", "make a new check, even if a stored one would serve")
    .addOption(
      new Option(
        "--reading <file>",
        "verify and store a reading made elsewhere; - is stdin",
      ).conflicts("also"),
    )
    .addOption(
      new Option("--dry-run", "print what would go to the model, and send nothing").conflicts(
        "reading",
      ),
    )
    .option(...MARKDOWN)
    .addHelpText(
      ...examples(
        'check "exports should have a transparent background by default"',
        'check --deep "bookmarks should be archived after a year"',
        "check --intent-file idea.md --model ollama/qwen3:8b --dry-run",
      ),
    )
    .action(async (words: string[], flags: CheckFlags) =>
      (await import("./check.ts")).runCheck(context(), words, flags),
    );

  const checks = program
    .command("checks")
    .summary("list, show, correct or remove stored checks")
    .description("Work with this repository's stored checks. The start of an id is enough.")
    .addHelpText(...examples("checks", "checks show 3fa9 --markdown", "checks reject 3fa9 2"));
  checks
    .command("list", { isDefault: true })
    .description("list them, newest first")
    .action(async () => (await import("./checks.ts")).runListChecks(context()));
  checks
    .command("show <id>")
    .description("show one, and which of its citations still hold")
    .option(...MARKDOWN)
    .option("--intent <text>", "the intent as it is now, to compare with the check's")
    .option("--intent-file <file>", "the same, from a file")
    .action(async (id: string, flags: ShowFlags) =>
      (await import("./checks.ts")).runShowCheck(context(), id, flags),
    );
  checks
    .command("reject <id> <claim>")
    .description("reject a claim by its number, so that nothing is planned on it")
    .option("--undo", "take the rejection back")
    .action(async (id: string, claim: string, flags: { undo?: boolean }) =>
      (await import("./checks.ts")).runRejectClaim(context(), id, Number(claim), flags),
    );
  checks
    .command("remove <id...>")
    .alias("rm")
    .description("delete checks")
    .action(async (ids: string[]) => (await import("./checks.ts")).runRemoveChecks(context(), ids));
}
