import { expect, test } from "vitest";
import { json, lines, many, scanOf } from "./scanning.ts";

const CODE = "export const one = 1;\n";

async function entryPoints(files) {
  const found = (await scanOf(files)).graph?.entry_points.items ?? [];
  return Object.fromEntries(found.map(({ path, kind }) => [path, kind]));
}

test.each([
  [
    "build output, traced back to its source",
    {
      "package.json": json({
        bin: { x: "./dist/cli.js" },
        exports: { ".": { import: "./dist/esm/index.js" } },
      }),
      "src/cli.ts": CODE,
      "src/index.ts": CODE,
    },
    { "src/cli.ts": "program", "src/index.ts": "library" },
  ],
  [
    "the source of the build output that a launcher loads",
    {
      "package.json": json({ bin: { a: "bin/a.js", b: "bin/b", c: "dist/c.js" } }),
      "bin/a.js": 'import { run } from "../dist/cli/index.js";\nrun();',
      "bin/b": '#!/usr/bin/env node\nrequire(path.join(__dirname, "..", "lib", "b.js"));',
      "dist/c.js": CODE,
      "src/cli/index.ts": CODE,
      "src/b.ts": CODE,
      "src/c.ts": CODE,
    },
    {
      "src/cli/index.ts": "program",
      "src/b.ts": "program",
      "src/c.ts": "program",
      "bin/a.js": "script",
      "bin/b": "script",
    },
  ],
  [
    "a gem's executables, listed or computed",
    {
      "a/a.gemspec":
        'Gem::Specification.new do |s|\n  s.executables = %w[\n    one two\n  ]\n  s.executables << "three"\nend',
      "b/b.gemspec":
        'Gem::Specification.new do |s|\n  s.bindir = "exe"\n  s.executables = s.files.grep(%r{^exe/})\nend',
      ...Object.fromEntries(
        ["a/bin/one", "a/bin/two", "a/bin/three", "a/bin/setup", "b/exe/four"].map((path) => [
          path,
          "#!/usr/bin/env ruby\nputs 1\n",
        ]),
      ),
    },
    {
      "a/bin/one": "program",
      "a/bin/two": "program",
      "a/bin/three": "program",
      "b/exe/four": "program",
      "a/bin/setup": "script",
    },
  ],
  [
    "the file named for a Swift target, at any depth",
    {
      "Package.swift":
        'let package = Package(name: "Till", targets: [.target(name: "Till", path: "Sources")])',
      "Sources/General/Till.swift": "public struct Till {}",
      "Sources/General/Coin.swift": "public struct Coin {}",
    },
    { "Sources/General/Till.swift": "library" },
  ],
  [
    "nothing in a test's fixtures",
    {
      "src/__fixtures__/app/package.json": json({ bin: "cli.js" }),
      "src/__fixtures__/app/cli.js": CODE,
      "fixtures/site/manage.py": "",
      "e2e-projects/api/main.go": "package main\nfunc main() {}",
      "plugin/testing/broken/main.go": "package main\nfunc main() {}",
      "src/shop.js": CODE,
    },
    {},
  ],
  [
    "a bundler's input, and a service that runs once",
    {
      "rollup.tracker.config.js": 'export default {\n  input: "frontend/track.js",\n};',
      "frontend/track.js": CODE,
      "deploy.service": "[Service]\nType=oneshot\nExecStart=/srv/shop/hook.py",
      "hook.py": "pass",
    },
    { "frontend/track.js": "ui", "hook.py": "script" },
  ],
  [
    "every input of a bundler, in a list, a table or a call",
    {
      "public/vite.config.js":
        'export default { build: { rollupOptions: { input: [\n"./public/a.ts",\n"./public/dark.ts"] } } };',
      "dev/esbuild.js": 'const entryPoints = {\n  "shop": join(__dirname, "../assets/b.js"),\n};',
      "webpack.config.js": 'Encore.addEntry("shop", "./assets/c.js");',
      "public/a.ts": CODE,
      "public/dark.ts": 'import "./dark.css";',
      "assets/b.js": CODE,
      "assets/c.js": CODE,
      "shop.js": CODE,
    },
    { "public/a.ts": "ui", "public/dark.ts": "ui", "assets/b.js": "ui", "assets/c.js": "ui" },
  ],
  [
    "no input in a comment or in the next option, and a library's as a library",
    {
      "rollup.config.js":
        '// input: "old.js"\nexport default { input: "a.js", external: ["./b.js"] };',
      "kit/vite.config.js": 'export default { build: { lib: { entry: "kit.js" } } };',
      ...Object.fromEntries(["old.js", "a.js", "b.js", "kit/kit.js"].map((path) => [path, CODE])),
    },
    { "a.js": "program", "kit/kit.js": "library" },
  ],
  [
    "a short worker that imports the web application",
    {
      Procfile: "web: gunicorn app:app\nworker: python worker.py",
      "app.py": "app = 1",
      "worker.py": "from app import app",
    },
    { "app.py": "server", "worker.py": "server" },
  ],
  [
    "a framework's console, a container's wrapper and an old front controller as no servers",
    {
      "composer.json": json({ require: { "symfony/framework-bundle": "7" } }),
      Dockerfile: 'FROM php\nENTRYPOINT ["/boot.sh"]\nCMD ["php", "bin/console", "server:run"]',
      "boot.sh": 'exec "$@"',
      "bin/console": "#!/usr/bin/env php\n<?php run();",
      "web/index.php": "<?php serve();",
      "web/app.php": "<?php require __DIR__ . '/index.php';",
    },
    {
      "web/index.php": "server",
      "bin/console": "program",
      "web/app.php": "script",
      "boot.sh": "script",
    },
  ],
  [
    "a private package's main as a library only if the package is imported",
    {
      "app/package.json": json({ name: "app", bin: "cli.js" }),
      "app/cli.js": 'import "kit/part.js";',
      "kit/package.json": json({ name: "kit", private: true, main: "index.js" }),
      "kit/index.js": CODE,
      "kit/part.js": CODE,
      "spec-writer/package.json": json({
        private: true,
        main: "index.js",
        scripts: { generate: "node index.js" },
      }),
      "desk/package.json": json({ private: true, main: "window.js" }),
      "desk/window.js": CODE,
      "sdk/package.json": json({ private: true, main: "index.ts", types: "index.ts" }),
      "sdk/index.ts": CODE,
      "spec-writer/index.js": CODE,
    },
    {
      "app/cli.js": "program",
      "kit/index.js": "library",
      "spec-writer/index.js": "script",
      "desk/window.js": "program",
      "sdk/index.ts": "library",
    },
  ],
  [
    "a page's script",
    {
      "web/index.html": '<script type="module" src="/src/main.tsx"></script>',
      "web/src/main.tsx": CODE,
    },
    { "web/src/main.tsx": "ui" },
  ],
  [
    "a Python script and package",
    {
      "pyproject.toml": '[project]\nname = "My-Shop"\nscripts = {shop = "my_shop.cli:run"}',
      "src/my_shop/__init__.py": "",
      "src/my_shop/cli.py": "def run(): pass",
    },
    { "src/my_shop/cli.py": "program", "src/my_shop/__init__.py": "library" },
  ],
  [
    "a container's command",
    {
      "docker/Dockerfile": 'FROM node\nCMD ["node", "/app/server/boot.js"]',
      "server/boot.js": CODE,
    },
    { "server/boot.js": "server" },
  ],
  [
    "a Procfile's module",
    { Procfile: "web: uvicorn shop.web:app --port $PORT", "shop/web.py": "app = 1" },
    { "shop/web.py": "server" },
  ],
  [
    "a main class",
    { "build.gradle": 'mainClass = "com.acme.AppKt"', "src/main/kotlin/com/acme/App.kt": "" },
    { "src/main/kotlin/com/acme/App.kt": "program" },
  ],
  [
    "a main function",
    { "go.mod": "module x", "cmd/api/api.go": "package main\n\nfunc main() {}\n" },
    { "cmd/api/api.go": "program" },
  ],
  [
    "a framework's routes, only where it is declared",
    {
      "web/package.json": json({ dependencies: { next: "15" } }),
      "web/app/layout.tsx": CODE,
      "web/app/(shop)/[id]/page.tsx": CODE,
      "app/page.tsx": CODE,
    },
    { "web/app/layout.tsx": "ui", "web/app/(shop)/[id]/page.tsx": "route" },
  ],
  [
    "chores as scripts, and no example",
    {
      "scripts/gen/main.go": "package main\nfunc main() {}",
      "shop/shop.go": "package shop",
      "examples/a/main.go": "package main\nfunc main() {}",
    },
    { "scripts/gen/main.go": "script" },
  ],
  [
    "nothing for a file that is not there",
    { "package.json": json({ main: "../../gone.js" }), "a.js": CODE },
    {},
  ],
])("finds %s", async (_, files, expected) => {
  expect(await entryPoints(files)).toEqual(expected);
});

