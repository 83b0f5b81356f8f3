import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  check,
  exportPlan,
  nextRound,
  openChat,
  plan,
  planConversation,
  previewPlan,
  previewReview,
  resumePlan,
  revisePlan,
  showCheck,
  showConversation,
  showPlan,
  verify,
} from "../../../src/library.ts";
import { run } from "../../chat/talking.ts";
import { cite, INTENT, reading } from "../../check/shop.ts";
import { connect } from "../../mcp/client.ts";
import { draft, edit, pack, packages, planner } from "../../plan/planner.ts";
import { answer, shop as reviewedShop, TOKEN } from "../../review/shop.ts";
import { folder, write } from "../../support/folders.ts";
import { calling, rawResponse } from "../../support/model-server.ts";
import {
  CLAIM,
  CLIENTS,
  expectNothingHidden,
  LINE,
  PATH,
  READING,
  SCRIPT,
  VISIBLE,
} from "./clients.ts";

const setRules = (home, rules) => write(home, { "settings.json": JSON.stringify(rules) });

/** `hide` hides the clients' folder, and forgets the requests so far. `sent` gives those since. */
async function shop(script = {}, files = CLIENTS) {
  const place = await planner({ ...structuredClone(SCRIPT), ...script }, files);
  return {
    ...place,
    hide: (rules: object = { hide: ["clients/"] }) => {
      setRules(place.home, rules);
      place.requests.length = 0;
    },
    sent: () => JSON.stringify(place.requests.map(({ body }) => body.messages)),
    chat: async (more = {}) => {
      const chat = await openChat({ ...place.options, ...more });
      onTestFinished(() => chat.close());
      return chat;
    },
  };
}

