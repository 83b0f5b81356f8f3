import { spawn } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { claim, IN_USERS_FOLDER } from "../../src/base/disk/claims.ts";
import { projectFiles } from "../../src/base/disk/project-files.ts";
import { init } from "../../src/library.ts";
import { plan, project } from "../export/plans.ts";
import { cli } from "../support/cli.ts";
import { folder, write } from "../support/folders.ts";

test("exports at once, each with its own home, all keep their tag", async () => {
  const ids = ["aaaaaaaa", "bbbbbbbb", "cccccccc", "dddddddd"];
  const stored = ids.map((id) => [
    `.groundplan/plans/plan-${id}/plan.json`,
    JSON.stringify(plan({ id, title: `Plan ${id}` })),
  ]);
  const { repo, text } = project(plan(), Object.fromEntries(stored));
  const results = await Promise.all(
    ids.map((id) => cli({ cwd: repo, spawned: true }).json(["export", id, "--to", "taskmaster"])),
  );
  const tags = ids.map((id) => `plan-${id}`);
  expect(results.map(({ tag, error }) => tag ?? error)).toEqual(tags);
  expect(Object.keys(JSON.parse(text(".taskmaster/tasks/tasks.json"))).toSorted()).toEqual(tags);
});

test("a path that another command makes while we look at it is no broken link", async () => {
  const root = folder();
  const files = projectFiles(root);
  const maker = spawn("sh", ["-c", "for n in $(seq 0 299); do mkdir $n; done"], { cwd: root });
  while (maker.exitCode === null) {
    const next = files.list(".").length;
    expect(files.read(`${next}/list.txt`)).toBeUndefined();
    await setImmediate();
  }
  expect(files.list(".")).toHaveLength(300);

  symlinkSync("nowhere", join(root, "broken"));
  expect(() => files.read("broken/list.txt")).toThrow("broken is a link to nothing.");
});

test("a writer waits for another, and then builds on what that one wrote", async () => {
  const root = folder({ "list.txt": "a", "writing.md": "The user's own." });
  const files = projectFiles(root);
  const held = claim(root, IN_USERS_FOLDER, "-other");
  const waiting = files.update(() => ({
    due: [{ path: "list.txt", text: `${files.read("list.txt")} c` }],
  }));
  write(root, { "list.txt": "a b" });
  rmSync(held);
  await waiting;
  expect(files.read("list.txt")).toBe("a b c");
  expect(readdirSync(root).toSorted()).toEqual(["list.txt", "writing.md"]);
});

test("init writes once what is one file through a link, and keeps the link", async () => {
  const repo = folder({ ".mcp.json": "{}\n", ".agents/skills/other.md": "" });
  const links = {
    ".claude/skills": "../.agents/skills",
    ".cursor/mcp.json": "../.mcp.json",
    ".vscode/mcp.json": "../.mcp.json",
  };
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(join(repo, path, ".."));
    symlinkSync(target, join(repo, path));
  }
  const agents = ["cursor", "vscode", "claude"];
  const options = { repo, agents, env: { GROUNDPLAN_HOME: folder() }, command: ["gp"] };

  expect((await init(options)).written).toHaveLength(2);
  expect(JSON.parse(readFileSync(join(repo, ".mcp.json"), "utf8"))).toMatchObject({
    mcpServers: { groundplan: { args: ["mcp"] } },
    servers: { groundplan: { args: ["mcp", "--repo", "${workspaceFolder}"] } },
  });
  expect(readdirSync(join(repo, ".claude/skills/groundplan"))).toEqual(["SKILL.md"]);
  for (const path of Object.keys(links))
    expect(lstatSync(join(repo, path)).isSymbolicLink()).toBe(true);
  expect((await init({ ...options, agents: agents.toReversed() })).written).toEqual([]);
});
