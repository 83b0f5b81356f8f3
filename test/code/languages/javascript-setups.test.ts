import { expect, test } from "vitest";
import { importing, measure } from "./measuring.ts";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

/** Each case is a package of one folder. Its file `main.js` must lead to `kit/saw.js`, and nowhere else. */
const CONFIGS = [
  [
    "vite.config.ts",
    `export default { resolve: { alias: { "@x": fileURLToPath(new URL("./kit", import.meta.url)) } } }`,
  ],
  [
    "vite.config.js",
    `export default { resolve: { alias: [{ find: /^@x\\/(.*)/, replacement: path.resolve(__dirname, "kit/$1") }] } }`,
  ],
  [
    "vite.config.mjs",
    'const root = process.cwd()\nconst alias: Record<string, string> = { "@x/": `${root}/kit/` }\nexport default { resolve: { alias } }',
  ],
  [
    "astro.config.mjs",
    `export default { vite: { resolve: { alias: { ...shared, "@x": "/kit" } } } }`,
  ],
  [
    "webpack/base.js",
    `function at(dir) { return path.join(__dirname, "..", dir) }\nmodule.exports = { resolve: { alias: { "@x": at("kit") } } }`,
  ],
  [
    "config/webpack/common.js",
    `const PATHS = { other: "no", kit: path.resolve("kit") };\nmodule.exports = { resolve: { alias: { "@x": PATHS.kit } } }`,
  ],
  [
    "vue.config.js",
    `module.exports = { chainWebpack(config) { config.resolve.alias\n.set("@y", resolve("no"))\n.set("@x", resolve("kit")) } }`,
  ],
  [
    "next.config.js",
    `module.exports = { webpack(config) { config.resolve.alias["@x"] = path.join(__dirname, "kit"); return config } }`,
  ],
  ["next.config.mjs", `export default { turbopack: { resolveAlias: { "@x/*": "./kit/*" } } }`],
  ["gatsby-node.js", `Object.assign(config.resolve.alias, { "@x": isCi ? "./none" : "./kit" })`],
  [
    "rollup.config.js",
    `export default { plugins: [alias({ entries: [{ find: "@x", replacement: "./kit" }] })] }`,
  ],
  ["svelte.config.js", `export default { kit: { alias: { $x: "kit" } } }`, "$x/saw"],
  ["svelte.config.js", `export default { kit: { files: { lib: "kit" } } }`, "$lib/saw"],
  ["nuxt.config.ts", `export default defineNuxtConfig({ srcDir: "kit/" })`, "~/saw"],
  [".babelrc", `{ "plugins": [["module-resolver", { "alias": { "^@x/(.+)": "./kit/\\\\1" } }]] }`],
  [
    "babel.config.js",
    `module.exports = { plugins: [["module-resolver", { root: ["./kit"] }]] }`,
    "saw",
  ],
  [
    "babel.config.js",
    `module.exports = { plugins: [["root-import", { rootPathPrefix: "%/", rootPathSuffix: "kit" }]] }`,
    "%/saw",
  ],
  [
    "webpack.config.js",
    `module.exports = { resolve: { modules: [path.resolve("kit"), "node_modules"] } }`,
    "saw",
  ],
  [
    "webpack.config.js",
    `module.exports = { resolve: { alias: { tool$: "./kit/saw.js" } } }`,
    "tool",
  ],
  [
    "jest.config.js",
    `module.exports = { moduleNameMapper: { "^@(x|y)/(.*)$": "<rootDir>/kit/$2" } }`,
  ],
  [
    "metro.config.js",
    `module.exports = { resolver: { extraNodeModules: { "@x": __dirname + "/kit" } } }`,
  ],
  ["aliases.js", `module.exports = { "@x": "./kit" }`],
  ["webpack.config.js", `module.exports = { resolve: { alias: compute() } }`, "@kit/saw"],
  ["package.json", `{ "_moduleAliases": { "@x": "kit" } }`],
  ["package.json", `{ "dependencies": { "tools": "file:./kit" } }`, "tools/saw"],
  [
    "deno.jsonc",
    `{ "imports": { "@x/": "./none/" }, "scopes": { "./main.js": { "@x/": "./kit/" } } }`,
    "@x/saw.js",
  ],
  [
    "index.html",
    `<script type="importmap">{ "imports": { "tool": "/kit/saw.js" } }</script>`,
    "tool",
  ],
  ["config/importmap.rb", `pin_all_from "kit", under: "tools"`, "tools/saw"],
  ["importmap.php", `<?php return ['tool' => [ 'path' => './kit/saw.js' ]];`, "tool"],
  ["importmap.php", `<?php return ['tool'=>['path'=>'./kit/saw.js']];`, "tool"],
  ["tsconfig.json", `{ "compilerOptions": { "rootDirs": [".", "kit"] } }`, "./saw"],
  ["tsconfig.base.json", `{ "compilerOptions": { "paths": { "@x/*": ["kit/*"] } } }`],
  ["config-overrides.js", `override(addWebpackAlias({ ["@x"]: path.resolve("kit") }))`],
  [".umirc.ts", `export default { alias: { "@x": "/kit" } }`],
  [".swcrc", `{ "jsc": { "paths": { "@x/*": ["kit/*"] } } }`],
  [
    "vite.config.js",
    `export default { root: "kit", resolve: { alias: { tool: "/saw" } } }`,
    "tool",
  ],
  ["nuxt.config.ts", `export default { alias: { "@x": "~~/kit" } }`],
  ["package.json", `{ "alias": { "@x/*": "./kit/$1" } }`],
  [
    "package.json",
    `{ "jest": { "rootDir": "kit", "moduleNameMapper": { "^@x/(.*)": "<rootDir>/$1" } } }`,
  ],
  ["package.json", `{ "scripts": { "start": "NODE_PATH=kit node main" } }`, "saw"],
  ["package.json", "{}", "bundle-text:./kit/saw.js"],
  ["config/importmap.rb", `pin_all_from Rails.root.join("kit"), under: "tools"`, "tools/saw"],
  [
    "views/layout.njk",
    `<script type="importmap">{ "imports": { "tool": "{% static 'kit/saw.js' %}" } }</script>`,
    "tool",
  ],
  ["tsconfig.json", '{ "compilerOptions": { "baseUrl": "${configDir}/kit" } }', "saw"],
  [
    "tsconfig.json",
    `{ "compilerOptions": { "outDir": ".out", "rootDir": "kit" } }`,
    "./.out/saw.js",
  ],
  [
    "tsconfig.json",
    `{ "compilerOptions": { "outDir": "dist" }, "include": ["kit"] }`,
    "./dist/saw",
  ],
];

