import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { NO_OUTPUT } from "../output.ts";
import type { Job, Outcome, Report } from "../shell.ts";
import { createSpare } from "../spare.ts";

/** Node cannot start TypeScript, so the sources use the built program too. */
const PROGRAMS = ["just-bash-process.js", "../../../../dist/just-bash-process.js"].map(
  (path) => new URL(path, import.meta.url),
);

/** Loading just-bash costs more than most commands, so a process that ended well is used again. */
const spare = createSpare((child) => child.kill("SIGKILL"));

/** In a process of its own: a simulated shell that spins or swells can be stopped in no other way. */
export async function runInJustBash(job: Job, signal: AbortSignal | undefined): Promise<Outcome> {
  const child = spare.take() ?? start();
  let outcome: Outcome | undefined;
  try {
    outcome = await outcomeOf(child, job, signal);
    return outcome;
  } finally {
    if (typeof outcome?.ending === "number") spare.keep(child);
    else if (child.kill("SIGKILL")) await once(child, "exit");
  }
}

function outcomeOf(child: ChildProcess, job: Job, signal?: AbortSignal): Promise<Outcome> {
  const { limits } = job;
  let cleanUp = (): void => {};
  return new Promise<Outcome>((resolve, reject) => {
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
  const program = PROGRAMS.find((url) => existsSync(url));
  if (!program) throw new Error("just-bash is missing from this installation");
  const child = fork(program, {
    cwd: dirname(process.execPath),
    env: {},
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    // In a group of its own, so that Ctrl-C reaches it only through `signal`.
    detached: process.platform !== "win32",
  });
  // Between commands there is nobody to tell.
  return child.on("error", () => {});
}
