import { expect, test } from "vitest";
import { nextRound, scan } from "../../../src/library.ts";
import { answer, named, reasonsIn, SHOP, shop } from "../../review/shop.ts";
import { commit, git } from "../../support/folders.ts";
import { storedPlan } from "../../support/plans.ts";

const tool = (name) => ({ name, kind: "tool" });
const unplanned = (area, ...paths) => ({ area, summary: `${area}.`, paths, source: paths[0] });
const edit = (root, size) => commit(root, { "src/size.js": `export const size = ${size};\n` });

function depend(root, dependencies) {
  const manifest = { ...JSON.parse(SHOP["package.json"]), dependencies };
  commit(root, { "package.json": JSON.stringify(manifest) });
}

const dependenciesIn = ({ envelope }) =>
  envelope.scan.delta.dependencies.items
    .map(({ name, change, from, to }) => [change, name, from, to].filter(Boolean).join(" "))
    .toSorted();

test("deletions reach the planners, and planned work is never called unplanned", async () => {
  const second = answer({
    implemented: [{ ...answer().implemented[0], realizes: ["orders"] }],
    prior_round_reconciliation: [{ package: "P1", gap: "I was not shown all of it." }],
    unplanned_changes: [
      unplanned("Fax", "fax/send.js"),
      unplanned("Size", "src/size.js", "cards/visa.js"),
      unplanned("Admin", "admin/panel.js"),
      unplanned("Cards", "cards/visa.js", "test/visa.test.js"),
      unplanned("Notes", "db/migrations/0007_notes.sql"),
      unplanned("Pager", "pager/beep.js"),
      unplanned("Never there", "modem/dial.js"),
    ],
  });
  const old = ["fax/send.js", "telex/send.js", "pager/beep.js"];
  const files = Object.fromEntries(old.map((path) => [path, `export const name = "${path}";\n`]));
  const { root, options, reviewed, prompt, show } = await shop([second], { files });
  const planned = ["cards/*.js", "db/migrations/NNNN_notes.sql", "pager/"];
  storedPlan(root, [{ files: planned, features: ["orders"] }], {
    features: [{ id: "orders", title: "Orders" }],
  });
  git(root, "rm", ...old);
  commit(root, {
    "cards/visa.js": "export const visa = 1;\n",
    "test/visa.test.js": "test();\n",
    "db/migrations/0007_notes.sql": "select 1;\n",
    "admin/panel.js": "export const panel = 1;\n",
    "src/size.js": "export const size = 1;\n",
  });
  await nextRound(options);

  const review = await reviewed();

  expect(prompt(0)).toContain("telex: 0 added, 0 changed, 1 removed: telex/send.js (removed)");
  expect(prompt(0)).toContain(
    "cards/*.js (added), db/migrations/NNNN_notes.sql (added), pager/ (removed)",
  );
  expect(review.unplanned_changes.map(({ area, removed }) => [area, removed])).toEqual([
    ["Fax", ["fax/send.js"]],
    ["Size", undefined],
    ["Admin", undefined],
    ["telex", ["telex/send.js"]],
  ]);
  expect(reasonsIn(review)).toEqual(["in_the_plan", "in_the_plan", "in_the_plan", "missing_file"]);
  expect((await show("planner")).text).toMatch(/removed\W+telex\/send\.js/);
  expect(review.prior_round_reconciliation[0]).toMatchObject({ verdict: "evidence_found" });
  expect(review.prior_round_reconciliation[0]).not.toHaveProperty("gap");
});

test("changed dependencies are held to the round's start, however often it is reviewed", async () => {
  const { root, options, run, show } = await shop(() => answer());
  await run();
  storedPlan(root, [{ files: ["src/size.js"] }]);
  depend(root, { express: "^5.1.0", pg: "^8.0.0", zod: "^4" });
  await run();
  depend(root, { express: "^5.2.0", pg: "^8.0.0" });
  const net = ["changed express ^5.0.0 ^5.2.0", "removed stripe ^17.0.0"];
  expect(dependenciesIn(await run())).toEqual(net);

  await nextRound(options);
  expect(dependenciesIn(await run())).toEqual(net);
  edit(root, 1);
  await run();
  expect(dependenciesIn(await run({ again: true }))).toEqual(net);
  expect((await show("stack")).text).toContain("stripe (removed)");

  await nextRound(options);
  expect(dependenciesIn(await run())).toEqual([]);
});

test("a planned tool is found only through what came in since the plan", async () => {
  const compose = "services:\n  cache:\n    image: redis\n";
  const files = { Caddyfile: ":80\n", "nginx.conf": "events {}\n", "compose.yaml": compose };
  const { root, options } = await shop([], { files });
  const tools = ["Caddy", "nginx", "redis", "rabbitmq", "pnpm"].map(tool);
  storedPlan(root, [{ adds: [...tools, { name: "pg", kind: "dependency" }] }]);
  git(root, "mv", "nginx.conf", "src/nginx.conf");
  commit(root, {
    Caddyfile: ":443\n",
    "compose.yaml": `${compose}  queue:\n    image: rabbitmq\n`,
    "pnpm-lock.yaml": "lockfileVersion: 9\n",
  });
  await nextRound(options);

  const { found, planned_unmatched, there_before } = (await scan(options)).scan.plan_drift;

  expect(found.map(({ name }) => name)).toEqual(["rabbitmq", "pnpm", "pg"]);
  expect(planned_unmatched).toEqual(tools.slice(0, 3));
  expect(there_before.map(({ source }) => source)).toEqual([
    "Caddyfile",
    "src/nginx.conf",
    "compose.yaml",
  ]);
});

test("a re-scan restores every kind of entry whose files are untouched, and no other", async () => {
  const store = { name: "Postgres", kind: "database", source: "src/db.js" };
  const fax = {
    id: "fax",
    name: "Fax",
    status: "complete",
    source: "src/db.js",
    paths: ["src/db.js", "src/fax.js"],
  };
  const first = answer({
    implemented: [...answer().implemented, fax],
    integrations: [store, { name: "Stripe", kind: "payments", source: "package.json" }],
    notes: {
      change_risks: [{ text: "Refunds must stay idempotent.", inferred_from: "src/orders.js" }],
    },
  });
  const forgetful = answer({
    commands: {},
    entrypoints: {},
    implemented: [],
    conventions: [],
    frameworks: [named("Express.js", "package.json")],
    integrations: [{ ...store, name: "PostgreSQL" }],
  });
  const { root, reviewed } = await shop([first, forgetful], {
    files: { "src/fax.js": "export const fax = 1;\n" },
  });
  const { provenance: _, ...before } = await reviewed();
  git(root, "rm", "src/fax.js");
  edit(root, 1);

  expect(await reviewed()).toMatchObject({ ...before, implemented: [before.implemented[0]] });
});