test("aliases are read from each tool's config, and hold for its package alone", async () => {
  const { arrows, outside, unresolved } = await measure(
    Object.fromEntries(
      CONFIGS.flatMap(([name, text, specifier = "@x/saw"], at) => [
        [`p${at}/package.json`, "{}"],
        [`p${at}/${name}`, text],
        [`p${at}/main.js`, importing(specifier)],
        [`p${at}/kit/saw.js`, ""],
      ]),
    ),
  );
  expect(arrows.toSorted()).toEqual(
    CONFIGS.map((_, at) => `p${at}/main.js > p${at}/kit/saw.js`).toSorted(),
  );
  expect({ outside, unresolved }).toEqual({ outside: [], unresolved: [] });
});

test("a package stays outside when an alias renames it or a test swaps it", async () => {
  const { arrows, outside, unresolved } = await measure({
    "package.json":
      '{ "dependencies": { "http-kit": "1", "redis": "1", "kit-tests": "workspace:*" } }',
    "vite.config.js": `export default { resolve: { alias: { view: "tiny-view/compat", "@far": paths.far,
      // "@old": "./src",
      } } }`,
    "jest.config.js": `module.exports = { moduleNameMapper: { "^http-kit$": "<rootDir>/src/fake.js", "^(a+)+$": "x" } }`,
    "src/main.js": importing(
      "http-kit",
      "view",
      "kit-tests",
      "redis/client",
      "@far/away",
      "@old/fake",
      `${"a".repeat(60)}.b`,
    ),
    ...empty("src/fake.js", "src/redis/client.js"),
  });
  expect(arrows).toEqual([]);
  expect(outside).toEqual(["@old/fake", `${"a".repeat(60)}.b`, "http-kit", "redis", "tiny-view"]);
  expect(unresolved).toEqual([{ from: "src/main.js", specifier: "@far/away" }]);
});

