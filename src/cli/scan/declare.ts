import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { examples } from "../declaring.ts";
import type { ScanFlags } from "./scan.ts";

export function declareScan(program: Command, context: () => Context): void {
  program
    .command("scan")
    .summary("measure a codebase: where it starts, what it rests on, how to run it")
    .description("Measure a codebase. Never asks a model, and writes nothing in the repository.")
    .option("--all", "show a longer overview")
    .addOption(
      new Option("--markdown", "print it as Markdown, with a map of the main modules").conflicts([
        "edges",
        "evidence",
      ]),
    )
    .option("--edges", "give every edge of the import graph")
    .option("--evidence", "give the text that a review would show a model")
    .addHelpText(...examples("scan", "scan --markdown > OVERVIEW.md", "scan --edges --json"))
    .action(async (flags: ScanFlags) => (await import("./scan.ts")).runScan(context(), flags));
}