test("says what an entry point reaches, and who uses each load-bearing file", async () => {
  const { graph } = await scanOf({
    "package.json": json({ bin: "main.js" }),
    "main.js": 'import "./cart.js";\nimport "./db.js";',
    "cart.js": 'import "./db.js";',
    "db.js": CODE,
    "unused.js": CODE,
    "db.test.js": 'import "./db.js";',
    "js_tests/db.js": 'import "../db.js";',
  });
  expect(graph?.entry_points.items).toEqual([
    { path: "main.js", kind: "program", why: "bin in package.json", reaches: 2 },
  ]);
  expect(graph).toMatchObject({ files: 4, reached: 3 });
  expect(graph?.load_bearing[0]).toEqual({
    path: "db.js",
    fan_in: 2,
    fan_out: 0,
    reached: true,
    consumers: { items: ["cart.js", "main.js"], cut: 0 },
  });
});

test("what leads to most of the routes is a server", async () => {
  const routes = (call) => lines(12, (at) => `${call}("/shelf${at}", show)`);
  const main = "package main\n\nfunc main() {\n";
  expect(
    await entryPoints({
      "go.mod": "module shop",
      "cmd/shop/main.go": `${main}serve()\n}`,
      "cmd/shop/routes.go": `package main\nimport "net/http"\nfunc serve() {\n${routes("http.HandleFunc")}}`,
      "cmd/stock/main.go": `${main}}`,
    }),
  ).toMatchObject({ "cmd/shop/main.go": "server", "cmd/stock/main.go": "program" });
  expect(
    await entryPoints({
      "package.json": json({ dependencies: { next: "15", hono: "4" } }),
      "api.ts": `import { Hono } from "hono";\nexport const app = new Hono();\n${routes("app.get")}`,
      "app/api/[[...all]]/route.ts": 'import { app } from "../../../api.ts";',
      "app/page.tsx": 'import { app } from "../api.ts";',
    }),
  ).toMatchObject({ "app/api/[[...all]]/route.ts": "server", "app/page.tsx": "route" });
});

