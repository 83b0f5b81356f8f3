import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, nextRound, status } from "../../../src/library.ts";
import { answer, SHOP, shop } from "../../review/shop.ts";
import { cli } from "../../support/cli.ts";
import { commit, folder, write } from "../../support/folders.ts";
import { storedPlan } from "../../support/plans.ts";

const QUERY = {
  path: "src/db.js",
  start: 3,
  end: 3,
  quote: "export const query = (sql) => pool.query(sql);",
};

async function planned() {
  const project = await shop([]);
  storedPlan(project.root, [
    { files: ["src/orders.js"], builds_on: [{ claim: "Queries", citations: [QUERY] }] },
    { files: ["src/server.js"] },
  ]);
  return { ...project, plan: async () => (await status(project.options)).plans[0] };
}

test("lines that only moved are no change to a plan", async () => {
  const { root, plan, options } = await planned();
  commit(root, {
    "src/db.js": `export const extra = 1;\n\n${SHOP["src/db.js"]}`,
    "src/server.js": `// A comment\n\n${SHOP["src/server.js"]}`,
    "README.md": "Other words\n",
  });

  expect(await plan()).toMatchObject({ changed: [], compared: "files" });
  expect((await status(options)).next.args).toEqual(["plans", "show", "a1b2c3d4"]);
});

test("a changed citation or planned file names the packages that it affects", async () => {
  const { root, plan, options } = await planned();
  write(root, { "src/db.js": SHOP["src/db.js"].replace("pool.query", "pool.run") });

  expect(await plan()).toMatchObject({
    changed: [{ path: "src/db.js", as: "cited", packages: ["P1"] }],
    packages: [{ affected: true }, { affected: false }],
  });

  rmSync(join(root, "src/server.js"));
  expect((await plan()).changed[1]).toMatchObject({ how: "removed", packages: ["P2"] });
  expect((await status(options)).next.args).toEqual(["verify", "a1b2c3d4"]);
  expect((await cli({ cwd: root }).run(["status"])).stdout).toMatch(
    /removed +src\/server\.js +planned; affects P2/,
  );
});

test("the review goes from not started through unfinished and done to required", async () => {
  const { options, run, root } = await shop(["no answer", "none again", answer()]);
  const state = async () => (await status(options)).review;

  expect(await state()).toMatchObject({ state: "not_started" });
  await expect(run()).rejects.toMatchObject({ fault: "outside" });
  expect(await state()).toMatchObject({ state: "unfinished" });
  await run();
  expect(await state()).toEqual({ state: "done", code_changed: false });
  write(root, { "src/new.js": "export {};\n" });
  expect(await state()).toEqual({ state: "done", code_changed: true });
  await nextRound(options);
  expect(await state()).toMatchObject({ state: "required", reason: "new_round" });
  write(root, { ".groundplan/code_review.json": '{"schema_version": 1}' });
  expect(await state()).toMatchObject({ state: "required", reason: "old_schema" });
});

test("a folder without code, or a project marked as new, needs no review", async () => {
  const empty = await status({
    repo: folder({ "IDEA.md": "Tea" }),
    env: { GROUNDPLAN_HOME: folder() },
  });
  const { root, options } = await shop([]);
  storedPlan(root, [], { new_project: true });

  expect([empty.review.reason, empty.next.args[0]]).toEqual(["no_code", "plan"]);
  expect(await status(options)).toMatchObject({
    review: { reason: "new_project" },
    next: { args: ["plan", expect.any(String)] },
  });
});

test("a check says when the lines that it cites are gone", async () => {
  const { root, options } = await shop([]);
  const reading = { verdict: "exists", exists: [{ claim: "Queries", citations: [QUERY] }] };
  await check("run queries", { ...options, reading });
  write(root, { "src/db.js": "export {};\n" });

  expect((await status(options)).checks).toMatchObject([{ changed: ["src/db.js"] }]);
});
