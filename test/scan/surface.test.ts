import { expect, test } from "vitest";
import { overviewOf } from "../../src/scan/overview/overview.ts";
import { folder } from "../support/folders.ts";
import { json, scanner, scanOf, summary } from "./scanning.ts";

test("finds the routes that each framework declares, and none that a client calls", async () => {
  const { routes } = await scanOf({
    "hono/api/index.ts":
      'import { Hono } from "hono";\nimport tags from "./routes/tags";\nimport lists from "./routes/lists";\nconst app = new Hono()\n  .route("/tags", tags)\n  .route("/lists", lists);',
    "hono/api/routes/tags.ts":
      'import { Hono } from "hono";\nconst app = new Hono()\n  .get("/", list)\n  // .get("/gone", gone)\n  .patch(\n    "/:id",\n    edit,\n  );',
    "hono/api/routes/lists.ts": 'import { Hono } from "hono";\nnew Hono().get("/:id/items", get);',
    "rpc/cart.ts":
      "export const cart = router({\n  add: authedProcedure.mutation(add),\n  list: publicProcedure.query(list),\n});\ninterface Entry {\n  procedure: AnyProcedure;\n}\nlog({\n  type: procedure.type,\n});",
    "next/app/(shop)/api/orders/[id]/route.ts":
      "export async function GET() {}\nexport async function DELETE() {}",
    "gin/router.go":
      'package gin\nfunc f() {\n\tv1 := r.Group("/v1")\n\tusers := v1.Group("/users")\n\tusers.GET("", list)\n\tusers.POST("/:id/ban", ban)\n\tmux.HandleFunc("GET /health", ok)\n}',
    "fast/items.py":
      'router = APIRouter(prefix="/items")\n\n@router.get("/{id}")\ndef one(): pass\n',
    "dj/urls.py": 'urlpatterns = [\n    path("tags/<int:id>", tag),\n    re_path(r"^$", root),\n]',
    "config/routes.rb":
      'Rails.application.routes.draw do\n  namespace :mod do\n    resources :notes\n    get "log" => "log#index"\n  end\n  resources :stories\nend',
    "routes/web.php":
      "<?php\nRoute::prefix('admin')->group(function () {\n    Route::get('users', [U::class, 'list']);\n});\nRoute::post('/login', [L::class, 'in']);",
    "jvm/FeedREST.java":
      '@Path("/rest/feed")\npublic class FeedREST {\n  @GET\n  @Path("/all")\n  void all() {}\n}',
    "axum/router.rs": 'fn f() {\n    Router::new()\n        .route("/sync", get(sync));\n}',

    "client/calls.ts":
      'const add = (body) =>\n  api.post("/calls", body).then((res) => res.data);\naxios.get("/calls", {});',
    "client/Remote.java": 'public interface Remote {\n  @GetMapping("/remote")\n  void get();\n}',
    "examples/app.js": 'const app = express();\napp.get("/example", show);',
  });
  expect(summary(routes)).toEqual({
    "hono/api/routes/tags.ts": "/tags×2",
    "hono/api/routes/lists.ts": "/lists",
    "rpc/cart.ts": "cart×2",
    "next/app/(shop)/api/orders/[id]/route.ts": "/api/orders×2",
    "gin/router.go": "/v1/users×2 /health",
    "fast/items.py": "…/items",
    "dj/urls.py": "…/tags",
    "config/routes.rb": "/mod×2 /stories",
    "routes/web.php": "/admin /login",
    "jvm/FeedREST.java": "/rest/feed",
    "axum/router.rs": "/sync",
  });
  expect(routes?.items.find(({ path }) => path === "gin/router.go")?.names.items[1]).toEqual({
    name: "/health",
    path: "gin/router.go",
    line: 7,
    count: 1,
  });
});

