import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { exportPlan, verify } from "../../src/library.ts";
import { verifyWorkTool } from "../../src/mcp/tools/verify-work.ts";
import { folder, repository, write } from "../support/folders.ts";
import { storedPlan } from "../support/plans.ts";

const CART =
  'export const limit = 10;\nexport const title = "Your cart";\nexport const open = true;\n';
const TAX =
  "def tax(order):\n    if order.is_export:\n        log(order)\n        return 0\n    return 20\n";
const SHOP = {
  ".gitignore": ".env.local\n",
  ".env.production": "MODE=live\n",
  "src/cart.js": CART,
  "src/tax.py": TAX,
  "src/index.js": "export const app = 1;\n",
  "admin/index.js": "export const admin = 1;\n",
  "legacy/fax.js": "export const fax = 1;\n",
  "legacy/telex.js": "export const telex = 1;\n",
  "db/schema.sql": "create table orders (id int);\n",
};
const EDITED = { "src/cart.js": CART.replace("10", "20") };
const GONE = { "src/cart.js": null };
const MOVED = { ...GONE, "lib/basket.js": CART };

/** Makes these edits, where null deletes, and gives the options to verify them with. */
function worked(edits) {
  const root = repository(SHOP);
  for (const [path, text] of Object.entries(edits))
    if (text === null) rmSync(join(root, path));
    else write(root, { [path]: text });
  return { cwd: root, env: { GROUNDPLAN_HOME: folder() }, base: "HEAD" };
}

const outcomesOf = ({ packages }) =>
  packages.flatMap(({ files }) => files.map(({ outcome }) => outcome));

/** A state of the work, and several plans, each with the outcomes of its files. */
const STATES = [
  [
    "when it was edited",
    EDITED,
    {
      "Update `src/cart.js`.": "done",
      "Delete `src/cart.js`.": "still_there",
      "Remove the obsolete `src/cart.js` entirely.": "still_there",
      "## Files to delete\n\n- `src/cart.js`": "still_there",
      "| File | Action |\n|---|---|\n| `src/cart.js` | Delete |": "still_there",
      "- `src/cart.js` — remove entirely": "still_there",
      "Update `src/cart.js`. Then delete `src/cart.js`.": "still_there",
      "Remove the limit from `src/cart.js`.": "done",
      "Remove the `src/cart.js` exports.": "done",
      "Rename `src/cart.js` to `lib/basket.js`.": "still_there untouched",
      "Update `src/cart.js`, and delete `src/none.js`.": "done never_there",
      "Update `index.js`.": "untouched",
    },
  ],

  [
    "when it was deleted",
    { ...GONE, "legacy/fax.js": null, "notes.md": "Done.\n" },
    {
      "Update `src/cart.js`.": "deleted",
      "Update `src/cart.js` to remove the limit.": "deleted",
      "- [ ] T001 [P] Implement the limit in src/cart.js": "deleted",
      "- `src/cart.js` — raise the limit": "deleted",
      "Replace the limit in `src/cart.js`.": "deleted",
      "Update `src/*.js`.": "deleted",
      "Delete `src/cart.js`.": "done",
      "Replace `src/cart.js` with a library.": "done",
      "Move `src/cart.js` to a better place.": "deleted",
      "Delete `legacy/`.": "still_there",
      "Delete `legacy/*.js`.": "still_there",
      "Update `legacy/`.": "done",
      "Update `legacy/fax.js`. Later, delete `legacy/`.": "done still_there",
    },
  ],

  [
    "when it was moved",
    MOVED,
    {
      "Rename `src/cart.js` to `lib/basket.js`.": "done done",
      "- `src/cart.js` → `lib/basket.js`": "done done",
      "Move `src/cart.js` to `lib/`.": "done done",
      "Move `src/cart.js` to `admin/`.": "done untouched",
      "Delete `src/cart.js`. Create `lib/basket.js`.": "done done",
      "Delete `src/cart.js`.": "moved",
      "Update `src/cart.js`.": "only_moved",
      "Update `src/cart.js`. Create `lib/basket.js`.": "moved done",
    },
  ],

  [
    "when only comments or white space changed",
    {
      "src/cart.js": `// TODO: raise it\n${CART.replace("limit = 10;", "limit=10; /* soon */\n")}`,
      "src/tax.py": `${TAX.replaceAll("    ", "  ").replace(":\n", ':\n  """The rate."""\n')}# TODO\n`,
      "src/pay.py": "# TODO\n",
      "pay/__init__.py": "",
    },
    {
      "Update `src/cart.js` and `src/tax.py`.": "comments_only comments_only",
      "Create `src/pay.py` and `pay/__init__.py`.": "no_code done",
      "Add docstrings to `src/tax.py`.": "done",
    },
  ],

  [
    "when white space that has a meaning changed",
    {
      "src/cart.js": CART.replace("Your cart", "Your  cart"),
      "src/tax.py": TAX.replace("        return 0", "    return 0"),
      "admin/index.js": "export const admin = 2;\n",
      "db/schema.sql": "drop table orders;\n",
    },
    {
      "Update `src/cart.js`, `src/tax.py` and `db/schema.sql`.": "done done done_unread",
      "Update `index.js`.": "done",
    },
  ],
] as const;

