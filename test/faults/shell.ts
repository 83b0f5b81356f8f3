import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { builtProgram } from "../support/build.ts";

/** Runs a bash script in which `groundplan` is the built program. `within` are the words that start bash. */
export async function shell(script, { cwd, env, within = [] }) {
  const defined = `groundplan() { "$NODE" "$PROGRAM" "$@"; }\n${script}`;
  const [program, ...args] = [...within, "bash", "-c", defined];
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env, NODE: process.execPath, PROGRAM: builtProgram() },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [[status], stdout, stderr] = await Promise.all([
    once(child, "close"),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { status, stdout, stderr };
}
