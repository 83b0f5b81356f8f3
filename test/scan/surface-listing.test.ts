import { expect, test } from "vitest";
import { overviewOf } from "../../src/scan/overview/overview.ts";
import { folder } from "../support/folders.ts";
import { json, lines, many, scanner, scanOf, summary } from "./scanning.ts";

const sectionOf = (scan, name) => overviewOf(scan).sections.find(({ title }) => title === name);

test("takes a struct that GORM migrates for a model, though it has no tag", async () => {
  const struct = (name, field = "Key string") => `type ${name} struct {\n\t${field}\n}\n`;
  const { data_model } = await scanOf({
    "db/open.go":
      "package db\nfunc open() {\n\tdb.AutoMigrate(\n\t\t&Shelf{},\n\t\t&Option{},\n\t\tnew(audit.Event),\n\t)\n}\n",
    "db/rows.go": `package db\n${struct("Shelf", "gorm.Model")}${struct("Option")}${struct("Filter")}`,
    "audit/event.go": `package audit\n${struct("Event")}`,
    "web/option.go": `package web\n${struct("Option")}`,
  });
  expect(summary(data_model)).toEqual({ "db/rows.go": "Shelf Option", "audit/event.go": "Event" });
});

test("ranks the models of one file by what other code says of them, and cites the first", async () => {
  const model = (name, body = "") => `class ${name}(models.Model):\n    x = 1\n${body}`;
  const scan = await scanOf({
    "shop/__init__.py": "",
    "shop/models.py":
      model("Limit", "    y = Limit.a(Limit.b, Limit.c, Limit.d)\n") +
      model("Line", "    order = key(Order)\n") +
      model("Order"),
    "shop/views.py": "from shop.models import Line, Order\nOrder.get()\n",
  });
  expect(sectionOf(scan, "Data model")?.rows).toEqual([
    ["shop/models.py:7", "3 entities", "Order, Line, Limit"],
  ]);
});

test("ranks tables by the files that query them, under the folder that their databases share", async () => {
  const run = (sql) => `package db\nfunc f() { run("${sql}") }\n`;
  const { data_model } = await scanOf({
    "db/mysql/audit.go": run("INSERT INTO audit (id) VALUES (1)"),
    "db/mysql/note.go": run("INSERT INTO note (id) VALUES (1)"),
    "db/sqlite/note.go": run("INSERT INTO note (id) VALUES (1)"),
    "db/sqlite/search.go": run("select id from `note`"),
    "schema.sql": "",
  });
  expect(summary(data_model)).toEqual({ "db/": "note audit" });
});

test("counts, and once allowed reads, the SQL in numbered folders of migrations", async () => {
  const repo = folder({
    "main.go": "package main\n",
    "migrations/0.1/up.sql": "CREATE TABLE notes (id int); CREATE TABLE drafts (id int);",
    "migrations/0.2/up.sql": "DROP TABLE drafts;",
    "tests/migrations/0.1/up.sql": "CREATE TABLE samples (id int);",
  });
  expect((await scanner(repo)()).scan.data_model?.unread_sql).toBe(2);
  const { scan } = await scanner(repo, { allow: ["*.sql"] })();
  expect(Object.values(summary(scan.data_model))).toEqual(["notes"]);
});

test("puts first the commands that the docs and the deployment files run", async () => {
  const { cli_commands } = await scanOf({
    "cli.js": [
      'import { program } from "commander";',
      'const cache = program.command("cache");\ncache.command("clear");',
      ...["list", "legacy", "export", "serve"].map((name) => `program.command("${name}");`),
    ].join("\n"),
    "README.md": "See the list, the legacy and the cache. Run `npm list`, then `shop serve`.",
    "docs/backup.md": "```sh\nshop export > all.json\n```\n",
    "docker/app.ini": "daemon = ./shop serve\n",
    "CHANGELOG.md": "`shop legacy` is deprecated.",
  });
  expect(summary(cli_commands)).toEqual({ "cli.js": "serve export cache×2 list legacy" });
});

