import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { builtProgram } from "./build.ts";
import { folder } from "./folders.ts";
import { runInProcess } from "./in-process.ts";

type RunOptions = { env?: object; input?: string | Buffer | null };

/**
 * The command line, with a home of its own that lasts for one test. `run` and `json` run it from
 * source in this process, one command at a time. `start` spawns the built program, and with
 * `spawned` they do too: for signals, threads, races and what Node reads when it starts.
 */
export function cli({ cwd = folder(), home = folder(), env = {}, spawned = false } = {}) {
  const variables = (more) => ({ GROUNDPLAN_HOME: home, ...env, ...more.env });

  function start(args, more: RunOptions = {}) {
    const child = spawn(process.execPath, [builtProgram(), ...args], {
      cwd,
      env: { ...process.env, ...variables(more) },
    });
    child.stdin.on("error", () => {});
    // With null, the pipe stays open.
    if (more.input !== null) child.stdin.end(more.input);
    const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
      ([[status], stdout, stderr]) => ({ status, stdout, stderr }),
    );
    return { child, ended };
  }

  function run(args, more: RunOptions = {}) {
    const isForNode = Object.keys(variables(more)).some((name) => name.startsWith("NODE_"));
    if (spawned || isForNode) return start(args, more).ended;
    return runInProcess(args, { cwd, env: variables(more), input: more.input });
  }

  /** Runs with --json and gives the document, whatever the exit status. */
  const json = async (args, more = {}) => JSON.parse((await run([...args, "--json"], more)).stdout);

  return { start, run, json, home };
}
