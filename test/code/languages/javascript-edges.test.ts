import { expect, test } from "vitest";
import { measure } from "./measuring.ts";

test("follows every form of import, and none in comments or strings", async () => {
  const targets = ["a.ts", "b/index.tsx", "c.js", "d.mts", "e.d.ts", "f.ts", "G.svelte"];
  const { arrows, outside, unresolved } = await measure({
    "main.ts": `import a from "./a.js"; export * from "./b"; const c = require("./c");
      await import(/* chunk */ "./d.mjs"); type E = import("./e").E; import f = require("./f");
      import G from "./G.svelte?raw"; import "./look.css"; import "./gone"; import "./main.test";
      import fs from "node:fs"; import "path"; import "@scope/kit/deep"; import "virtual:pwa";
      // import "./unused";
      const text = "require('./unused')"; import("./unused" + text);`,
    ...Object.fromEntries([...targets, "unused.ts", "look.css"].map((path) => [path, ""])),
    "main.test.ts": 'import "./main";',
  });
  expect(arrows).toEqual(targets.map((path) => `main.ts > ${path}`).toSorted());
  expect(outside).toEqual(["@scope/kit"]);
  expect(unresolved).toEqual([{ from: "main.ts", specifier: "./gone" }]);
});

test("aliases come from the nearest tsconfig and all that it extends", async () => {
  const { arrows, unresolved } = await measure({
    "configs/package.json": '{ "name": "@own/configs" }',
    "configs/tsconfig.base.json": `{ // comment
      "extends": "../app/tsconfig.json",
      "compilerOptions": { "paths": { "@lib/*": ["../none/*", "../lib/*"], "@lib/ui/*": ["../ui/*"], } } }`,
    "app/tsconfig.json": '{ "extends": ["@own/configs/tsconfig.base.json"] }',
    "app/main.ts": 'import "@lib/a"; import "@lib/ui/b"; import "@lib/gone";',
    "lib/a.ts": "",
    "ui/b.ts": "",
    "web/tsconfig.json": '{ "references": [{ "path": "./tsconfig.app.json" }] }',
    "web/tsconfig.app.json": '{ "compilerOptions": { "baseUrl": "src" } }',
    "web/src/pages/Home.vue": '<script>import "store";</script>',
    "web/src/store.ts": "",
  });
  expect(arrows).toEqual([
    "app/main.ts > lib/a.ts",
    "app/main.ts > ui/b.ts",
    "web/src/pages/Home.vue > web/src/store.ts",
  ]);
  expect(unresolved).toEqual([{ from: "app/main.ts", specifier: "@lib/gone" }]);
});

test("workspace packages lead to their sources, built or not", async () => {
  const { arrows, outside } = await measure({
    "core/package.json": JSON.stringify({
      name: "@own/core",
      exports: { ".": { import: { types: "./dist/entry.d.ts" } }, "./tools/*": "./src/kit/*.ts" },
    }),
    "core/src/entry.ts": "",
    "core/src/kit/saw.ts": "",
    "app/package.json": JSON.stringify({ imports: { "#db": { node: "./db.js" } } }),
    "app/main.js":
      'import "@own/core"; import "@own/core/tools/saw"; import "#db"; import "$lib/x"; import "@/y";',
    "app/db.js": "",
    "app/src/lib/x.js": "",
    "app/src/y.js": "",
  });
  expect(arrows.map((arrow) => arrow.replace("app/main.js > ", ""))).toEqual([
    "app/db.js",
    "app/src/lib/x.js",
    "app/src/y.js",
    "core/src/entry.ts",
    "core/src/kit/saw.ts",
  ]);
  expect(outside).toEqual([]);
});

test("manifests that don't parse leave relative imports working", async () => {
  const { arrows } = await measure({
    "package.json": "[".repeat(50_000),
    "tsconfig.json": '{ "extends": 3, "compilerOptions": { "paths": { "x": 1 }, "baseUrl": [',
    "a.ts": 'import "./b"; import "x"; import "constructor";',
    "b.ts": "",
  });
  expect(arrows).toEqual(["a.ts > b.ts"]);
});

test("a triple-slash reference leads to its file, if the build does not make it", async () => {
  const { arrows, outside, unresolved } = await measure({
    "main.ts": ['path="globals.d.ts"', 'path="./.made/types.d.ts"', 'types="vite/client"']
      .map((what) => `/// <reference ${what} />`)
      .join("\n"),
    "globals.d.ts": "",
  });
  expect(arrows).toEqual(["main.ts > globals.d.ts"]);
  expect({ outside, unresolved }).toEqual({ outside: [], unresolved: [] });
});