test("of binaries that share the routes' package, only the one named for it is a server", async () => {
  const main = 'package main\nimport "shop/app"\nfunc main() { app.Run() }';
  const routes = lines(12, (at) => `http.HandleFunc("/shelf${at}", show)`);
  expect(
    await entryPoints({
      "go.mod": "module shop",
      "app/app.go": `package app\nimport "net/http"\nfunc Run() {\n${routes}}`,
      "cmd/server/main.go": main,
      "cmd/migrate/main.go": main,
    }),
  ).toMatchObject({ "cmd/server/main.go": "server", "cmd/migrate/main.go": "program" });
});

test("an import that is used only as a type loads nothing, and a loader's folder is loaded", async () => {
  const { graph } = await scanOf({
    "package.json": json({ bin: "main.ts" }),
    "main.ts": [
      'import { Dialog } from "./Dialog.ts";',
      'import { Cart } from "./cart.ts";',
      "const cart: Cart = new Cart(found as Dialog);",
      'require.context("lazy-loader!./parts", true);',
    ].join("\n"),
    "Dialog.ts": 'import "./db.ts";',
    "db.ts": CODE,
    "cart.ts": CODE,
    "parts/one.ts": CODE,
  });
  expect(graph).toMatchObject({ entry_points: { items: [{ reaches: 2 }] }, edge_count: 4 });
});

