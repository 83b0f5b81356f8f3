import { join } from "node:path";
import { expect, test } from "vitest";
import { exportPlan, init, status } from "../../../src/library.ts";
import { AGENTS } from "../../../src/local/agents/agents.ts";
import { answer, shop } from "../../review/shop.ts";
import { commit, write } from "../../support/folders.ts";
import { storedPlan } from "../../support/plans.ts";

test("exports and agents' set-up leave the review current, and an edit of code does not", async () => {
  const { options, run, root } = await shop([answer()]);
  const isStale = async () => (await status(options)).review.code_changed;
  await run();
  storedPlan(root, [{ files: ["src/orders.js"] }]);

  for (const to of ["markdown", "speckit", "openspec", "taskmaster"]) {
    await exportPlan("latest", { ...options, to });
    await exportPlan("latest", { ...options, to, out: join(root, "docs") });
  }
  await init({ ...options, agents: Object.keys(AGENTS), hook: true });
  expect(await isStale()).toBe(false);
  commit(root, {});
  expect(await isStale()).toBe(false);

  write(root, { "src/new.js": "export const added = 1;\n" });
  expect(await isStale()).toBe(true);
});
