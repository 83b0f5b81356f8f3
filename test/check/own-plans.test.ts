import { join } from "node:path";
import { expect, test } from "vitest";
import { check, exportPlan } from "../../src/library.ts";
import { write } from "../support/folders.ts";
import { storedPlan } from "../support/plans.ts";
import { cite, claim, shop } from "./shop.ts";

test("a plan of ours is no evidence, wherever it was put", async () => {
  const { repo, options, handIn } = shop();
  const scope = "Invoices get a watermark.";
  const plan = storedPlan(repo, [{ scope, files: ["src/export.ts"] }]);
  await exportPlan("latest", { ...options, to: "markdown", out: join(repo, "docs") });
  write(repo, { "work/plan.json": JSON.stringify(plan) });

  const paths = ["docs/take-payments.md", "work/plan.json"];
  const { exists, unverified } = await handIn({
    exists: paths.map((path) => claim(`See ${path}.`, cite(path, scope))),
  });
  expect(exists).toEqual([]);
  expect(JSON.stringify(unverified).match(/is a plan/g)).toHaveLength(2);
  expect(await check("watermark", options)).toMatchObject({ leads: [] });
});
