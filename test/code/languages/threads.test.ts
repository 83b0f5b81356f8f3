import { expect, test } from "vitest";
import { cli } from "../../support/cli.ts";
import { folder } from "../../support/folders.ts";
import { measureAt } from "./measuring.ts";

test("the built program parses in threads, with its own grammars, and agrees with the sources", async () => {
  const chain = Array.from({ length: 320 }, (_, at) => [`m${at}.py`, `import m${at + 1}`]);
  const root = folder({
    ...Object.fromEntries(chain),
    "A.kt": "class A : B",
    "B.java": "interface B {}",
    "a.tsx": 'import "./b";',
    "b.js": "",
  });
  const { scan } = await cli({ cwd: root, spawned: true }).json(["scan", "--edges"]);
  expect(scan.graph.edges).toHaveLength(321);
  expect(scan.graph.edges).toEqual((await measureAt(root)).edges);
});