describe("once its folder is hidden", () => {
  test("a stored check gives a chat and the planners only its other claims, and stays whole", async () => {
    const { repo, options, hide, sent, chat, answers } = await shop({ talk: ["Hello."] });
    const { id } = await check(INTENT, { ...options, reading: READING });
    hide({ hide: [join(repo, "clients")] });
    Object.assign(answers, {
      brief: [{ ...answers.brief[0], out_of_scope: [] }],
      draft: [draft()],
    });

    await (await chat()).say("Something else altogether");
    expect(expectNothingHidden(sent())).toContain(VISIBLE);
    expect(
      expectNothingHidden((await previewPlan(INTENT, { ...options, check: id })).requests),
    ).toContain(VISIBLE);
    const made = await plan(INTENT, { ...options, check: id });
    expectNothingHidden(sent());
    expect(made.codebase_check.note).toContain("1 claim about files that are now hidden");
    expect((await showCheck(id, options)).exists[1].citations[0].quote).toBe(LINE);
  });

  test("a check's history names no commit that touched it", async () => {
    const { options, hide, sent, chat } = await shop({ talk: ["Hello."] });
    const { history } = await check(INTENT, { ...options, reading: reading() });
    expect(history![0].files).toContain(PATH);
    const named = history![0].commit.slice(0, 7);
    const timesNamed = () => sent().split(named).length;
    await (await chat()).say(INTENT);
    const before = timesNamed();
    hide();
    await (await chat()).say(INTENT);
    expect(expectNothingHidden(sent())).toContain(VISIBLE);
    expect(timesNamed()).toBeLessThan(before);
  });

  test("a stored plan has nothing of it in an export, for an agent, or for the judge of its criteria", async () => {
    const judged = { criteria: [{ number: 1, citations: [], reason: "No.", verdict: "not_met" }] };
    const { repo, home, options, hide, sent } = await shop({ criteria: [judged] });
    const { id, file } = await plan(INTENT, options);
    const before = readFileSync(file, "utf8");
    expect(before).toContain(LINE);
    hide();

    for (const to of ["markdown", "speckit", "openspec", "taskmaster"]) {
      const out = folder();
      const { written } = await exportPlan(id, { ...options, to, out });
      const text = expectNothingHidden(written.map((path) => readFileSync(path, "utf8")).join());
      for (const kept of ["An export is transparent.", "alpha channel", ".env.example"])
        expect(text).toContain(kept);
    }

    write(repo, { "src/render.ts": "export function render(invoice) {\n  return invoice;\n}\n" });
    await verify({ path: id }, options);
    expect(expectNothingHidden(sent())).toContain("alpha channel");
    const { read } = await connect(repo, { home });
    expect(expectNothingHidden(await read("verify_work", { plan: id }))).toContain("src/export.ts");
    expect(readFileSync(file, "utf8")).toBe(before);

    const mended = { brief: {}, workstreams: [] };
    expectNothingHidden(
      await read("submit_plan", { intent: "Stamp overdue ledgers", plan: mended, replaces: id }),
    );
  });

  test("a revision sends nothing of it, and loses neither the user's edits nor the planned files", async () => {
    const { options, hide, sent, answers } = await shop();
    const { id, file } = await plan(INTENT, options);
    const own = "Tell the owner of clients/globex.ts.";
    edit(file, (_, first) => first.acceptance_criteria.push(own));
    hide();
    Object.assign(answers, {
      choice: [{ files: ["src/export.ts"], words: [] }],
      reading: [reading()],
      draft: [draft([pack({ id: "P1" })])],
    });

    const [revised] = packages(await revisePlan(id, { ...options, change: "Make it shorter" }));
    expect(expectNothingHidden(sent())).toContain("An export is transparent.");
    expect(revised.acceptance_criteria).toContain(own);
    expect(revised.approach.files.map(({ path }) => path)).toContain(PATH);
  });

  test("an interrupted plan goes on without it, and without the replies that led to it", async () => {
    const { options, hide, sent, answers } = await shop({ draft: [rawResponse({ status: 401 })] });
    const conversation = "User: What about discounts?\n\nModel: It is seventeen percent.";
    await expect(plan(INTENT, { ...options, conversation })).rejects.toThrow("test");
    hide();
    answers.draft = [draft()];
    const { id } = await resumePlan(undefined, options);
    expect(expectNothingHidden(sent())).toContain("What about discounts?");
    expect((await showPlan(id, options)).brief.out_of_scope).toEqual([CLAIM]);
  });

  test("a conversation goes on, and ends in a plan, without what the model saw and said before", async () => {
    const talk = [calling("Looking.", run("cat */*/*.ts")), "It is seventeen percent.", "Fine."];
    const script = {
      talk,
      choice: [{ files: ["src/export.ts"], words: [] }],
      reading: [reading()],
    };
    const { options, hide, sent, chat, answers } = await shop(script);
    const { conversation } = await (await chat()).say(INTENT);
    expect(sent()).toContain(LINE);

    hide({ hide: ["elsewhere/"] });
    await (await chat({ resume: true })).say("Go on");
    expect(sent()).toContain(LINE);

    hide();
    Object.assign(answers, {
      brief: [{ ...answers.brief[0], out_of_scope: [] }],
      draft: [draft()],
    });
    const resumed = await chat({ resume: true });
    await resumed.say("And now?");
    await resumed.say("Thanks");
    await planConversation(resumed.conversation(), options);
    expect(expectNothingHidden(sent())).toContain("Model: Fine.");
    expect(JSON.stringify(await showConversation(conversation.id, options))).toContain(LINE);
  });

  test("a stored review has nothing of it for an agent, a correction or a re-scan", async () => {
    const capability = {
      id: "terms",
      name: CLAIM,
      status: "complete",
      paths: [PATH],
      source: PATH,
    };
    const first = answer({
      summary: "A shop with a seventeen percent rebate.",
      project_type: { value: "Service for Acme", inferred_from: PATH },
      implemented: [...answer().implemented, capability],
      conventions: [{ text: "Copy clients/globex.ts.", inferred_from: "src/db.js" }],
    });
    const files = { ...CLIENTS, "clients/use.js": 'import { query } from "../src/db.js";\n' };
    const place = await reviewedShop([first, answer(), answer()], { files });
    await place.run();
    const before = readFileSync(place.file, "utf8");
    setRules(place.env.GROUNDPLAN_HOME, { hide: ["clients/"] });

    const { read } = await connect(place.root, { home: place.env.GROUNDPLAN_HOME });
    const full = await read("describe_codebase", { view: "full" });
    expect(expectNothingHidden(full)).toContain("Orders");
    expectNothingHidden(await read("gather_review_evidence", { again: true }));
    expect(readFileSync(place.file, "utf8")).toBe(before);

    await place.run({ modify: "Say more of the orders" });
    writeFileSync(place.file, before);
    await place.run();
    for (const at of [1, 2]) expect(expectNothingHidden(place.prompt(at))).toContain("Orders");
  });

  test("a closed round has nothing of it for the re-scan", async () => {
    const { options, hide } = await shop();
    await plan(INTENT, options);
    await nextRound(options);
    hide();
    const { requests } = await previewReview(options);
    expect(expectNothingHidden(requests)).toContain("An export is transparent.");
  });

  test("the later pages of an earlier result are gone", async () => {
    const long = Array.from({ length: 600 }, (_, at) => `export const rate${at} = ${at};`);
    const { repo, home, hide } = await shop({}, { "clients/long.ts": long.join("\n") });
    const { call } = await connect(repo, { home });
    const { text } = await call("run_in_repository", { command: "cat clients/long.ts" });
    const cursor = /cursor "(.+)"/.exec(text)![1];
    expect((await call("next_page", { cursor })).isError).toBe(false);
    hide();
    expect((await call("next_page", { cursor })).isError).toBe(true);
  });
});

