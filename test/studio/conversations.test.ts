import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHOICE, FILES, INTENT, QUOTE, reading } from "../check/shop.ts";
import { commit, repository, write } from "../support/folders.ts";
import { gitHost } from "../support/git-host.ts";
import {
  breakingOff,
  calling,
  modelServer,
  rawResponse,
  thinking,
} from "../support/model-server.ts";
import {
  eventually,
  finished,
  firstAccount,
  emptyDatabase,
  onEachDatabase,
  onPostgres,
  operatorModel,
  serve,
  spawnStudio,
  studio,
} from "../support/studio.ts";
import { slowTest } from "../support/tiers.ts";
import { planningStudio } from "./planning.ts";

const run = (command) => ["run_in_repository", { command }];
const CITING = `It is an option: \`src/export.ts:6\` \`${QUOTE}\`\n\nSee also \`src/mail.ts:1\` \`export function sendInvoice(customer) {\``;

/** The model gives `replies` in turn to a conversation, and the usual answers to a check. */
async function talk(database, replies, options = {}) {
  const heard = [];
  const model = await modelServer(async (request) => {
    if (!request.body.tools) return request.text.includes("smallest_change") ? reading() : CHOICE;
    const reply = replies[heard.push(request.text) - 1];
    return typeof reply === "function" ? reply() : reply;
  });
  const repo = repository(FILES);
  const running = await studio(database, { repo, env: operatorModel(model), ...options });
  const { owner, at } = running;
  const intent = `/intents/${(await owner.post(`${at}/intents`, { title: INTENT })).id}`;

  async function open(caller = owner) {
    const { id } = await caller.post(`${intent}/conversations`, {});
    expect((await finished(caller, `/jobs/${id}`)).status).toBe("done");
    return `/conversations/${id}`;
  }
  const send = async (conversation, text) =>
    `/turns/${(await owner.post(`${conversation}/turns`, { text })).id}`;
  const say = async (conversation, text) => finished(owner, await send(conversation, text));
  return { ...running, repo, heard, intent, open, send, say };
}

function clonesIn({ GROUNDPLAN_HOME: home }) {
  try {
    return readdirSync(home, { recursive: true }).filter(
      (path) => path.endsWith("label.json") && existsSync(join(home, path)),
    );
  } catch (error) {
    // A worker may remove a folder in the middle of the walk.
    if (error.code !== "ENOENT" || error.path === home) throw error;
    return clonesIn({ GROUNDPLAN_HOME: home });
  }
}

const showing = (caller, turn, text) =>
  eventually(async () => {
    const now = await caller.get(turn);
    return JSON.stringify(now.entries).includes(text) && now;
  });