test("Deno: a map in a file of any name, workspace members, and registries", async () => {
  const { arrows, outside } = await measure({
    "deno.json": '{ "importMap": "./names.json", "workspace": ["./till"] }',
    "names.json": '{ "imports": { "paint": "npm:chalk@5", "web/": "https://example.com/web/" } }',
    "main.ts": importing("paint", "web/mod.ts", "@shop/till", "jsr:@std/path@^1/join"),
    "till/deno.json": '{ "name": "@shop/till", "exports": "./mod.ts" }',
    "till/mod.ts": "",
  });
  expect(arrows).toEqual(["main.ts > till/mod.ts"]);
  expect(outside).toEqual(["@std/path", "chalk"]);
});

test("of several referenced configs, the one that includes a file decides", async () => {
  const config = (side) =>
    JSON.stringify({
      include: [`../${side}/**/*`],
      compilerOptions: { paths: { "@own/*": [`../${side}/*`] } },
    });
  const { arrows } = await measure({
    "tsconfig.json": '{ "files": [], "references": [{ "path": "./setup/all.json" }] }',
    "setup/all.json": '{ "references": [{ "path": "./node.json" }, { "path": "./web.json" }] }',
    "setup/node.json": config("node"),
    "setup/web.json": config("web"),
    "node/main.ts": importing("@own/log"),
    "web/main.ts": importing("@own/log"),
    ...empty("node/log.ts", "web/log.ts"),
  });
  expect(arrows).toEqual(["node/main.ts > node/log.ts", "web/main.ts > web/log.ts"]);
});

test("an import leads to its file for every platform, and a #name to a package", async () => {
  const targets = [
    "Map/index.web.js",
    "Pay.android.tsx",
    "Pay.ios.tsx",
    "c#/a.js",
    "db-node.js",
    "db.js",
    "fs-web.js",
    "fs.js",
    "till/index.js",
  ];
  const { arrows, outside, unresolved } = await measure({
    "package.json": JSON.stringify({
      browser: { "./fs.js": "./fs-web.js" },
      imports: {
        "#db": { node: "./db-node.js", default: "./db.js" },
        "#till": "till",
        "#pad": "padder",
        "#os": "node:os",
      },
    }),
    "till/package.json": '{ "name": "till" }',
    "main.js": importing(
      "./Pay",
      "./Map",
      "./fs",
      "#db",
      "#till",
      "#pad",
      "#os",
      "raw!./c#/a.js#top",
      "./$types",
    ),
    ...empty(...targets),
  });
  expect(arrows).toEqual(targets.map((path) => `main.js > ${path}`));
  expect({ outside, unresolved }).toEqual({ outside: ["padder"], unresolved: [] });
});