test("counts a subcommand for its command, and leaves out the program and what it hides", async () => {
  const { cli_commands } = await scanOf({
    "node/main.ts": [
      'import { Command } from "commander";',
      'const program = new Command().name("shop");',
      'const orders = program\n  .command("orders");',
      'orders.command("list");',
      'const jobs = new Command().name("jobs");\norders.addCommand(jobs);',
      'program.command("init [path]");',
      'program\n  .command("hook")\n  .summary("Hooks")\n  .command("before");',
      'program.command("secret", { hidden: true });',
    ].join("\n"),
    "go/root.go":
      'package main\nvar rootCmd = &cobra.Command{\n\tUse: "shop",\n}\nvar userCmd = &cobra.Command{\n\tUse: "user",\n}\nvar banCmd = &cobra.Command{\n\tUse: "ban NAME",\n}\nfunc init() { userCmd.AddCommand(banCmd) }',
    "py/tool.py":
      'import click\n@click.group()\ndef cli(): pass\n@cli.group()\ndef db(): pass\n@db.command("reset")\ndef reset_db(): pass\n@cli.command()\n@click.option("--x")\ndef sync_all(x): pass',
    "rs/command/mod.rs":
      "#[derive(Subcommand)]\npub enum Cmd {\n    History(history::Cmd),\n    #[command(flatten)]\n    Sync(sync::Cmd),\n    #[command(hide = true)]\n    Debug,\n    DefaultConfig,\n}\n",
    "rs/command/history.rs": "#[derive(Subcommand)]\npub enum Cmd {\n    List,\n}\n",
    "rs/command/sync.rs": "#[derive(Subcommand)]\npub enum Cmd {\n    Login,\n}\n",
    "shop/management/commands/backup.py": "class Command(BaseCommand): pass",
    "php/Clear.php":
      "<?php\nclass Clear extends Command {\n  protected $signature = 'shop:clear {id}';\n}",
  });
  expect(summary(cli_commands)).toEqual({
    "node/main.ts": "orders×3 hook×2 init",
    "go/root.go": "user×2",
    "py/tool.py": "db×2 sync-all",
    "rs/command/mod.rs": "history×2 default-config",
    "rs/command/sync.rs": "login",
    "shop/management/commands/backup.py": "backup",
    "php/Clear.php": "shop:clear",
  });
});

test("puts a subcommand under its command, whichever function or file adds it", async () => {
  const cobra = (head, use, more = "") => `${head} &cobra.Command{\n\t\tUse: "${use}",${more}\n\t}`;
  const { cli_commands } = await scanOf({
    "cmd/token.go": [
      "package main",
      `func newToken() *cobra.Command {\n${cobra("\tcmd :=", "token")}`,
      "\tcmd.AddCommand(newList(), newDebug())\n}",
      `func newDebug() *cobra.Command {\n${cobra("\treturn", "debug", "\n\t\tHidden: true,")}\n}`,
    ].join("\n"),
    "cmd/list.go": `package main\nfunc newList() *cobra.Command {\n${cobra("\treturn", "list")}\n}`,
    "cmd/main.go": `package main\nfunc main() {\n${cobra("\tc :=", "shop")}\n\tc.AddCommand(newToken())\n\tflag.Bool("verbose", false, "")\n}`,
    "typer/main.py": 'import typer\napp.add_typer(users.app, name="users")',
    "typer/users.py":
      'import typer\napp.add_typer(keys_app, name="keys")\n@app.command()\ndef ban(): pass\n@keys_app.command()\ndef revoke(): pass',
    "node/auth.ts":
      'import { Command } from "commander";\nclass Auth extends Command {\n  constructor() {\n    super("auth");\n    this.command("login");\n    this.addCommand(new Keys());\n  }\n}',
    "node/keys.ts":
      'import { Command } from "commander";\nexport class Keys extends Command {\n  constructor() {\n    super("keys");\n  }\n}',
    "py/cli.py":
      'jobs = commands.add_parser("jobs")\nactions = jobs.add_subparsers()\nactions.add_parser("retry")',
  });
  expect(summary(cli_commands)).toEqual({
    "cmd/token.go": "token×2",
    "py/cli.py": "jobs×2",
    "typer/users.py": "users×2",
    "node/auth.ts": "auth×2",
    "node/keys.ts": "auth",
  });
});