test.each([
  ["secrets/vault.ts", "secrets/"],
  ["db/schema.sql", "*.sql"],
])("a quote from %s is withheld once it is no longer allowed", async (path, pattern) => {
  const { options, hide, sent, chat } = await shop({ talk: ["Hello."] }, { [path]: `${LINE}\n` });
  hide({ allow: [pattern] });
  const exists = [READING.exists[0], { claim: CLAIM, citations: [{ path, quote: LINE }] }];
  expect((await check(INTENT, { ...options, reading: reading({ exists }) })).exists).toHaveLength(
    2,
  );
  hide({});
  await (await chat()).say(INTENT);
  expect(expectNothingHidden(sent())).toContain(VISIBLE);
});

test("what an earlier version stored unredacted is redacted now", async () => {
  const talk = [calling("Looking.", run("echo plain")), "Done.", "Fine."];
  const { home, options, hide, sent, chat } = await shop({ talk });
  await check(INTENT, { ...options, reading: reading({ unknown: ["plain"] }) });
  await (await chat()).say(INTENT);
  for (const name of readdirSync(home, { recursive: true, encoding: "utf8" })) {
    if (!/(?:checks|conversations)\/\w+\/\w+\.json$/.test(name)) continue;
    const record = JSON.parse(readFileSync(join(home, name), "utf8").replaceAll("plain", TOKEN));
    for (const message of record.messages ?? []) delete message.guard;
    writeFileSync(join(home, name), JSON.stringify(record));
  }
  hide({});
  await (await chat({ resume: true })).say("Go on");
  expect(sent()).toContain("Done.");
  expect(sent()).not.toContain(TOKEN);
});

test("a stored quote is not reused or exported if only its file shows that it holds a secret", async () => {
  const secret = "correct horse battery staple";
  const files = {
    "deploy/values.yaml": `password: |\n  ${secret}\n`,
    "deploy/other.yaml": `note: ${secret}\n`,
  };
  const exists = [{ claim: VISIBLE, citations: [cite("deploy/other.yaml", secret)] }];
  const { home, options } = await shop(
    {
      choice: [{ files: ["deploy/other.yaml"], words: [] }],
      reading: [reading({ exists })],
      draft: [draft([pack()], { left_out: [1] })],
    },
    files,
  );
  const { id, file, codebase_check } = await plan(INTENT, options);
  expect((await check(INTENT, options)).reused).toBe(true);
  const names = readdirSync(home, { recursive: true, encoding: "utf8" });
  const checkFile = join(
    home,
    names.find((name) => name.endsWith(`${codebase_check.id}.json`))!,
  );
  for (const stored of [file, checkFile]) {
    const text = readFileSync(stored, "utf8");
    writeFileSync(stored, text.replaceAll("other.yaml", "values.yaml").replaceAll("note: ", ""));
  }

  const { written } = await exportPlan(id, { ...options, to: "markdown", out: folder() });
  expect(readFileSync(written[0], "utf8")).not.toContain(secret);
  expect((await check(INTENT, options)).reused).toBe(false);
});

test("with no rules of the user's, names that only look like credentials stay in a plan", async () => {
  const scope =
    "Read process.env and config.key, list it in .env.example, and rotate secrets/tokens.";
  const { options, sent } = await shop({ draft: [draft([pack({ scope })])] });
  await plan(INTENT, options);
  expect(sent()).toContain(scope);
});

test("a claim whose code is gone reaches neither planners nor a chat, and one that moved has today's lines", async () => {
  const { repo, options, hide, sent, chat, answers } = await shop({ talk: ["Hello."] });
  const exists = { ...READING, verdict: "exists" };
  const { id } = await check(INTENT, { ...options, reading: exists });
  rmSync(join(repo, "clients"), { recursive: true });
  write(repo, { "src/export.ts": `\n\n${readFileSync(join(repo, "src/export.ts"), "utf8")}` });
  hide({});
  Object.assign(answers, {
    brief: [{ ...answers.brief[0], out_of_scope: [] }],
    draft: [draft([pack()], { left_out: [1, 2] })],
  });

  const made = await plan(INTENT, { ...options, check: id });
  await (await chat()).say(INTENT);
  expect(sent()).not.toMatch(/terms of its own|negotiated|Verdict: exists|Already there|Keep the/);
  expect(made.left_out).toMatchObject([{ number: 1, citations: [{ start: 8 }] }]);
  expect(made.codebase_check.note).toContain("1 claim whose cited code is gone");
});
