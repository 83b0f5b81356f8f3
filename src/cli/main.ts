#!/usr/bin/env node
import { systemCode } from "../base/errors.ts";
import { reportFailure } from "./failure.ts";
import { runProgram } from "./program.ts";
import { openTerminal } from "./terminal.ts";

const args = process.argv.slice(2);
// Looked for by hand, so that an error in the arguments themselves is reported as JSON too.
const json = (args.includes("--") ? args.slice(0, args.indexOf("--")) : args).includes("--json");

const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interruption.abort());

// A reader such as `head` may stop listening, and that is no failure.
process.stdout.on("error", (error) => {
  if (systemCode(error) === "EPIPE") process.exit();
  process.exit(reportFailure(Object.assign(error, { path: "stdout" }), terminal, { json: false }));
});
// Notices are no part of the result, so the work goes on without them.
process.stderr.on("error", () => {});

const terminal = openTerminal({ json, signal: interruption.signal });
try {
  await runProgram(args, terminal);
} catch (error) {
  process.exitCode = reportFailure(error, terminal, { json });
}
