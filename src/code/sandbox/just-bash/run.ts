import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { NO_OUTPUT } from "../output.ts";
import type { Job, ShellResult, Report } from "../shell.ts";
import { createSpare } from "../spare.ts";

const IS_SOURCE = import.meta.url.endsWith(".ts");
const PROGRAM = new URL(IS_SOURCE ? "process.ts" : "just-bash-process.js", import.meta.url);
/** Node 20 needs a loader to start TypeScript. */
const NODE_FLAGS = IS_SOURCE
  ? ["--import", new URL("../../../../scripts/typescript.js", import.meta.url).href]
  : [];

/** Loading just-bash costs more than most commands, so a process that ended well is used again. */
const spare = createSpare((child) => child.kill("SIGKILL"));

/** Runs in a child process, the only way to stop a simulated shell that loops or uses too much memory. */
export async function runInJustBash(
  job: Job,
  signal: AbortSignal | undefined,
): Promise<ShellResult> {
  const child = spare.take() ?? start();
  let outcome: ShellResult | undefined;
  try {
    outcome = await outcomeOf(child, job, signal);
    return outcome;
  } finally {
    if (typeof outcome?.ending === "number") spare.keep(child);
    else if (child.kill("SIGKILL")) await once(child, "exit");
  }
}

function outcomeOf(child: ChildProcess, job: Job, signal?: AbortSignal): Promise<ShellResult> {
  const { limits } = job;
  let cleanUp = (): void => {};
  return new Promise<ShellResult>((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    const exit = (): void => reject(new Error("just-bash ended without an answer"));
    let soFar = { stdout: NO_OUTPUT, stderr: NO_OUTPUT };
    function hear({ ending, ...output }: Report): void {
      soFar = { ...soFar, ...output };
      if (ending !== undefined) resolve({ ending, ...soFar });
    }
    const deadline = setTimeout(hear, limits.seconds * 1000, { ending: "time" });
    signal?.addEventListener("abort", abort);
    child.on("message", hear).on("error", reject).on("exit", exit).send(job);
    cleanUp = () => {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", abort);
      child.off("message", hear).off("error", reject).off("exit", exit);
    };
  }).finally(() => cleanUp());
}

function start(): ChildProcess {
  const child = fork(PROGRAM, {
    cwd: dirname(process.execPath),
    env: {},
    execArgv: NODE_FLAGS,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    // In a group of its own, so that Ctrl-C reaches it only through `signal`.
    detached: process.platform !== "win32",
  });
  // An idle process has no caller to report an error to.
  return child.on("error", () => {});
}