test("names a command as its program does", async () => {
  const { cli_commands } = await scanOf({
    "tool.py": [
      "import click",
      '@cli.command(help="Sync", name="pull")\ndef a(): pass',
      '@cli.command(\n    "push",\n)\ndef b(): pass',
      "@cli.command(NAME)\ndef computed(): pass",
      "@cli.command(\n    hidden=True,\n)\ndef debug(): pass",
    ].join("\n"),
    "shop/management/commands/list_routes.py": "class Command(BaseCommand): pass",
    "Seed.php":
      "<?php\nclass Seed extends Command {\n  function a() {\n    $this\n      ->setName('seed');\n    $user\n      ->setName('admin');\n  }\n}",
  });
  expect(summary(cli_commands)).toEqual({
    "tool.py": "pull push",
    "shop/management/commands/list_routes.py": "list_routes",
    "Seed.php": "seed",
  });
});

test("lists a table once for all databases, and none that a comment or a message names", async () => {
  const create = (...names) =>
    names.map((name) => `run(\`CREATE TABLE ${name} (id int)\`);\n`).join("");
  const { data_model } = await scanOf({
    "db/mysql/schema.js": create("memo", "user"),
    "db/sqlite/schema.js": create("memo", "user", "memo_search"),
    "db/audit/schema.js": `${create("user")}run(\`\n-- CREATE TABLE old (id int)\n\`);\nfail("cannot create table logs (disk full)");`,
  });
  expect(summary(data_model)).toEqual({
    "db/": "memo user memo_search",
    "db/audit/schema.js": "user",
  });
});

test("lists the flags of a program that has no commands", async () => {
  const scan = await scanOf({
    "cli.go":
      'package main\nfunc main() {\n\tflag.BoolVar(&migrate, "migrate", false, "")\n\tflag.BoolVar(&migrate, "m", false, "")\n\tfile := flag.String("config-file", "", "")\n}',
    "sync.py": 'parser = argparse.ArgumentParser()\nparser.add_argument("-n", "--dry-run")',
  });
  expect(overviewOf(scan).sections.find(({ title }) => title === "Command line")?.rows).toEqual([
    ["cli.go:3", "2 flags", "-migrate, -config-file"],
    ["sync.py:2", "1 flag", "--dry-run"],
  ]);
});

test("finds each ORM's models, the most used first, without their bases or migrations", async () => {
  const { data_model } = await scanOf({
    "db/schema.ts":
      'export const logs = pgTable("log", { user: ref(users) });\nexport const users = pgTable("user", {});',
    "prisma/schema.prisma": "model Site {\n}\n// model Gone {\n",
    "dj/models.py":
      "class Stamped(models.Model): pass\nclass Tag(Stamped): pass\nclass Search(BaseModel): pass",
    "sa/rows.py": 'class Recipe(Base):\n    """Doc."""\n\n    __tablename__ = "recipes"\n',
    "app/models/application_record.rb": "class ApplicationRecord < ActiveRecord::Base\nend",
    "app/models/story.rb": "class Story < ApplicationRecord\n  # A note.\n  has_many :votes\nend",
    "db/old_migrations/2020_tags.rb": "class Old < ApplicationRecord\nend",
    "php/Entity.php": "<?php\nnamespace App;\nabstract class Entity extends Model {}",
    "php/Page.php": "<?php\nnamespace App;\nclass Page extends Entity implements Seen {}",
    "jvm/Feed.java": '@Entity\n@Table(name = "FEEDS")\npublic class Feed {}',
    "go/gist.go": 'package db\ntype Gist struct {\n\tID uint `gorm:"primaryKey"`\n}\n',
    "migrations/1_start.py": 'run("CREATE TABLE repeated (id int)")',
  });
  expect(summary(data_model)).toEqual({
    "db/schema.ts": "users logs",
    "prisma/schema.prisma": "Site",
    "dj/models.py": "Tag",
    "sa/rows.py": "Recipe",
    "app/models/story.rb": "Story",
    "php/Page.php": "Page",
    "jvm/Feed.java": "Feed",
    "go/gist.go": "Gist",
  });
});

