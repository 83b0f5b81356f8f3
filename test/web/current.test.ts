import { expect, test } from "vitest";
import { QUOTE } from "../check/shop.ts";
import { OTHER, pack } from "../plan/planner.ts";
import { answer, SHOP } from "../review/shop.ts";
import { scriptedAgent } from "../studio/coding/workshop.ts";
import { flight, FULLY, READY, TWO } from "../studio/pilot/flight.ts";
import {
  accessibilityProblems,
  fill,
  LAPTOP,
  press,
  see,
  sharedBrowser,
} from "../support/browser.ts";
import { commit, git, write } from "../support/folders.ts";
import { gitHost } from "../support/git-host.ts";
import { eventually, finished } from "../support/studio.ts";
import { shopStudio } from "./shop.ts";

const visit = sharedBrowser();

const VAGUE = { ...READY, verdict: "needs_work", reason: "It is vague about export.ts." };

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const row = (page, title) => page.getByRole("listitem").filter({ hasText: title }).first();
const gone = (within, text) => within.getByText(text).first().waitFor({ state: "detached" });

/** Cuts the page off from the Studio until `meanwhile` has finished. */
async function whileCutOff(page, meanwhile) {
  await page.route("**/api/**", (route) => route.abort());
  await see(page, "The Studio is not answering");
  await meanwhile();
  await page.unroute("**/api/**");
  await gone(page, "The Studio is not answering");
}

test("a run's pages follow what someone else does, through a dropped connection and a disconnect", async () => {
  const script = {
    draft: [TWO, { left_out: [1], workstreams: [] }],
    scope_review: [VAGUE, VAGUE, READY],
    talk: ["It is an option."],
  };
  const made = await flight("sqlite", script, scriptedAgent("exit 3").env);
  const { address, at, intent, owner, connection, holdAt } = made;
  await made.join("Max");
  await made.allow();
  made.stopAt("brief");
  const run = await made.fly(FULLY);
  const runPage = `${address}${at}${intent}/auto-pilot`;
  const [olive, max] = [
    await visit(runPage, { as: "Olive", ...LAPTOP }),
    await visit(runPage, { as: "Max", ...LAPTOP }),
  ];

  await heading(max, "Stopped");
  const { release } = await holdAt("draft", () => press(olive, "Resume"));
  await heading(max, "Running");
  await whileCutOff(max, async () => {
    await heading(max, "Not known");
    expect(await accessibilityProblems(max)).toEqual([]);
    release();
    await heading(olive, "Finished");
  });
  await see(row(max, pack().title), "It depends on P2");

  const [first, second] = (await made.ended(run)).packages.map(({ id }) => `/packages/${id}`);
  await owner.post(`${second}/reviews`);
  await gone(row(max, OTHER.title), "did not pass");
  await owner.patch(first, { size: "large", version: (await owner.get(first)).version });
  await owner.put(`${second}/state`, { state: "approved" });
  await owner.post(`${second}/dispatch`, {});
  await see(row(max, OTHER.title), "Its coding run failed");
  await max.getByRole("link", { name: /^Waiting/ }).click();
  await see(row(max, OTHER.title), "Its coding run failed");
  await gone(max, "It depends on P2");

  await press(olive, "Work");
  await see(olive.getByRole("region", { name: "Planning check" }), "never saw the changes to P1");
  await press(olive, "Start a conversation");
  await fill(olive, { Message: "Is it an option?" });
  const reply = await holdAt("talk", () => press(olive, "Send"));
  await olive.getByRole("button", { name: "Stop" }).waitFor();
  await whileCutOff(olive, async () => {
    reply.release();
    const [{ id }] = (await owner.get(`${intent}/conversations`)).items;
    await finished(owner, `/turns/${(await owner.get(`/conversations/${id}`)).turns[0].id}`);
  });
  await olive.getByRole("button", { name: "Send" }).waitFor();

  const another = await made.addIntent();
  await made.fly({}, another);
  await max.goto(`${address}${at}${another}/work`);
  await see(max, "No work is planned");
  await max.goto(`${address}${at}${first}`);
  await see(max, QUOTE);
  await olive.goto(`${address}${at}/repositories`);
  await press(olive, `Manage ${connection.name}`);
  await press(olive, "Disconnect");
  await see(olive.getByRole("dialog"), "What stays");
  await press(olive.getByRole("dialog"), "Disconnect");
  await see(olive, "No repository is connected");
  await max.reload();
  await see(max, "Builds on:");
  expect(await max.locator("main").textContent()).not.toContain(QUOTE);
  await see(max, "It is vague about [a file].");
});

