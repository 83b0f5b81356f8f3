import { systemCode } from "../base/errors.ts";
import { reportFailure } from "./failure.ts";
import { runProgram } from "./program.ts";
import { openTerminal } from "./terminal.ts";

/** Runs one command, reports its failure if it has one, and sets the exit status. */
export async function runCommandLine(args: string[], signal: AbortSignal): Promise<void> {
  // Looked for by hand, so that an error in the arguments themselves is reported as JSON too.
  const json = (args.includes("--") ? args.slice(0, args.indexOf("--")) : args).includes("--json");
  const terminal = openTerminal({ json, signal });

  // A reader such as `head` may stop listening, and that is no failure.
  process.stdout.on("error", (error: Error) => {
    if (systemCode(error) === "EPIPE") process.exit();
    const failure = Object.assign(error, { path: "stdout" });
    process.exit(reportFailure(failure, terminal, { json: false }));
  });
  // Notices are no part of the result, so the work goes on without them.
  process.stderr.on("error", () => {});

  try {
    await runProgram(args, terminal);
  } catch (error) {
    process.exitCode = reportFailure(error, terminal, { json });
  }
}
