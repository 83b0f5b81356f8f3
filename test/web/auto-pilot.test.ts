import { expect, test } from "vitest";
import { INTENT } from "../check/shop.ts";
import { OTHER, pack, point } from "../plan/planner.ts";
import { CHANGED_LINE, scriptedAgent } from "../studio/coding/workshop.ts";
import { CLAIM, flight } from "../studio/pilot/flight.ts";
import {
  accessibilityProblems,
  fill,
  PHONE,
  press,
  see,
  sharedBrowser,
} from "../support/browser.ts";

const visit = sharedBrowser();

const status = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const row = (page, title) => page.getByRole("listitem").filter({ hasText: title }).first();

test("from a new intent to a finished coding run, with a questioned package left waiting", async () => {
  const both = { left_out: [1], workstreams: [{ title: "Exports", packages: [pack(), OTHER] }] };
  const script = { draft: [both], planning_check: [point("P2", "Nobody asked for stamps.")] };
  const { address, at, holdAt } = await flight("sqlite", script, scriptedAgent().env);
  const page = await visit(`${address}${at}/settings/approval`, { as: "Olive" });
  await press(page, "Give approval");
  await press(page.getByRole("dialog"), "Give approval");
  await see(page, "Given by Olive");
  expect(await accessibilityProblems(page)).toEqual([]);

  await press(page, "Intents");
  await press(page, "New intent");
  await fill(page, { Title: `${INTENT}, always` });
  await page.getByLabel(/^Check what/).uncheck();
  await press(page, "Create intent");
  await press(page, "Auto Pilot");
  await press(page, "Start Auto Pilot");
  expect(await page.getByLabel("Check the codebase first").isChecked()).toBe(true);
  await page.getByLabel(/^Fully Autonomous/).check();
  expect(await accessibilityProblems(page)).toEqual([]);
  const { release } = await holdAt("planning_check", () => press(page, "Start"));

  await see(page.locator('[aria-current="step"]'), /round 1/i);
  expect(await accessibilityProblems(page)).toEqual([]);
  await press(page, "Brief");
  await see(page, "Invoices come out on white.");
  await see(page, "Auto Pilot is working on this intent");
  expect(await page.getByRole("button", { name: "Check again" }).isDisabled()).toBe(true);
  await press(page, "Auto Pilot");
  await press(page, "Stop");
  await see(page, "It has an unfinished draft");
  await see(page, /Resume will use it until \w+ \d+/);
  release();
  await press(page, "Resume");

  await status(page, "Finished");
  await see(row(page, OTHER.title), "Nobody asked for stamps.");
  await see(row(page, OTHER.title), "In review");
  await see(page.getByRole("region", { name: "Left out" }), CLAIM);
  expect(await accessibilityProblems(page)).toEqual([]);

  await press(page, pack().title);
  await see(page, "Against the plan");
  await see(page, CHANGED_LINE);
  await page.getByRole("button", { name: "Cancel" }).waitFor({ state: "detached" });
  await see(page, /^Criteria/);
  expect(await accessibilityProblems(page)).toEqual([]);

  await page.getByRole("link", { name: /^Waiting/ }).click();
  await see(row(page, OTHER.title), "The planning check questions it: Nobody asked for stamps.");
  expect(await accessibilityProblems(page)).toEqual([]);
});

test("a run at its limit waits for a higher one, and the dialog says what is off", async () => {
  const { address, at, owner, intent } = await flight("sqlite");
  await owner.patch(`${at}/trust`, { checks: false });
  const page = await visit(`${address}${at}${intent}/auto-pilot`, { as: "Olive", ...PHONE });
  await press(page, "Start Auto Pilot");
  await see(page.getByRole("dialog"), /turned off/);
  expect(await page.getByLabel("Check the codebase first").count()).toBe(0);
  expect(await page.getByLabel(/^Fully Autonomous/).isDisabled()).toBe(true);
  await fill(page, { "Limit on requests": "1" });
  await press(page, "Start");
  await status(page, "Stopped");
  expect(await accessibilityProblems(page)).toEqual([]);

  await page.getByRole("link", { name: /^Waiting/ }).click();
  await status(page, "Runs");
  await press(page, "Resume");
  await fill(page, { "Limit on requests": "30" });
  await press(page.getByRole("dialog"), "Resume");
  await see(row(page, OTHER.title), "a person chooses whether it goes to review");
});

test("the loop takes a queued intent once an owner turns it on", async () => {
  const { address, at, intent, allow } = await flight("sqlite");
  await allow();
  const page = await visit(`${address}${at}${intent}/auto-pilot`, { as: "Olive" });
  await press(page, "Start Auto Pilot");
  await page.getByLabel(/^Autonomous loop/).check();
  await press(page, "Add to the queue");
  await see(page, "Next in the queue");

  await press(page, "The Autonomous loop");
  await see(page.getByRole("region", { name: "Queue" }), INTENT);
  await press(page, "Change limit");
  await fill(page, { "Requests a day": "75" });
  await press(page, "Save");
  await see(page, "0 of 75 requests today");
  expect(await accessibilityProblems(page)).toEqual([]);
  await press(page, "Run the loop");
  await page.getByRole("img", { name: "Finished" }).waitFor();
  await see(page, "Nothing is queued");
});
