import { Command } from "commander";
import { readCases } from "./history/cases.ts";
import { printScores } from "./history/scores.ts";
import { tryAll } from "./history/trials.ts";

const command = new Command("npm run bench:history --")
  .description("Measure what a check says of history. Each case file gets a column of its own.")
  .argument("<cases...>", "case files, as JSON lines: bench/cases/history/*, or features")
  .requiredOption("--clones <folder>", "holds a clone of each repository, as owner/name")
  .option("--misses", "list the cases that went wrong")
  .parse();
const { clones, misses = false } = command.opts<{ clones: string; misses?: boolean }>();

printScores(await tryAll(command.args.flatMap(readCases), clones), { misses });
