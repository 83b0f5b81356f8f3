import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  listConversations,
  openChat,
  removeConversations,
  showConversation,
} from "../../src/library.ts";
import { fitted, sizeOf } from "../../src/model/explore/fit.ts";
import { TOKENS } from "../base/guard/made-up.ts";
import { INTENT, QUOTE, shop } from "../check/shop.ts";
import { rejection } from "../model/asking.ts";
import { commit, git, write } from "../support/folders.ts";
import { breakingOff, calling } from "../support/model-server.ts";
import { chatting, outputsOf, run } from "./talking.ts";

const filesUnder = (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test("the model talks, searches and runs commands, and each is reported as it happens", async () => {
  const place = shop();
  const { say, events } = await chatting(place, [
    calling(
      "Let me look.",
      ["search_code", { query: "invoice background" }],
      run("grep -c render src/export.ts"),
    ),
    `It is an option: \`src/export.ts:6\` \`${QUOTE}\``,
  ]);
  const { conversation, outcome } = await say(INTENT);

  expect(outcome).toBe("answered");
  expect(events.map(({ type }) => type).join(" ")).toMatch(
    /^(text )+(command_started command_ended ){2}(text )+citations$/,
  );
  expect(outputsOf(conversation)).toEqual([
    expect.stringMatching(/^src\/export.ts\n +\d+\| /),
    "3",
  ]);
  expect(conversation).toMatchObject({
    commit: git(place.repo, "rev-parse", "HEAD"),
    usage: { requests: 2 },
  });
  expect(await showConversation(conversation.id.slice(0, 4), place.options)).toEqual(conversation);
});

test.each([
  [
    `\`src/export.ts:2\`:\n\`\`\`ts\n${QUOTE}\n\`\`\``,
    [{ status: "verified", start: 6, quote: QUOTE }],
  ],
  ["See export.ts:3, or so.", [{ status: "located", path: "src/export.ts", start: 3 }]],
  ["`src/export.ts:6` `render` is called", [{ status: "located" }]],
  ["`app/(site)/a b.ts:1`", [{ status: "located", path: "app/(site)/a b.ts" }]],
  ["`src/mail.ts:1` `src/render.ts:1`", [{ status: "located" }, { status: "located" }]],
  [
    "`src/export.ts:6` `const invented = makeItUp(now)`",
    [{ status: "unverified", problem: expect.stringContaining("not contain") }],
  ],
  ["src/export.ts:600 and src/pdf.ts:1", [{ status: "unverified" }, { status: "unverified" }]],
  [
    "`src/mail.ts:1`, as well as in `src/render.ts:1`",
    [{ status: "located" }, { status: "located" }],
  ],
  ["`.env:1`", [{ status: "unverified", problem: expect.stringContaining("never read") }]],
  ["`old.ts:1` `exportPdf(invoice)`", [{ status: "located", quote: "// exportPdf(invoice)" }]],
  [
    "`old.ts:3` `exportCsv(invoice)` old.ts:3",
    [{ status: "unverified" }, { status: "unverified" }],
  ],
  ["At 10:30, on localhost:8000 or https://example.com:443/a.\n```\nsrc/pdf.ts:1\n```", []],
])("the citations in %j are marked", async (reply, citations) => {
  const old = "// exportPdf(invoice)\n/*\nexportCsv(invoice)\n*/";
  const files = { ".env": "A=1", "app/(site)/a b.ts": "page();", "old.ts": old };
  const { say } = await chatting(shop(files), [reply]);
  expect((await say(INTENT)).conversation.messages[1].citations).toMatchObject(citations);
});

test("the model hears which citations fell, and is shown the stored check", async () => {
  const place = shop();
  await place.handIn();
  const { say, requests, notices } = await chatting(place, ["See `src/pdf.ts:1`.", "Sorry."]);
  await say(INTENT);
  await say("Really?");
  expect(requests[1].body.messages[0].content).toContain("> 1. The background is an option.");
  expect(requests[1].body.messages.at(-1).content).toMatch(/not verified: src\/pdf.ts[^]*Really\?/);
  expect(notices).toEqual([expect.stringContaining("also shown check")]);
});

test("a call with another argument, or of another tool, is refused and the turn goes on", async () => {
  const calls = [
    ["run_in_repository", { command: "ls", cwd: "src" }],
    ["write_file", {}],
    ["search_code", { query: "the" }],
  ];
  const { say } = await chatting(shop(), [calling("", ...calls), "I see."]);
  const { conversation } = await say(INTENT);
  expect(outputsOf(conversation).join("\n")).toMatch(/refused.*cwd.*\n.*no such tool.*\n.*filler/);
});

test("no secret reaches the model or the disk, from the user, the files or a command", async () => {
  const token = TOKENS[4][1];
  const place = shop({ ".env": "PLAIN=never-read-words", "src/key.ts": `const key = "${token}";` });
  const { say, requests } = await chatting(place, [
    calling("", run("cat .env src/key.ts")),
    "Done.",
  ]);
  await say(`Rotate ${token} please`);
  const stored = filesUnder(join(place.home, "data")).map((file) => readFileSync(file, "utf8"));
  for (const text of [requests[1].text, stored.join("")]) {
    expect(text).toContain("const key =");
    expect(text).not.toMatch(new RegExp(`${token}|never-read-words`));
  }
});

test("a command that only looks as if it held a secret runs as it was written", async () => {
  const place = shop({ "src/login.py": "login(password=given)" });
  const { say } = await chatting(place, [
    calling("", run('grep -rl "password=" src | head -8')),
    "Seen.",
  ]);
  expect(outputsOf((await say(INTENT)).conversation)).toEqual(["src/login.py"]);
});

test("a conversation keeps its commit, whatever is edited or committed, also when resumed", async () => {
  const place = shop();
  const look = [
    calling("", run("cat src/mail.ts")),
    "`src/mail.ts:1` `export function sendReminder(customer)`",
  ];
  const first = await chatting(place, look);
  commit(place.repo, { "src/mail.ts": "moved();\n" });
  await first.say(INTENT);
  await first.chat.close();

  const second = await chatting(place, look, { resume: true });
  const { conversation } = await second.say("And now?");
  expect(second.requests[0].text).toContain(INTENT);
  expect(outputsOf(conversation)).toEqual(
    [1, 2].map(() => expect.stringContaining("sendReminder")),
  );
  expect(conversation.messages.flatMap((message) => message.citations ?? [])).toMatchObject([
    { status: "verified" },
    { status: "verified" },
  ]);
});

test("with no commit to pin, a resumed conversation says so and reads the files as they are", async () => {
  const place = shop();
  const look = [calling("", run("cat draft.ts")), "Seen."];
  write(place.repo, { "draft.ts": "first" });
  await (await chatting(place, look)).say(INTENT);
  write(place.repo, { "draft.ts": "second" });
  const { say, notices } = await chatting(place, look, { resume: true });
  expect(outputsOf((await say("And now?")).conversation)).toEqual(["first", "second"]);
  expect(notices).toEqual([expect.stringContaining("files have changed")]);
});

test("stopping a turn keeps what was said, answers every call, and leaves the conversation open", async () => {
  const { say } = await chatting(shop(), [
    breakingOff("So far so", "hangs"),
    calling("", run("sleep 60"), run("ls")),
    "Here.",
  ]);
  for (const moment of ["text", "command_started"]) {
    const stop = new AbortController();
    const onEvent = ({ type }) => type === moment && stop.abort();
    expect((await say("Go on", { signal: stop.signal, onEvent })).outcome).toBe("stopped");
  }
  const { conversation, outcome } = await say("Go on");
  expect(outcome).toBe("answered");
  expect(conversation.messages[1]).toMatchObject({
    text: expect.stringMatching(/^So/),
    unfinished: true,
  });
  expect(outputsOf(conversation)).toEqual(["[stopped by the user]", "[stopped by the user]"]);
});

test("a failed turn gives its error, and loses nothing", async () => {
  const place = shop();
  const { say } = await chatting(place, [calling("", run("ls")), rejection(401, "No")]);
  const { conversation, error } = await say(INTENT);
  expect(error.code).toBe("model_key_rejected");
  expect((await showConversation(conversation.id, place.options)).messages).toHaveLength(3);
});

test("a model that never stops exploring is made to answer", async () => {
  const { say, requests } = await chatting(shop(), ({ body }) =>
    body.tool_choice === "none" ? "Enough." : calling("", ["nothing", {}]),
  );
  expect((await say(INTENT)).conversation.messages.at(-1).text).toBe("Enough.");
  expect(requests).toHaveLength(25);
});

test("a long conversation is sent within the budget, and in half of it to a smaller model", async () => {
  const place = shop();
  write(place.home, { "settings.json": '{"chat_context_tokens": 8000}' });
  const { say, requests } = await chatting(place, (_, at) =>
    at === 12 ? rejection(400, "context length exceeded") : "word ".repeat(1000),
  );
  for (let turn = 0; turn < 13; turn++) await say(`Decision ${turn}`);
  const sent = requests.map(({ body }) => body.messages.map(({ content }) => content).join(""));
  expect(Math.max(...sent.map(({ length }) => length))).toBeLessThan(24_000);
  expect(sent[12]).toMatch(/Decision 0[^]*Decision 1\n[^]*Decision 12$/);
  expect(sent[13].length).toBeLessThan(sent[12].length);
});

test("whatever is left out to make room, the first and last words stay, and no result lacks its call", () => {
  const size = fc.integer({ min: 1, max: 9000 });
  const turn = fc.record({
    said: size,
    steps: fc.array(fc.array(size, { minLength: 1, maxLength: 3 }), { maxLength: 4 }),
  });
  fc.assert(
    fc.property(fc.array(turn, { minLength: 1, maxLength: 12 }), (turns) => {
      const messages = turns.flatMap(({ said, steps }, at) => [
        { role: "user", text: `${at}:${"u".repeat(said)}` },
        ...steps.flatMap((outputs) => [
          { role: "assistant", text: "", calls: outputs.map(() => ({ arguments: "{}" })) },
          ...outputs.map((length) => ({ role: "tool", text: "o".repeat(length) })),
        ]),
      ]);
      const kept = fitted(messages, 6000);
      expect(sizeOf(kept)).toBeLessThanOrEqual(6000);
      expect(kept[0].text).toMatch(/^0:/);
      expect(kept.some(({ text }) => text.startsWith(`${turns.length - 1}:`))).toBe(true);
      expect(kept.filter(({ role }) => role === "tool")).toHaveLength(
        kept.flatMap(({ calls = [] }) => calls).length,
      );
    }),
  );
});

test("deleting a conversation deletes its text and its sandbox", async () => {
  const place = shop();
  const { say, chat } = await chatting(place, [calling("", run("ls")), "Seen."]);
  const { id } = (await say(INTENT)).conversation;
  await chat.close();
  const traces = () =>
    filesUnder(place.home).filter((file) => file.includes(id) || file.endsWith("mail.ts"));
  expect(traces().length).toBeGreaterThan(1);
  expect((await listConversations(place.options)).conversations).toMatchObject([
    { id, title: INTENT, turns: 1 },
  ]);

  await removeConversations([id], place.options);
  expect(traces()).toEqual([]);
});

test("the network is open only with the flag, with a warning, and not again on resuming", async () => {
  const place = shop();
  const open = await chatting(place, ["Hello."], { network: true });
  await open.say(INTENT);
  const closed = await chatting(place, ["Hello."], { resume: true });
  await closed.say("Again");
  expect([open.notices, closed.notices]).toEqual([
    [expect.stringMatching(/^Warning.*network is open/)],
    [],
  ]);
  expect(open.requests[0].body.messages[0]).not.toEqual(closed.requests[0].body.messages[0]);
});

test("a conversation needs a model", async () => {
  await expect(openChat(shop().options)).rejects.toMatchObject({
    code: "model_missing",
    fault: "input",
  });
});
