import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

let lastRun: Promise<unknown> = Promise.resolve();

/**
 * Runs the command line from source, with no process to start and nothing to import again.
 * It borrows this process's streams, folder and variables, so each run waits for the one before.
 */
export function runInProcess(args, options) {
  const interruption = new AbortController();
  const running = lastRun.then(() => runAlone(args, options, interruption.signal));
  const ended = (lastRun = running.catch(() => {}));
  onTestFinished(async () => {
    interruption.abort();
    await ended;
  });
  return running;
}

async function runAlone(args, { cwd, env, input }, signal) {
  const { runCommandLine } = await import("../../src/cli/run.ts");
  const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
  if (input !== null) stdin.end(input);
  const printed = Promise.all([text(stdout), text(stderr)]);

  const undo = [useFolder(cwd), useVariables(env), useStreams({ stdin, stdout, stderr })];
  let status;
  try {
    await runCommandLine(args, signal);
    status = process.exitCode ?? 0;
  } finally {
    process.exitCode = undefined;
    for (const restore of undo) restore();
  }

  stdout.end();
  stderr.end();
  const [out, err] = await printed;
  return { status, stdout: out, stderr: err };
}

function useFolder(folder) {
  const before = process.cwd();
  process.chdir(folder);
  return () => process.chdir(before);
}

function useVariables(variables) {
  const before = Object.keys(variables).map((name) => [name, process.env[name]]);
  setVariables(Object.entries(variables));
  return () => setVariables(before);
}

function setVariables(entries) {
  for (const [name, value] of entries) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
}

function useStreams(streams) {
  const names = Object.keys(streams);
  const before = names.map((name) => [name, Object.getOwnPropertyDescriptor(process, name)]);
  for (const name of names) Object.defineProperty(process, name, { value: streams[name] });
  return () => Object.defineProperties(process, Object.fromEntries(before));
}
