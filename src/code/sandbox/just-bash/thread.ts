import { join } from "node:path";
import { parentPort } from "node:worker_threads";
import { Bash, type CommandName, MountableFs, OverlayFs } from "just-bash";
import { messageOf } from "../../../base/errors.ts";
import { NO_OUTPUT, withChunk } from "../output.ts";
import { ENVIRONMENT, type Job, type ShellResult, ROOT } from "../shell.ts";
import { intoOutlets, type Stream, withOutlets } from "./early-output.ts";

/** All but those that need an interpreter or native code, which the bundle leaves out. */
// oxfmt-ignore
const COMMANDS: CommandName[] = [
  "awk", "base64", "basename", "bash", "cat", "chmod", "column", "comm", "cp", "cut", "date",
  "diff", "dirname", "du", "echo", "egrep", "env", "expand", "expr", "false", "fgrep", "file",
  "find", "fold", "grep", "gunzip", "gzip", "head", "help", "hostname", "join", "jq", "ln", "ls",
  "md5sum", "mkdir", "mktemp", "mv", "nl", "od", "paste", "printenv", "printf", "pwd", "readlink",
  "rev", "rg", "rm", "rmdir", "sed", "seq", "sh", "sha1sum", "sha256sum", "sleep", "sort", "split",
  "stat", "strings", "tac", "tail", "tee", "time", "timeout", "touch", "tr", "tree", "true",
  "unexpand", "uniq", "wc", "which", "whoami", "xargs", "yes", "yq", "zcat",
];

/** With no such setting there is no `curl`. */
const OPEN_NETWORK = { dangerouslyAllowFullInternetAccess: true, denyPrivateRanges: false };

async function run(job: Job): Promise<ShellResult> {
  const output = { stdout: NO_OUTPUT, stderr: NO_OUTPUT };
  function add(stream: Stream, chunk: Buffer): void {
    const shown = stream === "stderr" ? Buffer.from(inBashWords(chunk.toString())) : chunk;
    output[stream] = withChunk(output[stream], shown, job.limits[`${stream}Bytes`]);
  }
  function handOn(stream: Stream, chunk: Buffer): void {
    if (chunk.length === 0) return;
    add(stream, chunk);
    parentPort?.postMessage(output, []);
  }

  const { exitCode, stdout, stderr } = await execute(job, handOn).catch((error: unknown) => ({
    // A redirection that is refused is thrown, where bash would complain and fail.
    exitCode: 1,
    stdout: "",
    stderr: `bash: ${messageOf(error).replaceAll(job.contents, "")}\n`,
  }));
  add("stdout", Buffer.from(stdout));
  add("stderr", Buffer.from(stderr));
  return { ending: exitCode, ...output };
}

async function execute(
  { command, contents, network, limits }: Job,
  onOutput: (stream: Stream, chunk: Buffer) => void,
): ReturnType<Bash["exec"]> {
  const scratch = withOutlets(limits.scratchBytes, onOutput);
  scratch.mkdirSync("/tmp");
  const files = new OverlayFs({ root: join(contents, "repo"), mountPoint: "/", readOnly: true });
  const bash = new Bash({
    fs: new MountableFs({ base: scratch, mounts: [{ mountPoint: ROOT, filesystem: files }] }),
    cwd: ROOT,
    env: ENVIRONMENT,
    commands: COMMANDS,
    network: network ? OPEN_NETWORK : undefined,
  });
  const line = typeof command === "string" ? command : command.map(quoted).join(" ");
  bash.registerTransformPlugin(intoOutlets(line));
  return bash.exec(line, { rawScript: true });
}

/** just-bash passes on its file system's errors, which name a path from the mount's own root. */
function inBashWords(stderr: string): string {
  return stderr.replaceAll(/EROFS: read-only file system, \w+ '.*'/g, "Read-only file system");
}

function quoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

parentPort?.on("message", (job: Job) => {
  void run(job).then((outcome) => parentPort?.postMessage(outcome, []));
});
