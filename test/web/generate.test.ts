import { expect, test } from "vitest";
import { draft, OTHER, pack } from "../plan/planner.ts";
import { planningStudio } from "../studio/planning.ts";
import { fill, LAPTOP, press, see, sharedBrowser } from "../support/browser.ts";
import { eventually } from "../support/studio.ts";

const visit = sharedBrowser();

/** Olive and Mia, each on the Work tab of an intent whose packages have been generated once. */
async function team(first) {
  const running = await planningStudio("sqlite", { draft: [first] });
  const { address, at, intent, join, check, generate, model } = running;
  await Promise.all([join("Mia"), check()]);
  await generate("packages");
  const [olive, mia] = await Promise.all(
    ["Olive", "Mia"].map((as) => visit(`${address}${at}${intent}/work`, { as, ...LAPTOP })),
  );
  /** Leaves the model's next such question unanswered. Gives the function that answers it. */
  async function holdAt(question, start) {
    let release;
    model.answers[question].unshift(() => new Promise((resolve) => (release = resolve)));
    await start();
    return eventually(() => release);
  }
  return { ...running, olive, mia, holdAt };
}

async function generateAgain(page) {
  await press(page, "Generate packages");
  await press(page, "Generate");
}

async function edit(page, change) {
  await press(page, "Edit");
  await change(page.getByRole("dialog"));
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

/** The keys of the workstreams and packages, from the top of the page. */
async function layoutOf(page) {
  return (await page.getByText(/^[WP]\d$/).allTextContents()).join(" ");
}

test("what one person moves, removes and resizes outlasts the other's Generate", async () => {
  const [kept, removed] = ["It is round.", "It is quick."];
  const third = { ...OTHER, id: "c", title: "Mail a digest", scope: "Weekly.", items: ["Post"] };
  const stamps = { ...OTHER, depends_on: ["a"], acceptance_criteria: [kept, removed] };
  const planned = (scope) => ({
    left_out: [],
    workstreams: [
      { title: "Exports", packages: [pack()] },
      { title: "Ledgers", packages: [{ ...stamps, scope }, third] },
    ],
  });
  const { olive, mia, model, holdAt, packages } = await team(planned("Drafted."));
  const workTab = mia.url();

  await press(mia, OTHER.title);
  await edit(mia, async (dialog) => {
    await fill(dialog, { "Acceptance criteria": kept });
    await dialog.getByRole("checkbox", { name: "P1" }).uncheck();
  });
  await mia.goto(workTab);
  const answerDraft = await holdAt("draft", () => generateAgain(olive));
  for (const [key, move, layout] of [
    ["P3", "Move to Exports", "W1 P1 P3 W2 P2"],
    ["W2", "Move up", "W2 P2 W1 P1 P3"],
  ]) {
    await press(mia, `Actions for ${key}`);
    await press(mia, move);
    await eventually(async () => (await layoutOf(mia)) === layout);
  }
  answerDraft(planned("Revised during."));
  await see(olive, "Revised during.");
  expect(await layoutOf(olive)).toBe("W2 P2 W1 P1 P3");

  model.answers.draft = [planned("Revised after.")];
  await generateAgain(olive);
  await see(olive, "Revised after.");
  expect(await layoutOf(olive)).toBe("W2 P2 W1 P1 P3");
  expect((await packages())[0]).toMatchObject({ acceptance_criteria: [kept], depends_on: [] });

  await press(olive, OTHER.title);
  await press(mia, OTHER.title);
  await see(olive, kept);
  const answerItems = await holdAt("work_items", () => press(olive, "Generate work items"));
  await edit(mia, (dialog) => dialog.getByLabel("Size").selectOption("large"));
  answerItems({ items: [{ number: 1, text: "Use red ink." }] });
  await see(olive, "Use red ink.");
  await see(olive, /^Large$/);
});

test("a wish to plan after all, and its package, outlast an edit of the intent", async () => {
  const { olive, mia, model, packages } = await team(draft([OTHER], { left_out: [1] }));
  // Like a real planner, this one drafts the package only while it is told of the wish.
  const isTold = () =>
    /after all, so plan it\W+The background is an option/.test(model.prompts("draft").at(-1));
  const heeding = (scope) => () => draft([{ ...OTHER, scope }, ...(isTold() ? [pack()] : [])]);

  await press(olive, "Plan after all");
  await see(olive, "Said to exist, but wanted anyway.");
  model.answers.draft = [heeding("Before the edit.")];
  await generateAgain(olive);
  await see(olive, pack().title);
  const { id } = (await packages())[1];

  await edit(mia, (dialog) => fill(dialog, { Description: "And receipts." }));
  await see(mia, "the latest is out of date");
  model.answers.draft = [heeding("After the edit.")];
  await generateAgain(mia);
  await see(mia, "After the edit.");
  expect(await layoutOf(mia)).toBe("W1 P1 P2");
  expect((await packages())[1]).toMatchObject({ id, title: pack().title });
  await see(mia, "The planners are told so");
});

test("Generate moves a draft, but not a package that someone has approved", async () => {
  const third = { ...OTHER, id: "c", title: "Mail a digest", scope: "Weekly.", items: ["Post"] };
  const planned = (exports, ledgers) => ({
    left_out: [],
    workstreams: [
      { title: "Exports", packages: exports },
      { title: "Ledgers", packages: ledgers },
    ],
  });
  const { olive, mia, model } = await team(planned([pack(), OTHER], [third]));
  await press(mia, pack().title);
  await press(mia, "Send to review");
  await press(mia, "Approve");
  await see(mia, "Ready to be built");
  await see(olive, third.title);
  expect(await layoutOf(olive)).toBe("W1 P1 P2 W2 P3");

  model.answers.draft = [planned([], [{ ...third, scope: "Revised." }, pack(), OTHER])];
  await generateAgain(olive);
  await see(olive, "Revised.");
  expect(await layoutOf(olive)).toBe("W1 P1 W2 P3 P2");
  await see(olive.getByRole("listitem").filter({ hasText: pack().title }).last(), "Approved");
});
