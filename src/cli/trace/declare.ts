import type { Command } from "commander";
import type { Context } from "../context.ts";
import { examples } from "../declaring.ts";

export function declareTrace(program: Command, context: () => Context): void {
  program
    .command("trace")
    .summary("follow a name or a file through every layer")
    .description(
      "Follow a name, in every spelling, or a file from its label to its tests. Never asks a model.",
    )
    .argument("<name...>", "names from the code, or paths of files")
    .option("--all", "show a line of every file")
    .addHelpText(...examples("trace importTags", "trace src/cart.ts --json", "trace --dry-run"))
    .action(async (names: string[], flags: { all?: boolean }) =>
      (await import("./trace.ts")).runTrace(context(), names, flags),
    );
}