test("files that are loaded by URL, by glob or by a computed name", async () => {
  const targets = [
    "public/sw.js",
    "src/(site)/deep/a.vue",
    "src/child.js",
    "src/jobs/a.job.js",
    "src/steps/one.ts",
    "src/store/cart.js",
    "src/sum.ts",
  ];
  const { arrows, outside, unresolved } = await measure({
    "src/main.ts": `new Worker(new URL("sum.js", import.meta.url)); new URL("./store", import.meta.url);
      new URL("./other.js", location.href); new URL("./made-later.wasm", import.meta.url);
      navigator.serviceWorker.register("/sw.js"); fork(path.join(__dirname, "child.js"));
      import.meta.glob<Page>(["@/(site)/**/*.{vue,md}", "!**/draft.vue"]);
      require.context("./jobs", false, /\\.job\\.js$/);
      import(\`./steps/\${name}.ts\`); require("./store/" + name); import(name); require(path.resolve("settings")); import(\`./\${name}\`);`,
    ...empty(
      ...targets,
      "src/other.js",
      "src/(site)/draft.vue",
      "src/jobs/b.js",
      "src/jobs/old/c.job.js",
      "src/steps/two.js",
    ),
  });
  expect(arrows).toEqual(targets.map((path) => `src/main.ts > ${path}`));
  expect({ outside, unresolved }).toEqual({ outside: [], unresolved: [] });
});

test("Astro: front matter, scripts and their sources, but not the page's text", async () => {
  const { arrows, files, problems } = await measure({
    "src/Page.astro": `---\nimport Card from "./Card.astro";\nexport function getStaticPaths() {}\nif (!Card) return Astro.redirect("/");\n---
      <script type="application/ld+json" set:html={data} /><p>import "./prose";</p>
      <script>import "./menu";</script><script src="./clock.ts"></script>`,
    ...empty("src/Card.astro", "src/menu.ts", "src/clock.ts", "src/prose.ts"),
  });
  expect(arrows).toEqual(
    ["Card.astro", "clock.ts", "menu.ts"].map((to) => `src/Page.astro > src/${to}`),
  );
  expect(files[1].definitions).toMatchObject([{ name: "getStaticPaths", line: 3 }]);
  expect(problems).toEqual([]);
});

test("a config may take its aliases, or their paths, from another file", async () => {
  const { arrows, outside, unresolved } = await measure({
    "package.json": "{}",
    "vite.config.js": `import { alias } from "./tools/names.js"; export default { resolve: { alias } }`,
    "tools/names.js": `export const alias = { "@a": path.resolve(__dirname, "../one") }`,
    "webpack.config.js": `const paths = require("./places"); const { TOP } = require("./places");
      module.exports = { resolve: { alias: { "@b": paths.second, "@c": path.join(TOP, "low") } } }`,
    "places.js": `module.exports = { second: inApp("two") }; exports.TOP = path.join(__dirname, "three");`,
    "main.js": importing("@a/x", "@b/x", "@c/x"),
    ...empty("one/x.js", "two/x.js", "three/low/x.js"),
  });
  expect(arrows.filter((arrow) => arrow.startsWith("main"))).toEqual(
    ["one", "three/low", "two"].map((to) => `main.js > ${to}/x.js`),
  );
  expect({ outside, unresolved }).toEqual({ outside: [], unresolved: [] });
});

test("a catch-all path, a stand-in for a type of file and a namesake claim no package", async () => {
  const { arrows, outside, unresolved } = await measure({
    "package.json": '{ "dependencies": { "redis": "^4.1.0" } }',
    "tsconfig.json": '{ "compilerOptions": { "paths": { "*": ["types/*"] } } }',
    "jest.config.js": String.raw`module.exports = { moduleNameMapper: { "\\.svg$": "<rootDir>/blank.js" } }`,
    "apps/redis/package.json": '{ "name": "redis", "version": "1.0.0", "private": true }',
    "main.ts": importing("redis", "padder", "icons/cart.svg"),
    ...empty("blank.js", "apps/redis/index.js"),
  });
  expect({ arrows, outside, unresolved }).toEqual({
    arrows: [],
    outside: ["icons", "padder", "redis"],
    unresolved: [],
  });
});

