import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { nextRound, scan, status } from "../../../src/library.ts";
import { answer, SHOP, shop } from "../../review/shop.ts";
import { commit, git, write } from "../../support/folders.ts";
import { storedPlan } from "../../support/plans.ts";

const dependency = (name) => ({ name, kind: "dependency" });
const tool = (name) => ({ name, kind: "tool" });
const capability = (id, state, path, realizes) => ({
  id,
  name: id,
  status: state,
  paths: [path],
  source: path,
  realizes,
});

function planRound(root) {
  const features = ["cards", "receipts", "pdf", "coupons", "listing"];
  storedPlan(
    root,
    [
      { files: ["src/cards.js"], features: ["cards"], adds: [dependency("Zod"), tool("Caddy")] },
      { files: ["src/receipts.js"], features: ["receipts", "pdf"], adds: [dependency("bullmq")] },
      { files: ["src/coupons.js"], features: ["coupons"], adds: [tool("pnpm")] },
      { files: ["README.md"] },
      { files: ["src/orders.js"], features: ["listing"] },
    ],
    { features: features.map((id) => ({ id, title: `The ${id}` })) },
  );
}

/** Part of the plan, some unplanned work, and another queue than the planned one. */
function build(root) {
  const manifest = JSON.parse(SHOP["package.json"]);
  manifest.dependencies = { ...manifest.dependencies, zod: "^4", "pg-boss": "^10" };
  commit(
    root,
    {
      "src/cards.js": 'import "zod";\nexport const charge = () => 1;\n',
      "src/receipts.js": 'import "pg-boss";\nexport const receipt = () => 1;\n',
      "package.json": JSON.stringify(manifest),
      Caddyfile: ":80\n",
      "pnpm-lock.yaml": "lockfileVersion: 9\n",
    },
    "Take cards",
  );
  commit(root, { "admin/panel.js": "export const panel = 1;\n" }, "Add an admin panel");
  commit(root, { "src/server.js": `${SHOP["src/server.js"]}// Quiet\n` }, "Quiet the logs");
  for (const size of [1, 2, 3])
    commit(root, { "src/db.js": `${SHOP["src/db.js"]}export const size = ${size};\n` }, "Tune");
}

const SECOND = answer({
  implemented: [
    capability("orders", "complete", "src/orders.js", ["listing"]),
    capability("cards", "complete", "src/cards.js", ["cards", "never-planned"]),
    capability("receipts", "complete", "src/receipts.js", ["receipts"]),
  ],
  prior_round_reconciliation: [
    { package: "P2", gap: "There is no PDF.", verdict: "evidence_found" },
    { package: "P9", gap: "Never planned." },
  ],
  unplanned_changes: [
    { area: "Admin", summary: "A panel.", paths: ["admin/panel.js"], source: "admin/panel.js" },
    { area: "Logs", summary: "Quieter.", paths: ["src/server.js"], source: "src/server.js" },
    { area: "Pool", summary: "Tuned.", paths: ["src/db.js"], source: "src/db.js" },
    { area: "Orders", summary: "Made up.", paths: ["src/orders.js"], source: "src/orders.js" },
  ],
  divergences: [
    {
      kind: "replaced",
      planned: "A queue in Redis",
      found: "A queue in PostgreSQL",
      source: "src/receipts.js",
    },
    { kind: "replaced", planned: "bullmq", found: "pg-boss", source: "package.json" },
    { kind: "added", planned: "", found: "An admin front end", source: "admin/panel.js" },
  ],
});

async function secondRound(replies = [SECOND]) {
  const project = await shop([answer(), ...replies]);
  await project.run();
  planRound(project.root);
  build(project.root);
  return project;
}

