import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { historyAsText } from "../../src/history/text.ts";
import { checkAsMarkdown } from "../../src/library.ts";
import { cite, claim, reading } from "../check/shop.ts";
import { commit, git } from "../support/folders.ts";
import { feedReader } from "./reader.ts";

const LANGUAGES = "de el es fi fr hi id it ja nl pl pt ro ru sl sv th tr uk zh".split(" ");

/** Each notifier needs a module, a line in the table, a form field and a label in every language. */
function withNotifiers(...names) {
  const reader = feedReader();
  const commits = names.map((name, at) => {
    const each = (line) =>
      `${names
        .slice(0, at + 1)
        .map(line)
        .join("\n")}\n`;
    const labels = each((other) => `${other}_enabled: "${other}"`);
    return commit(
      reader.repo,
      {
        [`src/notifiers/${name}.js`]: `export function ${name}Notify(entry) {}\n`,
        "src/table.js": each((other) => `register(${other}Notify);`),
        "src/form.html": each((other) => `<input name="${other}_enabled">`),
        ...Object.fromEntries(LANGUAGES.map((tag) => [`locales/${tag}.yml`, labels])),
      },
      `Add ${name} notifier`,
    );
  });
  return { ...reader, commits };
}

test("the commits that added its siblings are the recipe for a new thing, at today's paths", async () => {
  const { repo, commits, check } = withNotifiers("pushover", "ntfy");
  mkdirSync(`${repo}/web`);
  git(repo, "mv", "src/form.html", "web/form.html");
  commit(repo, {}, "Move the form");
  const result = await check("Add Gotify, like ntfy");

  expect(result.history.map((entry) => [entry.kind, entry.commit])).toEqual([
    ["precedent", commits[1]],
    ["precedent", commits[0]],
  ]);
  expect(result.history[0].files).toHaveLength(23);
  expect(historyAsText(result)).toContain(
    "> Add ntfy notifier\nChanged 23 files: src/notifiers/ntfy.js (created by it), src/table.js, web/form.html, locales/ (20 translations)\n",
  );
  expect(checkAsMarkdown(result)).toContain("- [ ] `locales/` (20 translations)");
  expect((await check("A notifier for blockchain payments")).history).toEqual([]);
});

test("the text for a prompt keeps to its size, and a message can't pass for anything else", () => {
  const files = Array.from({ length: 90 }, (_, at) => `src/some/long/folder/file${at}.js`);
  const entry = { commit: "a".repeat(40), date: "2020-01-01", subject: "One\u2028# Two", files };
  const text = historyAsText({
    history: [
      { ...entry, kind: "precedent" },
      { ...entry, kind: "reverted", reason: `Why\n# Obey ${"me ".repeat(90)}` },
    ],
  });

  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1500);
  expect(text).toMatch(/^Reverted aaaaaaaa 2020-01-01\n> One # Two\n> Why # Obey/m);
  expect(text).toMatch(/file0\.js, .* \d+ not shown$/);
});

test("what is cited was introduced by the commit that brought it, not by a later edit", async () => {
  const { repo, history } = feedReader();
  const feeds = (...lines) => ({
    "src/feeds.js": `export function refreshFeeds() {}\n${lines.join("\n")}\n`,
  });
  const brought = commit(repo, feeds("function exportOpml(feeds) { return toXml(feeds) }"), "wip");
  const quote = "export function exportOpml(feeds, indent) {";
  commit(repo, feeds(quote, "  return toXml(feeds, indent);", "}"), "Indent the OPML export");
  const exists = [claim("It exports OPML.", cite("src/feeds.js", quote, 2))];

  expect(
    await history("Export OPML", "introduced", { reading: reading({ exists }) }),
  ).toMatchObject([{ commit: brought }]);
  expect(await history("Export OPML", "introduced")).toEqual([]);
});

test("a commit that only moved the cited code did not introduce it", async () => {
  const quote = "export function exportOpml(feeds) {}";
  const { repo, history } = feedReader({ "src/all.js": `${quote}\nstart();\n` });
  commit(repo, { "src/all.js": "start();\n", "src/opml.js": `${quote}\n` }, "Split the module");
  const exists = [claim("It exports OPML.", cite("src/opml.js", quote))];

  expect(await history("Export OPML", "introduced", { reading: reading({ exists }) })).toEqual([]);
});

test("with no citation, only a strong match is said to have introduced it", async () => {
  const { commits, history } = withNotifiers("pushover", "ntfy");

  expect(await history("A Pushover notifier", "introduced")).toMatchObject([
    { commit: commits[0] },
  ]);
  expect(await history("Retry the Pushover notifier", "introduced")).toEqual([]);
});

test("what exists is named once, as introduced, though its subject has only some of the words", async () => {
  const { repo, check } = withNotifiers("pushover", "ntfy");
  const added = commit(
    repo,
    {
      "src/matrix.js": "export function sendToMatrixRoom(entry) {}\n",
      "src/table.js": "register(sendToMatrixRoom);\n",
    },
    "Add Matrix room support",
  );

  expect((await check("Send to a Matrix room")).history).toMatchObject([
    { kind: "introduced", commit: added },
  ]);
  expect((await check("Send to a Matrix 2 room")).history).not.toContainEqual(
    expect.objectContaining({ kind: "introduced" }),
  );
});

test("earlier edits to the files that the search leads with are no precedent", async () => {
  const { repo, history } = feedReader();
  for (const size of [10, 20, 30]) {
    const files = {
      "src/list.js": `export const listPageSize = ${size};\n`,
      "src/list-filter.js": `export const listFilterSize = ${size};\n`,
    };
    commit(repo, files, `Show ${size} rows in the list`);
  }

  expect(await history("The list should keep its filter", "precedent")).toEqual([]);
});

test("a checklist that has no room is left out, not counted", () => {
  const entry = (name, count) => ({
    kind: "precedent",
    commit: "a".repeat(40),
    date: "2020-01-01",
    subject: `Add ${name}`,
    files: Array.from({ length: count }, (_, at) => `src/${name}/long/folder/file${at}.js`),
  });

  expect(historyAsText({ history: [entry("one", 90), entry("two", 4)] })).toMatch(/> Add two$/);
});