onEachDatabase((database) => {
  test("a conversation keeps its commit, runs commands, and marks its citations", async () => {
    const { owner, env, repo, heard, intent, open, say } = await talk(database, [
      calling("Looking.", run("grep -c DEFAULT_BACKGROUND src/export.ts"), [
        "search_code",
        { query: "reminder" },
      ]),
      CITING,
      "Change the default.",
    ]);
    const conversation = await open();
    const { origin } = await owner.get(conversation);
    expect(clonesIn(env)).toHaveLength(1);
    commit(repo, { "src/export.ts": "// Rewritten.\n" });

    const turn = await say(conversation, "Is there a background option?");
    expect(turn).toMatchObject({ status: "done", usage: { requests: 2 } });
    expect(turn.entries).toMatchObject([
      { type: "reply", text: "Looking." },
      { type: "command", output: "2", exit_code: 0 },
      { type: "search", command: "reminder", output: expect.stringContaining("src/mail.ts") },
      {
        type: "reply",
        citations: [
          { status: "verified", path: "src/export.ts", start: 6 },
          { status: "unverified" },
        ],
      },
    ]);
    expect(heard[0]).toContain(INTENT);
    const file = await owner.get(`/turns/${turn.id}/file?path=src/export.ts&start=6`);
    expect(file).toMatchObject({ commit: origin.commit, highlight: { start: 6, end: 6 } });
    expect(file.lines[5]).toContain(QUOTE);
    expect((await owner.send("get", `/turns/${turn.id}/file?path=src/render.ts`)).status).toBe(404);

    await say(conversation, "What then?");
    expect(heard[2]).toContain("Is there a background option?");
    expect(heard[2]).toContain("Your citation was not verified");
    expect((await owner.get(`${intent}/conversations`)).items).toMatchObject([
      { title: "Is there a background option?", turn_count: 2, origin },
    ]);
  });

  test("reasoning goes back to the model in the next turn, and to no member", async () => {
    const { heard, open, say } = await talk(database, [thinking("A hunch", "Yes."), "No."]);
    const conversation = await open();
    const turns = [await say(conversation, "Is it there?"), await say(conversation, "Sure?")];
    expect(heard[1]).toContain("A hunch");
    expect(JSON.stringify(turns)).not.toContain("hunch");
  });

  test("words and commands show as they come, and stopping keeps them", async () => {
    const { owner, open, send, say, heard } = await talk(database, [
      calling("One moment.", run("sleep 25")),
      breakingOff("The export has an option and ", "hangs"),
      "Going on.",
    ]);
    const conversation = await open();
    const first = await send(conversation, "Look.");
    expect((await showing(owner, first, "sleep 25")).entries[1].output).toBeNull();
    const refused = await owner.send("post", `${conversation}/turns`, { text: "Me too." });
    expect(refused.body.error.code).toBe("turn_under_way");
    await owner.post(`${first}/stop`);
    expect(await finished(owner, first)).toMatchObject({
      status: "cancelled",
      entries: [{ text: "One moment." }, { output: "[stopped by the user]" }],
    });

    const second = await send(conversation, "Just say.");
    await showing(owner, second, "The export has");
    await owner.post(`${second}/stop`);
    expect((await finished(owner, second)).entries).toMatchObject([{ unfinished: true }]);
    expect((await say(conversation, "Go on.")).status).toBe("done");
    expect(heard[2]).toContain("The export has");
  });

  test("the check is in view only while it may reach planners, even within a turn", async () => {
    const shop = await talk(database, [
      async () => {
        await shop.owner.patch(`${shop.at}/trust`, { checks: false });
        return calling("", run("true"));
      },
      "Done.",
    ]);
    const { owner, intent, heard, open, say } = shop;
    await finished(owner, `/checks/${(await owner.post(`${intent}/checks`, {})).id}`);
    const conversation = await open();
    expect((await owner.get(conversation)).shown.check).toBe(true);

    await say(conversation, "Look.");
    expect(heard.map((text) => text.includes("The background is an option."))).toEqual([
      true,
      false,
    ]);
    expect((await owner.get(conversation)).shown.check).toBe(false);
  });

  test("turning conversations off stops the one under way, and starts no other", async () => {
    const { owner, at, intent, open, send } = await talk(database, [
      breakingOff("So far so ", "hangs"),
    ]);
    const conversation = await open();
    const turn = await send(conversation, "Look.");
    await showing(owner, turn, "So far");
    await owner.patch(`${at}/trust`, { conversations: false });

    expect((await finished(owner, turn)).status).toBe("cancelled");
    for (const [path, body] of [
      [`${intent}/conversations`, {}],
      [`${conversation}/turns`, { text: "More." }],
    ])
      expect((await owner.send("post", path, body)).body.error.code).toBe("conversations_off");
    expect((await owner.get(conversation)).turns).toHaveLength(1);
  });

  test("a failed turn says why, and a restart repeats no step that was stored", async () => {
    const { owner, env, stop, heard, open, send, say } = await talk(database, [
      rawResponse({ status: 401, body: { error: { message: "Bad key" } } }),
      calling("Looking.", run("echo looked")),
      breakingOff("Half an ", "hangs"),
      "A whole answer.",
    ]);
    const conversation = await open();
    expect((await say(conversation, "Look.")).error.hint).toContain("Settings");
    expect((await owner.send("post", `${conversation}/turns`, { text: " " })).status).toBe(400);

    const turn = await send(conversation, "Again.");
    await showing(owner, turn, "Half");
    await stop();
    const { entries } = await finished(owner.at((await serve(env)).address), turn);
    expect(entries).toMatchObject([
      { text: "Looking." },
      { output: "looked" },
      { text: "A whole answer.", unfinished: false },
    ]);
    expect(heard).toHaveLength(4);
  });

  test("files that no commit pins are read as they stand, with a notice", async () => {
    const { repo, open, say } = await talk(database, [calling("", run("cat notes.txt")), "Read."]);
    write(repo, { "notes.txt": "first\n" });
    const conversation = await open();
    write(repo, { "notes.txt": "second draft\n" });

    const { entries, steps } = await say(conversation, "Read the notes.");
    expect(entries[0].output).toBe("second draft");
    expect(steps.find(({ kind }) => kind === "notice").message).toContain("files have changed");
  });

  test("deleting a conversation, or its intent, removes its sandbox", async () => {
    const { owner, join: invite, env, intent, open } = await talk(database, []);
    const [mia, ben] = [await invite("Mia"), await invite("Ben")];
    const conversation = await open(mia);
    expect((await ben.send("delete", conversation)).status).toBe(403);
    await mia.delete(conversation);
    await eventually(() => clonesIn(env).length === 0);
    expect((await mia.send("get", conversation)).status).toBe(404);

    await open();
    expect(clonesIn(env)).toHaveLength(1);
    await owner.delete(intent);
    await eventually(() => clonesIn(env).length === 0);
  });

  test("a disconnect leaves only what people wrote, even with a turn under way", async () => {
    const { owner, db, env, connection, open, send, say } = await talk(database, [
      calling("", run("cat src/export.ts")),
      CITING,
      breakingOff("In src/export.ts there is ", "hangs"),
    ]);
    const conversation = await open();
    await say(conversation, "Is there an option?");
    await showing(owner, await send(conversation, "And?"), "In ");
    const { goes } = await owner.get(`/connections/${connection.id}/removal`);
    expect(goes.join(" ")).toContain("conversations");
    await owner.delete(`/connections/${connection.id}`);

    expect(await owner.get(conversation)).toMatchObject({
      connection: null,
      origin: null,
      turns: [
        { text: "Is there an option?", entries: [] },
        { text: "And?", entries: [], status: "cancelled" },
      ],
    });
    await eventually(() => clonesIn(env).length === 0);
    for (const table of ["conversations", "turns", "turn_files", "jobs"])
      expect(JSON.stringify(await db.selectFrom(table).selectAll().execute())).not.toContain(
        "src/",
      );
    const refused = await owner.send("post", `${conversation}/turns`, { text: "Still there?" });
    expect(refused.body.error.code).toBe("conversation_closed");
  });
});

