import { expect, test } from "vitest";
import { overviewOf } from "../../src/scan/overview/overview.ts";
import { cli } from "../support/cli.ts";
import { folder } from "../support/folders.ts";
import { json, lines, many, scanOf } from "./scanning.ts";

const CODE = "export const one = 1;\n";

async function sectionOf(files, title, options = {}) {
  return overviewOf(await scanOf(files), options).sections.find((each) => each.title === title);
}

const MONOREPO = {
  ...many(12, (at) => [
    `apps/app${at}/package.json`,
    json({ name: `app${at}`, bin: "main.js", scripts: { test: "vitest", dev: "vite" } }),
  ]),
  ...many(12, (at) => [
    `apps/app${at}/main.js`,
    `import "lib${at}";\nimport "../app${(at + 1) % 12}/main.js";\nuse(process.env.SHOP_${at});\n`,
  ]),
  ...many(3, (at) => [`apps/app0/part${at}/a.js`, lines(10, (line) => `let a${line};`)]),
};

test("the terminal's overview is abridged, unless --all is given", async () => {
  const { run } = cli({ cwd: folder(MONOREPO) });
  const [brief, whole] = [(await run(["scan"])).stdout, (await run(["scan", "--all"])).stdout];
  expect(brief.split("\n").length).toBeLessThan(40);
  expect(brief).toMatch(
    /In brief\n +Commands .*\n +Most imported +lib0.*\n +Variables seen +SHOP_0/,
  );
  expect(whole).toMatch(/Commands\n.*vite[^]*Environment variables seen\n.*SHOP_9/);
});

test("a monorepo's modules are its packages", async () => {
  expect((await scanOf(MONOREPO)).graph?.modules.items[0]).toMatchObject({
    path: "apps/app0",
    files: 4,
  });
});

test("what it rests on is cut to each language's files that are no utilities", async () => {
  const used = ["utils", "icons", "cart", "stock", "price"];
  const files = {
    ...many(5, (at) => [`${used[at]}.js`, CODE]),
    ...many(5, (at) => [`page${at}.js`, lines(at + 1, (each) => `import "./${used[each]}.js";`)]),
    "orders.py": "a = 1\n",
    "serve.py": "import orders\n",
  };
  const { rows } = await sectionOf(files, "What it rests on", { abridged: true });
  expect(rows.map(([path]) => path)).toEqual(["cart.js", "stock.js", "orders.py"]);
});

test("deployment names each image of a Dockerfile, and no example's or template's", async () => {
  const image = (name) => `FROM node AS ${name}\nCMD ["node", "${name}.js"]\n`;
  const files = {
    "a.js": CODE,
    Dockerfile: image("web") + image("worker"),
    "examples/Dockerfile": image("demo"),
    "templates/new/Dockerfile": image("yours"),
    "docker/Dockerfile.j2": image("{{ name }}"),
  };
  expect((await sectionOf(files, "CI and deployment")).rows).toEqual([
    ["Dockerfile", "Docker", "web, worker"],
  ]);
});

test("its variables are the product's, and not a request's, a script's or the system's", async () => {
  const files = {
    "web.rb": 'env["REQUEST_METHOD"]\nenv["HTTP_USER_AGENT"]\nENV["HTTP_TIMEOUT"]\nENV["HOME"]\n',
    "scripts/release.rb": 'ENV["RELEASE_CHANNEL"]\n',
  };
  expect((await sectionOf(files, "Environment variables seen")).note).toBe(
    "HTTP_TIMEOUT and 2 more",
  );
});

test("a Flutter app starts in Dart, and not in its native hosts", async () => {
  const { graph, commands } = await scanOf({
    "pubspec.yaml": "name: shop\ndependencies:\n  flutter:\n    sdk: flutter\n",
    "lib/main.dart": "void main() {}\n",
    "linux/main.cc": "int main() { return 0; }\n",
    "linux/CMakeLists.txt": "project(runner)\n",
  });
  expect(graph?.entry_points.items.map(({ path }) => path)).toEqual(["lib/main.dart"]);
  expect(commands?.items.map(({ source }) => source)).toEqual(["pubspec.yaml"]);
});

test("an Elixir library that starts processes is still a library", async () => {
  const { graph } = await scanOf({
    "mix.exs": "defmodule Till.MixProject do\n  def project, do: [app: :till]\nend\n",
    "lib/till.ex": "defmodule Till do\n  use Application\nend\n",
  });
  expect(graph?.entry_points.items).toMatchObject([{ path: "lib/till.ex", kind: "library" }]);
});

test("a Django project starts at the one urls.py that includes the others", async () => {
  const starts = await sectionOf(
    {
      "requirements.txt": "django\n",
      "shop/urls.py":
        'from django.urls import include, path\nurlpatterns = [path("blog/", include("blog.urls"))]\n',
      "blog/__init__.py": "",
      "blog/urls.py": 'urlpatterns = [path("new", new)]\n',
    },
    "Where it starts",
  );
  // Nor is its reach shown, which is only what the framework does not load.
  expect(starts?.rows).toEqual([["shop/urls.py", "server", "", "Django's root URLs"]]);
});

