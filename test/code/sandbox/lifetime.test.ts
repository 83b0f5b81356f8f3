import { existsSync, readdirSync, rmSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openSandbox, removeSandbox, removeSandboxes } from "../../../src/code/sandbox/sandbox.ts";
import { clearCache, showCache } from "../../../src/library.ts";
import { openWorkspace } from "../../../src/local/workspace.ts";
import { commit, folder, repository, write } from "../../support/folders.ts";
import { sandboxOver } from "./sandboxes.ts";

function setUp() {
  const home = folder();
  const env = { GROUNDPLAN_HOME: home };
  const repo = repository({ "a.txt": "first\n" });
  const directory = join(home, "cache");
  return {
    home,
    env,
    repo,
    directory,
    read: async (options = {}) =>
      (await (await sandboxOver(repo, { home, ...options })).run("cat *")).stdout,
    owners: async () => (await showCache({ env })).sandboxes.map(({ owners }) => owners),
    age: (days) => {
      const then = new Date(Date.now() - days * 86_400_000);
      for (const part of ["contents", "owners"].map((name) => join(directory, "sandboxes", name)))
        for (const name of readdirSync(part)) utimesSync(join(part, name), then, then);
    },
  };
}

test("owners of the same code share one clone, which goes with the last of them", async () => {
  const { read, owners, directory } = setUp();
  await Promise.all([read({ owner: "one" }), read({ owner: "../two" })]);
  expect(await owners()).toEqual([2]);
  await removeSandbox(directory, "one");
  expect(await owners()).toEqual([1]);
  await removeSandbox(directory, "../two");
  expect(readdirSync(join(directory, "sandboxes/contents"))).toEqual([]);
});

test("an owner keeps its contents through edits, until it pins another commit", async () => {
  const { read, repo } = setUp();
  write(repo, { "a.txt": "draft\n" });
  await read({ owner: "one" });
  const later = commit(repo, { "a.txt": "later\n" });
  expect(await read({ owner: "one" })).toBe("draft\n");
  expect(await read()).toBe("later\n");
  expect(await read({ owner: "one", ref: later })).toBe("later\n");
});

test("a file that the user hides leaves a sandbox that had it", async () => {
  const { read, repo, home } = setUp();
  commit(repo, { "customers.txt": "Ada\n" });
  expect(await read({ owner: "one" })).toContain("Ada");
  write(home, { "settings.json": '{"hide": ["customers.txt"]}' });
  expect(await read({ owner: "one" })).toBe("first\n");
  expect(await read()).toBe("first\n");
});

test("an edit after a clean tree was pinned does not reach the clone", async () => {
  const { repo, env, directory } = setUp();
  const { snapshot } = await openWorkspace({ repo, env });
  write(repo, { "a.txt": "edited\n" });
  expect((await openSandbox(snapshot, { directory }).run("cat a.txt")).stdout).toBe("first\n");
});

test("a failed clone is reported to the call, and tried again on the next", async () => {
  const { repo, home, directory } = setUp();
  write(directory, { sandboxes: "a file in the way" });
  const { run } = await sandboxOver(repo, { home });
  await expect(run("cat a.txt")).rejects.toMatchObject({
    code: "sandbox_failed",
    fault: "outside",
  });
  rmSync(join(directory, "sandboxes"));
  expect((await run("cat a.txt")).stdout).toBe("first\n");
});

test("clearing the cache removes sandboxes, and an open one is made again", async () => {
  const { repo, home, env, owners } = setUp();
  const { run } = await sandboxOver(repo, { home, owner: "one" });
  await run("true");
  expect(await clearCache({ env })).toMatchObject({ removed: 1, sandboxes: 1 });
  expect(await owners()).toEqual([]);
  expect((await run("cat a.txt")).stdout).toBe("first\n");
});

test("deleting an owner while its clone is being made leaves nothing", async () => {
  const { repo, env, directory, owners } = setUp();
  const { snapshot } = await openWorkspace({ repo, env });
  const running = openSandbox(snapshot, { directory, owner: "one" }).run("true");
  await Promise.all([removeSandbox(directory, "one"), expect(running).rejects.toThrow("deleted")]);
  expect(await owners()).toEqual([]);
});

test("one repository's sandboxes can be removed alone", async () => {
  const { read, repo, home, directory, owners } = setUp();
  await read({ owner: "one" });
  await (await sandboxOver(repository({ "b.txt": "b" }), { home })).run("true");
  await removeSandboxes(directory, repo);
  expect(await owners()).toEqual([0]);
});

test("idle sandboxes expire: after a day with no owner, and a week with one", async () => {
  const { read, repo, owners, age } = setUp();
  await read({ owner: "one" });
  commit(repo, { "a.txt": "second\n" });
  await read();
  commit(repo, { "a.txt": "third\n" });
  age(2);
  await read();
  expect(await owners()).toEqual([0, 1]);
  age(8);
  await read();
  expect(await owners()).toEqual([0]);
});

test("a clone that has lost a file, or part of one, is made again, even in mid-conversation", async () => {
  const { read, repo, home, directory } = setUp();
  const inClone = (path) => {
    const contents = join(directory, "sandboxes/contents");
    return join(contents, readdirSync(contents)[0], path);
  };
  const open = await sandboxOver(repo, { home, owner: "one" });
  await open.run("true");
  rmSync(inClone("repo/a.txt"));
  expect((await open.run("cat *")).stdout).toBe("first\n");
  truncateSync(inClone("repo/a.txt"));
  expect(await read({ owner: "one" })).toBe("first\n");
  rmSync(inClone(".git/HEAD"));
  await read();
  expect(existsSync(inClone(".git/HEAD"))).toBe(true);
});
