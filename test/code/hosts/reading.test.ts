import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesUnder } from "../../../src/base/disk/files-under.ts";
import {
  check,
  clearCache,
  find,
  index,
  listChecks,
  review,
  scan,
  showCache,
  showCheck,
} from "../../../src/library.ts";
import { git, write } from "../../support/folders.ts";
import { hostedShop } from "./shop.ts";

const fetches = ({ requests }) => requests.filter(({ method }) => method === "POST").length;

test.for([
  { kind: "github", user: "x-access-token" },
  { kind: "gitlab", user: "oauth2" },
  { kind: "bitbucket", user: "x-token-auth" },
  { kind: "bitbucket", user: "x-bitbucket-api-token-auth" },
])("a private repository is read on $kind as $user, and no login fails twice", async (site) => {
  const { host, shop, options } = await hostedShop(site);
  const found = await find("apply a coupon", options);
  expect(found).toMatchObject({ repository: shop.address, branch: "main", commit: shop.first });
  expect(found.files[0].path).toBe("src/coupon.py");

  host.requests.length = 0;
  await index(options);
  expect(new Set(host.requests.map(({ authorization }) => authorization)).size).toBe(1);
});

describe("the mirror", () => {
  test("follows the branch, also through a rewrite", async () => {
    const { shop, options } = await hostedShop();
    await index(options);
    const next = shop.push({ "src/tax.py": "rate = 1\n" });
    expect(await index(options)).toMatchObject({ commit: next, files: 3 });
    git(shop.work, "reset", "--hard", shop.first);
    const rewritten = shop.push({ "src/cart.py": "total = 3\n" });
    expect(await index(options)).toMatchObject({ commit: rewritten, files: 2 });
  });

  test("holds only the branch that was asked for, and a commit in it needs no network", async () => {
    const { host, shop, options } = await hostedShop();
    const other = shop.push({ "b.py": "" }, { branch: "other" });
    await index(options);
    host.stop();
    expect((await index({ ...options, ref: shop.first })).commit).toBe(shop.first);
    await expect(index({ ...options, ref: other })).rejects.toMatchObject({
      code: "host_unreachable",
    });
  });

  test("gives a branch, a tag, a parent and a commit by its id or the start of it", async () => {
    const { shop, options } = await hostedShop();
    const middle = shop.push({ "a.py": "" }, { branch: "feature/x" });
    const last = shop.push({ "b.py": "" }, { branch: "feature/x" });
    git(shop.bare, "tag", "-a", "-m", "One", "v1", middle);
    for (const [ref, commit, branch] of [
      [middle.slice(0, 8), middle, null],
      ["feature/x", last, "feature/x"],
      ["v1", middle, null],
      ["feature/x~2", shop.first, null],
    ])
      expect(await index({ ...options, ref: ref! })).toMatchObject({ commit, branch });
    await clearCache(options);
    expect((await index({ ...options, ref: middle })).commit).toBe(middle);
  });

  test("serves several commands that start at once", async () => {
    const { shop, options } = await hostedShop();
    const results = await Promise.all([1, 2, 3].map(() => index(options)));
    expect(results.map(({ commit }) => commit)).toEqual([shop.first, shop.first, shop.first]);
  });

  test("is made again if it is damaged", async () => {
    const { shop, options, home } = await hostedShop();
    await index(options);
    for (const { path } of filesUnder(home)) if (path.endsWith(".pack")) rmSync(path);
    expect(await index(options)).toMatchObject({ commit: shop.first, files: 2 });
  });

  test("is shown and cleared with the cache", async () => {
    const { shop, options } = await hostedShop();
    await index(options);
    const { entries } = await showCache(options);
    expect(entries.map(({ kind, repository }) => `${kind} ${repository}`).toSorted()).toEqual([
      `index ${shop.address}`,
      `mirror ${shop.address}`,
    ]);
    expect(await clearCache(options)).toMatchObject({ removed: 2, mirrors: 1 });
    expect((await showCache(options)).entries).toEqual([]);
  });

  test("keeps to the size limit, by going without history if that is enough", async () => {
    const { shop, options, home, progress } = await hostedShop();
    write(home, { "settings.json": '{"fetch_max_mb": 1}' });
    shop.push({ "film.bin": randomBytes(2 ** 21) });
    await expect(index(options)).rejects.toMatchObject({ code: "repo_too_large" });
    expect((await showCache(options)).bytes).toBeLessThan(2 ** 20);

    const commit = shop.push({ "film.bin": "" });
    expect((await index(options)).commit).toBe(commit);
    expect(progress.join("\n")).toMatch(/Fetching http[^]*history is over the limit of 1 MB/);
  });

  test("stops fetching when told to, and the next command is none the worse", async () => {
    const { host, shop, options } = await hostedShop();
    const stop = new AbortController();
    host.intercept(() => {
      if (fetches(host) < 2) return false;
      stop.abort(new Error("Stopped"));
      return true;
    });
    await expect(index({ ...options, signal: stop.signal })).rejects.toThrow("Stopped");
    host.intercept(undefined);
    expect((await index(options)).commit).toBe(shop.first);
  });
});