test("with no ORM, shows the tables that the migrations leave, and the SQL that it could not read", async () => {
  const scan = await scanOf({
    "package.json": json({ name: "shop" }),
    "database/migrations.js": [
      "run(`CREATE TABLE feeds (id int)`);",
      "run(`CREATE TABLE IF NOT EXISTS tokens (id int)`);",
      "run(`DROP TABLE tokens; create table entries_new (id int)`);",
      "run(`ALTER TABLE entries_new RENAME TO entries`);",
    ].join("\n"),
    "import/other-tool.js": "const theirs = `CREATE TABLE foreign_history (id int)`;",
    "dump.sql": "CREATE TABLE unseen (id int);",
  });
  expect(overviewOf(scan).sections.find(({ title }) => title === "Data model")).toMatchObject({
    rows: [["database/migrations.js:1", "2 entities", "feeds, entries"]],
    note: expect.stringContaining("1 SQL file may declare tables"),
  });
});

test("follows lists of drops, renames and temporary tables, and skips what undoes a migration", async () => {
  const repo = folder({
    "migrations/1.sql": ["a", "b", "c", "d", "e", "kept"]
      .map((name) => `CREATE TABLE ${name} (id int);`)
      .join("\n"),
    "migrations/2.sql": [
      'DROP TABLE IF EXISTS a, public."b" CASCADE;',
      "RENAME TABLE c TO c2, d TO d2;",
      'ALTER TABLE ONLY public.e RENAME TO "e2";',
      "ALTER TABLE kept RENAME COLUMN id TO key;",
      "CREATE TEMP TABLE kept (id int); DROP TABLE kept;",
      "CREATE TEMPORARY TABLE scratch (id int);",
      "CREATE TABLE copied AS SELECT 1;",
    ].join("\n"),
    "migrations/3.down.sql": "DROP TABLE kept;",
    "migrations/U4__undo.sql": "DROP TABLE kept;",
    "migrations/5.sql":
      "-- +goose Down\nDROP TABLE kept;\n-- +goose Up\nCREATE TABLE late (id int);",
    "migrations/6.go": "package m\nfunc downSix(tx *sql.Tx) {\n\ttx.Exec(`DROP TABLE kept`)\n}",
    "migrations/8.php":
      "<?php\nfunction version_2($db) {\n  $db->exec('ALTER TABLE first RENAME TO second');\n}\nfunction version_1($db) {\n  $db->exec('CREATE TABLE first (id int)');\n}",
    "migrations/7.js":
      'exports.up = (db) => db.schema.createTable("old", f).renameTable("old", "built");\nexports.down = (db) => db.schema.dropTable("built");',
  });
  const { scan } = await scanner(repo, { allow: ["*.sql"] })();
  expect(summary(scan.data_model)["migrations/"].split(" ").toSorted()).toEqual(
    "built c2 copied d2 e2 kept late second".split(" "),
  );
});

test("where migrations are not read, shows the tables that the code bears out", async () => {
  const { data_model } = await scanOf({
    "migrations/1.js": "run(`CREATE TABLE feeds (id int); CREATE TABLE dropped_later (id int)`);",
    "migrations/2.sql":
      "DROP TABLE dropped_later; CREATE TABLE history (id int); CREATE TABLE unseen (id int);",
    "src/store.rs":
      'fn save() {\n    query("insert or ignore into history(id) values (1)");\n    query("select * from feeds");\n}',
  });
  expect(summary(data_model)).toEqual({ "migrations/1.js": "feeds", "src/store.rs": "history" });
  expect(data_model?.unread_sql).toBe(1);
});

