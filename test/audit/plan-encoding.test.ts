import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, verify } from "../../src/library.ts";
import { folder, repository } from "../support/folders.ts";

test.each([audit, verify])("a plan that is not UTF-8 is read with a notice: %o", async (run) => {
  const path = join(folder(), "plan.md");
  writeFileSync(path, "- Ändere `a.js`.\n", "latin1");
  const notices: string[] = [];
  await run(
    { path },
    {
      repo: repository({ "a.js": "start();\n" }),
      env: { GROUNDPLAN_HOME: folder() },
      onProgress: ({ message }) => notices.push(message),
    },
  );
  expect(notices).toContainEqual(expect.stringContaining("plan.md is not UTF-8"));
});
