import { beforeEach, describe, expect, test } from "vitest";
import { repository } from "../../support/folders.ts";
import { inBubblewrap, KINDS, needsKind, processesWith, sandboxOver } from "./sandboxes.ts";

const MB = 2 ** 20;
const SPIN = "while :; do sleep 0.01; done";
const limited = (kind, limits = {}) =>
  sandboxOver(repository({ "a.txt": "a\n" }), { kind, limits });

describe.each(KINDS)("in %s", (kind) => {
  beforeEach((context) => needsKind(context, kind));

  test("long output is cut at a line, with how much there was and how to go on", async () => {
    const { run } = await limited(kind, { stdoutBytes: 20 });
    const result = await run("seq 1000");
    expect(result).toMatchObject({ exit_code: 0, truncated: true });
    expect(result.stdout).toBe("1\n2\n3\n4\n5\n6\n7\n8\n9\n");
    expect(result.stderr).toMatch(/stdout was cut.* 9 of 1,000 lines.*tail -n \+10/);
    expect((await run(`echo a${"é".repeat(30)}`)).stdout).toBe(`a${"é".repeat(9)}`);
    expect((await run("seq 9000 >&2")).stderr).toContain("stderr was cut");
  });

  test("a command that runs on is stopped", async () => {
    const { run } = await limited(kind, { seconds: 1 });
    expect(await run(SPIN)).toMatchObject({
      exit_code: 124,
      truncated: true,
      stderr: expect.stringContaining("time limit of 1 second"),
    });
  });

  test("what was printed before a stop or a refused write is kept", async () => {
    const { run } = await limited(kind, { seconds: 3 });
    const lines =
      "x=$(echo é); echo $x | cat; echo no >&2; bash -c 'echo a; echo b' | wc -l; ls -A / | grep -c std; echo $?";
    const unhurried = await limited(kind);
    for (const last of ["echo > a.txt", "sleep 60"]) {
      // This starts the shell's process, which on a busy machine would use up the limit.
      await unhurried.run("true");
      const { stdout, stderr } = await run(`${lines}; ${last}`);
      expect([stdout, stderr.split("\n")[0]]).toEqual(["é\n2\n0\n1\n", "no"]);
    }
  });

  test("a command can be interrupted, and the next one runs", async () => {
    const { run } = await limited(kind);
    await run("true");
    await expect(run(SPIN, { signal: AbortSignal.timeout(200) })).rejects.toMatchObject({
      name: "TimeoutError",
    });
    expect((await run("cat a.txt")).stdout).toBe("a\n");
  });

  test("memory is limited", async () => {
    const { run } = await limited(kind, { memoryBytes: 48 * MB });
    const { stderr } = await run(
      `awk 'BEGIN { s = sprintf("%1000s", "x"); for (i = 0; i < 900; i++) for (j = 0; j < 900; j++) a[i, j] = toupper(s i j) }'`,
    );
    expect(stderr).toMatch(/\[sandbox\].*memory.* 48 MB/i);
  });

  test("scratch space is limited", async () => {
    const { run } = await limited(kind, { scratchBytes: MB });
    const { stderr } = await run("seq 90000 > /tmp/a; cp /tmp/a /tmp/b; seq 90000 > /tmp/c");
    expect(stderr).toContain("/tmp is limited to 1 MB");
  });

  test("commands at the same time keep their own output", async () => {
    const { run } = await limited(kind);
    const results = await Promise.all(
      ["x", "y", "z"].map((word) => run(`sleep 0.1; echo ${word}`)),
    );
    expect(results.map(({ stdout }) => stdout)).toEqual(["x\n", "y\n", "z\n"]);
  });
});

inBubblewrap(() => {
  test.each([
    ["is stopped", "wait", 124],
    ["ends", "true", 0],
  ])("a command's children die when it %s", async (_, last, exit_code) => {
    const seconds = `600.${process.pid}${exit_code}`;
    const { run } = await limited("bubblewrap", exit_code ? { seconds: 1 } : {});
    const result = await run(`sleep ${seconds} & setsid sleep ${seconds} & ${last}`);
    expect(result.exit_code).toBe(exit_code);
    await expect.poll(() => processesWith(seconds), { timeout: 20_000 }).toEqual([]);
  });

  test("a sandbox that was made ahead has nothing of the command before, and takes any argument", async () => {
    const { run } = await limited("bubblewrap");
    await run("echo left > /tmp/over");
    await new Promise((resolve) => setImmediate(resolve));
    const script = 'ls /tmp; cat; printf "[%s]" "$@"';
    expect((await run(["sh", "-c", script, "sh", "", "a\nb"])).stdout).toBe("[][a\nb]");
  });

  test("memory is counted over all processes", async () => {
    const { run } = await limited("bubblewrap", { memoryBytes: 64 * MB });
    const hold = "{ head -c 20M /dev/zero; sleep 60; } | tail -c 20M";
    expect(await run(`for i in 1 2 3 4 5; do ${hold} & done; wait`)).toMatchObject({
      exit_code: 137,
      stderr: expect.stringContaining("memory limit of 64 MB"),
    });
  });

  test("endless output ends the command", async () => {
    const { run } = await limited("bubblewrap", { floodBytes: MB });
    expect((await run("yes")).stderr).toContain("wrote over 1 MB");
  });

  test("only /tmp takes a file, and no namespace can be made to mount more", async () => {
    const { run } = await limited("bubblewrap");
    const { stdout } = await run(
      "for d in / /dev /dev/shm /usr/bin /etc /.git /tmp; do touch $d/x && echo $d; done; unshare -U echo made",
    );
    expect(stdout).toBe("/tmp\n");
  });
});
