import { expect, test } from "vitest";
import { accessibilityProblems, LAPTOP, press, see, sharedBrowser } from "../support/browser.ts";
import { gitHost } from "../support/git-host.ts";
import { studio } from "../support/studio.ts";
import { checkReplies, READING, shopStudio, TITLE } from "./shop.ts";

const visit = sharedBrowser();

const BUILT = "Export orders as JSON";
const MARKUP = "<b>Sell</b> gift vouchers";

test("a backlog is imported, triaged, and what is built is archived", async () => {
  const { home } = await shopStudio({
    replies: ({ text }) => {
      const verdict = text.includes(BUILT) ? "exists" : "partial";
      const [choice, reading] = checkReplies({
        ...READING,
        verdict,
        exists: READING.exists.slice(0, 1),
        missing: verdict === "exists" ? [] : READING.missing,
      });
      return text.includes("smallest_change") ? reading : choice;
    },
  });
  const page = await visit(home, { as: "Olive", ...LAPTOP });
  const dialog = page.getByRole("dialog");

  await press(page, "Import");
  const rows = ["Key,What,Status", `APP-1,${BUILT},Open`, `APP-2,${MARKUP},Open`, "APP-3,Old,Done"];
  await dialog.getByLabel("File").setInputFiles({
    name: "ideas.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(rows.join("\n")),
  });
  await press(dialog, "Preview");
  await dialog.getByLabel("Title column").selectOption("What");
  await see(dialog, MARKUP);
  await see(dialog, "Left out: 1 closed.");
  expect(await accessibilityProblems(page)).toEqual([]);
  await press(dialog, "Import 2 items");

  await page.getByLabel(`Choose ${BUILT}`).check();
  await page.getByLabel(`Choose ${TITLE}`).check();
  await press(page, "Triage");
  await see(dialog, "About 4 requests");
  await press(dialog, "Start");
  await see(page, "Triaged 2 intents");
  await see(page.getByRole("listitem").filter({ hasText: BUILT }), "Already there");
  await see(page.getByRole("listitem").filter({ hasText: MARKUP }), "Not checked");
  expect(await accessibilityProblems(page)).toEqual([]);

  await page.getByLabel("Verdict").selectOption("Already there");
  await page.getByText(TITLE).waitFor({ state: "detached" });
  await press(page, "Archive what is built");
  await press(dialog, "Archive 1 intent");
  await see(page, "No intent matches");

  await page.setViewportSize({ width: 375, height: 800 });
  await press(page, "Archived");
  await see(page, BUILT);
  expect(await accessibilityProblems(page)).toEqual([]);
  await page.getByText(BUILT).click();
  await see(page, /^Match \d/);
  await press(page, "Restore intent");
  await page.getByRole("button", { name: "Archive intent" }).waitFor();
});

test("a host's issues are previewed and imported, and importing again updates them", async () => {
  const host = await gitHost();
  const { address, at, owner, join } = await studio("sqlite", {
    env: { GROUNDPLAN_ALLOWED_HOSTS: host.origin },
  });
  const where = { address: `${host.origin}/acme/shop`, host: "github", token: host.token };
  await Promise.all([owner.post(`${at}/connections`, where), join("Mia")]);
  const issues = [
    { number: 3, title: "Export" },
    { number: 4, title: "Print" },
    { number: 5, title: "A change", pull_request: {} },
  ];
  host.intercept((_, response) => response.end(JSON.stringify(issues)));
  /** Gives the dialog, once it shows the preview. */
  async function preview(page) {
    const dialog = page.getByRole("dialog");
    await press(page, "Import");
    await dialog.getByLabel("From").selectOption("The open issues of shop");
    await press(dialog, "Preview");
    await see(dialog, "Nothing has been imported yet");
    return dialog;
  }
  async function listed(page) {
    await page.getByRole("dialog").waitFor({ state: "detached" });
    return page.getByRole("link").getByText(/^#\d./).allTextContents();
  }

  const olive = await visit(address + at, { as: "Olive", ...LAPTOP });
  const first = await preview(olive);
  for (const text of ["2 new", "Export", "Print", "Left out: 1 from pull requests."])
    await see(first, text);
  await press(first, "Import 2 items");
  expect(await listed(olive)).toEqual(["#3Export", "#4Print"]);

  issues[1].title = "Print on A4";
  const mia = await visit(address + at, { as: "Mia", ...LAPTOP });
  const second = await preview(mia);
  for (const text of ["1 to update", "Print on A4", "In the Studio: Print", "1 unchanged"])
    await see(second, text);
  await press(second, "Import 1 item");
  expect(await listed(mia)).toEqual(["#3Export", "#4Print on A4"]);
});
