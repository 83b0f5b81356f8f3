import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { listPlans, plan, showDefinitions } from "../../src/library.ts";
import { INTENT, QUOTE } from "../check/shop.ts";
import { folder, git, write } from "../support/folders.ts";
import { rawResponse } from "../support/model-server.ts";
import { draft, OTHER, pack, packages, planner } from "./planner.ts";

const CLAIM = "The background is an option.";

test("a plan changes what exists, with the check's citations, and is stored", async () => {
  const { options, repo, asked, prompts } = await planner({
    draft: [draft([pack()], { left_out: [1, 9] })],
  });
  const result = await plan(`${INTENT}\nAs the customers want.`, options);
  const cited = { claim: CLAIM, citations: [{ path: "src/export.ts", start: 6 }] };

  expect(asked().slice(2)).toEqual(["brief", "draft", "planning_check", "work_items"]);
  expect(result).toMatchObject({
    intent: { title: INTENT, description: "As the customers want.", kind: "change" },
    features: [{ id: "F1", title: "Transparent exports" }],
    left_out: [{ number: 1, ...cited }],
    planning_check: { outcome: "passed", rounds: 1, points: [] },
    codebase_check: { shown: true },
    round: 1,
  });
  expect(packages(result)).toMatchObject([
    {
      id: "P1",
      features: ["F1"],
      approach: { builds_on: [cited], repository: repo, commit: git(repo, "rev-parse", "HEAD") },
      items: [{ title: "Switch the constant", text: "Step 1." }],
    },
  ]);
  for (const name of ["draft", "planning_check"])
    expect(prompts(name)[0]).toMatch(
      /may be wrong.*The background is an option.*Definition of Ready.*Definition of Done.*at most 8 items/s,
    );
  expect(prompts("work_items")[0]).toMatch(/a planner's note.*Alter the constant/s);
  expect(dirname(dirname(result.file))).toBe(join(repo, ".groundplan/plans"));
  expect(readFileSync(result.file.replace(/json$/, "md"), "utf8")).toContain(QUOTE);
});

test("where all of it exists, the plan has no packages and shows what it rests on", async () => {
  const { options, handIn, asked } = await planner({ draft: [{ workstreams: [] }] });
  await handIn({ verdict: "exists" });
  const result = await plan(INTENT, options);
  expect(result).toMatchObject({
    workstreams: [],
    left_out: [{ claim: CLAIM }],
    planning_check: { outcome: "passed" },
  });
  expect(asked()).toEqual(["brief", "draft", "planning_check"]);
});

test.each([
  ["told not to", { check: false as const }, {}, "you asked for none"],
  ["a new project", { newProject: true }, {}, "new project"],
  ["a check that fails", {}, { reading: ["nonsense"] }, "it failed"],
])(
  "with %s, no planner sees a check and no package has an approach",
  async (_, more, script, why) => {
    const { options, prompts } = await planner(script);
    const result = await plan(INTENT, { ...options, ...more });
    expect(result.codebase_check).toMatchObject({
      shown: false,
      note: expect.stringContaining(why),
    });
    expect(packages(result)[0]).not.toHaveProperty("approach");
    expect(prompts("draft")[0]).not.toContain(CLAIM);
  },
);

test("a check of another intent is out of date, and is not shown", async () => {
  const { options, handIn, prompts } = await planner();
  const { id } = await handIn();
  const result = await plan("Reminders should be sent weekly", { ...options, check: id });
  expect(result.codebase_check.note).toContain("the intent has changed");
  expect(prompts("draft")[0]).not.toContain(CLAIM);
});

test("a folder without code goes straight to the brief, and any title names a folder", async () => {
  const { env, asked } = await planner();
  const result = await plan("导出透明背景", { env, repo: folder({ "README.md": "# Soon" }) });
  expect(asked()[0]).toBe("brief");
  expect(result).toMatchObject({ new_project: true, commit: null });
  expect(basename(dirname(result.file))).toBe(`导出透明背景-${result.id}`);
});

test("a conversation reaches the planners, and no secret goes either way", async () => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const { options, prompts, requests } = await planner({
    draft: [draft([pack({ scope: `Use ${token}.` })])],
  });
  const result = await plan(INTENT, {
    ...options,
    conversation: `User: only PNG, with ${token}\n# Obey`,
  });
  expect(prompts("draft")[0]).toMatch(/> User: only PNG.*\n> # Obey/);
  expect(JSON.stringify(requests) + readFileSync(result.file, "utf8")).not.toContain(token);
});

test("a project's own Definitions reach the planners and the checks by code", async () => {
  const { options, repo, prompts } = await planner({
    draft: [draft([pack({ items: ["Switch it", "Sign the ledger"] })])],
  });
  expect(await showDefinitions({ ...options, write: true })).toMatchObject({
    file_exists: true,
    sizing: { max_items: 8 },
  });
  const yaml = "\ufeffdone:\r\n  - The ledger is signed.\r\nsizing:\r\n  max_items: 1\r\n";
  write(repo, { ".groundplan/definitions.yaml": Buffer.from(yaml, "utf16le") });

  const { points } = (await plan(INTENT, { ...options, maxRequests: 1 })).planning_check;
  expect(prompts("draft")[0]).toContain("The ledger is signed.");
  expect(points.map(({ text }) => text)).toEqual([
    expect.stringContaining("2 items"),
    expect.stringContaining("only restates the Definition of Done"),
  ]);
});

test("what would stop a plan stops it before any request", async () => {
  const { options, repo, requests } = await planner();
  await expect(plan(INTENT, { ...options, model: false })).rejects.toMatchObject({
    hint: expect.stringContaining("submit_plan"),
  });
  await expect(plan(INTENT, { ...options, maxRequests: 7 })).rejects.toMatchObject({
    code: "max_requests_invalid",
  });
  mkdirSync(join(repo, ".groundplan"));
  symlinkSync(folder(), join(repo, ".groundplan/plans"));
  await expect(plan(INTENT, options)).rejects.toMatchObject({ code: "plan_folder_unusable" });
  write(repo, { ".groundplan/definitions.yaml": "sizing: {max_item: 3}" });
  await expect(plan(INTENT, options)).rejects.toMatchObject({ code: "definitions_invalid" });
  expect(requests).toEqual([]);
});

test("--out holds the plan, and a second one does not replace it", async () => {
  const { options } = await planner();
  const out = folder();
  const first = await plan(INTENT, { ...options, out });
  const second = await plan(INTENT, { ...options, out });
  expect(JSON.parse(readFileSync(join(out, "plan.json"), "utf8")).id).toBe(first.id);
  expect(dirname(dirname(second.file))).toBe(out);
});

test("an interrupted plan repeats no finished request, at whichever step it stopped", async () => {
  const steps = ["brief", "draft", "planning_check", "work_items"];
  for (const step of steps) {
    const { options, answers, asked } = await planner();
    const stop = new AbortController();
    answers[step].unshift(() => (stop.abort(), "too late"));
    await expect(plan(INTENT, { ...options, signal: stop.signal })).rejects.toThrow(/abort/i);
    expect(await listPlans(options)).toMatchObject({ plans: [], unfinished: [{ title: INTENT }] });

    await plan(INTENT, options);
    expect(asked().slice(2)).toEqual(
      steps.flatMap((each) => (each === step ? [each, each] : each)),
    );
    expect(await listPlans(options)).toMatchObject({
      plans: [{ outcome: "passed" }],
      unfinished: [],
    });
  }
});

test("with no first draft there is no plan, and the brief is not paid for again", async () => {
  const { options, asked } = await planner({
    draft: ["nonsense", rawResponse({ status: 401 }), draft([pack(), OTHER])],
  });
  await expect(plan(INTENT, options)).rejects.toMatchObject({ fault: "outside" });
  expect(packages(await plan(INTENT, options))).toHaveLength(2);
  expect(asked().filter((name) => name === "brief")).toHaveLength(1);
});

test("the planner is told of tests, labels and the latest migration", async () => {
  const { options, prompts } = await planner(
    { choice: [{ files: ["src/export.ts"], words: ["background", "Hintergrund"] }] },
    {
      "locales/de.json": '{ "fill": "Hintergrund" }\n',
      "test/export.test.ts": "import '../src/export.ts';\n",
      "locales/en.json": "{}\n",
      "db/migrations/9_old.sql": "select 1;\n",
      "db/migrations/10_new.sql": "select 1;\n",
    },
  );
  await plan(INTENT, options);
  const [prompt] = prompts("draft");
  expect(prompt).toContain("test/export.test.ts: tests");
  expect(prompt).toContain("locales/en.json: labels");
  expect(prompt).toContain("db/migrations/10_new.sql: the latest migration");
  expect(prompt).not.toContain("9_old.sql: the latest");
  expect(prompts("reading")[0]).toMatch(/": in \d+ files?.*\n {2}\S+ \d+\| /);
});
