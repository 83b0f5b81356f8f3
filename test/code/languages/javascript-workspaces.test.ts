import { expect, test } from "vitest";
import { importing, measure } from "./measuring.ts";

test.each(["config/web.json", "shared/strict"])(
  "a tsconfig extends %s by the name of its workspace package",
  async (shared) => {
    const [home, name] = shared.split("/");
    const { arrows, outside } = await measure({
      [`${home}/package.json`]: '{ "name": "@shop/shared" }',
      [`${shared.replace(".json", "")}.json`]:
        '{ "compilerOptions": { "paths": { "tools/*": ["${configDir}/kit/*"] } } }',
      "web/tsconfig.json": `{ "extends": "@shop/shared/${name}" }`,
      "web/main.ts": importing("tools/saw"),
      "web/kit/saw.ts": "",
    });
    expect({ arrows, outside }).toEqual({ arrows: ["web/main.ts > web/kit/saw.ts"], outside: [] });
  },
);

const BUILDS = [
  [
    "vite.config.js",
    `export default { build: { lib: { entry: resolve(__dirname, "kit/saw.js") } } }`,
  ],
  ["rollup.config.js", `export default { input: "kit/saw.js", output: { file: "dist/all.js" } }`],
  ["webpack.config.js", `module.exports = { entry: { other: "./no.js", all: "./kit/saw.js" } }`],
  ["tsup.config.ts", `export default { entry: { all: "no.js", cut: "kit/saw.js" } }`, "/cut"],
];

test("a workspace package's bundle stands for the entry that it is built from", async () => {
  const exports = { ".": "./dist/all.js", "./cut": "./dist/cut.js" };
  const { arrows, unresolved } = await measure({
    "main.js": importing(...BUILDS.map(([, , subpath = ""], at) => `p${at}${subpath}`), "p0/cut"),
    ...Object.fromEntries(
      BUILDS.flatMap(([name, text], at) => [
        [`p${at}/package.json`, JSON.stringify({ name: `p${at}`, exports })],
        [`p${at}/${name}`, text],
        [`p${at}/kit/saw.js`, ""],
        [`p${at}/no.js`, ""],
      ]),
    ),
  });
  expect(arrows).toEqual(BUILDS.map((_, at) => `main.js > p${at}/kit/saw.js`));
  expect(unresolved).toEqual([{ from: "main.js", specifier: "p0/cut" }]);
});