describe("an address from a browser", () => {
  test.for([
    ["github", "/tree/feature/x/src"],
    ["gitlab", "/-/tree/feature/x/src?ref_type=heads"],
    ["bitbucket", "/src/feature/x/src/"],
  ])("gives its branch and folder on %s", async ([kind, page]) => {
    const { shop, options } = await hostedShop({ kind });
    const commit = shop.push({ "docs/a.md": "Words\n" }, { branch: "feature/x" });
    expect(await index({ ...options, repo: shop.address + page })).toMatchObject({
      repository: shop.address,
      branch: "feature/x",
      folder: "src",
      files: 2,
      commit,
    });
  });

  test("of a file or a pull request gives the whole repository", async () => {
    const { shop, options } = await hostedShop();
    const proposed = shop.push({ "b.py": "" }, { branch: "gone" });
    git(shop.bare, "update-ref", "refs/pull/7/head", proposed);
    const at = (page) => index({ ...options, repo: shop.address + page });
    expect(await at("/blob/main/src/cart.py#L1")).toMatchObject({
      folder: null,
      commit: shop.first,
    });
    expect(await at("/pull/7/files")).toMatchObject({ folder: null, commit: proposed });
    await expect(at("/tree/main/nowhere")).rejects.toMatchObject({ code: "folder_not_found" });
  });
});

describe("what is stored", () => {
  test("a check is kept under the cleaned address, and outlives the mirror", async () => {
    const { shop, options } = await hostedShop();
    const { id } = await check("apply a coupon", {
      ...options,
      repo: `${shop.address}/tree/main/src`,
    });
    await clearCache(options);
    const again = { ...options, repo: `${shop.address}.git/` };
    expect((await listChecks(again)).checks).toMatchObject([{ id }]);
    shop.push({ "README.md": "Outside the folder\n" });
    expect((await showCheck(id, again)).code_changed).toBe(false);
    shop.push({ "src/cart.py": "total = 9\n" });
    expect((await showCheck(id, again)).code_changed).toBe(true);
  });

  test("a review goes to the user's home, in one folder for each address", async () => {
    const { host, options, home } = await hostedShop();
    const [notes, other] = ["a/notes", "b/notes"].map((path) =>
      host.add(path, { "a.txt": "Hi\n" }),
    );
    const fileOf = async (repo) => (await review({ ...options, repo })).file;
    const file = await fileOf(notes.address);
    expect(file.startsWith(join(home, "data")) && existsSync(file)).toBe(true);
    expect(readFileSync(file, "utf8")).not.toContain("mirrors");
    expect(await fileOf(`${notes.address}.git`)).toBe(file);
    expect(await fileOf(other.address)).not.toBe(file);
  });

  test("a scan names the address, and nothing of the mirror", async () => {
    const { shop, options, home } = await hostedShop();
    const scanned = await scan({ ...options, evidence: true });
    expect(scanned.repository).toBe(shop.address);
    expect(JSON.stringify(scanned)).not.toContain(home);
  });
});
