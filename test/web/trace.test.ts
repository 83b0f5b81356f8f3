import { expect, test } from "vitest";
import { ENFORCE, ROLES, TRIED } from "../studio/roles.ts";
import { accessibilityProblems, PHONE, press, see, sharedBrowser } from "../support/browser.ts";
import { commit } from "../support/folders.ts";
import { shopStudio } from "./shop.ts";

const visit = sharedBrowser();

test("the panel warns of a revert, draws the layers, and traces a citation", async () => {
  const { intentPage, check, repo } = await shopStudio({ files: ROLES, title: ENFORCE });
  for (const [files, message] of TRIED) commit(repo, files, message);
  await check();
  const page = await visit(intentPage, { as: "Olive", ...PHONE });

  await see(page.locator("blockquote"), "It locked out <b>admins</b>.");
  await see(
    page.getByRole("listitem").filter({ hasText: /^Database/ }),
    "Nothing in what was read",
  );
  await page.getByRole("button", { name: /^Screens/ }).press("Enter");
  await see(page.getByRole("group", { name: "Code from templates/role.html" }), "<img");
  expect(await page.locator("img").count()).toBe(0);
  expect(await accessibilityProblems(page)).toEqual([]);

  await press(page, "Trace from src/sign-in.js:1");
  const dialog = page.getByRole("dialog");
  await press(dialog, "mustEnrol");
  await see(dialog.getByRole("listitem").filter({ hasText: /^Screens/ }), "Nothing by this name");
  await dialog.getByRole("button", { name: /^Rules/ }).click();
  await see(dialog, "gate.js");
  expect(await accessibilityProblems(page)).toEqual([]);
});
