import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/library.ts";
import { folder } from "../support/folders.ts";
import { FILES, INTENT, lines, shop, withModel } from "./shop.ts";

test("with no model, a check claims nothing and quotes the best passages", async () => {
  const { repo, options } = shop({ "docs/plan.md": INTENT });
  const result = await check(INTENT, options);
  expect(result).toMatchObject({ read_by: "search", verdict: "unknown", exists: [], model: null });
  expect(result.leads.map(({ path }) => path)).toContain("src/export.ts");
  expect(result.leads.map(({ path }) => path)).not.toContain("docs/plan.md");
  for (const { path, start, end, quote } of result.leads)
    expect(
      readFileSync(join(repo, path), "utf8")
        .split("\n")
        .slice(start - 1, end),
    ).toEqual(quote.split("\n"));
});

test("`model: false` sends nothing, whatever is chosen", async () => {
  const { options, requests } = await withModel(shop());
  expect((await check(INTENT, { ...options, model: false })).read_by).toBe("search");
  expect(requests).toEqual([]);
});

test("a plain folder has no commit, and an empty one no passages", async () => {
  const { env } = shop().options;
  expect(await check(INTENT, { env, repo: folder(FILES) })).toMatchObject({
    commit: null,
    dirty: false,
  });
  expect((await check(INTENT, { env, repo: folder() })).leads).toEqual([]);
});

test.each([
  ["English", "// export bookmarks", "Please snooze exported bookmarks", ["snooze"]],
  ["German", "// Lesezeichen löschen", "Lesezeichen sollen löschen und schlummern", ["schlummern"]],
  ["Russian", "// Экспорт закладок", "экспорт закладок для календаря", ["календаря"]],
  ["Chinese", "// 导出书签", "书签应该可以加密", ["加密"]],
  ["Japanese", "// ブックマークを削除する", "ブックマークを印刷してください", ["印刷"]],
])(
  "an intent in %s finds its text, and names the words that are nowhere",
  async (_, code, intent, absent) => {
    const result = await check(intent, shop({ "src/marks.js": code }).options);
    expect(result.leads.map(({ path }) => path)).toContain("src/marks.js");
    expect(result.unmatched_terms).toEqual(absent);
  },
);

test("a word is not called absent if it is inside a name, a path or a test", async () => {
  const { options } = shop({
    "src/net.py": "import smtplib, pyyaml\nclass OAuth2Provider: max_upload_file_size_bytes = 1\n",
    "src/webhooks/index.py": "pass\n",
    "test/test_net.py": "def test_throttling(): pass\n",
    "ROADMAP.md": "Add passkeys.\n",
  });
  const intent = "SMTP yaml oauth2 upload_file_size webhook throttling passkeys";
  expect((await check(intent, options)).unmatched_terms).toEqual(["passkeys"]);
});

test("signs of the shell and of regular expressions are just text", async () => {
  const intent = `invoice "background" $(exit 1) \`x\` [a-z]+( \\ *?`;
  expect(await check(intent, shop().options)).toMatchObject({
    intent,
    files_read: expect.arrayContaining(["src/export.ts"]),
  });
});

test("a pasted trace of 50 KB is searched whole, and the model is told what it was spared", async () => {
  const trace = lines(1200, (at) => `    at frame${at} (node:internal/timers:${at}:17)`);
  const intent = `It crashes\n${trace}\n    at sendReminder (src/mail.ts:2:10)`;
  const { options, prompt } = await withModel(shop());
  expect((await check(intent, options)).files_read).toContain("src/mail.ts");
  expect(prompt(1)).toMatch(/more characters left out/);
});

test.each(["", " \n", "please make it so that we can", "?!", "bitte"])(
  "the intent %j is met with a request for more",
  async (intent) => {
    await expect(check(intent, shop().options)).rejects.toMatchObject({
      code: "intent_empty",
      hint: expect.stringContaining("Say more"),
    });
  },
);
