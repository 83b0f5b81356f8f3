import { expect, test } from "vitest";
import { fingerprintOf } from "../../../src/code/repo/fingerprint.ts";
import { check, scan } from "../../../src/library.ts";
import { openWorkspace } from "../../../src/local/workspace.ts";
import { cli } from "../../support/cli.ts";
import { folder, repository, write } from "../../support/folders.ts";
import { reader } from "../../support/reading.ts";
import { finished, studio } from "../../support/studio.ts";
import { sandboxOver } from "../sandbox/sandboxes.ts";

const WORD = "Καλημέρα";
const GREEK = {
  "greet.py": Buffer.concat([
    Buffer.from("def greet():\n    return '"),
    Buffer.from("cae1ebe7ecddf1e1", "hex"),
    Buffer.from("'\n"),
  ]),
};

test("a named encoding serves its own repository, and all that was cached follows it", async () => {
  const [repo, other] = [repository(GREEK), repository(GREEK)];
  const code = reader(repo);
  const { home, options } = code;
  async function seen() {
    const sandbox = await sandboxOver(repo, { home, owner: "one conversation", kind: "just-bash" });
    return {
      found: await code.holding(WORD),
      skipped: (await code.index()).skipped,
      scanned: (await scan(options)).scan.inventory?.not_utf8,
      inSandbox: JSON.stringify(await sandbox.run("cat greet.py")).includes(WORD),
      fingerprint: await fingerprintOf((await openWorkspace(options)).snapshot),
    };
  }

  const before = await seen();
  write(home, { "settings.json": JSON.stringify({ encoding: { [repo]: "Windows-1253" } }) });
  const after = await seen();

  expect(before).toMatchObject({
    found: [],
    skipped: { not_utf8: 1 },
    scanned: 1,
    inSandbox: false,
  });
  expect(after).toMatchObject({ found: ["greet.py"], scanned: undefined, inSandbox: true });
  expect(after.skipped).toEqual({});
  expect(after.fingerprint).not.toBe(before.fingerprint);
  expect(await code.holding(WORD, { repo: other })).toEqual([]);
});

test("a word that may be in undecoded bytes is not called absent", async () => {
  const { unmatched_terms } = await check(`${WORD} walrus`, reader(folder(GREEK)).options);
  expect(unmatched_terms).toEqual(["walrus"]);
});

test("an intent that is not UTF-8 is searched, with a notice", async () => {
  const input = Buffer.from("greet Größe", "latin1");
  const { stdout, stderr } = await cli({ cwd: folder(GREEK) }).run(["find", "-"], { input });
  expect(stdout).toContain("greet.py");
  expect(stderr).toContain("stdin is not UTF-8");
});

test("files that do not fit the named encoding are counted", async () => {
  const code = reader(folder({ "a.py": Buffer.from([0x61, 0xff]) }), {
    settings: { encoding: "gbk" },
  });
  expect((await code.index()).skipped).toEqual({ wrong_encoding: 1 });
});

test("a search says how to name the encoding, and config names it for one repository", async () => {
  const [repo, other] = [repository(GREEK), folder()];
  const { run } = cli({ cwd: repo });
  const got = async (...flags) => (await run(["config", "get", "encoding", ...flags])).stdout;

  expect((await run(["find", "greet"])).stdout).toMatch(/1 not UTF-8.*config set encoding NAME/);
  expect((await run(["config", "set", "encoding", "utf-16"])).status).toBe(2);
  await run(["config", "set", "encoding", "greek"]);
  await run(["config", "set", "encoding", "sjis", "--repo", other]);
  await run(["config", "unset", "encoding", "--repo", other]);
  expect([await got(), await got("--repo", other)]).toEqual(["iso-8859-7\n", "utf-8\n"]);
});

test("a connection of the Studio names its own encoding", async () => {
  const { owner, at } = await studio("sqlite", { repo: repository(GREEK) });
  const [{ id }] = (await owner.get(`${at}/connections`)).items;
  const intent = await owner.post(`${at}/intents`, { title: "greet" });
  async function skipped() {
    const started = await owner.post(`/intents/${intent.id}/checks`);
    return (await finished(owner, `/checks/${started.id}`)).result.indexed.skipped;
  }

  expect(await skipped()).toEqual({ not_utf8: 1 });
  await expect(owner.patch(`/connections/${id}`, { encoding: "klingon" })).rejects.toThrow(
    /such as/,
  );
  await owner.patch(`/connections/${id}`, { encoding: "windows-1253" });
  expect(await skipped()).toEqual({});
});

test("tests' data in another encoding is counted, but kept out of footers", async () => {
  const files = { "testdata/feed.xml": GREEK["greet.py"], "a.py": "def greet(): pass\n" };
  const { run, json } = cli({ cwd: folder(files) });
  expect((await run(["find", "greet"])).stdout).not.toContain("UTF-8");
  expect((await json(["find", "greet"])).indexed.skipped).toEqual({ not_utf8: 1 });
  expect((await run(["index"])).stdout).toContain("1 not UTF-8");
});
