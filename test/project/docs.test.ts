import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ROWS } from "../../scripts/layers.js";

const at = (path) => new URL(`../../${path}`, import.meta.url);
const read = (path) => readFileSync(at(path), "utf8");
const found = (text, pattern) =>
  Array.from<string[], string>(text.matchAll(pattern), ([, it]) => it);

/** The parts that each numbered item names, under the heading of a folder. */
function documentedLayers(folder) {
  const section = read("docs/architecture.md")
    .split(/^#+ /m)
    .find((text) => text.startsWith(`\`src/${folder}\``));
  const items = section.split(/^\d+\. /m).slice(1);
  return items.map((item) => found(item.split("\n\n")[0], /`([\w-]+(?:\/|\.ts))`/g));
}

test.each(Object.entries(ROWS))(
  "the architecture page has the layers of src/%s",
  (folder, rows) => {
    expect(documentedLayers(folder)).toEqual(rows.map(({ parts }) => parts));
  },
);

test("every file of ours that a page names exists", () => {
  const pages = [...readdirSync(at("")), ...readdirSync(at("docs")).map((name) => `docs/${name}`)];
  const named = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) => found(read(page), /`((?:src|test|web|bench|scripts)\/[\w./-]+)`/g))
    // One such as src/lib.rs is an example from another repository.
    .filter((path) => !/^src\/[\w.]+$/.test(path));

  expect(named.length).toBeGreaterThan(20);
  expect(named.filter((path) => !existsSync(at(path)))).toEqual([]);
});

test("the package ships every page that the README links to", () => {
  const { files } = JSON.parse(read("package.json"));
  const linked = found(read("README.md"), /\]\((?!\w+:)([^)#/]+)/g);

  expect(linked).toContain("PRIVACY.md");
  expect(linked.filter((name) => !files.includes(name))).toEqual([]);
});