test("the chosen conversation reaches the brief and the plan, while conversations are on", async () => {
  const { owner, at, intent, model, generate, work } = await planningStudio("sqlite", {
    talk: ["Receipts share the renderer."],
  });
  async function said(text) {
    const path = `/conversations/${(await owner.post(`${intent}/conversations`, {})).id}`;
    await finished(owner, `/turns/${(await owner.post(`${path}/turns`, { text })).id}`);
    await owner.patch(path, { for_planners: true });
  }
  await said("Leave the reminders alone.");
  await said("Include the receipts.");
  expect((await work()).planners.conversation_note).toContain("conversation");

  await generate("brief");
  await generate("packages");
  for (const [prompt] of [model.prompts("brief"), model.prompts("draft")]) {
    expect(prompt).toContain("Include the receipts.");
    expect(prompt).toContain("Receipts share the renderer.");
    expect(prompt).not.toContain("Leave the reminders alone.");
  }
  await owner.patch(`${at}/trust`, { conversations: false });
  await generate("brief");
  expect(model.prompts("brief")[1]).not.toContain("Include the receipts.");
});

test("a machine with no mirror fetches a hosted conversation's own commit, and links to it", async () => {
  const host = await gitHost({ kind: "github" });
  const repo = host.add("acme/shop", FILES);
  const env = {
    ...operatorModel(await modelServer([CITING])),
    GROUNDPLAN_ALLOWED_HOSTS: host.origin,
  };
  const { owner, at, backend } = await studio("sqlite", { env });
  await owner.post(`${at}/connections`, {
    address: repo.address,
    host: "github",
    token: host.token,
  });
  const intent = await owner.post(`${at}/intents`, { title: INTENT });
  const { id } = await owner.post(`/intents/${intent.id}/conversations`, {});
  await finished(owner, `/jobs/${id}`);
  repo.push({ "src/export.ts": "// Rewritten.\n" });
  rmSync(join(backend.config.home.cacheDir, "studio"), { recursive: true });

  const turn = await owner.post(`/conversations/${id}/turns`, { text: "Is there an option?" });
  expect((await finished(owner, `/turns/${turn.id}`)).citation_links).toEqual({
    "src/export.ts:6-6": `${repo.address}/blob/${repo.first}/src/export.ts?plain=1#L6`,
  });
});

