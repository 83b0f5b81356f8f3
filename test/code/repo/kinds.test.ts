import { mkdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check } from "../../../src/library.ts";
import { commit, folder, git, repository, write } from "../../support/folders.ts";
import { reader } from "../../support/reading.ts";

const WALRUS = "const walrus = 1;\n";
const OTTER = "const otter = 1;\n";

describe("a work tree", () => {
  test("is read as it stands, with untracked files and without ignored or deleted ones", async () => {
    const root = repository({ ".gitignore": "local.js\n", "a.js": OTTER, "gone.js": WALRUS });
    const code = reader(root);
    const head = git(root, "rev-parse", "HEAD");
    expect(await code.index()).toMatchObject({ commit: head, branch: "main", dirty: false });

    write(root, { "a.js": WALRUS, "new/b.js": WALRUS, "local.js": WALRUS, "staged.js": WALRUS });
    git(root, "add", "staged.js");
    rmSync(join(root, "gone.js"));

    expect(await code.holding("walrus")).toEqual(["a.js", "new/b.js", "staged.js"]);
    expect(await code.index()).toMatchObject({ commit: head, dirty: true });
  });

  test("shows a second edit of the same size in the same instant", async () => {
    const root = repository({ "a.js": "const badger = 1;\n" });
    const code = reader(root);
    for (const word of ["walrus", "ferret", "badger", "gibbon"]) {
      write(root, { "a.js": `const ${word} = 1;\n` });
      expect(await code.holding(word)).toEqual(["a.js"]);
    }
  });

  test("shows edits that git was told to overlook", async () => {
    const root = repository({ "a.js": OTTER, "b.js": OTTER });
    git(root, "update-index", "--assume-unchanged", "a.js");
    git(root, "update-index", "--skip-worktree", "b.js");
    const code = reader(root);
    await code.index();
    write(root, { "a.js": WALRUS, "b.js": WALRUS });

    expect(await code.holding("walrus")).toEqual(["a.js", "b.js"]);
  });

  test("has a filtered file read from disk, and never mistaken for its blob", async () => {
    const root = repository({ ".gitattributes": "*.js filter=swap\n" });
    git(root, "config", "filter.swap.clean", "sed s/walrus/otter/");
    write(root, { "a.js": WALRUS });
    // Git trusts an old file's times, so it would vouch for this one without comparing.
    utimesSync(join(root, "a.js"), 1e9, 1e9);
    commit(root, {});
    const code = reader(root);

    expect(await code.holding("otter", { ref: "HEAD" })).toEqual(["a.js"]);
    expect(await code.holding("walrus")).toEqual(["a.js"]);
  });

  test("works before the first commit", async () => {
    const root = folder({ "a.js": WALRUS });
    git(root, "init", "--initial-branch=main");

    expect(await reader(root).index()).toMatchObject({ files: 1, commit: null, branch: "main" });
  });

  test("works on a detached HEAD", async () => {
    const root = repository({ "a.js": WALRUS });
    git(root, "checkout", "--detach");

    expect(await reader(root).index()).toMatchObject({
      files: 1,
      commit: git(root, "rev-parse", "HEAD"),
      branch: null,
    });
  });

  test("works with SHA-256 ids", async () => {
    const root = folder();
    git(root, "init", "--object-format=sha256");
    commit(root, { "a.js": WALRUS });

    expect(await reader(root).holding("walrus", { ref: "HEAD" })).toEqual(["a.js"]);
    expect(await reader(root).index()).toMatchObject({ files: 1, commits: 1 });
  });

  test("in mid-merge has the conflicted file once, with both sides", async () => {
    const root = repository({ "a.js": "1;\n" });
    git(root, "checkout", "-b", "other");
    commit(root, { "a.js": WALRUS });
    git(root, "checkout", "main");
    commit(root, { "a.js": OTTER });
    expect(() => git(root, "merge", "other")).toThrow("Command failed");
    const code = reader(root);

    expect(await code.index()).toMatchObject({ files: 1, dirty: true });
    expect(await code.holding("walrus")).toEqual(["a.js"]);
    expect(await code.holding("otter")).toEqual(["a.js"]);
  });

  test("counts what lies outside a sparse checkout", async () => {
    const root = repository({ "in/a.js": WALRUS, "out/b.js": WALRUS });
    git(root, "sparse-checkout", "set", "--sparse-index", "in");

    expect(await reader(root).index()).toMatchObject({
      files: 1,
      skipped: { not_checked_out: 1 },
      dirty: false,
    });
  });

  test("and a linked one inside it each have their own files, though they share a home", async () => {
    const root = repository({ "a.js": OTTER });
    git(root, "worktree", "add", "-b", "side", "trees/side");
    const linked = join(root, "trees/side");
    commit(linked, { "a.js": WALRUS });
    const code = reader(root);

    expect(await code.holding("walrus", { repo: linked })).toEqual(["a.js"]);
    expect(await code.holding("walrus")).toEqual([]);
    expect(await code.index()).toMatchObject({ files: 1, skipped: { nested_repository: 1 } });
    expect(await code.index({ repo: linked })).toMatchObject({ branch: "side", dirty: false });
  });

  test("is read whole from a subfolder, under git's own ignore rules", async () => {
    const root = repository({
      ".gitignore": Buffer.from("# café\n*.out.js\n", "latin1"),
      "a.js": WALRUS,
      "sub/.gitignore": "!kept.out.js\n",
    });
    write(root, { ".git/info/exclude": "mine.js\n", "mine.js": WALRUS });
    write(root, { "sub/kept.out.js": WALRUS, "sub/lost.out.js": WALRUS });

    expect(await reader(undefined, { cwd: join(root, "sub") }).holding("walrus")).toEqual([
      "a.js",
      "sub/kept.out.js",
    ]);
  });

  test("has its tracked build folders read, but not untracked output", async () => {
    const tracked = ["build/a.js", "src/build/a.js", "src/target/a.js"];
    const root = repository({
      "package.json": "{}",
      ...Object.fromEntries(tracked.map((path) => [path, WALRUS])),
    });
    write(root, { "dist/a.js": WALRUS, "node_modules/x/a.js": WALRUS, "src/dist/a.js": WALRUS });
    const code = reader(root);

    expect(await code.holding("walrus")).toEqual([...tracked, "src/dist/a.js"].toSorted());
    expect((await code.index()).skipped).toEqual({ output_folder: 2 });
  });
});

