import { describe, expect, test } from "vitest";
import { answer, named, namesIn, reasonsIn, shop } from "./shop.ts";

const endpoint = (name) => ({ name, kind: "http", source: "src/orders.js" });

async function reviewOf(blocks, files = {}) {
  return (await shop([answer(blocks)], { files })).reviewed();
}

const described = async (quote, source) =>
  (await reviewOf({ existing_self_description: { quote, source } })).existing_self_description;

test("a fact falls, with its reason, unless it names a file that is there", async () => {
  const review = await reviewOf(
    {
      conventions: [
        { text: "Stands", source: "./src/db.js:2" },
        { text: "Is deduced", source: "src/gone.js", inferred_from: "src\\db.js" },
        { text: "Neither" },
        { text: "Folder", source: "src" },
        { text: "Gone", source: "src/gone.js" },
        { text: "Outside", inferred_from: "../elsewhere/db.js" },
        { text: "Hidden", source: ".env" },
        { text: "N/A", source: "src/db.js" },
        { text: "Stands", source: "src/db.js" },
        { text: "", source: "", inferred_from: "" },
      ],
    },
    { ".env": "A=1\n" },
  );

  expect(review.conventions).toEqual([
    { text: "Stands", source: "src/db.js" },
    { text: "Is deduced", inferred_from: "src/db.js" },
  ]);
  expect(reasonsIn(review)).toEqual([
    "no_file",
    "no_file",
    "missing_file",
    "missing_file",
    "never_read",
    "filler",
    "repeated",
  ]);
  expect(JSON.stringify(review)).not.toContain(".env");
});

test("neither a comment nor a plan bears out a fact", async () => {
  const review = await reviewOf(
    {
      env_vars: [{ name: "FAX_LINE", source: "src/fax.js" }],
      api_surface: [{ name: "POST /faxes", kind: "http", source: "specs/001-fax/spec.md" }],
    },
    { "src/fax.js": "/*\ndial(FAX_LINE);\n*/\n", "specs/001-fax/spec.md": "POST /faxes\n" },
  );
  expect(reasonsIn(review).toSorted()).toEqual(["not_borne_out", "only_planned"]);
});

test("words that stand for nothing are left out, in any field", async () => {
  const review = await reviewOf({
    ui_summary: { value: "None.", source: "README.md" },
    build_system: null,
    frameworks: [named("Express", "package.json", "n/a"), named("茶", "README.md", "お茶")],
  });

  expect(review).toMatchObject({ ui_summary: null, build_system: null });
  expect(review.frameworks).toEqual([
    { name: "Express", source: "package.json" },
    named("茶", "README.md", "お茶"),
  ]);
});

describe("a command", () => {
  const files = {
    Makefile: "build:\n\tgo build ./...\n\nlint: build\n\tgo vet ./...\n",
    "go.mod": "module shop\n",
    "pyproject.toml": '[project]\nname = "shop"\n[tool.pytest.ini_options]\n',
    "manage.py": "import sys\n",
    "web/package.json": '{"scripts": {"dev": "vite"}}',
    "docs/setup.md": "Run `npm run test-all`, then\n\n    docker run \\\n      shop\n",
  };
  const judged = async (value, ground) =>
    (await reviewOf({ commands: { run: { value, ...ground } } }, files)).commands.run;

  test.each([
    ["npm start", "package.json", "source"],
    ["CI=1 pnpm run test -- --watch", "package.json", "source"],
    ["vitest run", "package.json", "source"],
    ["make build && make lint", "Makefile", "source"],
    ["cd web && npm run dev", "web/package.json", "source"],
    ["npm --prefix web run dev", "web/package.json", "source"],
    ["docker run shop", "docs/setup.md", "source"],
    ["go test ./...", "go.mod", "inferred_from"],
    ["python manage.py runserver", "manage.py", "inferred_from"],
    ["uv run pytest", "pyproject.toml", "source"],
  ])("%s stands on %s, as its %s", async (value, source, field) => {
    expect(await judged(value, { source })).toEqual({ value, [field]: source });
  });

  test.each([
    ["npm run deploy", { source: "package.json" }],
    ["npm run express", { source: "package.json" }],
    ["npm run deploy", { inferred_from: "package.json" }],
    ["make build && make release", { source: "Makefile" }],
    ["make test", { source: "package.json" }],
    ["npm run test", { source: "docs/setup.md" }],
    ["go deploy", { inferred_from: "go.mod" }],
    ["vitest --made-up", { source: "package.json" }],
    ["tox", { inferred_from: "pyproject.toml" }],
  ])("%s falls on %o", async (value, ground) => {
    expect(await judged(value, ground)).toBeUndefined();
  });

  test("or an entry point under any other key becomes a note", async () => {
    const review = await reviewOf({
      commands: { migrate: { value: "npm run migrate", source: "package.json" } },
      entrypoints: { worker: { path: "src/db.js", purpose: "Migrates", source: "package.json" } },
    });

    expect([review.commands, review.entrypoints]).toEqual([{}, {}]);
    expect(review.notes.other_notes).toEqual([
      { text: "Command migrate: npm run migrate", source: "package.json" },
      { text: "Entry point worker: src/db.js (Migrates)", source: "package.json" },
    ]);
  });
});