test("built files stand for their sources, and Rails' pins for theirs", async () => {
  const { arrows, outside, unresolved } = await measure({
    "package.json": "{}",
    "bin/run.js": importing("../dist/cli/index.js", "../build/index.js"),
    "config/importmap.rb": 'pin "application"\npin "legacy"\npin "turbo", to: "turbo.min.js"',
    "app/javascript/user.js": importing("application", "legacy", "turbo"),
    ...empty(
      "index.js",
      "src/cli/index.ts",
      "app/javascript/application.js",
      "app/assets/javascripts/legacy.js.erb",
    ),
  });
  expect(arrows).toEqual([
    "app/javascript/user.js > app/javascript/application.js",
    "bin/run.js > src/cli/index.ts",
  ]);
  expect(outside).toEqual(["turbo"]);
  expect(unresolved).toEqual([{ from: "bin/run.js", specifier: "../build/index.js" }]);
});

test("a bundler's own platforms, pictures' densities, the browser field, and a glob's base", async () => {
  const targets = ["Menu.kiosk.ts", "Pay.web.ts", "pages/a.ts", "socket.js"];
  const { arrows, unresolved } = await measure({
    "package.json": '{ "browser": { "ws": "./socket.js" }, "dependencies": { "ws": "8" } }',
    "webpack.config.js": `module.exports = { resolve: { extensions: [".kiosk.ts", ".ts"] } }`,
    "main.ts": `${importing("./Menu", "./Pay.js", "./logo.png", "ws")}
      import.meta.glob("./[a-m]*.ts", { base: "./pages" });`,
    ...empty(...targets, "logo@2x.png", "b.ts", "pages/z.ts"),
  });
  expect(arrows).toEqual(targets.map((path) => `main.ts > ${path}`));
  expect(unresolved).toEqual([]);
});

test("Nuxt: components and names that a file uses without importing or binding them", async () => {
  const { arrows } = await measure({
    "shop/package.json": "{}",
    "shop/nuxt.config.ts": "",
    "shop/app/app.vue": `<script setup>import "~/tax"; import Badge from "kit"; const cart = useCart(); const round = 1; round;</script>
      <template><CartLine /><lazy-cart-total /><Badge #foot="{ close }">{{ close() }}</Badge><Total /><!-- <Old /> -->{{ money(1) }}</template>`,
    "shop/app/composables/cart.ts": "export function useCart() {}",
    "shop/app/utils/money.ts": "export const money = () => 1;",
    "shop/app/utils/round.ts": "export const round = () => 1; export function close() {}",
    "shop/app/Options.vue":
      "<script>export default { methods: { round() {} } };</script><template>{{ round() }}</template>",
    "shop/server/api/pay.ts": "charge(); useCart();",
    "shop/server/utils/bank.ts": "export function charge() {}",
    "other/Page.vue": "<template><CartLine /></template>",
    ...empty("shop/tax.ts", "shop/app/tax.ts"),
    ...empty(
      ...["cart/CartLine", "cart/Total.client", "Badge", "Old"].map(
        (name) => `shop/app/components/${name}.vue`,
      ),
    ),
  });
  expect(arrows).toEqual([
    ...[
      "components/cart/CartLine.vue",
      "components/cart/Total.client.vue",
      "composables/cart.ts",
      "tax.ts",
      "utils/money.ts",
    ].map((to) => `shop/app/app.vue > shop/app/${to}`),
    "shop/server/api/pay.ts > shop/server/utils/bank.ts",
  ]);
});

test("Symfony: a logical path is in assets, or belongs to a bundle", async () => {
  const { arrows, outside } = await measure({
    "importmap.php": `<?php return ['tool' => ['path' => 'kit/saw.js'],
      '@ux/loader' => ['path' => '@ux/loader/main.js']];`,
    "assets/app.js": importing("tool", "@ux/loader"),
    "assets/kit/saw.js": "",
  });
  expect(arrows).toEqual(["assets/app.js > assets/kit/saw.js"]);
  expect(outside).toEqual(["@ux/loader"]);
});
