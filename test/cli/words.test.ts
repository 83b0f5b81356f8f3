import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { folder, repository } from "../support/folders.ts";

test("unquoted words keep their order, wherever dashes and flags stand among them", async () => {
  const { json, run } = cli({ cwd: repository({ "limit.js": "export const limit = 1;\n" }) });
  for (const [typed, intent] of [
    ["treat -1 as unlimited", "treat -1 as unlimited"],
    ["-1 means --no-model no limit", "-1 means no limit"],
    ["cart -> tax --also limit.js - c -2.5", "cart -> tax - c -2.5"],
  ])
    expect((await json(["check", ...typed.split(" ")])).intent).toBe(intent);
  const dashed = await run(["check", "--json", "let", "-1", "mean", "--", "--force"]);
  expect(JSON.parse(dashed.stdout).intent).toBe("let -1 mean --force");
  expect((await json(["check", "a", "-1", "--jsno"])).error.code).toBe("bad_usage");
  expect((await json(["config", "set", "hide", "a/", "-1/", "b/"])).value).toEqual([
    "a/",
    "-1/",
    "b/",
  ]);
});

test("every command that needs a model says that it has none with one code", async () => {
  const { json } = cli({ cwd: folder({ "a.js": "export const a = 1;\n" }) });
  for (const args of [
    ["plan", "limit"],
    ["review"],
    ["chat", "limit"],
    ["check", "limit", "--deep"],
  ])
    expect((await json(args)).error.code).toBe("model_missing");
});

test("trace takes a long flag that is not its own as a name", async () => {
  const { json, run } = cli({
    cwd: folder({ "cli.js": 'option("--import-tags", importTags);\n' }),
  });
  const { subjects } = await json(["trace", "--import-tags", "--all", "option"]);
  expect(subjects.map(({ subject }) => subject)).toEqual(["--import-tags", "option"]);
  expect((await run(["trace", "--help"])).stdout).toContain("Usage:");
});
