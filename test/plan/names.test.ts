import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  exportPlan,
  listPlans,
  openChat,
  plan,
  rejectClaim,
  removePlans,
  resumePlan,
  showCheck,
  showPlan,
  verify,
} from "../../src/library.ts";
import { INTENT, shop } from "../check/shop.ts";
import { write } from "../support/folders.ts";
import { rawResponse } from "../support/model-server.ts";
import { storedPlan } from "../support/plans.ts";
import { planner } from "./planner.ts";

const DAMAGES = {
  "a merge conflict": (text) => `<<<<<<< ours\n${text}\n=======\n${text}\n>>>>>>> theirs\n`,
  "a later format": (text) => text.replace(/"format": ?1/, '"format":99'),
  "nothing in it": () => "",
};

function damage(file, how) {
  writeFileSync(file, how(readFileSync(file, "utf8")));
}

function fileIn(home, name) {
  const names = readdirSync(home, { recursive: true, encoding: "utf8" });
  return join(
    home,
    names.find((each) => each.endsWith(name))!,
  );
}

function twoPlans() {
  const { repo, options } = shop();
  const [older, newer] = ["aa11", "aa22"].map((id, at) => {
    storedPlan(repo, [{}], { id, created_at: `2020-01-0${at + 1}T00:00:00Z` });
    return join(repo, `.groundplan/plans/plan-${id}/plan.json`);
  });
  return { repo, options, older, newer };
}

test.each(Object.entries(DAMAGES))("no name slides from a plan with %s", async (_, how) => {
  const { options, older, newer } = twoPlans();
  damage(newer, how);
  for (const act of [
    () => removePlans(["latest"], options),
    () => showPlan("latest", options),
    () => verify({ path: "latest" }, options),
    () => exportPlan("latest", { ...options, to: "markdown" }),
  ])
    await expect(act()).rejects.toThrow("plan-aa22");
  for (const start of ["aa", "plan-"])
    await expect(removePlans([start], options)).rejects.toMatchObject({ code: "plan_ambiguous" });

  expect((await removePlans(["aa2"], options)).removed).toEqual(["aa22"]);
  expect(existsSync(older)).toBe(true);
});

test.each(Object.entries(DAMAGES))(
  "an older plan with %s leaves the latest alone",
  async (_, how) => {
    const { options, older } = twoPlans();
    damage(older, how);
    if (readFileSync(older).length === 0) utimesSync(older, 0, 0);
    expect((await showPlan("latest", options)).id).toBe("aa22");
  },
);

test("the start of one plan's id and of another's title names neither", async () => {
  const { repo, options, older } = twoPlans();
  storedPlan(repo, [{}], { id: "add12345" });
  write(repo, { ".groundplan/plans/add-tax-aa33/plan.json": readFileSync(older, "utf8") });
  await expect(showPlan("add", options)).rejects.toMatchObject({ code: "plan_ambiguous" });
  expect((await showPlan("add1", options)).id).toBe("add12345");
});

test("resuming takes up no other plan than the one that is meant", async () => {
  const { repo, home, options } = await planner({ brief: [rawResponse({ status: 401 })] });
  for (const intent of [INTENT, "Stamp overdue ledgers"])
    await expect(plan(intent, { ...options, check: false })).rejects.toThrow("test");
  const [{ id }] = (await listPlans(options)).unfinished;

  damage(fileIn(home, `${id}.json`), DAMAGES["a later format"]);
  for (const given of [undefined, id])
    await expect(resumePlan(given, options)).rejects.toMatchObject({ code: "plan_unreadable" });

  storedPlan(repo, [{}], { id: `${id.slice(0, 7)}z` });
  for (const act of [resumePlan, (start, more) => removePlans([start], more)])
    await expect(act(id.slice(0, 7), options)).rejects.toMatchObject({ code: "plan_ambiguous" });
  expect((await removePlans([id], options)).removed).toEqual([id]);
});

test("a damaged conversation is not passed over for an older one", async () => {
  const { home, options } = await planner({ talk: ["Hello."] });
  let id;
  for (const text of ["First", "Second"]) {
    const chat = await openChat(options);
    onTestFinished(() => chat.close());
    ({ id } = (await chat.say(text)).conversation);
  }
  damage(fileIn(home, `${id}.json`), DAMAGES["a later format"]);
  await expect(openChat({ ...options, resume: true })).rejects.toThrow(`${id}.json`);
});

test("a claim is rejected in the check that was named, though its file is a copy of another", async () => {
  const { home, options, handIn } = shop();
  const { id } = await handIn();
  const file = fileIn(home, `${id}.json`);
  cpSync(file, file.replace(id, "ffff0000"));
  await rejectClaim("ffff0000", 1, options);
  expect(await showCheck("ffff0000", options)).toMatchObject({ id: "ffff0000", exists: [] });
});

test("a check that can't be stored is still shown to the planners who waited for it", async () => {
  const { home, options, asked, prompts, handIn } = await planner();
  const { id } = await handIn();
  const checks = join(fileIn(home, `${id}.json`), "..");
  rmSync(checks, { recursive: true });
  writeFileSync(checks, "");

  const made = await plan(INTENT, options);
  expect(asked()).toContain("reading");
  expect(made.codebase_check.shown).toBe(true);
  expect(prompts("draft")[0]).toContain("The background is an option.");
});
