import { expect, test } from "vitest";
import {
  accessibilityProblems,
  fill,
  LAPTOP,
  press,
  see,
  sharedBrowser,
} from "../support/browser.ts";
import { client, studio } from "../support/studio.ts";
import { shopStudio } from "./shop.ts";

const visit = sharedBrowser();
const SECRET = ["ghp", "Zx81Qm4TnB7vKd2LwYp9RsE5uHc3JaF6oGi0"].join("_");

test("a writer is told of a redacted secret, and an owner of what ended when they were removed", async () => {
  const { home, intentPage, repositoryPage, at, intent, join } = await shopStudio({
    replies: () => new Promise(() => {}),
  });
  const mia = await join("Mia", { role: "owner" });
  await mia.put(`${at}/standing-approval`);
  await mia.put(`/intents/${intent.id}/queue`, {});

  const hers = await visit(intentPage, { as: "Mia", ...LAPTOP });
  await press(hers, "Edit");
  await fill(hers, { Title: `Export with ${SECRET}` });
  await press(hers, "Save");
  await hers.getByRole("heading", { name: "Export with [REDACTED]" }).waitFor();
  await see(hers, "A secret was taken out of what you wrote");

  await hers.goto(repositoryPage);
  await press(hers, "Review with the model");
  await press(hers, "Send and review");
  await see(hers, "tokens will go to");
  await press(hers, "Stop");
  await see(hers, "The review was stopped");

  const owners = await visit(`${home}/settings/members`, { as: "Olive", ...LAPTOP });
  await press(owners, "Remove Mia");
  await see(owners, "Their standing approval, queued intents, runs and API tokens end too.");
  await press(owners, "Remove");
  await see(owners, /Mia is no longer a member\. Their standing approval has ended.*“Export with/);
  expect(await accessibilityProblems(owners)).toEqual([]);
  await press(owners, "Dismiss");
  await owners.getByText("Mia is no longer").waitFor({ state: "detached" });
});

test("a removed member's API token stays dead when they are invited back", async () => {
  const { address, at, join } = await studio("sqlite");
  const { token } = await (await join("Mia")).post("/tokens", { name: "Nightly script" });
  const script = client(address, { authorization: `Bearer ${token}` });
  const status = async () => (await script.send("get", `${at}/intents`)).status;
  const tokensPage = `${address}${at}/settings/tokens`;
  const mia = await visit(tokensPage, { as: "Mia", ...LAPTOP });
  await see(mia, "Nightly script");
  expect(await status()).toBe(200);

  const olive = await visit(`${address}${at}/settings/members`, { as: "Olive", ...LAPTOP });
  await press(olive, "Remove Mia");
  await press(olive, "Remove");
  await see(olive, /Mia is no longer a member.*API tokens/);
  await press(olive, "Create invitation link");
  await mia.goto(await olive.getByRole("textbox", { name: "Invitation link" }).inputValue());
  await press(mia, "Join");
  await mia.getByRole("link", { name: "Settings" }).waitFor();

  await mia.goto(tokensPage);
  await see(mia, "You have no tokens");
  expect(await status()).toBe(401);
});

test("a standing approval ends when its giver stops being an owner, and the owners are told", async () => {
  const { address, at, join } = await studio("sqlite");
  await (await join("Mia", { role: "owner" })).put(`${at}/standing-approval`);
  const olive = await visit(`${address}${at}/settings/approval`, { as: "Olive", ...LAPTOP });
  await see(olive, "It is in force");

  const mia = await visit(`${address}${at}/settings/members`, { as: "Mia", ...LAPTOP });
  await mia.getByLabel("Role of Mia").selectOption("member");
  await press(mia, "Change role");
  await mia.getByLabel("Role of Mia").waitFor({ state: "detached" });

  await olive.reload();
  await see(olive, /Mia is no longer an owner.*standing approval has ended/);
  await see(olive, "None is in force");
  const record = olive.getByRole("listitem").filter({ hasText: "Given by Mia" });
  expect(await record.textContent()).toContain("Withdrawn by Mia");
});
