import { symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { locateHome } from "../../../src/base/settings/home.ts";
import { locate } from "../../../src/code/repo/locate.ts";
import { patternsFromWord } from "../../../src/local/settings/typed-patterns.ts";
import { openWorkspace } from "../../../src/local/workspace.ts";
import { cli } from "../../support/cli.ts";
import { folder, git, repository, write } from "../../support/folders.ts";
import { finished, studio } from "../../support/studio.ts";

const CLIENTS = ["clients/acme/a.ts", "clients/b.ts"];
const PATHS = [
  ...CLIENTS,
  "api/src/keys/k.ts",
  "api/main.ts",
  "#drafts/d.md",
  "!old/o.ts",
  "app/[id]/page.ts",
  "Doe, J/cv.md",
  "cafe\u0301/menu.md",
  "db/a.sql",
];
const FILES = Object.fromEntries(PATHS.map((path) => [path, "x\n"]));

async function snapshotWith(settings, repo, env = {}) {
  const home = folder({ "settings.json": JSON.stringify(settings) });
  return (await openWorkspace({ repo, env: { GROUNDPLAN_HOME: home, ...env } })).snapshot;
}

async function hiddenBy(hide, repo, env = {}) {
  const { unread } = await snapshotWith({ hide }, repo, env);
  return unread.flatMap(({ path, reason }) => (reason === "never_read" ? [path] : [])).toSorted();
}

test("a pattern in the settings file hides what it was meant to, and no more", async () => {
  const repo = repository(FILES);
  const link = join(folder(), "link");
  symlinkSync(repo, link);
  const cases = [
    ...[
      "./clients/",
      ".\\clients\\",
      "Clients//",
      "api/../clients",
      ' "clients/" ',
      "“clients”",
      "clients\\**",
      '["clients/"]',
      `${repo}/clients`,
      `${link}/clients/`,
      `~/${basename(repo)}/clients/`,
      `${dirname(repo)}/*/clients/`,
      "clients/acme,clients/b.ts",
      "./clients/acme/; ./clients/b.ts",
      "clients/acme/ clients/b.ts",
      "clients/{acme,b.ts}",
      "clients\\acme\\,clients\\b.ts",
    ].map((pattern) => [pattern, CLIENTS]),
    ["#drafts/", ["#drafts/d.md"]],
    ["app/[id]/", ["app/[id]/page.ts"]],
    ["app\\[id]\\page.ts", ["app/[id]/page.ts"]],
    ["Doe, J/", ["Doe, J/cv.md"]],
    ["caf\u00e9/", ["cafe\u0301/menu.md"]],
    [repo, PATHS.toSorted()],
    [`/${repo.split("/")[1]}/`, []],
    [`${repo}-other/clients/`, []],
  ];
  for (const [pattern, hidden] of cases)
    expect([pattern, await hiddenBy([pattern], repo, { HOME: dirname(repo) })]).toEqual([
      pattern,
      hidden,
    ]);
  expect(await hiddenBy(["./clients/*", "!./clients/b.ts"], repo)).toEqual([CLIENTS[0]]);
});

test("an absolute path holds in a linked work tree, and allows nothing in another repository", async () => {
  const [repo, other, linked] = [repository(FILES), folder(FILES), join(folder(), "linked")];
  git(repo, "worktree", "add", linked);
  const readsSql = async (root) =>
    (await snapshotWith({ allow: [`${repo}/db/`] }, root)).files.some(
      ({ path }) => path === "db/a.sql",
    );

  expect(await hiddenBy([`${repo}/clients/`], linked)).toEqual(CLIENTS);
  expect([await readsSql(repo), await readsSql(other)]).toEqual([true, false]);
});

test("a typed path starts from the folder that the user stands in", async () => {
  const [repo, plain] = [repository(FILES), folder(FILES)];
  const cases = [
    [repo, "api", "./src/keys/", ["api/src/keys/k.ts"]],
    [repo, "api", "src/keys", ["api/src/keys/k.ts"]],
    [repo, "api", "src\\*\\k.ts", ["api/src/keys/k.ts"]],
    [repo, "api", "../clients", CLIENTS],
    [repo, "api", `../../${basename(repo)}/clients`, CLIENTS],
    [repo, "api", "clients/acme,./main.ts", ["api/main.ts", CLIENTS[0]]],
    [repo, "clients", ".", CLIENTS],
    [repo, "", "!old/", ["!old/o.ts"]],
    [repo, "", "Doe, J", ["Doe, J/cv.md"]],
    [repo, "", "clients db", [...CLIENTS, "db/a.sql"]],
    [repo, "..", `${basename(repo)}/clients`, CLIENTS],
    [plain, "api", "src/keys/", ["api/src/keys/k.ts"]],
  ] as const;
  for (const [root, from, word, hidden] of cases) {
    const cwd = join(root, from);
    const where = { cwd, home: locateHome({}), location: await locate(undefined, cwd) };
    expect([word, await hiddenBy(patternsFromWord(word, where), root)]).toEqual([word, hidden]);
  }
});

test("config counts what each pattern hides, and adds and removes single ones", async () => {
  const { run, json } = cli({ cwd: repository(FILES) });

  expect((await json(["config", "set", "hide", "./clients/,typo/"])).matches).toEqual([
    { pattern: "/clients/", files: 2 },
    { pattern: "typo/", files: 0 },
  ]);
  expect((await run(["config", "set", "hide", "db/"])).stdout).toMatch(
    /hides 1 file here.*No longer hidden: \/clients\/ typo\/.*config\s+add\s+hide/s,
  );
  expect((await json(["config", "add", "hide", "api/"])).value).toEqual(["db/", "api/"]);
  expect((await run(["config", "remove", "hide", "absent/"])).status).toBe(2);
  expect((await run(["config", "set", "hide", "!api/"])).status).toBe(2);
  expect((await json(["config", "remove", "hide", "db/"])).value).toEqual(["api/"]);
});

test("a running Studio hides a folder without a restart", async () => {
  const home = folder();
  const { owner, at } = await studio("sqlite", {
    repo: repository(FILES),
    env: { GROUNDPLAN_HOME: home },
  });
  const intent = await owner.post(`${at}/intents`, { title: "acme" });
  write(home, { "settings.json": JSON.stringify({ hide: ["./clients/"] }) });
  const { id } = await owner.post(`/intents/${intent.id}/checks`);

  expect((await finished(owner, `/checks/${id}`)).result.indexed.skipped.never_read).toBe(2);
});
