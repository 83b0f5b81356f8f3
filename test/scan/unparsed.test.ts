import { expect, test } from "vitest";
import { scanAsMarkdown } from "../../src/scan/overview/markdown.ts";
import { cli } from "../support/cli.ts";
import { folder } from "../support/folders.ts";
import { lines, many, scanner, scanOf } from "./scanning.ts";

const SCRIPT = "#!/usr/bin/env bash\nusage() {\n  echo hello\n}\n";

test.each([
  [
    "a script with no extension",
    { fetch: SCRIPT, gradlew: SCRIPT, LICENSE: "MIT" },
    { fetch: "program" },
  ],
  [
    "a command with subcommands",
    { "libexec/pen": SCRIPT, ...many(3, (at) => [`libexec/pen-${at}`, SCRIPT]) },
    { "libexec/pen": "program", ...many(3, (at) => [`libexec/pen-${at}`, "script"]) },
  ],
  [
    "Swift's @main",
    { "App/Shop.swift": "@main\nstruct Shop {}\n" },
    { "App/Shop.swift": "program" },
  ],
  [
    "a Swift package",
    {
      "Package.swift": '[.target(name: "Shop", path: "Source")]',
      "Source/Shop.swift": "struct Shop {}\n",
    },
    { "Source/Shop.swift": "library" },
  ],
  [
    "a Mix library",
    { "mix.exs": "[app: :shop]", "lib/shop.ex": "defmodule Shop do\nend\n" },
    { "lib/shop.ex": "library" },
  ],
  [
    "a Dart package",
    { "pubspec.yaml": "name: shop\n", "lib/shop.dart": "class Shop {}\n" },
    { "lib/shop.dart": "library" },
  ],
  [
    "the launcher activity, in a package named samples",
    {
      "app/src/main/AndroidManifest.xml":
        '<activity android:name=".Home"><category android:name="android.intent.category.LAUNCHER"/>',
      "app/src/main/java/org/acme/samples/Home.java": "package org.acme.samples;\nclass Home {}\n",
    },
    { "app/src/main/java/org/acme/samples/Home.java": "ui" },
  ],
])("finds where it starts in %s", async (_, files, expected) => {
  const { graph, inventory } = await scanOf(files);
  const found = graph?.entry_points.items.map(({ path, kind }) => [path, kind]) ?? [];
  expect(Object.fromEntries(found)).toEqual(expected);
  expect(inventory?.is_software).toBe(true);
});

test("code with no parser gives its signatures and variables, and says that it has no edges", async () => {
  const result = await scanner(
    folder({
      "lib/shop.lua":
        'function open(door)\n  os.getenv("SHOP_KEY")\nend\nlocal function lock()\nend\n',
    }),
  )();
  const { signatures, env_vars } = result.scan;
  expect(signatures?.items[0]?.definitions.items).toEqual([
    { line: 1, signature: "function open(door)" },
  ]);
  expect(env_vars?.items.map(({ name }) => name)).toEqual(["SHOP_KEY"]);
  expect(scanAsMarkdown(result)).toContain("Imports are not followed in Lua");
});

test("so does a small part of the code, and a list of the edges", async () => {
  const { run } = cli({
    cwd: folder({ "app.py": "run()\n".repeat(100), "Page.razor": "<Counter />\n".repeat(5) }),
  });
  expect((await run(["scan"])).stdout).toContain("Imports are not followed in Razor");
  expect((await run(["scan", "--edges"])).stderr).toContain("not followed in Razor");
});

test.each([
  ["mix.exs", '{:plug, "~> 1.0"},\n{:credo, "1.7", only: :dev}', { plug: "~> 1.0" }],
  [
    "Package.swift",
    '.package(url: "https://example.com/a/log.git", from: "1.2.0")',
    { log: "1.2.0" },
  ],
  [
    "Podfile",
    "target 'Shop' do\n  pod 'Alamofire', '~> 5.0'\n  target 'ShopTests' do\n    pod 'Quick'\n  end\nend\n",
    { Alamofire: "~> 5.0" },
  ],
  ["pubspec.yaml", "dependencies:\n  http: ^1.0.0\n", { http: "^1.0.0" }],
  [
    "a.cabal",
    "library\n  build-depends:\n    base >= 4,\n    text\n  other: x\n",
    { base: ">= 4", text: "" },
  ],
  [
    "DESCRIPTION",
    "Package: a\nImports:\n    cli,\n    glue (>= 1.6)\n",
    { cli: "", glue: ">= 1.6" },
  ],
])("reads what %s depends on", async (name, text, runtime) => {
  expect((await scanOf({ [name]: text })).dependencies?.items[0]?.runtime).toEqual(runtime);
});

test("variables are found behind a helper, a tag and a table, but not in any table", async () => {
  const table = (prefix) =>
    `package a\nvar options = map[string]option{\n${lines(3, (at) => `\t"${prefix}_${at}": {},`)}}\n`;
  const { env_vars } = await scanOf({
    "config/options.go": table("SHOP"),
    "config/parse.go": "package a\nfunc parse() { read(os.Environ()) }\n",
    "status/codes.go": table("CODE"),
    "tags.go": 'package a\ntype C struct { Port int `yaml:"port" env:"PORT"` }\n',
    "a.js": 'envOr("HOST", 1);\nsetEnv("WRITTEN", 1);\nenvelope("LETTER");\n// envOr("OLD")\n',
  });
  expect(env_vars?.items.map(({ name }) => name).toSorted()).toEqual([
    "HOST",
    "PORT",
    "SHOP_0",
    "SHOP_1",
    "SHOP_2",
  ]);
});

test("a long table of routes reaches the evidence as its routes", async () => {
  const route = (at) =>
    `router.get(\n  "/page${at}",\n${"  checkTheSessionOfTheUser,\n".repeat(20)});`;
  const { scan, evidence } = await scanner(
    folder({
      "routes.js": lines(30, route),
      "client.js": lines(30, (at) => `axios.get("/page${at}", options);`),
    }),
  )({ evidence: true });
  expect(scan.graph?.entry_points.items).toMatchObject([{ path: "routes.js", kind: "route" }]);
  expect(evidence.text).toContain('| "/page29",');
});