describe("a folder named inside a work tree", () => {
  test.for([undefined, "HEAD"])("narrows the reading and says so, at ref %s", async (ref) => {
    const root = repository({ "[id]/a.js": WALRUS, "i/a.js": WALRUS, "[id]x/a.js": WALRUS });
    write(root, { "elsewhere.js": WALRUS });
    const code = reader(join(root, "[id]"), { ref });

    expect(await code.holding("walrus")).toEqual(["[id]/a.js"]);
    expect(await code.index()).toMatchObject({ repository: root, folder: "[id]", dirty: false });
  });

  test("is a plain folder if the work tree ignores it", async () => {
    const root = repository({ ".gitignore": "scratch/\n" });
    write(root, { "scratch/a.js": WALRUS });

    expect(await reader(join(root, "scratch")).index()).toMatchObject({ files: 1, commit: null });
  });

  test("stays in the repository if only some of what it holds is ignored", async () => {
    const root = repository({ ".gitignore": "app/*\n!app/a.js\n" });
    write(root, { "app/a.js": WALRUS, "app/local.js": WALRUS });

    expect(await reader(join(root, "app")).holding("walrus")).toEqual(["app/a.js"]);
  });
});

describe("a ref", () => {
  test("may be a branch, a tag, a commit or a remote's branch, and needs no checkout", async () => {
    const origin = repository({ "a.js": WALRUS });
    const first = git(origin, "rev-parse", "HEAD");
    git(origin, "branch", "old");
    git(origin, "tag", "--annotate", "--message=One", "v1");
    commit(origin, { "a.js": OTTER });
    const root = folder();
    git(root, "clone", origin, ".");
    write(root, { "b.js": WALRUS });
    const code = reader(root);

    for (const ref of ["old", "origin/old", "v1", first.slice(0, 8), "HEAD~1"]) {
      expect(await code.holding("walrus", { ref })).toEqual(["a.js"]);
      expect(await code.index({ ref })).toMatchObject({ commit: first, dirty: false });
    }
  });

  test.for(["nope", "--all", "HEAD:a.js", "HEAD..HEAD", "^HEAD", ""])(
    "such as %j is refused",
    async (ref) => {
      await expect(reader(repository({ "a.js": WALRUS })).index({ ref })).rejects.toMatchObject({
        code: "ref_not_found",
      });
    },
  );
});

