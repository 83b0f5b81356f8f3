#!/usr/bin/env node
import { runCommandLine } from "./run.ts";

const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interruption.abort());

await runCommandLine(process.argv.slice(2), interruption.signal);
