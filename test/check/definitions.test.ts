import { expect, test } from "vitest";
import { previewCheck } from "../../src/library.ts";
import { lines, shop } from "./shop.ts";

const steps = (indent) => lines(15, (at) => `${indent}step(${at});`);
const body = (indent, middle = "") =>
  [steps(indent), `${indent}watermark(page);`, steps(indent), middle, steps(indent)].join("\n");

test.each([
  ["a.py", `@cached\ndef flatten(\n    page,\n):\n${body("    ", "# old(page)")}`],
  ["a.go", `// Flatten draws.\nfunc Flatten(page Page) {\n${body("\t", "retry:")}\n}`],
  ["a.php", `function flatten(\n    $page\n)\n{\n${body("    ")}\n}`],
  ["a.c", `static int flatten(int page)\n{\n${body("    ", "#ifdef FAST")}\n}`],
  ["a.rb", `def flatten(page)\n${body("  ", "rescue Error")}\nend`],
])("the model is shown a whole definition in %s, and not the rest", async (path, definition) => {
  const rest = lines(5000, (at) => `other(${at});`);
  const { options } = shop({ [path]: `${rest}\n\n${definition}\n\n${rest}\n` });
  const { requests } = await previewCheck("watermark", options);
  expect(requests[1].prompt.replaceAll(/^\d+\| /gm, "")).toContain(
    `…\n${definition.replaceAll("\n\n", "\n")}\n…`,
  );
});
