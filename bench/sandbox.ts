// `node scripts/bench.js sandbox REPOSITORY`: how long a sandbox takes to make, and what it adds to
// a command. Fails if bubblewrap adds more than the target.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { listSandboxes } from "../src/code/sandbox/maintenance.ts";
import { openSandbox } from "../src/code/sandbox/sandbox.ts";
import { contentsFolder } from "../src/code/sandbox/store.ts";
import { openWorkspace } from "../src/local/workspace.ts";

const TARGET_MS = 50;
const RUNS = 21;
/** Less than any model takes to write its next command. */
const THINKING_MS = 250;
const COMMANDS = ["true", "ls | sort | sed -n 1,5p", "grep -n the README* | head"];

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

const home = mkdtempSync(join(tmpdir(), "groundplan-bench-"));
try {
  const workspace = await openWorkspace({ repo: process.argv[2], env: { GROUNDPLAN_HOME: home } });
  const { snapshot } = workspace;
  const directory = workspace.home.cacheDir;
  for (const owner of ["first", "second"]) {
    const took = await milliseconds(() => openSandbox(snapshot, { directory, owner }).run("true"));
    console.log(`Ready for the ${owner} owner: ${Math.round(took)} ms`);
  }
  const { key, bytes } = listSandboxes(directory)[0]!;
  console.log(`${snapshot.files.length} files, ${Math.round(bytes / 2 ** 20)} MB\n`);

  const cwd = join(contentsFolder(directory, key), "repo");
  const rows = [];
  for (const kind of ["bubblewrap", "just-bash"] as const) {
    const sandbox = openSandbox(snapshot, { directory, kind });
    const runInside = async (line: string): Promise<void> => {
      const { exit_code, stderr } = await sandbox.run(line);
      if (exit_code !== 0) throw new Error(`${line} failed in ${kind}: ${stderr}`);
    };
    await runInside("true");
    for (const line of COMMANDS) {
      const [outside, inside, atOnce]: [number[], number[], number[]] = [[], [], []];
      // In turns, so that a busy machine slows both alike.
      for (let run = 0; run < RUNS; run++) {
        await sleep(THINKING_MS);
        outside.push(
          await milliseconds(() => promisify(execFile)("bash", ["--norc", "-c", line], { cwd })),
        );
        inside.push(await milliseconds(() => runInside(line)));
        atOnce.push(await milliseconds(() => runInside(line)));
      }
      const added = Math.round(median(inside) - median(outside));
      const addedAtOnce = Math.round(median(atOnce) - median(outside));
      rows.push({
        kind,
        line,
        outside_ms: Math.round(median(outside)),
        added_ms: added,
        right_after_another_ms: addedAtOnce,
      });
      if (kind === "bubblewrap" && Math.max(added, addedAtOnce) >= TARGET_MS) process.exitCode = 1;
    }
  }
  console.table(rows);
} finally {
  rmSync(home, { recursive: true, force: true });
}
