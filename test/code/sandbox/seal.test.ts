import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { RUN_IN_REPOSITORY } from "../../../src/code/sandbox/tool.ts";
import { explore } from "../../../src/library.ts";
import { commit, folder, git, repository, write } from "../../support/folders.ts";
import { inBubblewrap, KINDS, needsKind, sandboxOver } from "./sandboxes.ts";

const SECRET = "q7Lm2Vx9Tz4Rb8Nw";
const SHOP = {
  "src/cart.py": "def total(cart):\n    return sum(cart)\n",
  "src/café menu.txt": "crème\n",
  "settings.py": `DEBUG = False\nDB_PASSWORD = "${SECRET}"\nPORT = 80\n`,
  ".env": `KEY=${SECRET}\n`,
};

const exploring =
  (kind, repo, home = folder()) =>
  (command, more = {}) =>
    explore(command, { repo, env: { GROUNDPLAN_HOME: home, GROUNDPLAN_SANDBOX: kind }, ...more });

describe.each(KINDS)("in %s", (kind) => {
  beforeEach((context) => needsKind(context, kind));

  test("grep, find, sed and pipes work, and a failure is a result", async () => {
    const repo = repository(SHOP);
    const run = exploring(kind, repo);
    expect(await run("grep -rn total src | sed s/def/fn/; find src -name '*.py'")).toMatchObject({
      exit_code: 0,
      stdout: "src/cart.py:1:fn total(cart):\nsrc/cart.py\n",
      stderr: "",
      truncated: false,
      sandbox: kind,
      commit: git(repo, "rev-parse", "HEAD"),
      dirty: false,
    });
    expect(await run("echo no > /dev/stderr; exit 7")).toMatchObject({
      exit_code: 7,
      stderr: "no\n",
    });
    expect(await run(["no-such-program"])).toMatchObject({ exit_code: 127 });
  });

  test("an argv reaches its program word for word", async () => {
    const run = exploring(kind, repository(SHOP));
    expect((await run(["cat", "src/café menu.txt"])).stdout).toBe("crème\n");
    expect((await run(["echo", "$HOME; it's", "*"])).stdout).toBe("$HOME; it's *\n");
  });

  test("never-read files and redacted values are absent in any encoding", async () => {
    const run = exploring(kind, repository(SHOP));
    const decoded = Buffer.from((await run("base64 settings.py")).stdout, "base64").toString();
    expect(decoded).toMatch(/^DEBUG = False\nDB_PASSWORD = .*\nPORT = 80\n$/);
    expect(decoded).not.toContain(SECRET);
    expect((await run("ls -a")).stdout).not.toContain(".env");
  });

  test("the caller's files and environment are out of reach", async () => {
    const outside = join(folder({ "note.txt": "private" }), "note.txt");
    const repo = repository(SHOP);
    symlinkSync(outside, join(repo, "link"));
    vi.stubEnv("GROUNDPLAN_GIT_TOKEN", SECRET);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { stdout } = await exploring(
      kind,
      repo,
    )(`cat link ${outside} ${repo}/.env /proc/*/environ; env`);
    expect(stdout).toContain("HOME=/tmp");
    expect(stdout).not.toMatch(new RegExp(`private|${SECRET}`));
  });

  test("the clone is read-only, and /tmp is private to one command", async () => {
    const run = exploring(kind, repository(SHOP));
    for (const change of ["echo x > src/cart.py", "rm src/cart.py", "touch new"]) {
      const { exit_code, stderr } = await run(change);
      expect([exit_code, stderr]).toEqual([1, expect.stringContaining("Read-only file system")]);
    }
    const scratch = `/tmp/scratch-${crypto.randomUUID()}`;
    expect((await run(`cp src/cart.py ${scratch}; cat ${scratch}`)).stdout).toBe(
      SHOP["src/cart.py"],
    );
    expect(existsSync(scratch)).toBe(false);
    expect((await run("ls /tmp")).stdout).toBe("");
  });

  test("the network is closed until the user opens it, with a warning", async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(`answer ${++requests}`));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const address = server.address();
    const command = `curl -s http://127.0.0.1:${typeof address === "object" && address?.port}/`;
    const run = exploring(kind, repository(SHOP));

    expect((await run(command)).exit_code).not.toBe(0);
    expect(requests).toBe(0);
    const said = [];
    const onProgress = (progress) => said.push(progress);
    expect((await run(command, { network: true, onProgress })).stdout).toBe("answer 1");
    expect(said).toContainEqual({
      kind: "notice",
      message: expect.stringContaining("network is open"),
    });
  });

  test("a dirty tree, a plain folder and an empty one are held as they stand", async () => {
    const repo = repository({ "a.txt": "old\n", "gone.txt": "x\n" });
    write(repo, { "a.txt": "new\r\n", "b.txt": "untracked\n" });
    git(repo, "rm", "gone.txt");
    expect(await exploring(kind, repo)("cat *")).toMatchObject({
      stdout: "new\nuntracked\n",
      dirty: true,
    });
    expect((await exploring(kind, folder({ "c.txt": "c\n" }))("cat *")).stdout).toBe("c\n");
    expect(await exploring(kind, folder())("ls")).toMatchObject({ exit_code: 0, stdout: "" });
  });

  test("the model is told which sandbox it has", async () => {
    const sandbox = await sandboxOver(repository(SHOP), { kind });
    await sandbox.run("true");
    expect(sandbox.description).toContain(`Your sandbox is ${kind}`);
    expect(sandbox.description).toContain("There is no network");
    expect(sandbox.description).not.toMatch(/\{\{|undefined/);
  });
});

