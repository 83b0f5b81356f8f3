import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, check, checkAsMarkdown, find } from "../../src/library.ts";
import { git, write } from "../support/folders.ts";
import { shop, withModel } from "./shop.ts";

const SQL = "-- Members\nCREATE TABLE members (id int, voucher_balance int);\n";
const UNREAD = {
  "db/1/up.sql": SQL,
  "db/2/up.sql": "CREATE INDEX ON members (voucher_balance);\n",
  "db/vouchers.sql": "SELECT 1;\n",
  "src/big.go": `${"// filler\n".repeat(110_000)}func GearRatio() {}\n`,
};

async function findingFor(name, options) {
  const { findings } = await audit({ text: `Reuse the existing \`${name}\` function.` }, options);
  return `${findings[0].severity}: ${findings[0].message}`;
}

function nest(repo, name, files) {
  write(join(repo, name), files);
  git(join(repo, name), "init");
}

test("an unread file is named for the words that it holds, and not for its path", async () => {
  const { repo, options } = shop(UNREAD);
  nest(repo, "engine", { "src/clutch.c": "int clutch_wear;\n" });
  git(repo, "worktree", "add", "copy");
  const result = await check("voucher balance, gear, clutch, snooze", options);

  expect(result.could_not_look).toEqual([
    { path: "db/1/up.sql", reason: "data_file", words: ["voucher balance"], lines: [2] },
    { path: "db/2/up.sql", reason: "data_file", words: ["voucher balance"], lines: [1] },
    { path: "engine", reason: "nested_repository", words: ["clutch"], lines: [] },
    { path: "src/big.go", reason: "too_large", words: ["gear"], lines: [110_001] },
  ]);
  expect(result.unmatched_terms).toEqual(["snooze"]);
  expect(result.unsearched).toBeUndefined();
  expect(checkAsMarkdown(result)).toMatch(/db\/1\/up\.sql.*line 2[^]*allow 'db\/[^]*--repo engine/);

  const atCommit = await find("gear", { ...options, ref: "HEAD" });
  expect(atCommit).toMatchObject({ files: [], could_not_look: [{ path: "src/big.go" }] });
  expect(await findingFor("voucher_balance", options)).toMatch(/^warning.*db\/1\/up\.sql:2/);
  expect(await findingFor("GearRatio", options)).toMatch(/^warning.*src\/big\.go:110001/);
  expect(await findingFor("clutch_wear", options)).toMatch(/^warning.*engine/);
  expect(await findingFor("snoozeAll", options)).toMatch(/^error/);
});

test("the model is told where its own words are, and gets none of that text", async () => {
  const choice = { files: [], words: ["voucher_balance"] };
  const { options, prompt } = await withModel(shop({ "db/up.sql": SQL }), { choice });
  await check("invoices use store credit", options);
  expect(prompt(1)).toContain('db/up.sql: text like "voucher_balance" at line 2');
  expect(prompt(1)).not.toContain("CREATE TABLE");
});

test("source that can't be searched is told of, and what is hidden gives nothing away", async () => {
  const { repo, home, options } = shop({
    "internal/secrets/vault.go": "func Unseal() {}\n",
    "crm/leads.sql": "CREATE TABLE walrus (id int);\n",
    ".env": "A=walrus\n",
  });
  git(repo, "update-index", "--add", "--cacheinfo", `160000,${git(repo, "rev-parse", "HEAD")},lib`);
  nest(repo, "engine", { ".env": "A=walrus\n", "crm/a.c": "int walrus;\n" });
  write(home, { "settings.json": JSON.stringify({ hide: ["/crm/"] }) });
  const result = await check("unseal walrus", options);

  expect(result).toMatchObject({ could_not_look: [], unmatched_terms: ["unseal", "walrus"] });
  expect(result.unsearched).toEqual([
    { reason: "never_read", count: 2, paths: [] },
    { reason: "nested_repository", count: 1, paths: ["engine"] },
    { reason: "submodule", count: 1, paths: ["lib"] },
  ]);
  expect(checkAsMarkdown(result)).toMatch(/nowhere.*\n+.*walrus.*\n+.*not searched: 2 files/);
  expect(await findingFor("unsealVault", options)).toMatch(/^warning.*Not searched: 2 files/);
});

test("a guess at a secret is not confirmed", async () => {
  const { options } = shop({
    "db/users.sql":
      "CREATE USER app PASSWORD 'xq7Lm2Vb9Zk';\nINSERT INTO u VALUES ('pw4Rt8Yu1Io');\n",
    "src/db.ts": 'const password = "Zebrafinch#2Kq9x";\n',
  });
  const guesses = ["xq7Lm2Vb9Zk", "pw4Rt8Yu1Io", "Zebraf"];
  const result = await check(guesses.join(" "), options);
  expect(result).toMatchObject({ could_not_look: [], unmatched_terms: guesses });
  expect(result.unsearched).toEqual([{ reason: "data_file", count: 1, paths: ["db/users.sql"] }]);
});

test("a name's exact matches are counted apart from near ones", async () => {
  const place = shop({
    "a.go": "use(entry.Language)\npoll(request, count)\n",
    "b.go": "// FeedTitle is shown first.\nvar FeedTitle = poll(request)\n",
    "c.go": "use(feed.Title)\nroute(`request/size`)\n",
    "d.go": "stub(createInternetRadioStation)\n// Lists saved search filters.\n",
  });
  const words = ["EntryLanguage", "Polly", "request/count", "request/size", "FeedTitle", "poll"];
  words.push("internet radio station", "InternetRadioStation", "saved search filter");
  const { options, prompt } = await withModel(place, { choice: { files: [], words } });
  await check("invoices", options);

  expect(prompt(1).match(/^- ".*/gm)).toEqual([
    '- "EntryLanguage": in 0 files. Only near it, such as "entry.Language": 1 file',
    '- "Polly": in 0 files. Only near it, such as "poll": 2 files',
    '- "request/count": in 0 files',
    '- "request/size": in 1 file',
    '- "FeedTitle": in 1 file; another form in 1 more',
    '- "poll": in 2 files',
    '- "internet radio station": in 0 files. Only near it, such as "createInternetRadioStation": 1 file',
    '- "InternetRadioStation": in 0 files. Only near it, such as "createInternetRadioStation": 1 file',
    '- "saved search filter": in 0 files. Only near it, such as "saved search filters": 1 file',
  ]);
  expect(prompt(1)).toContain("  a.go 1| use(entry.Language)");
});
