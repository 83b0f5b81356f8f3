import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plan, previewPlan, rejectClaim, resumePlan, review } from "../../src/library.ts";
import { DEFAULT_DEFINITIONS } from "../../src/plan/definitions.ts";
import { INTENT, lines, QUOTE, reading } from "../check/shop.ts";
import { feedReader, STRICT } from "../history/reader.ts";
import { answer, SHOP } from "../review/shop.ts";
import { commit, write } from "../support/folders.ts";
import { draft, pack, planner } from "./planner.ts";

const UNCITED = "return render(invoice, { alpha: true });";
const changing = (...paths) => paths.map((path) => ({ path, action: "change" }));

test("the drafter gets the check's code, and an item writer its package's, with both Definitions", async () => {
  const padding = lines(150, (at) => `  row.column${at} = null;`);
  const define = (name) =>
    `export function ${name}(row) {\n${padding}\n  keep(row.background);\n}\n`;
  const stored = pack({ id: "b", title: "Keep it", approach: { files: changing("src/store.ts") } });
  const { options, prompts } = await planner(
    { draft: [draft([pack(), stored])] },
    { "src/store.ts": define("loadRow") + define("saveRow") },
  );
  await plan(INTENT, options);

  expect(prompts("draft")[0]).toContain("5| export function exportInvoice(");
  const [first, second] = prompts("work_items");
  expect(first).toContain(UNCITED);
  expect(first).not.toContain("saveRow");
  expect(second).toMatch(/function loadRow[^]*function saveRow/);
  expect(second).not.toContain(UNCITED);
  expect(second).not.toContain("column75");
  expect(second).toContain(DEFAULT_DEFINITIONS.ready[0]);
  expect(second).toContain(DEFAULT_DEFINITIONS.done[0]);
});

test("a dry run shows the code too, and with no check there is none", async () => {
  const { options, handIn } = await planner();
  await handIn();
  expect(JSON.stringify(await previewPlan(INTENT, options))).toContain(UNCITED);
  const without = await previewPlan(INTENT, { ...options, check: false });
  expect(JSON.stringify(without)).not.toContain(UNCITED);
});

test("the lines that a rejected claim cites reach no planner, even after they have moved", async () => {
  const { repo, options, handIn, requests, prompts } = await planner();
  const { id } = await handIn();
  await rejectClaim(id, 1, options);
  write(repo, { "src/export.ts": `\n\n${readFileSync(join(repo, "src/export.ts"), "utf8")}` });
  await plan(INTENT, { ...options, check: id });

  expect(prompts("draft")[0]).toContain(UNCITED);
  expect(prompts("work_items")[0]).toContain(UNCITED);
  expect(requests.filter(({ text }) => text.includes(QUOTE))).toEqual([]);
});

test("an interrupted plan stores no code, and reads it again when it resumes", async () => {
  const { repo, home, options, answers, prompts } = await planner({ draft: ["nonsense"] });
  await expect(plan(INTENT, options)).rejects.toThrow(/./);
  const stored = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
  expect(stored.join()).toContain('"stage"');
  expect(stored.join()).not.toContain(UNCITED);

  const before = readFileSync(join(repo, "src/export.ts"), "utf8");
  commit(repo, { "src/export.ts": before.replace("alpha: true", "clear: true") });
  answers.draft = [draft()];
  await resumePlan(undefined, options);
  expect(prompts("brief")).toHaveLength(1);
  expect(prompts("draft").at(-1)).toContain("clear: true");
});

test("every planner is told what was reverted, and why", async () => {
  const { repo, tryStrict } = feedReader();
  const id = tryStrict("Signing in with Google stops working.");
  const touches = changing("src/cookie.js");
  const { options, prompts } = await planner({
    reading: [reading({ exists: [], missing: ["Strict."], verdict: "missing", touches })],
    draft: [draft([pack({ approach: { files: touches } })])],
  });
  await plan(STRICT, { ...options, repo });
  for (const name of ["brief", "draft", "planning_check", "work_items"])
    expect(prompts(name)[0]).toMatch(
      new RegExp(`Reverted ${id.slice(0, 8)}[^#]*> Signing in with Google stops working`),
    );
});

test("planners get the review's conventions, and only the entries that bear on the work", async () => {
  const capability = (name, source) => ({
    id: name.toLowerCase(),
    name,
    status: "complete",
    source,
  });
  const implemented = [
    capability("Refunds", "src/orders.js"),
    capability("Printing", "src/export.ts"),
    capability("Invoices", "src/mail.ts"),
  ];
  const { options, prompts } = await planner({ review: [answer({ implemented })] }, SHOP);
  await review(options);
  await plan(INTENT, options);
  await plan(INTENT, { ...options, check: false });

  const [checked, unchecked] = prompts("draft");
  expect(checked).toMatch(/Printing[^]*Invoices[^]*Queries go through/);
  expect(checked).not.toMatch(/Refunds|The one way to the database/);
  expect(unchecked).toContain("Refunds");
});