test("counts the commands that it names, and the flags of a program that runs by itself", async () => {
  const cobra = (name, more = "") =>
    `var ${name}Cmd = &cobra.Command{\n\tUse: "${name}",${more}\n}`;
  const program = (root) => ({
    "main.go": [
      "package main",
      cobra("root", root),
      cobra("user"),
      cobra("ban"),
      "func init() {",
      "\tuserCmd.AddCommand(banCmd)",
      '\trootCmd.Flags().IntP("port", "p", 80, "")',
      '\trootCmd.PersistentFlags().StringVar(&dir, "data", "", "")',
      '\trootCmd.Flags().MarkDeprecated("gone", "")',
      '\tbanCmd.Flags().Bool("forever", false, "")',
      "}",
    ].join("\n"),
  });
  const cellsOf = async (files) =>
    sectionOf(await scanOf(files), "Command line")?.rows[0]?.slice(1);
  expect(await cellsOf(program(""))).toEqual(["1 command", "user"]);
  expect(await cellsOf(program("\n\tRunE: serve,"))).toEqual([
    "1 command, 2 flags",
    "user, --port, --data",
  ]);
});

test("gives the true number of routes elsewhere, however many places hold them", async () => {
  const scan = await scanOf(
    many(30, (at) => [`apps/a${at}/app.js`, `const app = express();\napp.get("/r${at}", show);`]),
  );
  expect(scan.routes?.items.at(-1)).toMatchObject({ path: "apps/", count: 11 });
  expect(sectionOf(scan, "Declared routes")?.note).toContain("And 26 routes elsewhere.");
});

test("counts the pages of Next.js and SvelteKit with their handlers, and no other project's", async () => {
  const files = (root, ...paths) => paths.map((path) => [`${root}/${path}`, "export default 1;"]);
  const { routes } = await scanOf({
    "new/package.json": json({ dependencies: { next: "15" } }),
    "new/app/api/cart/route.ts": "export function GET() {}",
    ...Object.fromEntries([
      ...files("new/app", "page.tsx", "(shop)/cart/page.tsx", "cart/[id]/page.tsx", "layout.tsx"),
      ...files("new/app", "_parts/page.tsx", "@modal/(.)cart/page.tsx"),
      ...files("old", "next.config.js", "pages/_app.tsx", "pages/index.tsx", "pages/[slug].tsx"),
      ...files("old/pages", "blog/index.js"),
      ...files("kit", "svelte.config.js", "src/routes/about/+page.svelte"),
      ...files("spa", "src/pages/Home.tsx", "src/app/home/page.tsx"),
    ]),
  });
  expect(summary(routes)).toEqual({
    "new/app/": "/cart×2 /api/cart /",
    "old/pages/": "/[slug] /blog /",
    "kit/src/routes/about/+page.svelte": "/about",
  });
});

const NEXT = { "package.json": json({ dependencies: { next: "15" } }) };
const nextWith = (settings) => ({ "next.config.js": `module.exports = {\n${settings}\n};` });

test.each([
  [
    "no tests, stories or types",
    NEXT,
    "pages/feed.ts pages/test-drive.tsx pages/a.test.tsx pages/b.stories.tsx pages/c.d.ts",
    "/feed /test-drive",
  ],
  [
    "an underscore in pages/, unless the name is reserved",
    NEXT,
    "pages/_sites/home.tsx pages/_document.tsx pages/docs/_meta.js pages/__tests__/home.tsx",
    "/_sites",
  ],
  [
    "only those with a listed extension",
    nextWith('pageExtensions: ["page.tsx", "page.ts"],'),
    "pages/cart/index.page.tsx pages/cart/Row.tsx pages/Logo.tsx",
    "/cart",
  ],
  [
    "none in pages/ if the extensions are computed",
    nextWith('pageExtensions: ["tsx"].map(marked),'),
    "pages/Logo.tsx app/cart/page.tsx",
    "/cart",
  ],
  ["all if that is a comment", nextWith('// pageExtensions: ["md"]'), "pages/cart.tsx", "/cart"],
  ["none in src/ beside a root app/", NEXT, "app/cart/page.tsx src/pages/Home.tsx", "/cart"],
  [
    "those whose URL looks like a side folder",
    { ...NEXT, "examples/blog/package.json": NEXT["package.json"] },
    "src/app/demo/page.tsx src/app/test/page.tsx src/app/api/help/page.tsx examples/blog/pages/a.js",
    "/api/help /demo /test",
  ],
  [
    "SvelteKit's by its own rules",
    { "svelte.config.js": "export default {};" },
    "src/routes/_staff/+page.svelte src/routes/@[user]/+page.svelte src/routes/api/+page.svelte src/pages/store.js",
    "/@[user] /_staff /api",
  ],
])("of pages, counts %s", async (_, settings, paths, expected) => {
  const pages = paths.split(" ").map((path) => [path, "export default 1;"]);
  const { routes } = await scanOf({ ...settings, ...Object.fromEntries(pages) });
  const names = Object.values(summary(routes)).join(" ").split(" ");
  expect(names.toSorted().join(" ")).toBe(expected);
});