describe("a bare repository", () => {
  test("is read at its default branch, even if HEAD names one that was never pushed", async () => {
    const bare = folder();
    git(bare, "init", "--bare", "--initial-branch=trunk");
    const code = reader(bare);
    expect(await code.index()).toMatchObject({ files: 0, commit: null });

    git(repository({ "a.js": WALRUS, "empty.js": "", "z.js": WALRUS }), "push", bare, "main");
    expect(await code.holding("walrus")).toEqual(["a.js", "z.js"]);
    expect(await code.index()).toMatchObject({ branch: "main", dirty: false });
  });
});

describe("a plain folder", () => {
  test("has its dependencies and output skipped", async () => {
    const code = reader(
      folder({
        "Cargo.toml": "",
        "target/a.js": WALRUS,
        "node_modules/x/a.js": WALRUS,
        ".venv/a.py": WALRUS,
        "src/target/a.js": WALRUS,
      }),
    );

    expect(await code.holding("walrus")).toEqual(["src/target/a.js"]);
    expect(await code.index()).toMatchObject({
      skipped: { output_folder: 3 },
      commit: null,
      dirty: false,
    });
  });

  test("has its ignore files honoured exactly as git would", async () => {
    const paths = `a.js A.JS top.js keep.js gen/a.js sub/top.js sub/keep.js sub/gen/a.js
      sub/gen/keep.js sub/[x]/gen/a.js sub/deep/a.js other/gen/a.js ...`.split(/\s+/);
    const root = folder({
      ...Object.fromEntries(paths.map((path) => [path, WALRUS])),
      ".gitignore": Buffer.from("# café\r\n/top.js\r\nkeep.js\r\ngen/\r\n*.JS\r\n", "latin1"),
      "sub/.gitignore": "!/keep.js\n!gen/\ndeep\n",
    });
    const plain = await reader(root).holding("walrus");
    git(root, "init");
    git(root, "config", "core.ignoreCase", "false");

    expect(plain).toContain("sub/gen/a.js");
    expect(plain).toEqual(await reader(root).holding("walrus"));
  });

  test("may be empty", async () => {
    const code = reader(folder());

    expect(await code.find("walrus")).toMatchObject({ files: [], indexed: { files: 0 } });
    expect(await check("walrus", code.options)).toMatchObject({ verdict: "unknown", leads: [] });
  });

  test("has no refs", async () => {
    await expect(reader(folder()).index({ ref: "main" })).rejects.toMatchObject({
      code: "not_a_repository",
    });
  });
});

describe("submodules", () => {
  function withSubmodules() {
    const root = repository({ "a.js": OTTER });
    const library = repository({ "lib.js": WALRUS, ".env": WALRUS });
    for (const name of ["here", "away"]) git(root, "submodule", "add", library, name);
    commit(root, {});
    git(root, "submodule", "deinit", "away");
    return root;
  }

  test.for([undefined, "HEAD"])("are read if checked out, else counted, at ref %s", async (ref) => {
    const code = reader(withSubmodules(), { ref });

    expect(await code.holding("walrus")).toEqual(["here/lib.js"]);
    expect((await code.index()).skipped).toEqual({ submodule: 1, never_read: 1 });
  });

  test("make the work tree dirty when edited", async () => {
    const root = withSubmodules();
    write(root, { "here/lib.js": OTTER });

    expect(await reader(root).holding("otter")).toEqual(["a.js", "here/lib.js"]);
    expect((await reader(root).index()).dirty).toBe(true);
  });

  test("are counted if their .git is an empty folder", async () => {
    const root = withSubmodules();
    mkdirSync(join(root, "away/.git"));

    expect((await reader(root).index()).skipped.submodule).toBe(1);
  });

  test("are counted if their git folder is gone", async () => {
    const root = withSubmodules();
    rmSync(join(root, ".git/modules/here"), { recursive: true });

    expect((await reader(root).index()).skipped).toEqual({ submodule: 2 });
  });
});

test("a repository that is not there, a file or a bad address is refused with a way out", async () => {
  const root = folder({ "a.js": "" });
  const failure = (repo) =>
    reader(repo)
      .index()
      .catch((error) => error);

  expect(await failure(join(root, "nope"))).toMatchObject({ code: "repo_not_found" });
  expect(await failure(join(root, "a.js"))).toMatchObject({ code: "repo_not_a_folder" });
  const address = await failure("ftp://me:hunter2@git.invalid/a.git");
  expect(address.code).toBe("bad_address");
  expect(address.message + address.hint).not.toContain("hunter2");
});
