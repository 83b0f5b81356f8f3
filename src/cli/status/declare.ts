import type { Command } from "commander";
import type { Context } from "../context.ts";
import { examples } from "../declaring.ts";

export function declareStatus(program: Command, context: () => Context): void {
  program
    .command("status")
    .summary("show the round, the review, plans and checks, and the next step")
    .description("Show where planning stands, and which plans are affected by changes to the code.")
    .addHelpText(...examples("status", "status --json"))
    .action(async () => (await import("./status.ts")).runStatus(context()));

  program
    .command("round")
    .summary("close a round of planning, and begin the next")
    .description("Work in rounds: each later one is planned on what became of the last.")
    .addHelpText(...examples("round next"))
    .command("next")
    .description("close this round, keeping its review and plans")
    .action(async () => (await import("./round.ts")).runNextRound(context()));
}
