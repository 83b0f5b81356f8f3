import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EXPORT } from "../check/shop.ts";
import { CHANGED_LINE, EDIT, workshop } from "../studio/coding/workshop.ts";
import {
  accessibilityProblems,
  fill,
  PHONE,
  press,
  see,
  sharedBrowser,
} from "../support/browser.ts";
import { write } from "../support/folders.ts";

const visit = sharedBrowser();
const MARKUP = "<img src=//example.com/a.png>";

test("a package is dispatched, watched, delivered and marked as done", async () => {
  const { address, at, pack, agent, owner, connection } = await workshop("sqlite", {
    script: `echo "Reading ${MARKUP}"; await go; ${EDIT}; echo "${MARKUP}" > notes.html`,
    connect: { allow_writing: false },
  });
  const page = await visit(`${address}${at}${pack}`, { as: "Olive" });
  await see(page, "Ready to be built");
  await press(page, "Dispatch");
  await see(page, `Reading ${MARKUP}`);
  expect(await accessibilityProblems(page)).toEqual([]);

  write(agent.desk, { go: "" });
  await see(page, "No test was added.");
  await see(page, CHANGED_LINE);
  const downloading = page.waitForEvent("download");
  await press(page, "Download the patch");
  expect(readFileSync(await (await downloading).path(), "utf8")).toContain(`+${CHANGED_LINE}`);

  await owner.patch(connection, { allow_writing: true });
  await page.reload();
  await press(page, "Push it");
  await see(page, "Pull request #1");
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityProblems(page)).toEqual([]);
  }
  await press(page, "Mark done");
  await see(page, "Reopen");
});

test("with no agent, the prompt is there to copy, and a branch is handed back, on a phone", async () => {
  const env = { GROUNDPLAN_AGENT_COMMAND: "" };
  const { address, at, pack, repo } = await workshop("sqlite", { env });
  repo.push({ "src/export.ts": EXPORT.replace('"white"', '"transparent"') }, { branch: "mine" });
  const page = await visit(`${address}${at}${pack}`, { as: "Olive", ...PHONE });
  await press(page, "Dispatch");
  await see(page, "> Flip the constant");
  expect(await accessibilityProblems(page)).toEqual([]);

  await fill(page, { Branch: "mine" });
  await press(page, "Check the branch");
  await see(page, "Criteria: 1 of 1 met");
  await see(page, CHANGED_LINE);
  expect(await accessibilityProblems(page)).toEqual([]);
});