test("leaves out schemas that are somebody else's", async () => {
  const rpc = "service S {\n  rpc Get(A) returns (B);\n}";
  const scan = await scanOf({
    ".gitattributes": "theirs/** linguist-vendored\nmade/** linguist-generated",
    "theirs/a.proto": rpc,
    "theirs/schema.prisma": "model Theirs {\n}",
    "theirs/schema.sql": "CREATE TABLE theirs (id int);",
    "made/schema.prisma": "model Made {\n}",
    "third_party/b.proto": rpc,
    "proto/operations.proto": `package google.longrunning;\n${rpc}`,
    "proto/cart.proto": `syntax = "proto3";\npackage shop;\n${rpc}`,
  });
  expect([summary(scan.routes), scan.data_model]).toEqual([
    { "proto/cart.proto": "cart" },
    undefined,
  ]);
});

test("shows none of the three where nothing is declared", async () => {
  const scan = await scanOf({ "a.js": 'export const a = cache.get("/tmp", 1);' });
  expect([scan.data_model, scan.routes, scan.cli_commands]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a route gets no other package's prefix, and one that is computed is marked", async () => {
  const { routes } = await scanOf({
    "site/settings.py": 'ROOT_URLCONF = "site.urls"',
    "site/urls.py":
      'urlpatterns = [\n    path("settings/", include("dbsettings.urls")),\n    path("", include("shop.urls")),\n]',
    "shop/urls.py":
      'from rest_framework import routers\nrouter = RouterWithExtras()\nrouter.register(r"orders", Orders)\nurlpatterns = [\n    path("api/", include(router.urls)),\n]',
    "src/main.rs":
      'fn main() {\n    rocket::build()\n        .mount([base, "/api"].concat(), vault::routes());\n}',
    "src/vault.rs": 'use rocket::Route;\n#[get("/ciphers")]\nfn all() {}',
  });
  expect(summary(routes)).toMatchObject({
    "shop/urls.py": "/api/orders",
    "src/vault.rs": "…/ciphers",
  });
});

test("models in subfolders are listed with those above them, and spacing hides no table", async () => {
  const { data_model } = await scanOf({
    "app/models/rule.rb": "class Rule < ApplicationRecord\nend\n",
    "app/models/rule/action.rb": "class Action < ApplicationRecord\nend\n",
    "src/schema.rs": "table! {\n    requests  (id) {\n    }\n}\n",
  });
  expect(data_model?.items.map(({ path, count }) => [path, count])).toEqual([
    ["app/models/", 2],
    ["src/schema.rs", 1],
  ]);
});

test("tells a Django model by its fields, unless it is abstract", async () => {
  const field = "    name = models.CharField()\n";
  const { data_model } = await scanOf({
    "models.py": `class Tag(TagBase):\n${field}\nclass Named(Other):\n${field}\n    class Meta:\n        abstract = True\n\nclass Form(forms.Form):\n    name = forms.CharField()\n`,
  });
  expect(summary(data_model)).toEqual({ "models.py": "Tag" });
});

test("finds the tables that Alembic's migrations leave", async () => {
  const { data_model } = await scanOf({
    "main.py": "x = 1\n",
    "db/migrations/a.py":
      'def upgrade():\n    op.create_table(\n        "users",\n    )\n\ndef downgrade():\n    op.drop_table("users")\n',
  });
  expect(summary(data_model)).toEqual({ "db/migrations/a.py": "users" });
});

test("runs Alembic's migrations by their revisions, whatever their names", async () => {
  const steps = [
    ["f9e1", "None", 'op.create_table("carts")'],
    ["c3d4", '"f9e1"', 'op.add_column("carts", total)'],
    ["d7a0", "'f9e1'", 'op.create_table("drafts")'],
    ["b5b5", '(\n    "c3d4",\n    "d7a0",\n)', "pass"],
    ["1a2b", '"b5b5"', 'op.drop_table("drafts")\n    op.rename_table("carts", "orders")'],
  ].map(([id, parents, upgrade]) => [
    `alembic/versions/${id}_step.py`,
    `revision: str = "${id}"\ndown_revision: str | None = ${parents}\n\ndef upgrade():\n    ${upgrade}\n`,
  ]);
  const { data_model } = await scanOf({ "main.py": "x = 1\n", ...Object.fromEntries(steps) });
  expect(summary(data_model)).toEqual({ "alembic/versions/1a2b_step.py": "orders" });
});