test("a repository's page and its Edit form say what is so", async () => {
  const invented = {
    ...answer().implemented[0],
    id: "gifts",
    paths: ["gifts.js"],
    source: "gifts.js",
  };
  const replies = [answer(), answer({ implemented: [...answer().implemented, invented] })];
  const made = await shopStudio({ replies, files: SHOP });
  const { repositoryPage, home, repo, owner, at, connection, backend } = made;
  await made.join("Max");
  for (const body of [{}, { modify: "It has gifts." }])
    await finished(
      owner,
      `/jobs/${(await owner.post(`/connections/${connection.id}/review`, body)).id}`,
    );
  git(repo, "branch", "stable");
  write(repo, { "src/refunds.js": "export const refunds = [];\n" });

  const max = await visit(`${repositoryPage}?tab=changes`, { as: "Max", ...LAPTOP });
  async function rescan() {
    await press(max, "Re-scan");
    await max.getByLabel(/^Have the model/).uncheck();
    await press(max.getByRole("dialog"), "Re-scan");
  }
  await see(max.getByRole("region", { name: /not in the review/ }), "It has gifts.");
  expect(await max.getByText("Corrected on request").count()).toBe(0);
  await rescan();
  await see(max, "The code has changed since the review");

  const olive = await visit(`${home}/repositories`, { as: "Olive", ...LAPTOP });
  const form = olive.getByRole("dialog");
  async function edit(name, fields) {
    await press(olive, `Manage ${name}`);
    await press(olive, "Edit or repoint");
    await fill(form, fields);
  }
  // As for a folder that `serve --repo` connected, which is on no list.
  backend.config.allowed.folders.length = 0;
  await made.db.updateTable("connections").set({ by_operator: 1 }).execute();
  await edit(connection.name, { Branch: "stable" });
  await press(form, "Test access");
  await see(form, "Groundplan can read this repository");
  await press(form, "Save");
  await form.waitFor({ state: "detached" });
  await max.reload();
  await see(max, "now follows stable");
  await rescan();
  await gone(max, "The code has changed since the review");

  const [host, other] = [await gitHost(), await gitHost()];
  backend.config.allowed.hosts.push(host.origin, other.origin);
  const { address } = host.add("team/private", SHOP);
  const { id } = await owner.post(`${at}/connections`, {
    address,
    token: host.token,
    allow_writing: true,
  });
  await olive.reload();
  await edit("private", { Address: `${address}.git` });
  await press(form, "Test access");
  await see(form, "Groundplan can read this repository");
  await form.getByRole("button", { name: "Save" }).waitFor();
  expect(await form.getByLabel(/^Let coding runs push/).isChecked()).toBe(true);

  await fill(form, { Address: `${other.origin}/team/private` });
  await see(form, "The stored token will be removed");
  expect(await form.getByLabel(/^Let coding runs push/).isChecked()).toBe(false);
  await press(form, "Repoint");
  await eventually(async () => !(await owner.get(`/connections/${id}`)).has_token);
  expect((await owner.get(`/connections/${id}`)).allow_writing).toBe(false);
});

test("a merge that changes no file leaves no notice that the code has changed", async () => {
  const made = await shopStudio({ replies: [answer()], files: SHOP });
  const { repositoryPage, repo, owner, connection } = made;
  await finished(owner, `/jobs/${(await owner.post(`/connections/${connection.id}/review`)).id}`);
  const page = await visit(repositoryPage, { as: "Olive", ...LAPTOP });
  const notice = page.getByText("The code has changed since the review");
  /** Waits for the page to name the commit, so that what it says is of this scan. */
  async function rescanHead() {
    await press(page, "Re-scan");
    await page.getByLabel(/^Have the model/).uncheck();
    await press(page.getByRole("dialog"), "Re-scan");
    await see(page, git(repo, "rev-parse", "--short=7", "HEAD"));
  }

  git(repo, "switch", "--create", "refunds");
  commit(repo, { "src/refunds.js": "export const refunds = [];\n" });
  await rescanHead();
  await notice.waitFor();

  git(repo, "switch", "main");
  git(repo, "merge", "--no-ff", "--strategy=ours", "--message", "Merge nothing", "refunds");
  await rescanHead();
  await see(page, /^Reviewed/);
  expect(await notice.count()).toBe(0);
});