inBubblewrap(() => {
  test.each(["sha1", "sha256"])("it shows the pinned commit of a %s repository", async (format) => {
    const repo = folder();
    git(repo, "init", `--object-format=${format}`);
    commit(repo, SHOP, "Start");
    const pinned = commit(repo, { "a.txt": "pinned\n" }, "Add a\n\nBecause.");
    commit(repo, { "a.txt": "later\n" });
    const run = exploring("bubblewrap", repo);
    const out = async (line) => (await run(line, { ref: pinned })).stdout.trim();

    expect(await out("git rev-parse HEAD")).toBe(pinned);
    expect(await out("git log")).toBe(
      git(repo, "log", "-1", pinned).replace(/^Author: .*/m, "Author: Groundplan <>"),
    );
    expect(await out("git ls-files")).toBe("a.txt\nsettings.py\nsrc/café menu.txt\nsrc/cart.py");
    expect(await out("git grep -n pinned; git status --short")).toBe("a.txt:1:pinned");
  });

  test("no object holds a secret, from a file, the message or the past", async () => {
    const repo = repository({ "old.txt": "of the past\n" });
    git(repo, "rm", "old.txt");
    commit(repo, SHOP, `Move to postgres://shop:${SECRET}@db/shop`);
    const { stdout } = await exploring(
      "bubblewrap",
      repo,
    )("git --no-replace-objects cat-file --batch-all-objects --batch; git log -1");
    expect(stdout).toContain("def total");
    expect(stdout).toContain("Move to postgres://");
    for (const absent of [SECRET, ".env", "of the past"]) expect(stdout).not.toContain(absent);
  });

  test("the repository's attributes run no filter of the user's", async () => {
    const repo = repository({ ".gitattributes": "*.txt filter=mine\n", "a.txt": "a\n" });
    const user = folder();
    write(user, { config: `[filter "mine"]\nclean = touch ${user}/ran\n` });
    vi.stubEnv("GIT_CONFIG_GLOBAL", join(user, "config"));
    onTestFinished(() => void vi.unstubAllEnvs());
    const run = exploring("bubblewrap", repo);
    expect((await run("git show HEAD:a.txt", { ref: "HEAD" })).stdout).toBe("a\n");
    expect(existsSync(join(user, "ran"))).toBe(false);
  });
});

test("the tool takes a command and nothing else", () => {
  const accepts = (input) => RUN_IN_REPOSITORY.inputSchema.safeParse(input).success;
  expect([{ command: "ls" }, { command: "ls", network: true }, {}].map(accepts)).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([" ", "a\0b", "x".repeat(200_000)])("a bad command is refused (%#)", async (command) => {
  await expect(exploring("auto", repository(SHOP))(command)).rejects.toMatchObject({
    code: "bad_command",
    fault: "input",
  });
});
