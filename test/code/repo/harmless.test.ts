import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { check } from "../../../src/library.ts";
import { commit, folder, git, repository, write } from "../../support/folders.ts";
import { reader } from "../../support/reading.ts";

const WALRUS = "const walrus = 1;\n";

/** Git must now compare the file's content, and would like to note the result in its index. */
function touch(root) {
  utimesSync(join(root, "a.js"), 1e9, 1e9);
}

async function readEveryWay(root) {
  for (const ref of [undefined, "HEAD"]) {
    const code = reader(root, { ref });
    await check("walrus", code.options);
    expect(await code.holding("walrus")).not.toEqual([]);
  }
}

function withSubmodule() {
  const root = repository({ "a.js": WALRUS });
  git(root, "submodule", "add", repository({ "a.js": WALRUS }), "lib");
  commit(root, {});
  return root;
}

test("reading changes nothing in the repository, not even in .git", async () => {
  const root = withSubmodule();
  git(root, "config", "core.untrackedCache", "true");
  write(root, { "new.js": WALRUS });
  touch(root);
  touch(join(root, "lib"));
  const state = () =>
    [".", ...readdirSync(root, { recursive: true, encoding: "utf8" })].map((path) => {
      const { size, mtimeMs, ctimeMs } = lstatSync(join(root, path));
      return { path, size, mtimeMs, ctimeMs };
    });
  const before = state();

  await readEveryWay(root);
  expect(state()).toEqual(before);

  git(root, "status");
  expect(state()).not.toEqual(before);
});

/** A program that only leaves a mark. */
function tripwire() {
  const hooks = folder();
  const program = join(hooks, "post-index-change");
  writeFileSync(program, `#!/bin/sh\n: > "${hooks}/mark"\nexit 1\n`, { mode: 0o755 });
  return { program, hooks, hasRun: () => existsSync(join(hooks, "mark")) };
}

/** `git log` checks a signature only where there is one. */
function signHead(root) {
  const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----";
  const signed = git(root, "cat-file", "commit", "HEAD").replace("\n\n", `\n${signature}\n\n`);
  const file = join(folder({ signed }), "signed");
  git(root, "update-ref", "HEAD", git(root, "hash-object", "-t", "commit", "-w", file));
}

const TRAPS = [
  { setting: "core.fsmonitor", firesUnder: "status" },
  { setting: "core.hooksPath", firesUnder: "status" },
  { setting: "filter.a=b.c.clean", firesUnder: "status" },
  { setting: "filter.a=b.c.process", firesUnder: "status" },
  { setting: "diff.external", firesUnder: "diff HEAD~1" },
  { setting: "diff.a.textconv", firesUnder: "log -p" },
  { setting: "gpg.program", firesUnder: "log" },
];

describe.for([".", "lib"])("the git config of %j", (place) => {
  test.for(TRAPS)("runs nothing through $setting", async ({ setting, firesUnder }) => {
    const root = withSubmodule();
    const trapped = join(root, place);
    commit(trapped, { ".gitattributes": "*.js filter=a=b.c diff=a\n" });
    signHead(trapped);
    if (trapped !== root) commit(root, {});
    const { program, hooks, hasRun } = tripwire();
    git(trapped, "config", "log.showSignature", "true");
    git(trapped, "config", setting, setting === "core.hooksPath" ? hooks : program);
    touch(trapped);

    await readEveryWay(root);
    expect(hasRun()).toBe(false);

    spawnSync("git", firesUnder.split(" "), { cwd: trapped });
    expect(hasRun()).toBe(true);
  });
});

describe("a partial clone", () => {
  function partialClone(...flags) {
    const origin = repository({
      "a.js": WALRUS,
      "old/.gitignore": "x\n",
      "old/.gitattributes": "* text\n",
      "old/b.js": "// one\n",
    });
    commit(origin, { "old/b.js": "// two\n" });
    git(origin, "config", "uploadpack.allowFilter", "true");
    const root = folder();
    vi.stubEnv("GIT_NO_LAZY_FETCH", undefined);
    onTestFinished(() => void vi.unstubAllEnvs());
    git(root, "clone", ...flags, `file://${origin}`, ".");
    const wire = tripwire();
    git(root, "config", "remote.origin.uploadpack", wire.program);
    return { root, ...wire };
  }

  test("has what is there read and the rest counted, and fetches nothing", async () => {
    const { root, hasRun } = partialClone("--filter=blob:none");
    const code = reader(root, { ref: "HEAD~1" });

    expect(await code.holding("walrus")).toEqual(["a.js"]);
    expect((await code.index()).skipped).toEqual({ not_fetched: 1 });
    expect(await reader(root).index()).toMatchObject({ files: 4, commits: 2 });
    expect(hasRun()).toBe(false);

    spawnSync("git", ["cat-file", "-p", "HEAD~1:old/b.js"], { cwd: root });
    expect(hasRun()).toBe(true);
  });

  test("that is sparse too is read, though ignore and attribute files are missing", async () => {
    const { root, hasRun } = partialClone("--filter=blob:none", "--sparse");
    write(root, { "old/new.js": WALRUS });
    git(root, "config", "filter.lfs.clean", "cat");

    expect(await reader(root).holding("walrus")).toEqual(["a.js", "old/new.js"]);
    expect(await reader(root).index()).toMatchObject({ files: 2, skipped: { not_checked_out: 3 } });
    expect(hasRun()).toBe(false);
  });

  test("without old trees does without history, and says so", async () => {
    const { root, hasRun } = partialClone("--filter=tree:0");
    const code = reader(root);

    expect(await code.index()).toMatchObject({ files: 4, commits: 0 });
    expect(code.notices).toEqual([expect.stringContaining("without history")]);
    await expect(code.index({ ref: "HEAD~1" })).rejects.toMatchObject({ code: "ref_not_fetched" });
    expect(hasRun()).toBe(false);
  });
});

test("git's variables, as set inside a hook, do not lead to another repository", async () => {
  const root = repository({ "a.js": WALRUS });
  const other = repository({ "b.js": WALRUS });
  const head = git(root, "rev-parse", "HEAD");
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("GIT_DIR", join(other, ".git"));
  vi.stubEnv("GIT_WORK_TREE", other);
  vi.stubEnv("GIT_INDEX_FILE", join(other, ".git/index"));

  expect(await reader(root).holding("walrus")).toEqual(["a.js"]);
  expect(await reader(root).index()).toMatchObject({ commit: head, dirty: false });
});
