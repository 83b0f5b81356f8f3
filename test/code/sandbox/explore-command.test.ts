import { execFile, execFileSync } from "node:child_process";
import { copyFileSync, cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { builtProgram } from "../../support/build.ts";
import { cli } from "../../support/cli.ts";
import { folder, repository } from "../../support/folders.ts";
import { slowTest } from "../../support/tiers.ts";
import { KINDS, needsKind, processesWith } from "./sandboxes.ts";

const FILES = { "a.txt": "one two\n", "alarm.txt": "\x1b[2Jcleared\n" };
const IS_ROOT = process.getuid?.() === 0;
const NOBODY = 65_534;

test("one argument is a shell line, several are an argv, and the status is 0 if it ran", async () => {
  const { run, json } = cli({ cwd: repository(FILES) });
  expect(await run(["explore", "--", "cat a.txt | wc -w"])).toMatchObject({ stdout: "2\n" });
  expect(await run(["explore", "--", "grep", "-n", "one two", "a.txt"])).toMatchObject({
    stdout: "1:one two\n",
  });
  expect(await run(["explore", "--", "exit 4"])).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("exited with 4"),
  });
  expect((await run(["explore", "--", "cat alarm.txt"])).stdout).not.toContain("\x1b");
  expect((await run(["explore"])).status).toBe(2);
  expect((await json(["cache"])).sandboxes).toHaveLength(1);
  expect((await run(["cache", "clear"])).stdout).toContain("1 sandbox");
});

slowTest(
  "a setting or a variable chooses the kind, and doctor says which is in use",
  async (context) => {
    needsKind(context, "bubblewrap");
    const { run, json } = cli({ cwd: repository(FILES) });
    const inUse = async (env = {}) =>
      (await json(["doctor"], { env })).findings.find(({ subject }) => subject === "sandbox");

    expect((await inUse()).message).toMatch(/^bubblewrap/);
    await run(["config", "set", "sandbox", "just-bash"]);
    expect((await inUse()).message).toMatch(/^just-bash/);
    expect((await inUse({ GROUNDPLAN_SANDBOX: "bubblewrap" })).message).toMatch(/^bubblewrap/);
    expect(await inUse({ GROUNDPLAN_SANDBOX: "host" })).toMatchObject({ code: "bad_setting" });
  },
);

slowTest("a command dies with a Groundplan that is killed", async (context) => {
  needsKind(context, "bubblewrap");
  const { child } = cli({ cwd: repository(FILES) }).start([
    "explore",
    "--",
    `sleep 600.$((${process.pid} + 1))`,
  ]);
  const sleepers = () => processesWith(`600.${process.pid + 1}`);
  await expect.poll(sleepers, { timeout: 40_000 }).toHaveLength(1);
  child.kill("SIGKILL");
  await expect.poll(sleepers, { timeout: 15_000 }).toEqual([]);
});

/** What is shipped, away from our node_modules, run with a strict umask by a user who owns it all. */
function installedFor(uid) {
  const root = folder({ "package.json": '{"type": "module"}', "code/a.txt": FILES["a.txt"] });
  cpSync(dirname(builtProgram()), join(root, "dist"), {
    recursive: true,
    filter: (path) => !path.endsWith(".wasm"),
  });
  // Root's Node may lie where no other user can reach it.
  const node = uid ? join(root, "node") : process.execPath;
  if (uid) copyFileSync(process.execPath, node);
  if (uid) execFileSync("chown", ["-R", `${uid}`, root]);
  return async (kind, command) => {
    const args = [node, "dist/cli.js", "explore", "--repo", "code", "--json", "--", command];
    const env = { PATH: process.env.PATH, GROUNDPLAN_HOME: "home", GROUNDPLAN_SANDBOX: kind };
    const options = { cwd: root, env, uid, gid: uid };
    const strictly = ["-c", 'umask 077; exec "$@"', "sh", ...args];
    return JSON.parse((await promisify(execFile)("sh", strictly, options)).stdout);
  };
}

describe.each([
  [IS_ROOT ? "root" : "an ordinary user", undefined],
  ...(IS_ROOT ? [["an ordinary user", NOBODY] as const] : []),
])("as %s", (_, uid) => {
  test.for(KINDS)("%s works from the built package", async (kind, context) => {
    needsKind(context, kind);
    const result = await installedFor(uid)(kind, "grep -r two . | awk '{print $2}'; touch a.txt");
    expect(result).toMatchObject({ sandbox: kind, stdout: "two\n", exit_code: 1 });
  });

  slowTest("git works, and the limits on processes and memory hold", async (context) => {
    needsKind(context, "bubblewrap");
    const run = installedFor(uid);
    expect((await run("bubblewrap", "git ls-files")).stdout).toBe("a.txt\n");
    expect(await run("bubblewrap", "for i in $(seq 100); do sleep 60 & done; wait")).toMatchObject({
      exit_code: 137,
      stderr: expect.stringContaining("limit of 64 processes"),
    });
    // The kernel's own limits, which would not bind the real root, and cannot be raised.
    const refused = await run(
      "bubblewrap",
      "ulimit -u 9999 || echo kept; prlimit --nproc=1 timeout 9 true || echo no fork; dd bs=2G count=1 if=a.txt",
    );
    expect(refused).toMatchObject({
      stdout: "kept\nno fork\n",
      stderr: expect.stringContaining("Memory is limited"),
    });
  });
});