test("a dependency must be declared in its file", async () => {
  const review = await reviewOf(
    {
      dependencies: [
        named("Stripe", "package.json"),
        named("redis", "package.json"),
        named("lib/pq", "go.mod"),
        named("exp", "src/server.js"),
      ],
    },
    { "go.mod": "module shop\n\nrequire github.com/lib/pq v1.10.9\n" },
  );

  expect(namesIn(review.dependencies)).toEqual(["Stripe", "lib/pq"]);
  expect(reasonsIn(review)).toEqual(["not_borne_out", "not_borne_out"]);
});

test("a variable must be in the code, and is tied to a file that reads it", async () => {
  const review = await reviewOf({
    env_vars: [named("PORT", "src/db.js"), named("REDIS_URL", "src/db.js")],
  });

  expect(review.env_vars).toMatchObject([{ name: "PORT", source: "src/server.js" }]);
});

test("an endpoint that its file doesn't spell is only deduced from it", async () => {
  const review = await reviewOf({
    api_surface: [endpoint("GET /api/orders/{id}"), endpoint("GET /carts")],
  });

  expect(review.api_surface.map(({ source }) => source)).toEqual(["src/orders.js", undefined]);
});

test("the self-description is a quote from a README or a package, with its line", async () => {
  expect(await described("sells tea  by post", "README.md")).toEqual({
    quote: "sells tea by post",
    line: 3,
    source: "README.md",
  });
  expect(await described("The best shop", "README.md")).toBeUndefined();
  expect(await described("select 1", "src/server.js")).toBeUndefined();
});

test("capabilities and integrations lose only the parts that aren't there", async () => {
  const review = await reviewOf({
    implemented: [
      {
        id: "Order List",
        name: "Orders",
        status: "partial",
        paths: ["src/", "src/cart.js"],
        source: "src/orders.js",
      },
      { id: "gifts", name: "Gift cards", status: "complete", paths: [], source: "ROADMAP.md" },
    ],
    integrations: [
      {
        name: "PostgreSQL",
        kind: "sql",
        client_module: "src/pg.js",
        env_vars: ["DATABASE_URL", "PGHOST"],
        source: "src/db.js",
      },
    ],
  });

  expect(review.implemented).toMatchObject([{ id: "order-list", paths: ["src"] }]);
  expect(review.integrations).toEqual([
    { name: "PostgreSQL", kind: "other", env_vars: ["DATABASE_URL"], source: "src/db.js" },
  ]);
  expect(reasonsIn(review)).toEqual([
    "missing_file",
    "only_planned",
    "missing_file",
    "not_borne_out",
  ]);
});

test("a capability that only a document claims is deduced, and does not stand there", async () => {
  const review = await reviewOf({
    implemented: [{ ...answer().implemented[0], source: "README.md" }],
  });

  expect(review.implemented[0].inferred_from).toBe("README.md");
});

test("the graph says which files are load-bearing, not the model", async () => {
  const review = await reviewOf({
    load_bearing: [{ path: "README.md", role: "Explains", source: "README.md" }],
  });

  expect(review.load_bearing[0]).toMatchObject({ path: "src/db.js", consumer_count: 2 });
  expect(review.load_bearing[0].role).toBeUndefined();
  expect(reasonsIn(review)).toEqual(["not_a_candidate"]);
});