test("the sandbox can't reach even the Studio's own port", async () => {
  const shop = await talk("sqlite", [
    () =>
      calling("", run(`echo > /dev/tcp/127.0.0.1/${new URL(shop.address).port} && echo reached`)),
    "No.",
  ]);
  const { entries } = await shop.say(await shop.open(), "Try the network.");
  expect(entries[0].output).not.toMatch(/^reached/);
  expect(entries[0].exit_code).toBe(1);
});

onPostgres(() => {
  test("a server that works no jobs shows a turn, stops it, and has its sandbox removed", async () => {
    const model = await modelServer([breakingOff("Said on the other ", "hangs")]);
    const repo = repository(FILES);
    const shared = { GROUNDPLAN_ALLOWED_FOLDERS: repo, ...operatorModel(model) };
    const env = { ...(await emptyDatabase("postgres")), ...shared };
    const { owner, at } = await firstAccount(await serve(env, { worksJobs: false }));
    const worker = await serve({ ...env, ...(await emptyDatabase("sqlite")) });

    await owner.post(`${at}/connections`, { address: repo });
    const intent = await owner.post(`${at}/intents`, { title: INTENT });
    const { id } = await owner.post(`/intents/${intent.id}/conversations`, {});
    const turn = `/turns/${(await owner.post(`/conversations/${id}/turns`, { text: "Look." })).id}`;
    await showing(owner, turn, "Said on");
    await owner.post(`${turn}/stop`);
    expect((await finished(owner, turn)).status).toBe("cancelled");

    await finished(owner, `/jobs/${id}`);
    expect(clonesIn(worker.env)).toHaveLength(1);
    await owner.delete(`/conversations/${id}`);
    await eventually(() => clonesIn(worker.env).length === 0);
  });
});

slowTest("the built program takes a turn, with its commands, in its job thread", async () => {
  const model = await modelServer([
    calling("Looking.", run("grep -c BACKGROUND src/export.ts")),
    CITING,
  ]);
  const env = { ...(await emptyDatabase("sqlite")), ...operatorModel(model) };
  const server = await spawnStudio(env, ["serve", "--port", "0", "--repo", repository(FILES)]);
  const { owner, at } = await firstAccount(server);
  const intent = await owner.post(`${at}/intents`, { title: INTENT });
  const conversation = await owner.post(`/intents/${intent.id}/conversations`, {});
  const { id } = await owner.post(`/conversations/${conversation.id}/turns`, { text: "Is it?" });

  const turn = await finished(owner, `/turns/${id}`);
  expect(turn).toMatchObject({ status: "done", error: null });
  expect(model.requests[1].body.messages.at(-1).content).toMatch(/^2$/m);
  expect(turn.entries.at(-1).citations[0].status).toBe("verified");
});