test("a rig for browser tests is no part of the product", async () => {
  const { graph } = await scanOf({
    "Cargo.toml": '[package]\nname = "vault"\n',
    "src/main.rs": "fn main() {}\n",
    "src/store.rs": "pub fn get() {}\n",
    "playwright/package.json": json({ devDependencies: { "@playwright/test": "1" } }),
    "playwright/idp/Dockerfile": 'FROM alpine\nCMD ["./setup.sh"]\n',
    "playwright/idp/setup.sh": "#!/bin/sh\nserve\n",
  });
  expect(graph?.entry_points.items.map(({ path }) => path)).toEqual(["src/main.rs"]);
});

test("a Rails application's commands are not only those of its linter", async () => {
  const commands = await sectionOf(
    {
      Gemfile: 'gem "rails"\n',
      "config.ru": "run Rails.application\n",
      "bin/rails": "#!/usr/bin/env ruby\n",
      ".rspec": "--color\n",
      "package.json": json({ scripts: { "lint:fix": "biome lint --write" } }),
    },
    "Commands",
  );
  expect(commands?.rows.map(([run]) => run)).toEqual([
    "bin/rails server",
    "bundle exec rspec",
    "npm run lint:fix",
  ]);
});

test("a variable for tests comes last, though a deployment sets it", async () => {
  const { env_vars } = await scanOf({
    "app.js": "use(process.env.TEST_DB, process.env.SITE_ADDRESS);\n",
    "compose.yml": "services:\n  app:\n    environment: [TEST_DB]\n",
  });
  expect(env_vars?.items.map(({ name }) => name)).toEqual(["SITE_ADDRESS", "TEST_DB"]);
});

test("the images of a Dockerfile are those built on a base that runs, and not the base", async () => {
  const stages = ["base AS deps", "base AS web", "base AS jobs", "web AS test"];
  const Dockerfile = `FROM node AS base\nCMD ["serve"]\nFROM ${stages.join("\nFROM ")}\n`;
  const { rows } = await sectionOf({ Dockerfile }, "CI and deployment");
  expect(rows).toEqual([["Dockerfile", "Docker", "web, jobs"]]);
});

test("in brief, it names every system that deploys it, and Django's commands", async () => {
  const { rows } = await sectionOf(
    {
      ...many(5, (at) => [`part${at}/Dockerfile`, "FROM python\nEXPOSE 80"]),
      "shop.service": "[Service]\nExecStart=/usr/bin/shop",
      "manage.py": "from django.core import management",
      "blog/manage.py": "from flask_script import Manager",
    },
    "In brief",
    { abridged: true },
  );
  expect(Object.fromEntries(rows)).toMatchObject({
    Commands: "python manage.py runserver, python manage.py test, python manage.py migrate",
    "CI, deployment": "Docker, systemd",
  });
});

test("many bundles don't crowd out the command line", async () => {
  const bundles = many(8, (at) => [`assets/page${at}.js`, CODE]);
  const { rows, note } = await sectionOf(
    {
      ...bundles,
      "webpack.config.js": `export default { entry: ${JSON.stringify(Object.keys(bundles))} };`,
      "package.json": json({ bin: "cli.js" }),
      "cli.js": CODE,
    },
    "Where it starts",
    { abridged: true },
  );
  expect([rows.at(-1)[0], note]).toEqual(["cli.js", "And 3 more."]);
});

test("a module's row says when it imports more than are named", async () => {
  const parts = many(4, (at) => [`part${at}/a.js`, CODE]);
  const imports = Object.keys(parts).map((path) => `import "../${path}";`);
  const { rows } = await sectionOf({ ...parts, "app/a.js": imports.join("\n") }, "Main modules");
  expect(rows[0]).toEqual(["app/", "4 lines", "uses part0, part1, part2, …"]);
});

test("it says that vendored code is left out, and nothing of a test's encoding", async () => {
  const { note } = await sectionOf(
    {
      ".gitattributes": "web/** linguist-vendored\n",
      "web/page.js": CODE,
      "testdata/latin1.xml": Buffer.from("<a>caf\xe9</a>", "latin1"),
      "shop.js": CODE,
    },
    "Not seen",
  );
  expect(note).toBe("Left out as vendored, by path, licence or .gitattributes: 1 file.");
});

test("generated code is said to be left out, and a lockfile is no code", async () => {
  const { note } = await sectionOf(
    {
      "api/client.js": `// Code generated by openapi. DO NOT EDIT.\n${CODE}`,
      "api/shop_pb2.py": "x = 1\n",
      "yarn.lock": "# yarn lockfile v1\n",
      "shop.js": CODE,
    },
    "Not seen",
  );
  expect(note).toBe("Left out as generated code: 2 files.");
});

test("a folder too small to be a module is not called the root", async () => {
  const { rows } = await sectionOf(
    {
      ...many(7, (at) => [`part${at}/a.js`, lines(900, (line) => `let a${line};`)]),
      "part0/b.js": 'import "../tiny/a.js";',
      "tiny/a.js": CODE,
    },
    "Main modules",
    { abridged: true },
  );
  expect(rows[0]).toEqual(["part0/", "901 lines", "uses other code"]);
});