test("a re-scan after a round says what was built, what came unplanned and what was swapped", async () => {
  const { root, options, run, prompt, show } = await secondRound();
  const closed = await nextRound(options);

  const { scan: measured, review } = (await run()).envelope;

  expect(closed).toMatchObject({ closed: 1, round: 2, review_kept: true });
  for (const kept of ["code_review.json", "plans/plan-a1b2c3d4/plan.json"])
    expect(existsSync(join(root, ".groundplan/rounds/1", kept))).toBe(true);
  expect(prompt(1)).toContain("P2: Package 2 | delivers: receipts, pdf");

  expect(measured.prior_round).toMatchObject({ round: 1, much_touched: ["src/db.js"] });
  expect(measured.prior_round.commits.items.map(({ subject }) => subject).slice(3)).toEqual([
    "Quiet the logs",
    "Add an admin panel",
    "Take cards",
  ]);
  expect(measured.plan_drift).toEqual({
    found: [
      { ...dependency("Zod"), source: "package.json", by: "manifest" },
      { ...tool("Caddy"), source: "Caddyfile", by: "file" },
      { ...tool("pnpm"), source: "pnpm-lock.yaml", by: "file" },
    ],
    planned_unmatched: [dependency("bullmq")],
    declared_not_planned: [{ name: "pg-boss", source: "package.json" }],
  });
  expect(review.implemented.map(({ realizes }) => realizes)).toEqual([
    ["listing"],
    ["cards"],
    ["receipts"],
  ]);
  expect(review.prior_round_reconciliation.map(({ verdict, gap }) => [verdict, gap])).toEqual([
    ["evidence_found", undefined],
    ["evidence_partial", "There is no PDF."],
    ["no_evidence_found", undefined],
    ["unassessed", undefined],
    ["evidence_found", undefined],
  ]);
  expect(review.unplanned_changes.map(({ area, out_of_round }) => [area, out_of_round])).toEqual([
    ["Admin", true],
    ["Logs", false],
    ["Pool", true],
  ]);
  expect(review.divergences).toMatchObject([
    { kind: "replaced", planned: "A queue in Redis", found: "A queue in PostgreSQL" },
    { kind: "added", planned: null },
  ]);
  expect(review.provenance.dropped.map(({ reason }) => reason)).toEqual([
    "not_borne_out",
    "in_the_drift",
  ]);

  expect((await show("planner")).text).toContain(
    "P2 Package 2 (evidence_partial): There is no PDF.",
  );
  expect((await show("stack")).text).toContain("bullmq (planned, but not found)");
  expect(await status(options)).toMatchObject({ round: 2, review: { state: "done" } });
  expect((await run()).reused).toBe(true);
});

test("a squashed history, whose earlier commit is gone, still gives a delta", async () => {
  const { root, options, run } = await secondRound();
  rmSync(join(root, ".git"), { recursive: true });
  git(root, "init", "--initial-branch=main");
  commit(root, {}, "Everything");
  await nextRound(options);

  const { prior_round, delta, plan_drift } = (await run()).envelope.scan;

  expect(prior_round.commits).toBeNull();
  expect(prior_round.files.changed.items.toSorted()).toEqual([
    "package.json",
    "src/db.js",
    "src/server.js",
  ]);
  expect(delta.files.added).toContain("admin/panel.js");
  expect(plan_drift.declared_not_planned).toHaveLength(1);
});

test("a re-scan in mid-round hides nothing from the next, which asks even on unchanged code", async () => {
  const { options, run } = await secondRound([answer(), SECOND]);
  await run();
  await nextRound(options);

  const { envelope, reused } = await run();

  expect(reused).toBe(false);
  expect(envelope.scan.prior_round.files.added.items).toContain("admin/panel.js");
  expect(envelope.review.prior_round_reconciliation[0].verdict).toBe("evidence_found");
});

test("where a model names no unplanned change, the largest areas are given as measured", async () => {
  const { root, options, run } = await secondRound([answer()]);
  write(root, { "jobs/nightly.js": "export {};\n", "tools/seed.js": "export {};\n" });
  await nextRound(options);

  const { unplanned_changes } = (await run()).envelope.review;

  expect(unplanned_changes).toHaveLength(3);
  expect(unplanned_changes[0].summary).toContain("read by no model");
});

test("a correction keeps the round's blocks, and the next round forgets them", async () => {
  const corrected = { ...SECOND, prior_round_reconciliation: [] };
  const { options, run } = await secondRound([SECOND, corrected, answer()]);
  await nextRound(options);
  const before = (await run()).envelope.review;

  const after = (await run({ modify: "It sells coffee too" })).envelope.review;
  await nextRound(options);
  const third = (await run()).envelope.review;

  for (const block of ["prior_round_reconciliation", "unplanned_changes", "divergences"])
    expect(after[block]).toEqual(before[block]);
  expect(JSON.stringify(third)).not.toMatch(/realizes|divergences|unplanned_changes/);
});

test("a round needs no model to be closed and measured, but must hold something", async () => {
  const { root, options } = await shop([]);
  await expect(nextRound(options)).rejects.toMatchObject({ code: "round_empty" });
  planRound(root);
  build(root);
  await nextRound(options);

  expect((await scan(options)).scan.plan_drift.planned_unmatched).toEqual([dependency("bullmq")]);
  await expect(nextRound(options)).rejects.toMatchObject({ code: "round_empty" });
});
