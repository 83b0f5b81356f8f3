import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { linkToLines } from "../../../src/code/hosts/link.ts";
import { listEntries } from "../../../src/code/index/cache.ts";
import { openHosted, testAccess } from "../../../src/studio/connections/hosted.ts";
import { folder } from "../../support/folders.ts";
import { gitHost } from "../../support/git-host.ts";

async function connected(options = {}) {
  const host = await gitHost(options);
  const shop = host.add("acme/shop", { "cart.py": "total = 1\n", "notes/plan.md": "hidden\n" });
  const connection = {
    address: shop.address,
    token: host.token,
    cache: { directory: folder(), maxBytes: 2 ** 30 },
    scope: "one",
    rules: { hide: ["notes/"], allow: [] },
  };
  return { host, shop, connection };
}

test("opens a branch under the caller's access rules", async () => {
  const { shop, connection } = await connected();
  const commit = shop.push({ "cart.py": "total = 2\n" }, { branch: "next" });
  const snapshot = await openHosted({ ...connection, ref: "next" });
  expect(snapshot).toMatchObject({ address: shop.address, branch: "next", commit, dirty: false });
  expect(snapshot.files.map(({ path }) => path)).toEqual(["cart.py"]);
  expect((await snapshot.read(["cart.py"])).get("cart.py")).toBe("total = 2\n");
});

test("a token with a user name of its own gets in at the first try", async () => {
  const { host, connection } = await connected({ kind: "gitlab", user: "gitlab+deploy-token-7" });
  await openHosted({ ...connection, user: host.user });
  expect(new Set(host.requests.map(({ authorization }) => authorization)).size).toBe(1);
});

test("testing access names the branches, and fetches nothing", async () => {
  const { shop, connection } = await connected();
  shop.push({ "b.py": "" }, { branch: "next" });
  expect(await testAccess(connection)).toEqual({
    address: shop.address,
    branch: "main",
    commit: shop.first,
    branches: ["main", "next"],
  });
  await expect(testAccess({ ...connection, ref: "gone" })).rejects.toMatchObject({
    code: "ref_not_found",
  });
  expect(listEntries(connection.cache)).toEqual([]);
});

test("the machine's own logins are never borrowed", async () => {
  const { host, connection } = await connected();
  const { user, token, origin } = host;
  const header = `Authorization: Basic ${Buffer.from(`${user}:${token}`).toString("base64")}`;
  const home = folder({
    ".netrc": `machine 127.0.0.1 login ${user} password ${token}\n`,
    ".gitconfig": `[credential]\nhelper = "!f() { echo username=${user}; echo password=${token}; }; f"\n`,
  });
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("HOME", home);
  vi.stubEnv("GIT_CONFIG_GLOBAL", join(home, ".gitconfig"));
  vi.stubEnv("GIT_CONFIG_COUNT", "1");
  vi.stubEnv("GIT_CONFIG_KEY_0", `http.${origin}/.extraHeader`);
  vi.stubEnv("GIT_CONFIG_VALUE_0", header);
  vi.stubEnv("GROUNDPLAN_GIT_TOKEN", token);

  for (const given of [null, "not-the-token"]) {
    await expect(openHosted({ ...connection, token: given })).rejects.toMatchObject({
      code: "repo_no_access",
      hint: expect.not.stringContaining("GROUNDPLAN_"),
    });
  }
  expect(host.requests.filter(({ authorization }) => header.endsWith(authorization))).toEqual([]);
  await expect(testAccess({ ...connection, address: "git@127.0.0.1:a/b" })).rejects.toMatchObject({
    code: "ssh_not_allowed",
  });
});

test("one scope can't read a commit out of another's mirror", async () => {
  const { shop, connection } = await connected();
  await openHosted(connection);
  const other = { ...connection, scope: "two", token: null, ref: shop.first };
  await expect(openHosted(other)).rejects.toMatchObject({ code: "repo_no_access" });
});

describe("a link to lines", () => {
  const lines = { commit: "abc", path: "app/(site)/a b.md", start: 3, end: 9 };
  const file = "app/%28site%29/a%20b.md";
  test.for([
    ["git@github.com:a/b.git", `https://github.com/a/b/blob/abc/${file}?plain=1#L3-L9`],
    ["https://gitlab.com/a/b/c", `https://gitlab.com/a/b/c/-/blob/abc/${file}?plain=1#L3-9`],
    ["https://me:pw@bitbucket.org/a/b.git", `https://bitbucket.org/a/b/src/abc/${file}#lines-3:9`],
    [
      "https://bitbucket.example/scm/op/b.git",
      `https://bitbucket.example/projects/OP/repos/b/browse/${file}?at=abc#3-9`,
    ],
    ["https://code.example/a/b", null],
  ])("%s", ([address, link]) => {
    expect(linkToLines({ address: address! }, lines)).toBe(link);
  });

  test("on a self-hosted site of a given kind", () => {
    expect(
      linkToLines({ address: "https://code.example/a/b", host: "github" }, { ...lines, end: 3 }),
    ).toBe(`https://code.example/a/b/blob/abc/${file}?plain=1#L3`);
  });
});
