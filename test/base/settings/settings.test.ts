import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { locateHome } from "../../../src/base/settings/home.ts";
import { loadSettings, saveSettings } from "../../../src/base/settings/settings.ts";
import { folder } from "../../support/folders.ts";

const HAND_WRITTEN = '{\r\n  // Not ours to share\r\n  "hide": ["客户/",],\r\n  "later": 1,\r\n}';

function homeWith(content) {
  const files = content === undefined ? {} : { "settings.json": content };
  return locateHome({ GROUNDPLAN_HOME: folder(files) });
}

test.each([undefined, "{}"])("%j gives the defaults", async (content) => {
  expect(await loadSettings(homeWith(content))).toEqual({
    hide: [],
    allow: [],
    encoding: {},
    chat_context_tokens: 48_000,
    check_context_tokens: 24_000,
    scan_context_tokens: 24_000,
    model_timeout_seconds: 600,
    cache_max_mb: 1024,
    sandbox: "auto",
    fetch_max_mb: 500,
  });
});

test.each([
  ["comments, trailing commas and CRLF", HAND_WRITTEN],
  ["a byte order mark", `\ufeff${HAND_WRITTEN}`],
  ["UTF-16", Buffer.from(`\ufeff${HAND_WRITTEN}`, "utf16le")],
])("a file with %s is read, and saving keeps what it held", async (_, content) => {
  const home = homeWith(content);
  await saveSettings(home, { model: "ollama/m" });
  expect(await loadSettings(home)).toMatchObject({ hide: ["客户/"], model: "ollama/m" });
  expect(readFileSync(home.settingsFile, "utf8")).toMatch(/Not ours to share.*"later": 1/s);
});

test.each([
  ['{\n"hide": ["a"\n}', "line 3 is not valid JSON"],
  ['{"hide": "a"}', "hide must be a list"],
  ['{"hide": ["a", 1]}', "hide must be a list"],
  ['{"hide": ["a"], "hide": []}', "hide is given twice"],
  ['{"check_context_tokens": 1999}', "2000 or more"],
  ["", "it is empty"],
  [" \n", "it is empty"],
  ["\ufeff// Nothing yet", "it is empty"],
  ['{"version": 1, "hide": ["a/",', "not valid JSON"],
  ['{"Hide": ["a"]}', 'must be spelt "hide"'],
  ['{"hide": ["a"], "hide ": ["b"]}', 'must be spelt "hide"'],
  ['{"baseUrl": "http://localhost:1"}', 'must be spelt "base_url"'],
  ['{"hdie": "a/"}', "not a setting"],
  ['{"private": ["a/"]}', "not a setting"],
  ['{"settings": {"hide": ["a/"]}}', "not a setting"],
  ['{"hide": ["!a/"]}', "only makes an exception"],
  ['{"hide": ["../a/"]}', "inside a repository"],
  ['{"hide": ["B\ufffdro/"]}', "saved as UTF-8"],
  ["[]", "one object"],
  ["null", "one object"],
  ['{"version": 2}', "newer Groundplan"],
  ["\0\0\0", "not text"],
])("%j is an error, and is never overwritten", async (content, reason) => {
  const home = homeWith(content);
  const error = { fault: "input", message: expect.stringContaining(reason) };
  await expect(loadSettings(home)).rejects.toMatchObject(error);
  await expect(saveSettings(home, { hide: [] })).rejects.toMatchObject(error);
  expect(readFileSync(home.settingsFile, "utf8")).toBe(content);
});

test("saving writes a version, removes what is unset, and takes no key", async () => {
  const home = homeWith();
  await saveSettings(home, { model: "ollama/m", hide: ["a"], api_key: "k" });
  await saveSettings(home, { model: undefined, allow: undefined });
  expect(JSON.parse(readFileSync(home.settingsFile, "utf8"))).toEqual({ version: 1, hide: ["a"] });
});

test.each([
  '{"model": "ollama/m",}',
  '{"version": 1, "model": "ollama/m",}',
  '{"version": 1, "model": "ollama/m"}',
  '{"hide": ["a"] // note\n}',
  '{\n  "version": 1,\n  "model": "ollama/m", // local\n}',
  '{\n  "model": "ollama/m", // local\n  "version": 1\n}',
  '{\n  "version": 1, // note\n  "model": "ollama/m"}',
])("removing a setting from %j leaves a file that reads", async (content) => {
  const home = homeWith(content);
  await saveSettings(home, { model: undefined });
  expect(await loadSettings(home)).not.toHaveProperty("model");
});

test("a value that is not valid is not saved", async () => {
  const home = homeWith("{}");
  await expect(saveSettings(home, { cache_max_mb: 0 })).rejects.toThrow("cache_max_mb must be");
  expect(readFileSync(home.settingsFile, "utf8")).toBe("{}");
});

test("a linked file stays linked", async () => {
  const home = homeWith();
  symlinkSync(homeWith("{}").settingsFile, home.settingsFile);
  await saveSettings(home, { hide: ["a"] });
  expect(lstatSync(home.settingsFile).isSymbolicLink()).toBe(true);
});

test("a link to nowhere is not taken for having no settings", async () => {
  const home = homeWith();
  symlinkSync(join(folder(), "gone.json"), home.settingsFile);
  await expect(loadSettings(home)).rejects.toMatchObject({ code: "settings_unreadable" });
});