test("counts a handler whose URL looks like a side folder, and no test or example", async () => {
  const served = [
    "app/.well-known/keys/route.ts",
    "app/api/smtp/test/route.ts",
    "app/api/vendor/route.ts",
    "pages/api/test-mail.ts",
    "kit/src/routes/demo/+server.ts",
  ];
  const aside = ["pages/api/mail.test.ts", "app/__tests__/route.ts", "examples/app/a/route.ts"];
  const handlers = [...served, ...aside].map((path) => [path, "export function GET() {}\n"]);
  const { routes } = await scanOf({
    ...NEXT,
    "kit/svelte.config.js": "export default {};",
    ...Object.fromEntries(handlers),
  });
  const files = routes?.items.flatMap(({ names }) => names.items.map(({ path }) => path));
  expect(files?.toSorted()).toEqual(served.toSorted());
});

test.each([
  [["api/v1", "api/v10", "api/v9"], "/api/v10/orders"],
  [["api/v1", "old/v3", "api/v2"], "/api/v2/orders"],
  [["shop1", "shop2"], "/shop1"],
])("of the mounts %j, names %s", async (mounts, name) => {
  const included = mounts.map((mount) => `    path("${mount}/", include(shared)),\n`).join("");
  const { routes } = await scanOf({
    "settings.py": 'ROOT_URLCONF = "urls"\n',
    "urls.py": `shared = [\n    path("orders/", view),\n]\nurlpatterns = [\n${included}]\n`,
  });
  expect(summary(routes)).toEqual({ "urls.py": name });
});

test("reads Symfony's docblocks, but not above dead code, nor an abstract class", async () => {
  const method = (...notes) =>
    `    /**\n${notes.map((note) => `     * ${note}\n`).join("")}     */\n    public function a() { return 1; }\n`;
  const php = (head, ...methods) => `<?php\n${head} C\n{\n${methods.join("\n")}}\n`;
  const { routes } = await scanOf({
    "src/Shop.php": php(
      '/**\n * The shop\'s pages.\n *\n * @Route("/shop")\n */\nfinal class',
      method('@Route("/cart", name="cart")', '@Route("/basket")'),
      method("@Route(", '    name="pay",', '    path="/pay"', ")"),
    ),
    "src/Home.php": php(
      "class",
      '    /** @Route("/home") */\n    public function a() { return 1; }\n',
      method('Once @Route("/prose").', "Route::get('/sample', 'a');"),
      method('@Route("/dead")').replace("public", "// public"),
      method("Has no route."),
    ),
    "src/Base.php": php(
      "abstract class",
      method('@Route("/base")'),
      "    #[Route('/parent')]\n    public function b() { return 1; }\n",
    ),
  });
  expect(Object.values(summary(routes)).join(" ")).toBe("/shop×3 /home");
});

test("finds the one router among thousands of Go handlers", async () => {
  const { routes } = await scanOf({
    "main.go": [
      "package main\nfunc main() {\n\tmux := http.NewServeMux()",
      lines(3000, (at) => `\tmux.Handle("/item/${at}", h${at})`),
      '\tmux.Handle("/admin/", http.StripPrefix("/admin", admin()))\n}',
      'func admin() http.Handler {\n\tr := http.NewServeMux()\n\tr.HandleFunc("/users", show)\n}',
    ].join("\n"),
  });
  expect(summary(routes)).toEqual({ "main.go": "/item×3000 /admin" });
});