test("a type that a decorated class is injected with is loaded", async () => {
  const { graph } = await scanOf({
    "package.json": json({ bin: "main.ts" }),
    "main.ts":
      'import { Till } from "./till.ts";\n@Component()\nclass A { constructor(t: Till) {} }',
    "till.ts": CODE,
  });
  expect(graph?.entry_points.items).toMatchObject([{ reaches: 1 }]);
});

test("a client does not reach the server whose types it imports", async () => {
  const { graph } = await scanOf({
    "package.json": json({ bin: "client.ts" }),
    "client.ts": [
      'import type { Api } from "./server.ts";',
      'import type { Row } from "./table.ts";',
      'import { print } from "./table.ts";',
    ].join("\n"),
    "server.ts": 'import "./db.ts";',
    "db.ts": CODE,
    "table.ts": CODE,
  });
  expect(graph).toMatchObject({ entry_points: { items: [{ reaches: 1 }] }, edge_count: 3 });
});

test("a bundler's first input comes before a larger one", async () => {
  const { graph } = await scanOf({
    "webpack.config.js": 'export default { entry: ["./assets/page.js", "./assets/editor.js"] };',
    "assets/page.js": CODE,
    "assets/editor.js": 'import "./toolbar.js";',
    "assets/toolbar.js": CODE,
  });
  expect(graph?.entry_points.items.map(({ path }) => path)).toEqual([
    "assets/page.js",
    "assets/editor.js",
  ]);
});

test("neither a thin index file nor a favourite of the examples is load-bearing", async () => {
  const { graph } = await scanOf({
    ...many(11, (at) => [`src/part${at}.js`, `import "./index.js";\n${CODE}`]),
    ...many(5, (at) => [`examples/use${at}.js`, 'import "../src/demo.js";']),
    "src/app.js": Array.from({ length: 11 }, (_, at) => `import "./part${at}.js";`).join("\n"),
    "src/demo.js": CODE,
    "src/index.js": CODE,
  });
  expect(graph?.load_bearing.map(({ path }) => /part/.test(path))).toEqual(Array(10).fill(true));
});

test("the files behind a thin index file share its load", async () => {
  const { graph } = await scanOf({
    ...many(4, (at) => [`page${at}.js`, 'import "./common/index.js";']),
    "common/index.js": 'export * from "./dates.js";\nexport * from "./generated/api.js";',
    "common/dates.js": CODE,
    "common/generated/api.js": CODE,
  });
  expect(graph?.load_bearing).toMatchObject([
    { path: "common/dates.js", fan_in: 1, fan_in_through_index: 4 },
  ]);
});

test("finds a bundle's root that no manifest names", async () => {
  const parts = many(6, (at) => [`js/part${at}.js`, CODE]);
  const imports = Object.keys(parts).map((path) => `import "../${path}";`);
  expect(await entryPoints({ ...parts, "js/app.js": imports.join("\n") })).toEqual({
    "js/app.js": "program",
  });
});

test("examples are where it starts only if there is nothing but examples", async () => {
  const demo = { "demo/main.go": "package main\nfunc main() {}\n" };
  expect(await entryPoints({ ...demo, "cache/cache.go": "package cache\n" })).toEqual({});
  expect(await entryPoints(demo)).toEqual({ "demo/main.go": "program" });
});

test("a Go program among internal packages is a chore", async () => {
  const main = "package main\nfunc main() {}\n";
  expect(
    await entryPoints({ "internal/cmd/shop/main.go": main, "internal/tags/data/main.go": main }),
  ).toEqual({ "internal/cmd/shop/main.go": "program", "internal/tags/data/main.go": "script" });
});