test.each(STATES)(
  "a file is held to what the plan's words ask for, %s",
  async (_, edits, cases) => {
    const options = worked(edits);
    const found = {};
    for (const text of Object.keys(cases))
      found[text] = outcomesOf(await verify({ text }, options)).join(" ");
    expect(found).toEqual(cases);
  },
);

test("our own plan's actions count, and a later package may delete what an earlier one changed", async () => {
  const options = worked({ ...GONE, "legacy/fax.js": "export const fax = 2;\n" });
  const to = (action, path) => ({ action, path });
  const { id } = storedPlan(options.cwd, [
    { files: [to("change", "src/cart.js"), to("delete", "legacy/fax.js")] },
    { files: [to("delete", "src/cart.js")] },
  ]);

  const whole = await verify({ path: id }, options);
  const first = await verify({ path: id }, { ...options, packages: ["P1"] });

  expect(outcomesOf(whole)).toEqual(["done", "still_there", "done"]);
  expect(first).toMatchObject({
    as_planned: false,
    packages: [{ status: "none", untouched: ["src/cart.js", "legacy/fax.js"] }],
  });
});

test("other tools' plans are held to their actions, and OpenSpec's affected code is planned", async () => {
  const tasks = [
    { id: 1, title: "Tidy", details: "Update `src/cart.js`. Delete `legacy/fax.js`." },
  ];
  const options = worked({
    ...EDITED,
    "src/pay.js": "export const pay = 1;\n",
    "legacy/telex.js": null,
    ".taskmaster/tasks/tasks.json": JSON.stringify({ master: { tasks } }),
    "openspec/changes/pay/proposal.md":
      "## Impact\n- Affected specs: `specs/cart/spec.md`\n- Affected code: `src/cart.js:1` (the limit), src/pay.js, `legacy/telex.js`, `src/tax.py` (no changes)\n",
    "openspec/changes/tax/proposal.md":
      "## Impact\n- **Code**: the cart (`src/cart.js`) and `src/tax.py`\n",
  });
  const run = (path) => verify({ path }, options);

  expect(await run("openspec/changes/pay")).toMatchObject({ as_planned: true, unplanned: [] });
  expect(outcomesOf(await run("openspec/changes/tax"))).toEqual(["done", "untouched"]);
  expect(outcomesOf(await run(".taskmaster"))).toEqual(["done", "still_there"]);
});

test("a never-read file is judged without being read, and an ignored one is not judged", async () => {
  const options = worked({ ...EDITED, ".env.local": "KEY=1\n" });
  const run = (file) => verify({ text: `Update \`src/cart.js\` and \`${file}\`.` }, options);

  expect(await run(".env.production")).toMatchObject({
    verdict: "not_as_planned",
    packages: [{ untouched: [".env.production"] }],
  });
  const ignored = await run(".env.local");
  expect(ignored).toMatchObject({ verdict: "cant_tell", as_planned: false });
  expect(outcomesOf(ignored)).toEqual(["done", "ignored"]);

  write(options.cwd, { ".env.production": "MODE=test\n", ".env.staging": "MODE=test\n" });
  const done = await run(".env.production");
  expect(done.as_planned).toBe(true);
  expect(JSON.stringify(done)).not.toMatch(/staging|MODE/);
});

test("an agent is told what is wrong with each file, but not a stored plan's hidden path", async () => {
  const options = worked(GONE);
  storedPlan(options.cwd, [{ files: ["src/cart.js", ".env.production"] }]);

  const said = await verifyWorkTool.run({ plan: "latest" }, options);

  expect(said).toContain("src/cart.js (not done), planned to change, but deleted instead");
  expect(said).toContain("A never-read file (not done)");
  expect(said).not.toContain(".env");
});

test("a plan that names files is never as planned while nothing is done", async () => {
  const options = worked({ "openspec/changes/pay/tasks.md": "- [x] Pay\n" });

  for (const text of [
    "The limit that `src/cart.js` holds is too low.",
    "Maybe update `src/cart.js`.",
    "Add the key to `.env.local`.",
    "Delete `src/none.js`.",
  ])
    expect([text, (await verify({ text }, options)).verdict]).toEqual([text, "not_as_planned"]);
});

test("an exported plan keeps each file's action", async () => {
  const options = worked({ ...GONE, "legacy/fax.js": "export const fax = 2;\n" });
  storedPlan(options.cwd, [
    { files: ["src/cart.js", { action: "delete", path: "legacy/fax.js" }] },
  ]);

  for (const to of ["markdown", "speckit", "openspec", "taskmaster"]) {
    const { place } = await exportPlan("latest", { ...options, to });
    const outcomes = outcomesOf(await verify({ path: place }, options));
    expect([to, ...outcomes]).toEqual([to, "deleted", "still_there"]);
  }
});

test("the files of a cancelled Task Master task are not planned", async () => {
  const dropped = { title: "Delete `legacy/fax.js`", status: "cancelled" };
  const tasks = [
    {
      title: "Raise the limit",
      details: "Update `src/cart.js`.",
      status: "done",
      subtasks: [dropped],
    },
    { ...dropped, subtasks: [{ title: "Update `src/tax.py`", status: "pending" }] },
  ];
  const result = await verify({ text: JSON.stringify({ tasks }) }, worked(EDITED));
  expect([outcomesOf(result), result.as_planned]).toEqual([["done"], true]);
});
